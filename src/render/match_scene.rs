//! Turns two snapshots of a match into a picture of a moment between them.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Mat3, Vec3, Vec4, vec3};

use super::doors_and_zones::DoorsAndZones;
use super::effects::Effects;
use super::frame::linear;
use super::models::PlacedRover;
use super::props::Props;
use super::{Camera, Frame, GroundMesh, Interpolation, TeamStyle, Texture, Textures, scenery};
use crate::base::{Name, RoverId, TICK_SECONDS, TeamId, math};
use crate::game::Setup;
use crate::meshes::{Mesh, RoverModel};
use crate::world::{BattleRules, Effect, Pose, Terrain};

pub(super) const SKY: Vec3 = vec3(0.012, 0.02, 0.04);
/// Beyond this distance, or this many, rovers are drawn as outlines.
const DETAIL_RANGE: f32 = 75.0;
const MOST_DETAILED: usize = 400;
/// Beyond this they are specks.
const OUTLINE_RANGE: f32 = 300.0;
const MOST_SENSING: usize = 60;
const MOST_GHOST_POINTS: usize = 1500;
const GHOST: Vec4 = Vec4::new(0.55, 0.4, 0.95, 0.35);

/// Whose sensors to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sensors {
    #[default]
    Nobody,
    Of(RoverId),
    Everybody,
}

/// The models, skins and scenery of one match, from which it makes a [`Frame`] of any [`Interpolation`].
pub struct MatchScene {
    setup: Arc<Setup>,
    scenery: Vec<(Arc<Mesh>, Arc<Texture>)>,
    /// By design.
    models: Vec<RoverModel>,
    /// By team.
    team_styles: Vec<TeamStyle>,
    /// For each texture that marks a team, and for none: the skin of each design.
    skins: BTreeMap<Option<Name>, Vec<Arc<Texture>>>,
    props: Props,
    doors_and_zones: DoorsAndZones,
    battle: BattleRules,
    half_size: glam::Vec2,
    effects: Effects,
}

impl MatchScene {
    /// `team_textures` has the texture chosen for the team of each line of the line-up, if any.
    pub fn new(setup: Arc<Setup>, terrain: &Terrain, textures: &mut Textures, team_textures: &[Option<Name>]) -> Self {
        let mut chosen = vec![None; setup.teams.len()];
        for member in &setup.members {
            chosen[member.team as usize] =
                chosen[member.team as usize].or(team_textures.get(member.line).and_then(Option::as_ref));
        }
        let mut team_styles: Vec<TeamStyle> = setup
            .teams
            .iter()
            .zip(chosen)
            .map(|(team, chosen)| TeamStyle::of(team, textures.for_team(team, chosen)))
            .collect();
        crate::meshes::make_colours_distinct(&mut team_styles);
        let mut skins = BTreeMap::new();
        for TeamStyle { texture, .. } in &team_styles {
            let skin = |build: &Arc<crate::game::CompiledRover>| {
                textures.skin(
                    &build.rig.chassis.texture,
                    &[build.design().rover().and_then(|rover| rover.texture.as_ref()), texture.as_ref()],
                )
            };
            skins.entry(texture.clone()).or_insert_with(|| setup.builds.iter().map(skin).collect());
        }
        let mut scenery = scenery::scenery(&setup.scenario().arena, terrain, textures);
        if let Some(ground) = GroundMesh::of_match(&setup, terrain, textures) {
            scenery.extend(ground.meshes().cloned());
        }
        Self {
            scenery,
            doors_and_zones: DoorsAndZones::new(&setup.scenario().arena.zones, terrain, textures),
            models: setup.builds.iter().map(|build| RoverModel::new(&build.rig)).collect(),
            team_styles,
            skins,
            props: Props::new(terrain, textures),
            battle: BattleRules::of(setup.scenario(), terrain),
            half_size: terrain.half_size(),
            effects: Effects::default(),
            setup,
        }
    }

    pub fn colour(&self, team: TeamId) -> super::Colour {
        self.team_styles[team as usize].colour
    }

    pub fn clear_effects(&mut self) {
        self.effects = Effects::default();
    }

    /// Takes in what happened in the step that led to `tick`.
    pub fn absorb(&mut self, effects: &[Effect], shots: &[crate::world::Shot], tick: u32) {
        self.effects.absorb(effects, shots, (f64::from(tick) - 1.0) * f64::from(TICK_SECONDS));
    }

    pub fn frame(
        &self,
        interpolation: Interpolation,
        camera: Camera,
        aspect: f32,
        selected: Option<RoverId>,
        sensors: Sensors,
    ) -> Frame {
        let mut frame = Frame::new(camera, aspect, SKY);
        self.draw_rovers(&mut frame, interpolation, sensors);
        self.props.draw(&mut frame, interpolation, &self.team_styles);
        for (mesh, texture) in &self.scenery {
            frame.draw_fixed(mesh, texture);
        }
        self.doors_and_zones.draw(&mut frame, interpolation);
        if let Some(radius) = self.battle.radius(interpolation.seconds() as f32) {
            frame.draw_closing_ring(radius, self.half_size);
        }
        if let Some(id) = selected.filter(|&id| interpolation.now.rovers[id as usize].alive) {
            let radius = self.setup.builds[interpolation.now.rovers[id as usize].design].rig.radius;
            let colour = linear(self.colour(interpolation.now.rovers[id as usize].team));
            frame.ring(
                interpolation.position(id as usize) + Vec3::Z * 0.03,
                [radius, radius + 0.2],
                [Vec4::ZERO, (colour * 0.9).extend(0.3)],
            );
        }
        self.effects.draw(&mut frame, interpolation.seconds());
        frame
    }

    /// A path that a rover took in an earlier run, and a ring where it was after `now` of its points.
    pub fn draw_ghost(frame: &mut Frame, path: &[Vec3], now: usize) {
        let lifted =
            path.iter().step_by(path.len().div_ceil(MOST_GHOST_POINTS).max(1)).map(|point| point + Vec3::Z * 0.06);
        for (from, to) in lifted.clone().zip(lifted.skip(1)).filter(|(from, to)| from != to) {
            frame.streak(from, to, 0.05, false, GHOST * 0.5);
        }
        if let Some(at) = path.get(now) {
            frame.ring(at + Vec3::Z * 0.08, [0.3, 0.6], [GHOST * 0.2, GHOST]);
        }
    }

    fn draw_rovers(&self, frame: &mut Frame, interpolation: Interpolation, sensors: Sensors) {
        let eye = frame.camera.eye();
        let living = interpolation.now.rovers.iter().enumerate().filter(|(_, rover)| rover.alive);
        let wanted = |&(id, rover): &(usize, &crate::game::RoverView)| {
            frame.shows(rover.position, 2.0) || sensors == Sensors::Of(id as RoverId)
        };
        let mut visible: Vec<(f32, usize)> =
            living.filter(wanted).map(|(id, rover)| (rover.position.distance(eye), id)).collect();
        if visible.len() > MOST_DETAILED {
            visible.select_nth_unstable_by(MOST_DETAILED, |a, b| a.0.total_cmp(&b.0));
        }
        let is_near = |rank: usize, distance: f32| rank < MOST_DETAILED && distance < DETAIL_RANGE;
        let poses: Vec<Vec<Pose>> =
            visible.iter().take(MOST_DETAILED).map(|&(_, id)| interpolation.poses(id).collect()).collect();

        let mut groups: BTreeMap<(usize, &Option<Name>), [Vec<PlacedRover>; 3]> = BTreeMap::new();
        for (rank, &(distance, id)) in visible.iter().enumerate() {
            let rover = &interpolation.now.rovers[id];
            let poses = poses.get(rank).map_or(&[][..], Vec::as_slice);
            let style = &self.team_styles[rover.team as usize];
            let ghost = if rover.is_finished { 0.0 } else { 1.0 - 0.7 * rover.health };
            let placed =
                PlacedRover { place: interpolation.place(id), style, flash: interpolation.flash(id), ghost, poses };
            if sensors == Sensors::Of(id as RoverId) || (sensors == Sensors::Everybody && rank < MOST_SENSING) {
                self.draw_sensors(frame, rover.design, &placed);
            }
            let level = if is_near(rank, distance) { 0 } else { 1 + usize::from(distance > OUTLINE_RANGE) };
            groups.entry((rover.design, &style.texture)).or_default()[level].push(placed);
        }
        for ((design, texture), [near, far, furthest]) in groups {
            let model = &self.models[design];
            let skin = &self.skins[texture][design];
            model.draw(frame, skin, &near);
            model.draw_far(frame, skin, [&far, &furthest]);
        }
    }

    fn draw_sensors(&self, frame: &mut Frame, design: usize, rover: &PlacedRover) {
        let rig = &self.setup.builds[design].rig;
        let colour = linear(rover.style.colour).extend(0.0);
        for (mount, pose) in rover.poses.iter().enumerate().filter(|(_, pose)| pose.reach > 0.0) {
            let own = rig.basis(rover.poses, mount) * pose.basis();
            if pose.width > 0.0 {
                let basis = Mat3::from(rover.place.matrix3) * own;
                let centre = rover.place.transform_point3(Vec3::Z * 0.08);
                let direction = |share: f32| basis * math::direction((share - 0.5) * pose.width).extend(0.0);
                frame.arc(centre, [0.0, pose.reach], [colour * 0.16, colour * 0.03], direction);
                frame.arc(centre, [pose.reach - 0.08, pose.reach], [colour * 0.5; 2], direction);
            } else {
                let from = rig.mounts[mount].position;
                let [from, to] = [from, from + own.x_axis * (rig.distance_to_hull(from, own.x_axis) + pose.reach)]
                    .map(|point| rover.place.transform_point3(point));
                frame.streak(from, to, 0.035, false, Vec4::new(0.25, 0.9, 0.4, 0.0));
                frame.billboard(to, 0.12, Vec4::new(0.4, 1.4, 0.6, 0.0));
            }
        }
    }
}
