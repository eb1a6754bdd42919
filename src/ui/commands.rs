//! What buttons and gestures do to the document on screen.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{Pos2, Vec2};

use crate::actions::{self, Scope};
use crate::base::{Diagnostic, Diagnostics, Name, Random, Type, counted};
use crate::catalog::{Component, Flow};
use crate::design::{DesignKind, Document, Facing, Part, Screen, Sheet, Side, Wire};
use crate::ui::app_state::{AppState, Crumb};
use crate::ui::editor::Selection;
use crate::ui::shell::dialogs::Dialog;
use crate::wiring::{Analysis, Mounting, Role};
use crate::workspace::OpenFile;

/// The free place nearest the middle of the nose, where most hardware works best.
pub fn best_cell(mounting: &Mounting, footprint: [i32; 2]) -> Option<[i32; 2]> {
    let merit = |at: &[i32; 2]| {
        let position = mounting.chassis.position_of(*at, footprint);
        position.x - 3.0 * position.y.abs()
    };
    mounting.free_cells(footprint).max_by(|a, b| merit(a).total_cmp(&merit(b)))
}

/// A part as it comes out of the palette. A rotor faces up, since any other way is fatal on the ground.
pub fn fresh_part(component: &Component) -> Part {
    let is_rotor = component.hardware.as_ref().is_some_and(|hardware| hardware.is_rotor);
    Part { facing: if is_rotor { Facing::Up } else { Facing::Front }, ..Part::of_kind(&component.kind) }
}

fn top_left(fragment: &Sheet) -> Option<Pos2> {
    fragment.parts.values().filter_map(|part| part.pos.map(Pos2::from)).reduce(Pos2::min)
}

impl AppState {
    /// A part of this kind as the document on screen takes it: hardware gets cells, or in an LSI an Interconnect.
    pub fn part_for(&mut self, component: &Component) -> Result<Part, Diagnostic> {
        let analysis = &self.editor().analysis;
        let fresh = fresh_part(component);
        match (&component.hardware, &analysis.mounting) {
            _ if component.flow == Flow::Chip => Ok(Part::of_lsi(&component.kind)),
            (Some(_), _) if analysis.design().lsi().is_some() => Ok(Part {
                hardware: Some(component.kind.clone()),
                facing: fresh.facing,
                ..Part::of_kind("interconnect")
            }),
            (Some(hardware), Some(mounting)) => {
                let no_room = || {
                    Diagnostic::error(format!("there is no room for the {}", component.title))
                        .help("remove a part, or take a larger chassis")
                };
                let at = best_cell(mounting, fresh.facing.footprint(hardware.cells)).ok_or_else(no_room)?;
                Ok(Part { at: Some(at), ..fresh })
            }
            _ => Ok(Part::of_kind(&component.kind)),
        }
    }

    /// Adds a part on the canvas, and selects it.
    pub fn add_part(&mut self, component: &Component, at: Pos2) -> Option<Name> {
        let part = self.part_for(component).map_err(|problem| self.complain(problem)).ok()?;
        let editor = self.editor();
        let name =
            editor.edit_places(|design| design.sheet.add_part(&component.kind, Part { pos: Some(at.into()), ..part }));
        editor.selection = Selection::parts([name.clone()]);
        Some(name)
    }

    /// Analyses the document on screen as it would be after `change`.
    fn try_out(&mut self, change: impl FnOnce(&mut crate::design::Design)) -> Analysis {
        let editor = self.editor();
        let location = editor.file.location.clone();
        let mut design = (**editor.design()).clone();
        change(&mut design);
        Analysis::new(self.library.gather(location, Arc::new(design)), &self.catalog)
    }

    /// Adds a wire from an output of type `gives` to an input of type `takes`, with what it needs to work.
    /// With `amend` it joins the last edit's step of undo.
    pub fn add_wire(&mut self, mut wire: Wire, [gives, takes]: [Type; 2], amend: bool) {
        if gives == Type::Trigger && matches!(takes, Type::Number | Type::Text) {
            wire.value = Some(if takes == Type::Number { 1.0.into() } else { "text".into() });
            self.say(format!(
                "`{}` has no value of its own, so the wire sends a constant. Set it at the right.",
                wire.from
            ));
        } else if !gives.can_feed(takes) {
            let problem = Diagnostic::error(format!("`{}` gives {gives}, but `{}` takes {takes}", wire.from, wire.to));
            return self.complain(
                problem.help("contacts go only to an input for contacts; wire `seen`, `distance` or `bearing` instead"),
            );
        }
        let index = self.editor().design().sheet.wires.len();
        if self.try_out(|design| design.sheet.wires.push(wire.clone())).looped_wires.contains(&index) {
            wire.delayed = true;
            self.say("This wire closes a loop, so it is delayed: its value arrives in the next tick.");
        }
        let editor = self.editor();
        let push = |design: &mut crate::design::Design| design.sheet.wires.push(wire);
        if amend {
            editor.file.document.amend(push)
        } else {
            editor.edit(push)
        }
        editor.selection = Selection::Wire(index);
    }

    /// The selected parts, with the wires between them and their places on the canvas.
    pub fn copy_selection(&mut self) -> Sheet {
        let editor = self.editor();
        let mut sheet = editor.analysis.design().sheet.clone();
        for (part, shown) in sheet.parts.values_mut().zip(&editor.geometry.parts) {
            part.pos = Some(shown.rect.min.into());
        }
        sheet.fragment(&editor.selection.names())
    }

    /// Adds parts with their top left corner at `at`, and selects them.
    pub fn paste(&mut self, mut fragment: Sheet, at: Pos2) {
        let corner = top_left(&fragment).unwrap_or(at);
        let catalog = self.catalog.clone();
        let editor = self.editor();
        let into_lsi = editor.design().lsi().is_some();
        for part in fragment.parts.values_mut() {
            part.pos = part.pos.map(|pos| (at + (Pos2::from(pos) - corner)).into());
            // Its cells are taken by its original, or are on another chassis.
            part.at = None;
            if into_lsi && catalog.component(part.kind.name()).is_some_and(|kind| kind.hardware.is_some()) {
                *part = Part {
                    hardware: Some(part.kind.name().clone()),
                    on: None,
                    tune: Default::default(),
                    kind: Part::of_kind("interconnect").kind,
                    ..part.clone()
                };
            }
        }
        fragment.links.retain(|_| !into_lsi);
        let names = editor.edit_places(|design| design.sheet.paste(fragment));
        editor.selection = Selection::parts(names.into_values());
    }

    pub fn duplicate_selection(&mut self) {
        let fragment = self.copy_selection();
        if let Some(corner) = top_left(&fragment) {
            self.paste(fragment, corner + Vec2::splat(40.0));
        }
    }

    pub fn tidy(&mut self) {
        let editor = self.editor();
        editor.act(actions::layout::tidy);
        editor.canvas.fit();
    }

    pub fn install_hardware(&mut self, within: Option<&str>) {
        self.placings += 1;
        let rng = Random::new(self.placings);
        let editor = self.editor();
        let installed = editor.act(|design, analysis| actions::install(design, analysis, within, rng));
        editor.canvas.fit();
        match (&installed.added[..], installed.warning()) {
            ([], None) => self.say("No hardware is missing."),
            (added, None) => self.say(format!("Installed `{}`.", added.join("`, `"))),
            (_, Some(warning)) => self.complain(warning),
        }
    }

    pub fn connect_interconnects(&mut self, within: Option<&str>) {
        let connected = self.editor().act(|design, analysis| actions::connect(design, analysis, within));
        match connected.warning() {
            Some(warning) => self.complain(warning),
            None => self.say(format!("Linked {}.", counted(connected.linked.len(), "Interconnect"))),
        }
    }

    pub fn preview_pruning(&mut self, scope: Scope) {
        let analysis = self.editor().analysis.clone();
        match actions::prune(&analysis, &scope, &self.library) {
            Ok(pruning) => self.dialog = Some(Dialog::Prune { analysis, scope, pruning: Box::new(pruning) }),
            Err(Diagnostics(problems)) => self.complain(
                Diagnostic::error("only a design with no errors can be pruned").help(problems[0].message.clone()),
            ),
        }
    }

    pub fn make_lsi(&mut self, selection: &HashSet<Name>, title: &str) -> Result<(), Diagnostics> {
        let name = self.unused_name(DesignKind::Lsi, title);
        let active = self.active();
        let editor = &mut self.editors[active];
        let location = self.library.workspace.place_for_lsi(&name, &editor.file.location)?;
        let (instance, lsi) =
            editor.act(|design, analysis| actions::make_lsi(design, analysis, selection, &name, title))?;
        editor.selection = Selection::parts([instance]);
        self.adopt(OpenFile::unsaved(location, Document::new(lsi)));
        self.say(format!("Made the LSI `{name}`. Double-click it to look inside."));
        Ok(())
    }

    pub fn unpack(&mut self, name: &str) {
        let active = self.active();
        let editor = &mut self.editors[active];
        match editor.act(|design, analysis| actions::unpack(design, analysis, &self.library, name)) {
            Ok(names) => {
                editor.selection = Selection::parts(names);
                editor.canvas.fit();
            }
            Err(problems) => self.complain(problems),
        }
    }

    /// Goes inside an LSI instance of the document on screen.
    pub fn open_instance(&mut self, name: &Name) {
        let analysis = self.editor().analysis.clone();
        let Some(Role::Chip(file)) = analysis.part(name).map(|part| part.role) else { return };
        match self.open(analysis.sources.files[file].location.clone(), DesignKind::Lsi) {
            Ok(editor) => {
                if self.screen != Screen::LsiDesign {
                    self.trail.clear();
                    self.is_trail_from_referee = self.screen == Screen::Editor;
                }
                self.trail.push(Crumb { editor, instance: Some(name.clone()) });
                self.screen = Screen::LsiDesign;
            }
            Err(problem) => self.complain(problem),
        }
    }

    /// Makes a port for a pin of the LSI on screen, and wires the two together.
    pub fn add_port(&mut self, end: crate::design::PinRef, pin_side: Side, pin: &crate::catalog::Pin) {
        let editor = self.editor();
        let name = editor.edit(|design| {
            let start =
                design.sheet.parts.get(&end.part).and_then(|part| part.set.get(&end.pin)).or(pin.default.as_ref());
            let default = start.filter(|_| pin_side == Side::In && pin.holds_value()).cloned();
            let lsi = design.lsi_mut()?;
            let name = crate::design::free_name(&end.pin, |name| lsi.port_index(pin_side, name).is_some());
            lsi.ports_mut(pin_side)
                .insert(name.clone(), crate::design::Port { default, ..crate::design::Port::new(pin.ty) });
            let port = crate::design::PinRef::new(&pin_side.name().into(), &name);
            design.sheet.wires.push(if pin_side == Side::In { Wire::new(port, end) } else { Wire::new(end, port) });
            Some(name)
        });
        editor.selection = name.map_or(Selection::Nothing, |name| Selection::Port(pin_side, name));
    }
}
