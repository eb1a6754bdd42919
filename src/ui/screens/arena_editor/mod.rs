//! The Editor screen: a scenario's terrain, buildings, rules and referee.

mod camera;
mod edited_arena;
mod gestures;
mod ground;
mod ground_form;
mod lesson_form;
mod map_dialog;
mod marks;
mod names;
mod revise;
mod rules_form;
mod thing_form;
mod toolbox;
mod tools;

use egui::{Align, Layout, Panel, Pos2, Ui};

use super::{centre, side, wiring};
use crate::app::{Command, EditContext, EditorId, MatchSource, ModelView, NamePurpose};
use crate::base::{Diagnostic, Subject};
use crate::design::{ArenaPlan, Design, Thing};
use crate::render::Textures;
use crate::ui::canvas::{self, Canvases};
use crate::ui::input::keys::KeyAction;
use crate::ui::panels::palette::Palette;
use crate::ui::panels::problem_list;
use crate::ui::widgets::{self, Button, form};
use crate::ui::{inspector, theme};
use crate::workspace::Location;

use camera::{ArenaProjection, OrbitCamera};
use edited_arena::EditedArena;
use gestures::ArenaGesture;
use map_dialog::MapDialog;
use tools::{Tool, ToolSettings};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum EditorPage {
    Terrain,
    Build,
    #[default]
    Place,
    Rules,
    Referee,
}

const PAGES: [(EditorPage, &str, &str); 5] = [
    (EditorPage::Terrain, "hill", "Terrain"),
    (EditorPage::Build, "room", "Build"),
    (EditorPage::Place, "position_sensor", "Place"),
    (EditorPage::Rules, "trophy", "Rules"),
    (EditorPage::Referee, "wire", "Referee"),
];

impl EditorPage {
    /// The page on which a thing can be selected.
    fn of(thing: Thing) -> Self {
        if matches!(thing, Thing::Block(_) | Thing::Building(_)) { Self::Build } else { Self::Place }
    }
}

/// All that belongs to one open scenario.
struct ScenarioView {
    editor: EditorId,
    edited_arena: EditedArena,
    orbit: OrbitCamera,
    /// The view as it was last drawn.
    projection: Option<ArenaProjection>,
    selected: Option<Thing>,
    gesture: Option<ArenaGesture>,
    map_dialog: Option<MapDialog>,
}

/// The screen on which a scenario is edited, a [`EditorPage`] at a time.
#[derive(Default)]
pub struct ArenaEditor {
    canvases: Canvases,
    page: EditorPage,
    tools: ToolSettings,
    palette: Palette,
    scenario_view: Option<ScenarioView>,
}

impl ArenaEditor {
    /// Where a place on the ground is in the window.
    pub fn spot(&self, at: glam::Vec2) -> Option<Pos2> {
        let scenario_view = self.scenario_view.as_ref()?;
        scenario_view.projection?.project(at.extend(scenario_view.edited_arena.footing(at)))
    }

    /// Asks which map a dropped image is for.
    pub fn offer_image(&mut self, file: &crate::platform::StoragePath) -> Result<(), Diagnostic> {
        let scenario_view = self
            .scenario_view
            .as_mut()
            .filter(|scenario_view| scenario_view.edited_arena.edited_ground.is_some())
            .ok_or_else(|| {
                Diagnostic::error("this arena has no ground to import a map into")
                    .help("on **Terrain**, press **Add hills**")
            })?;
        scenario_view.map_dialog = Some(MapDialog::of_dropped(file));
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, model: &mut ModelView, textures: &mut Textures) {
        let Some(editor) = model.navigation.edited_scenario else { return };
        let mut scenario_view =
            self.scenario_view.take().filter(|scenario_view| scenario_view.editor == editor).unwrap_or_else(|| {
                self.turn_to(self.page);
                ScenarioView {
                    editor,
                    edited_arena: EditedArena::new(textures),
                    orbit: OrbitCamera::default(),
                    projection: None,
                    selected: None,
                    gesture: None,
                    map_dialog: None,
                }
            });
        if let Some(Thing::Block(index)) = scenario_view.selected
            && let Some(rules) = model.editor().design().scenario()
            && let Some(layout) = rules.arena.blocks.get(index).and_then(|block| block.layout)
        {
            scenario_view.edited_arena.show_layout(layout);
        }
        if !matches!(scenario_view.gesture, Some(ArenaGesture::Stroke(_))) {
            scenario_view.edited_arena.refresh(
                model,
                textures,
                ui.input(|input| input.time),
                self.tools.shows_slopes,
                scenario_view.gesture.is_some(),
            );
        }
        let mut pending = PendingNavigation::default();
        Panel::top("tools").frame(theme::bar()).show(ui, |ui| {
            ui.horizontal(|ui| self.toolbar(ui, model, &mut scenario_view, &mut pending));
        });
        let mut context = model.edit_context();
        match self.page {
            EditorPage::Referee => self.referee(ui, context, &mut scenario_view, &mut pending),
            EditorPage::Rules => {
                show_problems(ui, &mut context, &mut scenario_view, &mut pending);
                centre().show(ui, |ui| rules_form::show(ui, &mut context, &scenario_view.edited_arena, &mut pending));
            }
            EditorPage::Terrain | EditorPage::Build | EditorPage::Place => {
                self.arena(ui, &mut context, textures, &mut scenario_view, &mut pending)
            }
        }
        scenario_view
            .map_dialog
            .take_if(|map_dialog| map_dialog.show(ui, &mut model.edit_context(), &scenario_view.edited_arena));
        if let Some(page) = pending.page.filter(|page| *page != self.page) {
            scenario_view.selected.take_if(|thing| EditorPage::of(*thing) != page);
            self.turn_to(page);
        }
        self.scenario_view = Some(scenario_view);
        if let Some(location) = pending.scenario {
            model.commands.send(Command::EditScenario(location));
        }
    }

    fn turn_to(&mut self, page: EditorPage) {
        self.page = page;
        self.tools.tool = if page == EditorPage::Terrain { Tool::Raise } else { Tool::Select };
    }

    fn toolbar(
        &mut self,
        ui: &mut Ui,
        model: &mut ModelView,
        scenario_view: &mut ScenarioView,
        pending: &mut PendingNavigation,
    ) {
        let width = ui.available_width();
        let editor = model.editor();
        let saved = &scenario_view.edited_arena.names.scenarios;
        let mut known: Vec<_> = saved.iter().map(|(location, design)| (location.clone(), &design.name)).collect();
        for file in model.documents().iter().map(|editor| &editor.file) {
            if file.design().scenario().is_some() && saved.iter().all(|(location, _)| *location != file.location) {
                known.push((file.location.clone(), &file.design().name));
            }
        }
        pending.scenario =
            widgets::choose(ui, "Scenario being edited", &editor.file.location, &editor.design().name, known);
        if ui.add(Button::icon_only("add", "New scenario")).clicked() {
            model.commands.send(Command::AskName(NamePurpose::NewScenario { is_sequel: false }));
        }
        ui.separator();
        ui.spacing_mut().item_spacing.x = 2.0;
        for (page, icon, name) in PAGES {
            let button = Button::new(icon, name).flat().labelled(width > 760.0 || page == self.page);
            if ui.add(button.selected(page == self.page)).clicked() {
                pending.page = Some(page);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let has_solution = model.editor().design().scenario().is_some_and(|rules| !rules.solution.is_empty());
            if has_solution && width > 900.0 && ui.add(Button::new("aim", "Run the solution")).clicked() {
                model.commands.send(Command::TestPlay(MatchSource::Solution));
            }
            match self.page {
                EditorPage::Rules => {}
                EditorPage::Referee => {
                    wiring::canvas_buttons(ui, &mut model.edit_context(), self.canvases.of(scenario_view.editor))
                }
                EditorPage::Terrain | EditorPage::Build | EditorPage::Place => {
                    let fit = KeyAction::Fit.label("Fit to view", model.options);
                    if ui.add(Button::icon_only("fit", &fit)).clicked() || KeyAction::Fit.is_pressed(ui, model.options)
                    {
                        scenario_view.orbit.fit();
                    }
                    if ui
                        .add(Button::icon_only("grid", "From above").selected(scenario_view.orbit.is_overhead()))
                        .clicked()
                    {
                        scenario_view.orbit.toggle_overhead();
                    }
                    if ui.add(Button::icon_only("restart", "Turn the view")).clicked() {
                        scenario_view.orbit.quarter_turn();
                    }
                }
            }
        });
    }

    fn arena(
        &mut self,
        ui: &mut Ui,
        context: &mut EditContext,
        textures: &mut Textures,
        scenario_view: &mut ScenarioView,
        pending: &mut PendingNavigation,
    ) {
        side(Panel::left("toolbox"), ui, 0.14, [160.0, 220.0]).show(ui, |ui| {
            let list = egui::ScrollArea::vertical().id_salt(self.page as usize).auto_shrink(false);
            list.show(ui, |ui| {
                toolbox::list(ui, context.commands, self.page, &mut self.tools, &scenario_view.edited_arena)
            });
        });
        side(Panel::right("inspector"), ui, 0.22, [256.0, 360.0]).show(ui, |ui| {
            egui::ScrollArea::vertical().id_salt(self.page as usize).auto_shrink(false).show(ui, |ui| {
                let mut design = Design::clone(context.editor.design());
                if let Some(rules) = design.scenario() {
                    choose_layout(ui, &rules.arena, scenario_view);
                }
                toolbox::settings(ui, &mut self.tools, &scenario_view.edited_arena);
                match (self.page, design.scenario_mut()) {
                    (EditorPage::Terrain, Some(rules)) => {
                        ground_form::show(ui, context.editor, rules, &mut self.tools, scenario_view)
                    }
                    _ => thing_form::show(ui, context.commands, &mut design, self.page, scenario_view),
                }
                revise::design(ui, context, design);
            });
        });
        show_problems(ui, context, scenario_view, pending);
        centre().show(ui, |ui| scenario_view.view(ui, context, textures, self.page, &mut self.tools));
    }

    fn referee(
        &mut self,
        ui: &mut Ui,
        mut context: EditContext,
        scenario_view: &mut ScenarioView,
        pending: &mut PendingNavigation,
    ) {
        let canvas = self.canvases.of(scenario_view.editor);
        wiring::palette_panel(ui, &context, &mut self.palette, canvas);
        wiring::inspector_panel(ui).show(ui, |ui| inspector::show(ui, &mut context));
        show_problems(ui, &mut context, scenario_view, pending);
        centre().show(ui, |ui| canvas::show(ui, canvas, context));
    }
}

/// Where the player has asked to go. That waits for the end of the frame, so that a text being typed is kept.
#[derive(Default)]
struct PendingNavigation {
    page: Option<EditorPage>,
    scenario: Option<Location>,
}

fn choose_layout(ui: &mut Ui, arena: &ArenaPlan, scenario_view: &mut ScenarioView) {
    let Some(shown) = scenario_view.edited_arena.layout() else { return };
    let mut chosen = shown;
    form::choice(ui, "Shown", &mut chosen, arena.layouts(), |number| format!("Layout {number}"));
    if chosen != shown {
        // A selected block would bring its own layout back.
        scenario_view.selected = None;
        scenario_view.edited_arena.show_layout(chosen);
    }
}

/// A click on a problem goes to what it is about.
fn show_problems(
    ui: &mut Ui,
    context: &mut EditContext,
    scenario_view: &mut ScenarioView,
    pending: &mut PendingNavigation,
) {
    let further: Vec<Diagnostic> =
        scenario_view.edited_arena.problems.iter().map(|(problem, _)| problem.clone()).collect();
    let Some(clicked) = problem_list::show(ui, context, &further) else { return };
    match scenario_view
        .edited_arena
        .problems
        .iter()
        .find(|(problem, _)| *problem == clicked)
        .and_then(|(_, thing)| *thing)
    {
        Some(thing) => {
            scenario_view.selected = Some(thing);
            pending.page = Some(EditorPage::of(thing));
        }
        None if clicked.subject != Subject::File => pending.page = Some(EditorPage::Referee),
        None => {}
    }
}
