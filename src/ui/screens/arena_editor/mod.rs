//! The Editor screen: a scenario's terrain, buildings, rules and referee.

mod gestures;
mod ground_form;
mod kit;
mod lens;
mod lesson_form;
mod marks;
mod names;
mod rules_form;
mod site;
mod surface;
mod thing_form;
mod toolbox;
mod transfer;

use std::path::Path;

use egui::{Align, Layout, Panel, Pos2, Ui};

use super::{centre, side, wiring};
use crate::base::{Diagnostic, Subject};
use crate::design::{Design, Thing};
use crate::ui::dialogs::{Dialog, Purpose};
use crate::ui::keys::Action;
use crate::ui::lineup::Bill;
use crate::ui::palette::Palette;
use crate::ui::studio::Studio;
use crate::ui::widgets::{self, Button};
use crate::ui::{canvas, inspector, problems, theme};
use crate::workspace::Location;
use gestures::Gesture;
use kit::{Kit, Tool};
use lens::{Lens, Orbit};
use site::Site;
use transfer::Transfer;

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
    editor: usize,
    site: Site,
    orbit: Orbit,
    /// The view as it was last drawn.
    lens: Option<Lens>,
    selected: Option<Thing>,
    gesture: Option<Gesture>,
    transfer: Option<Transfer>,
}

#[derive(Default)]
pub struct ArenaEditor {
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
    pub fn offer_image(&mut self, file: &Path) -> Result<(), Diagnostic> {
        let desk = self.desk.as_mut().filter(|desk| desk.site.surface.is_some()).ok_or_else(|| {
            Diagnostic::error("this arena has no ground to import a map into")
                .help("on **Terrain**, press **Add hills**")
        })?;
        desk.transfer = Some(Transfer::of_dropped(file));
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let Some(editor) = studio.mission.or_else(|| open_chosen(studio)) else { return };
        let mut desk = self.desk.take().filter(|desk| desk.editor == editor).unwrap_or_else(|| {
            self.turn_to(self.page);
            let (orbit, lens, selected, gesture, transfer) = Default::default();
            Desk { editor, site: Site::new(studio), orbit, lens, selected, gesture, transfer }
        });
        if !matches!(desk.gesture, Some(Gesture::Stroke(_))) {
            desk.site.refresh(studio, ui.input(|input| input.time), self.kit.shows_slopes, desk.gesture.is_some());
        }
        let mut wanted = Wanted::default();
        Panel::top("tools").frame(theme::bar()).show(ui, |ui| {
            ui.horizontal(|ui| self.toolbar(ui, studio, &mut desk, &mut wanted));
        });
        match self.page {
            Page::Referee => self.referee(ui, studio, &mut desk, &mut wanted),
            Page::Rules => {
                problem_list(ui, studio, &mut desk, &mut wanted);
                centre().show(ui, |ui| rules_form::show(ui, studio, &desk.site, &mut wanted));
            }
            Page::Terrain | Page::Build | Page::Place => self.arena(ui, studio, &mut desk, &mut wanted),
        }
        desk.transfer.take_if(|transfer| transfer.show(ui, studio, &desk.site));
        if let Some(page) = wanted.page.filter(|page| *page != self.page) {
            desk.selected.take_if(|thing| Page::of(*thing) != page);
            self.turn_to(page);
        }
        self.desk = Some(desk);
        if let Some(location) = wanted.scenario {
            studio.edit_scenario(location).unwrap_or_else(|problem| studio.complain(problem));
        }
    }

    fn turn_to(&mut self, page: Page) {
        (self.page, self.kit.tool) = (page, if page == Page::Terrain { Tool::Raise } else { Tool::Select });
    }

    fn toolbar(&mut self, ui: &mut Ui, studio: &mut Studio, desk: &mut Desk, wanted: &mut Wanted) {
        let (width, editor) = (ui.available_width(), &studio.editors[studio.active()]);
        let saved = &desk.site.names.scenarios;
        let mut known: Vec<_> = saved.iter().map(|(location, design)| (location.clone(), &design.name)).collect();
        for file in studio.editors.iter().map(|editor| &editor.file) {
            if file.design().scenario().is_some() && saved.iter().all(|(location, _)| *location != file.location) {
                known.push((file.location.clone(), &file.design().name));
            }
        }
        wanted.scenario =
            widgets::choose(ui, "Scenario being edited", &editor.file.location, &editor.design().name, known);
        if ui.add(Button::icon_only("add", "New scenario")).clicked() {
            studio.dialog = Some(Dialog::naming(Purpose::NewScenario { is_sequel: false }));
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
            let has_solution = studio.editor().design().scenario().is_some_and(|rules| !rules.solution.is_empty());
            if has_solution && width > 900.0 && ui.add(Button::new("aim", "Run the solution")).clicked() {
                studio.test_play(Bill::Solution).unwrap_or_else(|problems| studio.complain(problems));
            }
            match self.page {
                Page::Rules => {}
                Page::Referee => wiring::canvas_buttons(ui, studio),
                Page::Terrain | Page::Build | Page::Place => {
                    let fit = Action::Fit.label("Fit to view", &studio.options);
                    if ui.add(Button::icon_only("fit", &fit)).clicked() || Action::Fit.is_pressed(ui, &studio.options) {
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

    fn arena(&mut self, ui: &mut Ui, studio: &mut Studio, desk: &mut Desk, wanted: &mut Wanted) {
        side(Panel::left("toolbox"), ui, 0.14, [160.0, 220.0]).show(ui, |ui| {
            let list = egui::ScrollArea::vertical().id_salt(self.page as usize).auto_shrink(false);
            list.show(ui, |ui| toolbox::list(ui, studio, self.page, &mut self.kit, &desk.site));
        });
        side(Panel::right("inspector"), ui, 0.22, [256.0, 360.0]).show(ui, |ui| {
            egui::ScrollArea::vertical().id_salt(self.page as usize).auto_shrink(false).show(ui, |ui| {
                let mut design = Design::clone(studio.editor().design());
                toolbox::settings(ui, &mut self.kit, &desk.site);
                match (self.page, design.scenario_mut()) {
                    (Page::Terrain, Some(rules)) => ground_form::show(ui, studio, rules, &mut self.kit, desk),
                    _ => thing_form::show(ui, studio, &mut design, self.page, desk),
                }
                studio.revise(ui, design);
            });
        });
        problem_list(ui, studio, desk, wanted);
        centre().show(ui, |ui| desk.view(ui, studio, self.page, &mut self.kit));
    }

    fn referee(&mut self, ui: &mut Ui, studio: &mut Studio, desk: &mut Desk, wanted: &mut Wanted) {
        wiring::palette_panel(ui, studio, &mut self.palette);
        wiring::inspector_panel(ui).show(ui, |ui| inspector::show(ui, studio));
        problem_list(ui, studio, desk, wanted);
        centre().show(ui, |ui| canvas::show(ui, studio));
    }
}

/// Where the player has asked to go. That waits for the end of the frame, so that a text being typed is kept.
#[derive(Default)]
struct Wanted {
    page: Option<Page>,
    scenario: Option<Location>,
}

/// With nothing open, the chosen scenario opens, or the sandbox if that can't.
fn open_chosen(studio: &mut Studio) -> Option<usize> {
    if let Err(problem) = studio.edit_scenario(studio.scenario.clone()) {
        studio.complain(problem);
        studio.edit_scenario(Location::stock("scenarios", "sandbox.scenario")?).ok()?;
    }
    studio.mission
}

/// A click on a problem goes to what it is about.
fn problem_list(ui: &mut Ui, studio: &mut Studio, desk: &mut Desk, wanted: &mut Wanted) {
    let further: Vec<Diagnostic> = desk.site.problems.iter().map(|(problem, _)| problem.clone()).collect();
    let Some(clicked) = problems::panel_with(ui, studio, &further) else { return };
    match desk.site.problems.iter().find(|(problem, _)| *problem == clicked).and_then(|(_, thing)| *thing) {
        Some(thing) => (desk.selected, wanted.page) = (Some(thing), Some(Page::of(thing))),
        None if clicked.subject != Subject::File => wanted.page = Some(Page::Referee),
        None => {}
    }
}
