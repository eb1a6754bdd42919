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
use crate::design::{Design, Thing};
use crate::render::Textures;
use crate::ui::canvas::{self, Canvases};
use crate::ui::input::keys::KeyAction;
use crate::ui::panels::palette::Palette;
use crate::ui::panels::problem_list;
use crate::ui::widgets::{self, Button};
use crate::ui::{inspector, theme};
use crate::workspace::Location;

use camera::{Lens, Orbit};
use edited_arena::EditedArena;
use gestures::ArenaGesture;
use map_dialog::Transfer;
use tools::{Kit, Tool};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Page {
    Terrain,
    Build,
    #[default]
    Place,
    Rules,
    Referee,
}

const PAGES: [(Page, &str, &str); 5] = [
    (Page::Terrain, "hill", "Terrain"),
    (Page::Build, "room", "Build"),
    (Page::Place, "position_sensor", "Place"),
    (Page::Rules, "trophy", "Rules"),
    (Page::Referee, "wire", "Referee"),
];

impl Page {
    /// The page on which a thing can be selected.
    fn of(thing: Thing) -> Self {
        if matches!(thing, Thing::Block(_) | Thing::Building(_)) { Self::Build } else { Self::Place }
    }
}

/// All that belongs to one open scenario.
struct Desk {
    editor: EditorId,
    site: EditedArena,
    orbit: Orbit,
    /// The view as it was last drawn.
    lens: Option<Lens>,
    selected: Option<Thing>,
    gesture: Option<ArenaGesture>,
    transfer: Option<Transfer>,
}

/// The screen on which a scenario is edited, a [`Page`] at a time.
#[derive(Default)]
pub struct ArenaEditor {
    canvases: Canvases,
    page: Page,
    kit: Kit,
    palette: Palette,
    desk: Option<Desk>,
}

impl ArenaEditor {
    /// Where a place on the ground is in the window.
    pub fn spot(&self, at: glam::Vec2) -> Option<Pos2> {
        let desk = self.desk.as_ref()?;
        desk.lens?.project(at.extend(desk.site.footing(at)))
    }

    /// Asks which map a dropped image is for.
    pub fn offer_image(&mut self, file: &crate::platform::StoragePath) -> Result<(), Diagnostic> {
        let desk = self.desk.as_mut().filter(|desk| desk.site.surface.is_some()).ok_or_else(|| {
            Diagnostic::error("this arena has no ground to import a map into")
                .help("on **Terrain**, press **Add hills**")
        })?;
        desk.transfer = Some(Transfer::of_dropped(file));
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, model: &mut ModelView, textures: &mut Textures) {
        let Some(editor) = model.navigation.mission else { return };
        let mut desk = self.desk.take().filter(|desk| desk.editor == editor).unwrap_or_else(|| {
            self.turn_to(self.page);
            Desk {
                editor,
                site: EditedArena::new(textures),
                orbit: Orbit::default(),
                lens: None,
                selected: None,
                gesture: None,
                transfer: None,
            }
        });
        if !matches!(desk.gesture, Some(ArenaGesture::Stroke(_))) {
            desk.site.refresh(
                model,
                textures,
                ui.input(|input| input.time),
                self.kit.shows_slopes,
                desk.gesture.is_some(),
            );
        }
        let mut wanted = Wanted::default();
        Panel::top("tools").frame(theme::bar()).show(ui, |ui| {
            ui.horizontal(|ui| self.toolbar(ui, model, &mut desk, &mut wanted));
        });
        let mut context = model.edit_context();
        match self.page {
            Page::Referee => self.referee(ui, context, &mut desk, &mut wanted),
            Page::Rules => {
                show_problems(ui, &mut context, &mut desk, &mut wanted);
                centre().show(ui, |ui| rules_form::show(ui, &mut context, &desk.site, &mut wanted));
            }
            Page::Terrain | Page::Build | Page::Place => self.arena(ui, &mut context, textures, &mut desk, &mut wanted),
        }
        desk.transfer.take_if(|transfer| transfer.show(ui, &mut model.edit_context(), &desk.site));
        if let Some(page) = wanted.page.filter(|page| *page != self.page) {
            desk.selected.take_if(|thing| Page::of(*thing) != page);
            self.turn_to(page);
        }
        self.desk = Some(desk);
        if let Some(location) = wanted.scenario {
            model.commands.send(Command::EditScenario(location));
        }
    }

    fn turn_to(&mut self, page: Page) {
        self.page = page;
        self.kit.tool = if page == Page::Terrain { Tool::Raise } else { Tool::Select };
    }

    fn toolbar(&mut self, ui: &mut Ui, model: &mut ModelView, desk: &mut Desk, wanted: &mut Wanted) {
        let width = ui.available_width();
        let editor = model.editor();
        let saved = &desk.site.names.scenarios;
        let mut known: Vec<_> = saved.iter().map(|(location, design)| (location.clone(), &design.name)).collect();
        for file in model.documents().iter().map(|editor| &editor.file) {
            if file.design().scenario().is_some() && saved.iter().all(|(location, _)| *location != file.location) {
                known.push((file.location.clone(), &file.design().name));
            }
        }
        wanted.scenario =
            widgets::choose(ui, "Scenario being edited", &editor.file.location, &editor.design().name, known);
        if ui.add(Button::icon_only("add", "New scenario")).clicked() {
            model.commands.send(Command::AskName(NamePurpose::NewScenario { is_sequel: false }));
        }
        ui.separator();
        ui.spacing_mut().item_spacing.x = 2.0;
        for (page, icon, name) in PAGES {
            let button = Button::new(icon, name).flat().labelled(width > 760.0 || page == self.page);
            if ui.add(button.selected(page == self.page)).clicked() {
                wanted.page = Some(page);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let has_solution = model.editor().design().scenario().is_some_and(|rules| !rules.solution.is_empty());
            if has_solution && width > 900.0 && ui.add(Button::new("aim", "Run the solution")).clicked() {
                model.commands.send(Command::TestPlay(MatchSource::Solution));
            }
            match self.page {
                Page::Rules => {}
                Page::Referee => wiring::canvas_buttons(ui, &mut model.edit_context(), self.canvases.of(desk.editor)),
                Page::Terrain | Page::Build | Page::Place => {
                    let fit = KeyAction::Fit.label("Fit to view", model.options);
                    if ui.add(Button::icon_only("fit", &fit)).clicked() || KeyAction::Fit.is_pressed(ui, model.options)
                    {
                        desk.orbit.fit();
                    }
                    if ui.add(Button::icon_only("grid", "From above").selected(desk.orbit.is_overhead())).clicked() {
                        desk.orbit.toggle_overhead();
                    }
                    if ui.add(Button::icon_only("restart", "Turn the view")).clicked() {
                        desk.orbit.quarter_turn();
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
        desk: &mut Desk,
        wanted: &mut Wanted,
    ) {
        side(Panel::left("toolbox"), ui, 0.14, [160.0, 220.0]).show(ui, |ui| {
            let list = egui::ScrollArea::vertical().id_salt(self.page as usize).auto_shrink(false);
            list.show(ui, |ui| toolbox::list(ui, context.commands, self.page, &mut self.kit, &desk.site));
        });
        side(Panel::right("inspector"), ui, 0.22, [256.0, 360.0]).show(ui, |ui| {
            egui::ScrollArea::vertical().id_salt(self.page as usize).auto_shrink(false).show(ui, |ui| {
                let mut design = Design::clone(context.editor.design());
                toolbox::settings(ui, &mut self.kit, &desk.site);
                match (self.page, design.scenario_mut()) {
                    (Page::Terrain, Some(rules)) => ground_form::show(ui, context.editor, rules, &mut self.kit, desk),
                    _ => thing_form::show(ui, context.commands, &mut design, self.page, desk),
                }
                revise::design(ui, context, design);
            });
        });
        show_problems(ui, context, desk, wanted);
        centre().show(ui, |ui| desk.view(ui, context, textures, self.page, &mut self.kit));
    }

    fn referee(&mut self, ui: &mut Ui, mut context: EditContext, desk: &mut Desk, wanted: &mut Wanted) {
        let canvas = self.canvases.of(desk.editor);
        wiring::palette_panel(ui, &context, &mut self.palette, canvas);
        wiring::inspector_panel(ui).show(ui, |ui| inspector::show(ui, &mut context));
        show_problems(ui, &mut context, desk, wanted);
        centre().show(ui, |ui| canvas::show(ui, canvas, context));
    }
}

/// Where the player has asked to go. That waits for the end of the frame, so that a text being typed is kept.
#[derive(Default)]
struct Wanted {
    page: Option<Page>,
    scenario: Option<Location>,
}

/// A click on a problem goes to what it is about.
fn show_problems(ui: &mut Ui, context: &mut EditContext, desk: &mut Desk, wanted: &mut Wanted) {
    let further: Vec<Diagnostic> = desk.site.problems.iter().map(|(problem, _)| problem.clone()).collect();
    let Some(clicked) = problem_list::show(ui, context, &further) else { return };
    match desk.site.problems.iter().find(|(problem, _)| *problem == clicked).and_then(|(_, thing)| *thing) {
        Some(thing) => {
            desk.selected = Some(thing);
            wanted.page = Some(Page::of(thing));
        }
        None if clicked.subject != Subject::File => wanted.page = Some(Page::Referee),
        None => {}
    }
}
