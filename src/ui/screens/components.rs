//! Mounting hardware on the chassis.

use egui::{Key, Modifiers, Panel, Sense, Ui};

use super::{centre, rover_picker, side};
use crate::app::{EditContext, ModelView, Selection, SheetCommand};
use crate::base::Name;
use crate::design::{Design, Facing, Part};
use crate::game::ScenarioLimits;
use crate::parts::rig_of;
use crate::render::Textures;
use crate::ui::arena::rover_preview::RoverPreview;
use crate::ui::input::keys::{is_delete_pressed, shortcut};
use crate::ui::panels::palette::Palette;
use crate::ui::panels::{mount_grid, problem_list};
use crate::ui::widgets::{self, problems};
use crate::ui::{inspector, theme};
use crate::wiring::{Mounting, Work};

const VIOLATIONS_SHOWN: usize = 2;

/// The screen of [`Screen::Components`](crate::app::Screen::Components).
#[derive(Default)]
pub struct ComponentsScreen {
    palette: Palette,
    rover_preview: RoverPreview,
}

impl ComponentsScreen {
    pub fn show(&mut self, ui: &mut Ui, model: &mut ModelView, textures: &mut Textures) {
        let analysis = model.editor().analysis.clone();
        let drive = analysis.mounting.as_ref().map(|mounting| mounting.chassis.drive);
        side(Panel::left("hardware"), ui, 0.16, [170.0, 240.0]).show(ui, |ui| {
            let suits = |kind: &crate::catalog::Component| {
                kind.hardware.as_ref().is_some_and(|hardware| drive.is_none_or(|drive| hardware.works_with(drive)))
            };
            if let Some(component) = self.palette.show(ui, &model.edit_context(), suits) {
                model.commands.send(SheetCommand::Mount(Box::new(component)));
            }
        });
        side(Panel::right("fitting"), ui, 0.32, [250.0, 640.0]).show(ui, |ui| {
            self.rover_preview.show(
                ui,
                model,
                textures,
                (ui.available_width() * 0.75).min(ui.available_height() * 0.42),
            );
            if let Some(mounting) = &analysis.mounting {
                let rules = model.scenario.design.as_ref().and_then(|design| design.scenario());
                let has_heat = rules.is_some_and(|rules| rules.heat.is_some());
                figures(ui, mounting, Work::of(&analysis.netlist), &model.scenario.limits, has_heat);
            }
            ui.separator();
            inspector::show(ui, &mut model.edit_context());
        });
        Panel::top("chassis").frame(theme::bar()).show(ui, |ui| {
            ui.horizontal(|ui| {
                rover_picker(ui, model);
                ui.add_space(8.0);
                chassis_picker(ui, &mut model.edit_context(), analysis.design());
            })
        });
        problem_list::show(ui, &mut model.edit_context(), &[]);
        centre().show(ui, |ui| {
            if let Some(mounting) = &analysis.mounting {
                mount_grid::show(ui, &mut model.edit_context(), mounting);
            }
        });

        let selection = &model.editor().selection;
        if matches!(selection, Selection::Parts(_)) && is_delete_pressed(ui) {
            model.commands.send(SheetCommand::DeleteSelection);
        } else if let Some(name) = selection.only_part().cloned()
            && let Some(mounting) = &analysis.mounting
            && shortcut(ui, Modifiers::NONE, Key::R)
        {
            model.editor_mut().edit(|design| {
                if let Some(part) = design.sheet.parts.get_mut(&name) {
                    turn(part, &name, mounting);
                }
            });
        }
    }
}

/// Turns a part to the left, to the next facing in which it fits where it is.
fn turn(part: &mut Part, name: &str, mounting: &Mounting) {
    let Some(mounted) = mounting.index_of(name).map(|index| &mounting.parts[index]) else { return };
    let level = Facing::ALL[..4].iter().cycle().skip(part.facing as usize + 1).take(4);
    let fits = |facing: &&Facing| {
        part.at.is_none_or(|at| mounting.without(name).fits(at, facing.footprint(mounted.hardware().cells)))
    };
    part.facing = level.into_iter().find(fits).copied().unwrap_or(part.facing);
}

fn chassis_picker(ui: &mut Ui, context: &mut EditContext, design: &Design) {
    let catalog = context.catalog;
    let current = design.rover().map(|rover| rover.chassis.clone()).unwrap_or_default();
    let limits = context.limits;
    let label = |chassis: &crate::catalog::Chassis| {
        let barred = if limits.allows_chassis(chassis) { "" } else { " (not allowed here)" };
        format!("{}, {}×{}{barred}", chassis.title, chassis.grid[0], chassis.grid[1])
    };
    let mut offered: Vec<_> = catalog.all_chassis().collect();
    offered.sort_by_key(|chassis| (!limits.allows_chassis(chassis), chassis.is_wild));
    let shown = catalog.chassis(&current).map_or_else(|| current.to_string(), |chassis| label(chassis));
    let picked: Option<Name> = widgets::choose(
        ui,
        "Chassis",
        &current,
        &shown,
        offered.into_iter().map(|chassis| (chassis.name.clone(), label(chassis))),
    );
    if let Some(chassis) = catalog.chassis(&current) {
        ui.add(egui::Label::new(egui::RichText::new(&*chassis.help).weak()).truncate());
    }
    let Some(chassis) = picked.and_then(|name| catalog.chassis(&name)) else { return };
    let editor = &mut *context.editor;
    let bare = Mounting { chassis: chassis.clone(), parts: Vec::new() };
    let analysis = editor.analysis.clone();
    editor.edit(|design| {
        if let Some(rover) = design.rover_mut() {
            rover.chassis = chassis.name.clone();
        }
        // What falls off the new grid finds a place by itself.
        for (part, resolved) in design.sheet.parts.values_mut().zip(&analysis.sheets[0].parts) {
            part.at = part.at.filter(|&at| {
                resolved
                    .component
                    .hardware
                    .as_ref()
                    .is_none_or(|hardware| bare.on_grid(at, part.facing.footprint(hardware.cells)))
            });
        }
    });
}

fn figures(ui: &mut Ui, mounting: &Mounting, work: Work, limits: &ScenarioLimits, has_heat: bool) {
    let rig = rig_of(mounting);
    let budget = limits.funds();
    let over = budget.is_some_and(|budget| mounting.cost() > budget);
    let cost = budget.map_or_else(|| mounting.cost().to_string(), |budget| format!("{}/{budget}", mounting.cost()));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(ui.available_width() * 0.06, 0.0);
        let figures = [
            ("Mass", format!("{} kg", rig.mass), false),
            ("Health", rig.health.to_string(), false),
            (if over { "Over budget" } else { "Cost" }, cost, over),
            ("Work", work.units.to_string(), !work.is_within(Work::LIMIT)),
        ];
        for (name, figure, is_alarming) in figures {
            let colour = if is_alarming { theme::WARNING } else { theme::TEXT };
            ui.vertical(|ui| {
                ui.small(egui::RichText::new(name).color(theme::FAINT));
                let label = ui.add(egui::Label::new(egui::RichText::new(figure).size(15.0).color(colour)).truncate());
                if name == "Work" {
                    label.on_hover_text(format!("The most that its wiring can cost in a tick, and keep: {work}."));
                }
            });
        }
    });
    for (_, cause) in limits.judge_design("this rover", &rig, work).iter().take(VIOLATIONS_SHOWN) {
        problems::line(ui, ("warning", theme::WARNING), &format!("A win won't count: {cause}."), None);
    }
    if rig.health > rig.chassis.health && has_heat {
        let share = 100.0 * rig.chassis.health / rig.health;
        problems::line(
            ui,
            ("armour", theme::FAINT),
            &format!("Under this armour it cools at {share:.0}% of the usual rate."),
            None,
        );
    }
    if let Some(lift) = mounting.lift() {
        let flies = lift > mounting.weight();
        let verdict = format!(
            "Lifts {lift:.0} N and weighs {:.0} N: {}",
            mounting.weight(),
            if flies { "enough to fly" } else { "too heavy to fly" }
        );
        problems::line(ui, if flies { ("tick", theme::GOOD) } else { ("warning", theme::WARNING) }, &verdict, None);
    }
    ui.horizontal(|ui| {
        let (mark, _) = ui.allocate_exact_size(egui::Vec2::splat(16.0), Sense::hover());
        mount_grid::balance_mark(ui.painter(), mark.center());
        let offset = |metres: f32, [more, less]: [&str; 2]| {
            format!("{:.0} cm {}", metres.abs() * 100.0, if metres >= 0.0 { more } else { less })
        };
        let text = format!(
            "Centre of mass {}, {}",
            offset(rig.centre_of_mass.x, ["forward", "back"]),
            offset(rig.centre_of_mass.y, ["left", "right"])
        );
        ui.add(egui::Label::new(egui::RichText::new(text).size(12.5).weak()).truncate());
    });
}
