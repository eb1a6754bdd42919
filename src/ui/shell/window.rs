//! The system's window round the `App`. However it ends, unsaved work is kept.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::app::App;
use crate::base::Diagnostic;
use crate::platform::{detach, signals};
use crate::workspace::Workspace;

/// After a signal, a window that has not closed by now is stuck.
const SIGNAL_PATIENCE: Duration = Duration::from_secs(10);

/// What the window shares with the handlers that run on other threads.
#[derive(Default)]
struct Shutdown {
    ctx: OnceLock<egui::Context>,
    /// Set once the window must close unasked, with the failure if that is why.
    forced: OnceLock<Option<String>>,
    /// Set once the unsaved work has been dealt with.
    kept: OnceLock<Result<(), Diagnostic>>,
}

impl Shutdown {
    fn force(&self, failure: Option<String>) {
        // A device is also lost when it is dropped.
        if self.kept.get().is_none() {
            self.forced.get_or_init(|| failure);
        }
        if let Some(ctx) = self.ctx.get() {
            ctx.request_repaint();
        }
    }
}

struct DesktopWindow {
    app: App,
    ctx: egui::Context,
    shutdown: Arc<Shutdown>,
    /// The last frame ran to its end, so that another can be run even after a panic.
    is_between_frames: bool,
}

impl eframe::App for DesktopWindow {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if self.shutdown.forced.get().is_some() {
            self.app.close_unasked(ctx);
        }
        self.app.update(ctx);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.is_between_frames = false;
        self.app.show(ui);
    }

    fn output_hook(&mut self, _: &egui::Context, _: &mut egui::FullOutput) {
        self.is_between_frames = true;
    }

    /// Cmd+Q on macOS comes straight here, and `run_native` then never returns.
    fn on_exit(&mut self) {
        self.shutdown.kept.get_or_init(|| {
            if std::mem::take(&mut self.is_between_frames) { self.app.finish(&self.ctx) } else { self.app.keep_work() }
        });
    }
}

/// After a panic, or an error of the event loop, eframe doesn't call `on_exit`.
impl Drop for DesktopWindow {
    fn drop(&mut self) {
        eframe::App::on_exit(self);
    }
}

/// Opens the window, on `file` if there is one, and returns when it closes.
pub fn run(workspace: Workspace, file: Option<PathBuf>) -> Result<(), Diagnostic> {
    if detach::is_needed() {
        return detach::start_without_console();
    }
    let mut app = App::new(workspace)?;
    app.turn_on_sound();
    match file {
        Some(file) => app.open(file)?,
        None => app.go_to_first_unfinished(),
    }
    let shutdown = Arc::new(Shutdown::default());
    let to_force = shutdown.clone();
    signals::on_request_to_end(SIGNAL_PATIENCE, move || to_force.force(None))?;
    // egui's renderer may panic on a device that is lost, and the loss is then the error to tell.
    let ran = catch_unwind(AssertUnwindSafe(|| open(app, &shutdown)));
    if let Some(Err(problem)) = shutdown.kept.get() {
        return Err(problem.clone());
    }
    match (ran, shutdown.forced.get()) {
        (_, Some(Some(failure))) => {
            Err(Diagnostic::error(failure.clone()).help("start the game again, and it offers any unsaved work back"))
        }
        (Ok(ran), _) => ran.map_err(explain_open_failure),
        (Err(panic), _) => resume_unwind(panic),
    }
}

fn open(app: App, shutdown: &Arc<Shutdown>) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([800.0, 600.0])
        .with_app_id("roverwire");
    let start: eframe::AppCreator = Box::new(|creation| {
        let ctx = shutdown.ctx.get_or_init(|| creation.egui_ctx.clone()).clone();
        App::apply_theme(&ctx);
        if let Some(state) = &creation.wgpu_render_state {
            let shutdown = shutdown.clone();
            crate::render::on_failure(&state.device, move |cause| shutdown.force(Some(cause)));
            crate::render::install(state);
        }
        detach::tell_of_opening()?;
        Ok(Box::new(DesktopWindow { app, ctx, shutdown: shutdown.clone(), is_between_frames: false }))
    });
    let options =
        eframe::NativeOptions { viewport, wgpu_options: crate::render::configuration(), ..Default::default() };
    eframe::run_native("Roverwire", options, start)
}

fn explain_open_failure(error: eframe::Error) -> Diagnostic {
    let text = error.to_string();
    let cause = match &error {
        eframe::Error::Wgpu(error) => crate::render::explain(error),
        // The window library puts its own source file before the cause.
        _ => text
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(&*text, |(_, cause)| cause)
            .into(),
    };
    Diagnostic::error(format!("the window can't be opened: {cause}"))
        .help("it needs a display and a graphics adapter; `roverwire run duel` needs neither")
}
