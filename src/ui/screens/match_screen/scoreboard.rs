//! The minimap, and how each team and each rover stands.

use egui::{Align2, Rect, Role, Sense, Ui, vec2};

use super::{economy, fog_picker};
use crate::base::{RoverId, TICK_SECONDS, counted};
use crate::game::{RoverStats, State};
use crate::render::MatchScene;
use crate::runner::Playback;
use crate::ui::arena::arena_map;
use crate::ui::arena::display::interpolation;
use crate::ui::arena::view::ArenaView;
use crate::ui::{theme, widgets};

const SCORES_SHOWN: usize = 40;
/// The minimap is left out if it would leave less height than this for the scores.
const LEAST_ROOM: f32 = 110.0;

pub fn show(ui: &mut Ui, playback: &mut Playback, scene: &MatchScene, view: &mut ArenaView) {
    minimap(ui, playback, scene);
    fog_picker::show(ui, playback, view);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        if playback.game().setup().has_economy() {
            egui::CollapsingHeader::new("Resources").default_open(true).show_unindented(ui, |ui| {
                ui.spacing_mut().interact_size.y = 16.0;
                economy::show(ui, playback, scene);
            });
        }
        scores(ui, playback, scene, &mut view.selected);
    });
}

fn minimap(ui: &mut Ui, playback: &Playback, scene: &MatchScene) {
    let rovers = &interpolation(playback).now.rovers;
    let terrain = playback.game().state().world.terrain();
    let size =
        vec2(ui.available_width(), ui.available_width() * (terrain.half_size().y / terrain.half_size().x).min(1.0));
    if ui.available_height() < size.y + LEAST_ROOM {
        return;
    }
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let colour = |team| scene.colour(team);
    let living = rovers.iter().filter(|rover| rover.alive);
    arena_map::paint(
        ui.painter(),
        rect,
        terrain,
        &playback.game().setup().scenario().arena.zones,
        playback.game().state().world.battle.radius(playback.tick() as f32 * TICK_SECONDS),
        living.map(|rover| (rover.position.truncate(), theme::of_rgb(colour(rover.team)))),
    );
}

fn scores(ui: &mut Ui, playback: &Playback, scene: &MatchScene, selected: &mut Option<RoverId>) {
    let rovers = &interpolation(playback).now.rovers;
    let mut order: Vec<usize> = (0..rovers.len()).filter(|&id| !rovers[id].is_hidden).collect();
    let standing = rovers.iter().filter(|rover| rover.alive).count();
    widgets::section(ui, &format!("{standing} of {} standing", order.len()));
    if order.len() > SCORES_SHOWN {
        let by_damage = |a: &usize, b: &usize| {
            let damage = |id: usize| if playback.reveals(id as RoverId) { rovers[id].record.damage_dealt } else { 0.0 };
            damage(*b).total_cmp(&damage(*a)).then(a.cmp(b))
        };
        order.select_nth_unstable_by(SCORES_SHOWN, by_damage);
        order.truncate(SCORES_SHOWN);
        order.sort_unstable_by(by_damage);
    }
    // A war's wrecks would bury those that still fight.
    order.sort_by_key(|&id| !rovers[id].alive && playback.game().state().rovers[id].was_built);
    for id in order {
        if score_row(ui, playback, scene, id, *selected == Some(id as RoverId)) {
            *selected = Some(id as RoverId).filter(|&id| *selected != Some(id));
        }
    }
}

fn heat_bar(ui: &Ui, rect: Rect, state: &State, id: usize) {
    let Some(rule) = state.world.battle.heat(&state.world.bodies()[id].rig) else { return };
    let rover = &state.rovers[id];
    let heat = rover.hardware_state.heat.at(state.tick, rule);
    let (colour, word) = if heat.is_overheated { (theme::ERROR, "overheated") } else { (theme::VALUE, "heat") };
    widgets::meter(ui.painter(), rect, heat.share(rule), colour);
    widgets::name_area(ui, rect, Role::Image, || format!("{word}: {}", rover.member.name));
}

/// Returns whether it was clicked.
fn score_row(ui: &mut Ui, playback: &Playback, scene: &MatchScene, id: usize, selected: bool) -> bool {
    let setup = playback.game().setup();
    // A recording holds no heat.
    let shows_heat =
        setup.scenario().heat.is_some() && !playback.game().is_recording() && playback.reveals(id as RoverId);
    let height = if shows_heat { 57.0 } else { 52.0 };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let rover = &interpolation(playback).now.rovers[id];
    let member = &playback.game().state().rovers[id].member;
    let painter = ui.painter();
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Follow {}", member.name)));
    if ui.is_rect_visible(rect) {
        painter.rect_filled(rect, 5.0, if selected || response.hovered() { theme::RAISED } else { theme::CARD });
        let inner = rect.shrink2(vec2(8.0, 4.0));
        let team = &setup.teams[member.team as usize];
        let health = if rover.alive {
            (rover.health * setup.builds[member.design].rig.health).ceil().to_string()
        } else {
            "out".to_owned()
        };
        let health =
            widgets::clipped_text(painter, inner.right_top(), Align2::RIGHT_TOP, &health, 14.0, theme::FAINT, 60.0);
        let name = if *team == member.name { member.name.to_string() } else { format!("{} ({team})", member.name) };
        widgets::clipped_text(
            painter,
            inner.left_top(),
            Align2::LEFT_TOP,
            &name,
            14.0,
            if rover.alive { theme::TEXT } else { theme::FAINT },
            health.left() - inner.left() - 4.0,
        );
        widgets::meter(
            painter,
            Rect::from_min_size(inner.min + vec2(0.0, 20.0), vec2(inner.width(), 5.0)),
            rover.health,
            theme::of_rgb(scene.colour(member.team)),
        );
        if shows_heat && rover.alive {
            heat_bar(
                ui,
                Rect::from_min_size(inner.min + vec2(0.0, 28.0), vec2(inner.width(), 3.0)),
                playback.game().state(),
                id,
            );
        }
        let RoverStats { damage_dealt, kills, .. } = rover.record;
        let record = match playback.game().state().world.bodies()[id].cargo {
            _ if !playback.reveals(id as RoverId) => "in sight".to_owned(),
            _ if rover.alive && !rover.is_finished => "unfinished: heal it to start it".to_owned(),
            0 => format!("{damage_dealt:.0} damage, {}", counted(kills as usize, "kill")),
            cargo => format!("carries {cargo}; {damage_dealt:.0} damage"),
        };
        widgets::clipped_text(
            painter,
            inner.left_bottom(),
            Align2::LEFT_BOTTOM,
            &record,
            12.0,
            theme::FAINT,
            inner.width(),
        );
    }
    response.clicked()
}
