//! The chosen scenario's rivals, as a ladder to climb.

mod portrait;
mod rival;
mod steps;

use std::sync::Arc;

use egui::{Align, Color32, Layout, Panel, RichText, Ui, UiBuilder, vec2};

use crate::app::{ChosenScenario, Command, ModelView, Screen};
use crate::league::Ladder;
use crate::ui::screens::{centre, side};
use crate::ui::theme;
use crate::ui::widgets::{self, Button};
use portrait::RivalPortrait;
pub use rival::show_record;

const RIVAL_WIDTH: f32 = 720.0;

/// It takes the Scenarios screen's place while it is open.
pub struct LadderView {
    scenario: Arc<ChosenScenario>,
    portraits: Vec<RivalPortrait>,
    selected: usize,
    has_been_shown: bool,
}

impl LadderView {
    /// Opens on the next rival to beat.
    pub fn new(model: &mut ModelView) -> Self {
        let scenario = model.scenario.clone();
        let portraits: Vec<_> = scenario.rivals.iter().map(|file| RivalPortrait::new(model, file)).collect();
        let selected = model.ladder().next_step().unwrap_or(portraits.len().saturating_sub(1));
        Self { scenario, portraits, selected, has_been_shown: false }
    }

    pub fn is_current(&self, model: &ModelView) -> bool {
        Arc::ptr_eq(&self.scenario, model.scenario)
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, model: &ModelView) -> bool {
        let ladder = model.ladder();
        let Some(rules) = self.scenario.rules() else { return false };
        let header = Panel::top("ladder").frame(theme::bar());
        let is_closed = header.show(ui, |ui| ui.horizontal(|ui| show_header(ui, model, &ladder)).inner).inner;
        let is_new = !std::mem::replace(&mut self.has_been_shown, true);
        side(Panel::left("steps"), ui, 0.27, [260.0, 400.0])
            .show(ui, |ui| steps::show(ui, &ladder, &mut self.portraits, &mut self.selected, is_new));
        centre().show(ui, |ui| {
            let room = ui.max_rect().shrink(14.0);
            let column =
                egui::Rect::from_center_size(room.center(), vec2(room.width().min(RIVAL_WIDTH), room.height()));
            let step = self.selected;
            if let Some((rival, portrait)) = rules.rivals.get(step).zip(self.portraits.get_mut(step)) {
                ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
                    rival::show(ui, model, &ladder, step, rival, portrait);
                });
            }
        });
        !is_closed
    }
}

/// Returns whether the player has asked to go back.
fn show_header(ui: &mut Ui, model: &ModelView, ladder: &Ladder) -> bool {
    let is_closed = ui.add(Button::new("undo", "Back")).clicked();
    ui.label(RichText::new("The ladder").size(20.0).color(Color32::WHITE));
    ui.weak(format!("{} of {} beaten", ladder.beaten(), ladder.records.len()));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(RichText::new(format!("Your rating {}", ladder.rating())).size(20.0).color(theme::VALUE))
            .on_hover_text("It follows from your best record against each rival, and never falls.");
        widgets::icon(ui, "trophy", theme::VALUE);
        ui.add_space(10.0);
        let name: String = model.rover().design().name.chars().take(16).collect();
        let rover = ui.add(Button::new("rover", &format!("Your rover: {name}")));
        if rover.on_hover_text("Choose another").clicked() {
            model.commands.send(Command::ShowScreen(Screen::Vehicle));
        }
    });
    is_closed
}
