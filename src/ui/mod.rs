//! The window.

mod app;
mod arena_view;
mod bench;
mod canvas;
mod chart;
mod commands;
mod deck;
mod dialogs;
mod editor;
mod form;
mod hud;
mod icons;
mod inspector;
mod job;
mod journal;
mod keys;
mod ledger;
mod lesson;
mod lineup;
mod missions;
mod net_form;
mod own_copies;
mod palette;
mod photograph;
mod plan;
mod playback;
mod problems;
mod recent;
mod recovery;
mod saving;
mod screens;
mod sharing;
mod sound;
mod steering;
mod studio;
mod theme;
mod top_bar;
mod trail;
mod values;
mod widgets;

use std::path::PathBuf;

pub use crate::design::Screen;
pub use app::App;
pub use arena_view::Viewpoint;
pub use photograph::{Photographer, Shot};

use crate::base::Diagnostic;
use crate::workspace::Workspace;

/// Opens the window, on `file` if there is one, and returns when it closes.
pub fn run(workspace: Workspace, file: Option<PathBuf>) -> Result<(), Diagnostic> {
    let mut app = App::new(workspace)?;
    app.turn_on_sound();
    match file {
        Some(file) => app.open(file)?,
        None => app.go_to_first_unfinished(),
    }
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([800.0, 600.0])
        .with_app_id("roverwire");
    let start: eframe::AppCreator = Box::new(|creation| {
        App::dress(&creation.egui_ctx);
        creation.wgpu_render_state.iter().for_each(crate::render::install);
        Ok(Box::new(app))
    });
    let options =
        eframe::NativeOptions { viewport, wgpu_options: crate::render::configuration(), ..Default::default() };
    eframe::run_native("Roverwire", options, start).map_err(|error| {
        // The window library puts its own source file before the cause.
        let cause = error.to_string();
        let cause =
            cause.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*cause, |(_, cause)| cause);
        let cause = if matches!(error, eframe::Error::Wgpu(_)) {
            "no graphics adapter was found that can draw it"
        } else {
            cause
        };
        Diagnostic::error(format!("the window can't be opened: {cause}"))
            .help("it needs a display and a graphics adapter; `roverwire run duel` needs neither")
    })
}
