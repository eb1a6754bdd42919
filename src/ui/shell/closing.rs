//! Asks before the window closes on unsaved work.

use egui::ViewportCommand;

use crate::app::{AppState, Command};

/// How far the window is on its way to closing.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Closing {
    #[default]
    No,
    /// The next frame takes in what is being typed, and then decides.
    Requested,
    /// Nothing is unsaved, or the player has discarded it.
    Agreed,
    /// There is no asking, so unsaved work is kept for the next start.
    Forced,
}

impl Closing {
    /// Holds back a request to close that might lose something. This needs no frame, so it works while hidden.
    pub fn intercept(&mut self, ctx: &egui::Context, state: &mut AppState) {
        if matches!(self, Self::Agreed | Self::Forced) || !ctx.input(|input| input.viewport().close_requested()) {
            return;
        }
        state.dispatch(Command::FinishSaving);
        if state.documents().unsaved().next().is_some() || ctx.egui_wants_keyboard_input() {
            *self = Self::Requested;
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            ctx.send_viewport_cmd(ViewportCommand::Focus);
            // On Wayland a window can't bring itself back.
            ctx.send_viewport_cmd(ViewportCommand::RequestUserAttention(egui::UserAttentionType::Informational));
        }
    }

    /// Call it in a frame, once the screen has been drawn.
    pub fn decide(&mut self, ctx: &egui::Context, state: &mut AppState) {
        if *self != Self::Requested {
            return;
        }
        if state.documents().unsaved().next().is_some() {
            *self = Self::No;
            state.dispatch(Command::AskToClose);
        } else {
            self.close(ctx, Self::Agreed);
        }
    }

    pub fn close(&mut self, ctx: &egui::Context, how: Self) {
        if *self != Self::Agreed {
            *self = how;
        }
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }
}
