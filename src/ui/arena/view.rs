//! A match in 3D, with its camera and the labels over its rovers.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use egui::{Align2, Color32, PointerButton, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use glam::{Vec2, Vec3};

use super::display::interpolation;
use crate::base::{Name, RoverId};
use crate::game::Setup;
use crate::parts::PressureMap;
use crate::render::{self, Camera, Frame, MatchScene, Sensors};
use crate::runner::{Playback, trail};
use crate::ui::input::camera_input;
use crate::ui::{theme, widgets};
use crate::world::Shot;

/// With more rovers in view than these, names go, and then health bars.
const MOST_NAMED: usize = 12;
const MOST_METERED: usize = 150;
const NEIGHBOURHOOD: f32 = 14.0;
/// A click this many points from a shot is on it.
const SHOT_REACH: f32 = 12.0;

/// Where the camera watches a match from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Viewpoint {
    #[default]
    Orbit,
    Chase,
    Top,
}

/// A camera on a match, which follows the rovers from a [`Viewpoint`] and can be turned by hand.
#[derive(Default)]
pub struct ArenaView {
    viewpoint: Viewpoint,
    pub selected: Option<RoverId>,
    pub shows_sensors: bool,
    pub shows_pressure: bool,
    /// It circles slowly by itself.
    pub drifts: bool,
    camera: Option<Camera>,
    /// What the player has changed by hand.
    turn: f32,
    tilt: f32,
    zoom: f32,
    /// Once the player has panned, the camera stops following the rovers.
    parked: Option<(Vec3, f32)>,
}

impl ArenaView {
    pub fn viewpoint(&self) -> Viewpoint {
        self.viewpoint
    }

    pub fn camera(&self) -> Option<&Camera> {
        self.camera.as_ref()
    }

    pub fn look_from(&mut self, viewpoint: Viewpoint) {
        *self = Self {
            viewpoint,
            selected: self.selected,
            shows_sensors: self.shows_sensors,
            shows_pressure: self.shows_pressure,
            drifts: self.drifts,
            camera: self.camera,
            ..Self::default()
        };
    }

    /// Returns a shot in flight that has been clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        name: &'static str,
        rect: Rect,
        playback: &Playback,
        scene: &MatchScene,
    ) -> Option<Shot> {
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Arena"));
        let moment = interpolation(playback);
        self.selected = self.selected.filter(|&id| (id as usize) < moment.now.rovers.len());
        let aspect = rect.aspect_ratio().clamp(0.1, 10.0);
        let camera = self.move_camera(ui, &response, playback, aspect);
        let sensors =
            if self.shows_sensors { self.selected.map_or(Sensors::Everybody, Sensors::Of) } else { Sensors::Nobody };
        let mut frame = scene.frame(moment, camera, aspect, self.selected, sensors);
        self.overlay(ui, rect, &mut frame, playback);
        let ghost = if playback.fog().is_none_or(|team| team == Setup::PLAYER) { &playback.ghost.0[..] } else { &[] };
        for path in ghost {
            MatchScene::draw_ghost(&mut frame, path, (moment.now.tick / trail::TICKS_APART) as usize);
        }
        if !ghost.is_empty() {
            widgets::name_area(ui, Rect::from_min_size(rect.min, egui::Vec2::ZERO), Role::Image, || {
                "ghost of the last run".to_owned()
            });
        }
        let click = if response.clicked() { response.interact_pointer_pos() } else { None };
        let mut shot = None;
        for flying in moment.now.shots.iter().filter(|shot| playback.reveals(shot.owner)).take(MOST_METERED) {
            let Some((at, _)) = frame.project(flying.position) else { continue };
            let area = Rect::from_center_size(rect.lerp_inside(vec2(at.x, at.y)), egui::Vec2::splat(2.0 * SHOT_REACH));
            if click.is_some_and(|pointer| area.contains(pointer)) {
                shot = Some(*flying);
            }
            let owner = &playback.game().state().rovers[flying.owner as usize].member.name;
            widgets::name_area(ui, area, Role::Image, || format!("shot of {owner}"));
        }
        let spots = spots(&frame, rect, playback);
        let painter = ui.painter_at(rect);
        render::paint(&painter, name, rect, frame);
        self.label(&painter, &spots, playback, scene);
        if let Some(pointer) = click {
            let nearest =
                spots.iter().map(|(id, at, _)| (at.distance(pointer), *id)).min_by(|a, b| a.0.total_cmp(&b.0));
            self.selected = nearest.filter(|(distance, _)| *distance < 70.0).map(|(_, id)| id);
        }
        shot
    }

    fn overlay(&self, ui: &Ui, rect: Rect, frame: &mut Frame, playback: &Playback) {
        let game = playback.game();
        let sight = playback.fog().map(|team| playback.game().sight(team));
        let known = self.shows_pressure.then(|| self.pressure_map(playback)).flatten();
        frame.draw_overlays(game.state().world.terrain(), sight.as_ref(), known.map(|(_, map)| map));
        if let Some((name, _)) = known {
            let corner = Rect::from_min_size(rect.min, egui::Vec2::ZERO);
            widgets::name_area(ui, corner, Role::Image, || format!("pressure known to {name}"));
        }
    }

    /// The chosen rover's, or else the first on its team, with its owner's name. A fog keeps it to that team.
    fn pressure_map<'a>(&self, playback: &'a Playback) -> Option<(&'a Name, &'a PressureMap)> {
        let rovers = &playback.game().state().rovers;
        let chosen = self.selected.and_then(|id| rovers.get(id as usize));
        let team = playback.fog().or(chosen.map(|rover| rover.member.team));
        let side = chosen.into_iter().chain(rovers).filter(|rover| team.is_none_or(|team| rover.member.team == team));
        side.filter(|rover| rover.is_running())
            .find_map(|rover| Some((&rover.member.name, rover.hardware_state.parts.all::<PressureMap>().next()?)))
    }

    /// Where the camera would be if it had no inertia.
    fn wanted(&self, playback: &Playback, aspect: f32) -> Camera {
        let moment = interpolation(playback);
        let terrain = playback.game().state().world.terrain();
        let half = terrain.half_size();
        // Walls hide less from higher up.
        let usual_pitch = if playback.game().setup().scenario().arena.buildings.is_empty() { 0.72 } else { 0.92 };
        let mut camera = Camera {
            target: Vec3::ZERO,
            yaw: FRAC_PI_2 + self.turn,
            pitch: (usual_pitch + self.tilt).clamp(0.12, 1.5),
            distance: 0.0,
        };
        match self.viewpoint {
            Viewpoint::Chase => {
                let rovers = &moment.now.rovers;
                let chosen = self.selected.map(|id| id as usize).filter(|&id| !rovers[id].is_hidden);
                let id = chosen.or_else(|| rovers.iter().position(|rover| !rover.is_hidden)).unwrap_or(0);
                camera.target = moment.position(id) + (moment.facing(id) * 1.2).extend(0.5);
                camera.yaw = moment.facing(id).to_angle() + self.turn;
                camera.pitch = (camera.pitch - 0.33).max(0.12);
                camera.distance = 6.5;
            }
            Viewpoint::Top => {
                camera.yaw = FRAC_PI_2;
                camera.pitch = Camera::STEEPEST;
                camera.distance = camera.distance_to_fit(half + 1.0, aspect);
            }
            Viewpoint::Orbit => {
                let right = camera.right().truncate();
                let ahead = Vec2::from_angle(camera.yaw);
                let living = moment.now.rovers.iter().filter(|rover| rover.alive).map(|rover| rover.position);
                // With a rover chosen, the camera keeps to its neighbourhood.
                let chosen = self.selected.map(|id| &moment.now.rovers[id as usize]).filter(|rover| rover.alive);
                let living =
                    living.filter(|at| chosen.is_none_or(|rover| rover.position.distance(*at) < NEIGHBOURHOOD));
                let heights = living.clone().map(|at| (at.z, at.z)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
                let height = heights.map_or(0.0, |(lowest, highest)| (lowest + highest) / 2.0).max(0.0);
                // One that is higher than the rest shows where the floor beyond it does.
                let seen = living.map(|at| {
                    Vec2::new(
                        at.truncate().dot(right),
                        at.truncate().dot(ahead) + (at.z - height) / camera.pitch.tan().max(0.5),
                    )
                });
                let (min, max) =
                    seen.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((-half, half));
                camera.target = (right * (min.x + max.x) / 2.0 + ahead * (min.y + max.y) / 2.0).extend(0.3);
                camera.target.z += terrain.level(camera.target.truncate()).max(height);
                camera.distance = camera.distance_to_fit((max - min) / 2.0 + 2.6, aspect);
            }
        }
        if let Some((target, distance)) = self.parked {
            camera.target = target;
            camera.distance = distance;
        }
        Camera { distance: (camera.distance * self.zoom.exp()).clamp(1.5, 5000.0), ..camera }
    }

    fn move_camera(&mut self, ui: &Ui, response: &Response, playback: &Playback, aspect: f32) -> Camera {
        let seconds = ui.input(|input| input.stable_dt.min(0.25));
        let scroll = camera_input::zoom(ui);
        let drag = response.drag_delta();
        let pans =
            response.dragged() && (!response.dragged_by(PointerButton::Primary) || self.viewpoint == Viewpoint::Top);
        if pans && let Some(camera) = self.camera {
            let step = camera_input::slide(&camera, drag, response.rect.height()).extend(0.0);
            self.parked = Some((camera.target + step, camera.distance / self.zoom.exp()));
        } else {
            self.turn +=
                camera_input::swing(drag).x + if self.drifts && !playback.paused { seconds * 0.06 } else { 0.0 };
            self.tilt = (self.tilt + camera_input::swing(drag).y).clamp(-0.6, 0.8);
        }
        if response.contains_pointer() {
            self.zoom = (self.zoom - scroll).clamp(-6.0, 3.0);
        }

        let wanted = self.wanted(playback, aspect);
        let from = if pans { wanted } else { self.camera.unwrap_or(wanted) };
        let ease = |rate: f32| 1.0 - (-rate * seconds).exp();
        let follow = ease(if self.viewpoint == Viewpoint::Chase { 12.0 } else { 3.5 });
        let swing = ease(if response.dragged() { 30.0 } else { 4.0 });
        let camera = Camera {
            target: from.target.lerp(wanted.target, follow),
            yaw: from.yaw + ((wanted.yaw - from.yaw + PI).rem_euclid(TAU) - PI) * swing,
            pitch: from.pitch + (wanted.pitch - from.pitch) * swing,
            distance: from.distance * (wanted.distance / from.distance).powf(ease(4.0)),
        };
        if camera.eye().distance(wanted.eye()) > 0.02 {
            ui.ctx().request_repaint();
        }
        *self.camera.insert(camera)
    }

    fn label(&self, painter: &egui::Painter, spots: &[LabelSpot], playback: &Playback, scene: &MatchScene) {
        let rovers = &interpolation(playback).now.rovers;
        let members = &playback.game().state().rovers;
        let is_roomy = painter.clip_rect().width() > 400.0;
        let mut named: Vec<Rect> = Vec::new();
        for &(id, at, depth) in
            spots.iter().filter(|(id, ..)| spots.len() <= MOST_METERED || self.selected == Some(*id))
        {
            let member = &members[id as usize].member;
            let width = (painter.clip_rect().height() * 1.1 / depth).clamp(16.0, 54.0);
            let bar = Rect::from_center_size(at - vec2(0.0, 8.0), vec2(width, if width > 30.0 { 5.0 } else { 3.0 }));
            widgets::meter(painter, bar, rovers[id as usize].health, theme::of_rgb(scene.colour(member.team)));
            let room = Rect::from_center_size(bar.center_top(), vec2(7.0 * member.name.chars().count() as f32, 15.0));
            if is_roomy
                && (spots.len() <= MOST_NAMED || self.selected == Some(id))
                && !named.iter().any(|other| other.intersects(room))
            {
                named.push(room);
                for (offset, colour) in [(1.0, Color32::BLACK), (0.0, Color32::WHITE)] {
                    widgets::clipped_text(
                        painter,
                        bar.center_top() + vec2(offset, offset - 2.0),
                        Align2::CENTER_BOTTOM,
                        &member.name,
                        13.0,
                        colour,
                        160.0,
                    );
                }
            }
        }
    }
}

/// A rover in view: the point just above it, and how far away it is.
type LabelSpot = (RoverId, egui::Pos2, f32);

fn spots(frame: &Frame, rect: Rect, playback: &Playback) -> Vec<LabelSpot> {
    let moment = interpolation(playback);
    let spot = |id: usize| {
        let (at, depth) = frame.project(moment.position(id) + Vec3::Z * 0.6 + frame.up() * 0.45)?;
        Some((id as RoverId, rect.lerp_inside(vec2(at.x, at.y)), depth))
    };
    (0..moment.now.rovers.len()).filter(|&id| moment.now.rovers[id].alive).filter_map(spot).collect()
}
