//! The choice of whose fog of war to watch from, and of the pressure overlay.

use egui::{Align, Layout, Ui};

use crate::base::TeamId;
use crate::parts::PressureMap;
use crate::runner::Playback;
use crate::ui::arena::view::ArenaView;
use crate::ui::widgets::{self, Button};

const MOST_TEAMS_LISTED: usize = 40;

pub fn show(ui: &mut Ui, playback: &mut Playback, view: &mut ArenaView) {
    let setup = playback.game().setup().clone();
    let state = playback.game().state();
    let teams: Vec<TeamId> = playback.game().fielded_teams().take(MOST_TEAMS_LISTED).collect();
    let has_maps = state.rovers.iter().any(|rover| rover.hardware_state.parts.all::<PressureMap>().next().is_some());
    let label = |team: Option<TeamId>| match team {
        Some(team) => format!("As {} sees it", setup.teams[team as usize]),
        None => "No fog of war".to_owned(),
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if has_maps {
                let button = Button::new("pressure_map", "Pressure").flat().labelled(ui.available_width() > 250.0);
                let help = "Show the Pressure Map of the chosen rover, or else of the team's first.\n\
                    Green is friendly and red hostile. Rings are the enemies that it knows of.";
                view.shows_pressure ^= ui.add(button.selected(view.shows_pressure)).on_hover_text(help).clicked();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let options = [None].into_iter().chain(teams.into_iter().map(Some)).map(|team| (team, label(team)));
                if let Some(team) = widgets::choose(ui, "Fog of war", &playback.fog(), &label(playback.fog()), options)
                {
                    playback.set_fog(team);
                }
            });
        });
    });
}
