//! The line-up: which rovers play, how many of each, and for which team.

mod counter;

use std::sync::Arc;

use egui::{Align, Layout, Panel, Sense, Ui};

use super::rover_list::RoverList;
use super::scenarios::strength_picker;
use super::tournament::TournamentScreen;
use super::{centre, side};
use crate::app::{Command, MatchInputs, ModelView, NamePurpose, Screen};
use crate::base::{Diagnostics, Name, counted};
use crate::game::Setup;
use crate::render::Textures;
use crate::ui::arena::rover_preview::RoverPreview;
use crate::ui::panels::net_form;
use crate::ui::theme;
use crate::ui::widgets::{self, Button, problems};
use crate::wiring::Work;
use counter::CounterDialog;

const MOST_COUNT: u32 = 100_000_000;

/// The screen on which the [`PlayerLineUp`](crate::app::PlayerLineUp) is put together.
#[derive(Default)]
pub struct VehicleScreen {
    rover_preview: RoverPreview,
    rover_list: RoverList,
    tournament: TournamentScreen,
    counter: CounterDialog,
    /// The match that the line-up makes, and what that was worked out from.
    summary: Option<(MatchInputs, Result<Arc<MatchSummary>, Diagnostics>)>,
}

/// A match, with what is said of it. That takes a pass over every rover, so it is kept.
struct MatchSummary {
    setup: Arc<Setup>,
    broken_rules: Vec<String>,
    opponents: Option<String>,
    totals: String,
}

impl VehicleScreen {
    pub fn show(&mut self, ui: &mut Ui, model: &mut ModelView, textures: &mut Textures) {
        if self.tournament.is_open {
            return self.tournament.show(ui, model);
        }
        self.counter.show(ui, model);
        // A large match takes longer than a frame to set up, so that waits for the end of a drag.
        let is_dragging = ui.ctx().dragged_id().is_some();
        let inputs = model.match_inputs();
        let known = self.summary.take().filter(|(known, _)| *known == inputs || is_dragging);
        let summary = self.summary.insert(known.unwrap_or_else(|| (inputs, MatchSummary::of(model)))).1.clone();
        side(Panel::left("rovers"), ui, 0.17, [170.0, 260.0]).show(ui, |ui| self.rover_list.show(ui, model));
        side(Panel::right("rover"), ui, 0.32, [230.0, 640.0]).show(ui, |ui| {
            self.rover_preview.show(ui, model, textures, ui.available_width() * 0.85);
            let design = model.rover().design().clone();
            ui.heading(&*design.name);
            widgets::note(ui, &design.description);
            skins(ui, model, textures);
            ui.horizontal_wrapped(|ui| {
                for (screen, icon, label) in
                    [(Screen::Components, "grid", "Mount hardware"), (Screen::Wiring, "wire", "Wire it")]
                {
                    if ui.add(Button::new(icon, label)).clicked() {
                        model.commands.send(Command::ShowScreen(screen));
                    }
                }
                if ui.add(Button::new("copy", "Make a copy")).clicked() {
                    model.commands.send(Command::AskName(NamePurpose::CopyRover));
                }
            });
        });
        centre().show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                egui::Frame::new().inner_margin(14).show(ui, |ui| {
                    ui.heading(format!(
                        "Line-up for {}",
                        model
                            .scenario_design()
                            .map_or_else(|_| "a broken scenario".into(), |design| design.name.clone())
                    ));
                    lineup(ui, model, summary.as_ref().ok().map(|summary| &*summary.setup));
                    net_form::overrides(ui, model);
                    match &summary {
                        Ok(summary) => summary.show(ui, model),
                        Err(Diagnostics(found)) => problems::show_each(ui, found.iter().take(5)),
                    }
                    ui.add_space(8.0);
                    ui.horizontal_wrapped(|ui| {
                        let help = "Rank your rovers, stock ones and a folder of bundles, on many seeds";
                        if ui.add(Button::new("trophy", "Tournament")).on_hover_text(help).clicked() {
                            self.tournament.open(model);
                        }
                        let help = "Search legal designs for one that beats the chosen rover in this scenario";
                        if ui.add(Button::new("aim", "Find a counter")).on_hover_text(help).clicked() {
                            self.counter.start(model);
                        }
                        let help = "Save the line-up as one bundle, to hand in to somebody's tournament";
                        if ui.add(Button::new("share", "Export as an entry")).on_hover_text(help).clicked() {
                            model.commands.send(Command::ExportLineUp);
                        }
                    });
                });
            });
        });
    }
}

/// The two layers that go over the chassis's own texture.
fn skins(ui: &mut Ui, model: &mut ModelView, textures: &Textures) {
    let names: Vec<Name> = textures.skin_names().cloned().collect();
    let pick = |ui: &mut Ui, label: &str, none: &str, chosen: &Option<Name>| {
        let options = [(None, none)].into_iter().chain(names.iter().map(|name| (Some(name.clone()), &**name)));
        let (picked, label) = widgets::field(ui, label, |ui| {
            widgets::choose(ui, label, chosen, chosen.as_deref().unwrap_or(none), options)
        });
        label.on_hover_text("Put your own images in the workspace's textures folder. They lie on the rover as seen from above, nose up.");
        picked
    };
    let editor = model.editor_mut();
    if let Some(texture) =
        pick(ui, "Rover skin", "none", &editor.design().rover().and_then(|rover| rover.texture.clone()))
    {
        editor.edit(|design| {
            if let Some(rover) = design.rover_mut() {
                rover.texture.clone_from(&texture);
            }
        });
    }
    if let Some(texture) = pick(ui, "Team skin", "by its name", &model.lineup.current_row().team_texture) {
        model.commands.send(Command::SetTeamTexture(texture));
    }
}

fn lineup(ui: &mut Ui, model: &ModelView, setup: Option<&Setup>) {
    let rows = model.lineup.rows();
    let is_challenge = setup.is_some_and(|setup| setup.scenario().challenge);
    for (index, line) in rows.iter().enumerate() {
        let analysis = &model.documents()[line.editor].analysis;
        let team = setup
            .and_then(|setup| setup.members.get(setup.members.partition_point(|member| member.line < index)))
            .filter(|member| member.line == index);
        let stroke = egui::Stroke::new(2.0, if index == model.lineup.current() { theme::ACCENT } else { theme::CARD });
        let card = ui.scope_builder(egui::UiBuilder::new().id_salt(index).sense(Sense::click()), |ui| {
            theme::card().stroke(stroke).show(ui, |ui| {
                ui.horizontal(|ui| {
                    widgets::icon(
                        ui,
                        "rover",
                        setup
                            .zip(team)
                            .map_or(theme::FAINT, |(setup, member)| theme::of_team(&setup.teams[member.team as usize])),
                    );
                    ui.label(egui::RichText::new(&*analysis.design().name).size(17.0).strong());
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        if ui
                            .add_enabled(
                                rows.len() > 1,
                                Button::icon_only("close", &format!("Remove line {}", index + 1)),
                            )
                            .clicked()
                        {
                            model.commands.send(Command::RemoveRow(index));
                        }
                    });
                });
                let work = Work::of(&analysis.netlist).units;
                let build = analysis
                    .mounting
                    .as_ref()
                    .map(|mounting| format!("{}, cost {}, work {work}, ", mounting.chassis.title, mounting.cost()))
                    .unwrap_or_default();
                ui.weak(format!("{build}{}", counted(analysis.netlist.part_count(), "component")));
                ui.horizontal(|ui| {
                    ui.weak("Count");
                    let mut count = line.count;
                    ui.add(
                        egui::DragValue::new(&mut count).range(0..=MOST_COUNT).speed(0.2).update_while_editing(false),
                    )
                    .accessible_name(format!("Count of line {}", index + 1))
                    .on_hover_text("With 0, the design is entered only for Constructors to build.");
                    if count != line.count {
                        model.commands.send(Command::SetRowCount(index, count));
                    }
                    ui.weak("Team");
                    let mut typed = line.team.clone();
                    let team = widgets::text_box(&mut typed)
                        .hint_text(if is_challenge { "your side" } else { "each for itself" })
                        .desired_width(150.0)
                        .char_limit(60);
                    ui.add(team).accessible_name(format!("Team of line {}", index + 1));
                    if typed != line.team {
                        model.commands.send(Command::SetRowTeam(index, typed));
                    }
                });
                problems::show_each(ui, analysis.diagnostics.iter().take(2));
            });
        });
        if card.response.clicked() {
            model.commands.send(Command::SelectRow(index));
        }
    }
}

impl MatchSummary {
    fn of(model: &mut ModelView) -> Result<Arc<Self>, Diagnostics> {
        let setup = model.setup(MOST_COUNT)?;
        let opponents =
            &setup.members[setup.members.partition_point(|member| member.line < model.lineup.rows().len())..];
        let mut counts: indexmap::IndexMap<&str, usize> = Default::default();
        for member in opponents {
            *counts.entry(&setup.builds[member.design].design().name).or_default() += 1;
        }
        let lines: Vec<_> = counts.iter().map(|(name, count)| format!("{count} × {name}")).collect();
        let opponents = (!lines.is_empty()).then(|| format!("Against {}.", lines.join(", ")));
        let budget = setup.terms.funds().map(|funds| format!(" Your side costs {} of {funds}.", setup.cost()));
        let totals = format!(
            "{} in {}, with {} in all.{}",
            counted(setup.members.len(), "rover"),
            counted(setup.team_sizes.iter().filter(|size| **size > 0).count(), "team"),
            counted(setup.components() as usize, "component"),
            budget.unwrap_or_default()
        );
        Ok(Arc::new(Self { broken_rules: setup.broken_rules(), opponents, totals, setup }))
    }

    fn show(&self, ui: &mut Ui, model: &ModelView) {
        for rule in &self.broken_rules {
            let help = "The match still runs, but a win won't count as completing it.";
            problems::line(ui, ("warning", theme::WARNING), rule, Some(help));
        }
        widgets::section(ui, "The match");
        if let Some(opponents) = &self.opponents {
            if self.setup.scenario().has_strengths() {
                ui.horizontal_wrapped(|ui| strength_picker(ui, model));
            }
            ui.label(opponents);
        } else if self.setup.is_versus {
            ui.label("Your teams play each other, and the seed deals their sides. That completes nothing.");
        } else if self.setup.opponents_sit_out {
            let help = "To meet them, and to complete it, give all your rovers one team.";
            problems::line(
                ui,
                ("warning", theme::WARNING),
                "Your rovers fight each other, so the scenario's opponents sit out.",
                Some(help),
            );
        }
        ui.weak(&self.totals);
    }
}
