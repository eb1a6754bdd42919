//! The scenario being edited, as it stands in 3D, with its problems.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use egui::Pos2;
use glam::{Vec2, Vec3};

use super::camera::ArenaProjection;
use super::ground::{EditedGround, GroundMaps, MapCache};
use super::names::NameChoices;
use crate::app::{ModelView, lesson_problems};
use crate::base::{Diagnostic, Diagnostics, Name, Random};
use crate::design::{Design, DesignKind, Scenario, Thing};
use crate::game::{self, CompiledRover, CompiledScenario};
use crate::render::{ArenaScene, Frame, TexturedModel, Textures};
use crate::workspace::Location;
use crate::world::Terrain;

/// Seconds between looks at the files that the scenario uses.
const RECHECK_SECONDS: f64 = 1.0;

/// A rover that the scenario names, with its model, or why it can't play.
type LoadedRover = Result<(Arc<CompiledRover>, TexturedModel), Diagnostic>;

/// A scenario's [`ArenaScene`], ground and problems, kept up to date with its design.
pub struct EditedArena {
    /// What it was last built from, and last checked as.
    design: Option<Arc<Design>>,
    checked: Option<Arc<Design>>,
    checked_at: f64,
    shows_slopes: bool,
    /// The layout whose blocks are shown, if the arena has layouts.
    layout: Option<u8>,
    is_layout_new: bool,
    maps: MapCache,
    /// Why the ground can't be shown.
    ground_problem: Option<Diagnostic>,
    rovers: HashMap<Name, LoadedRover>,
    arena_scene: ArenaScene,
    pub edited_ground: Option<EditedGround>,
    pub terrain: Terrain,
    /// Those that the referee's own analysis doesn't find.
    pub problems: Vec<(Diagnostic, Option<Thing>)>,
    pub names: NameChoices,
}

impl EditedArena {
    /// It is empty until it is refreshed.
    pub fn new(textures: &mut Textures) -> Self {
        let arena = Scenario::blank().arena;
        let terrain = Terrain::new(arena.size, None, Vec::new());
        Self {
            design: None,
            checked: None,
            checked_at: f64::NEG_INFINITY,
            shows_slopes: false,
            layout: None,
            is_layout_new: false,
            maps: MapCache::default(),
            ground_problem: None,
            rovers: HashMap::new(),
            arena_scene: ArenaScene::new(&arena, &terrain, textures),
            edited_ground: None,
            terrain,
            problems: Vec::new(),
            names: NameChoices::default(),
        }
    }

    /// While something `is_dragged` the problems stay as they are, or their list would move the view.
    pub fn refresh(
        &mut self,
        model: &mut ModelView,
        textures: &mut Textures,
        now: f64,
        shows_slopes: bool,
        is_dragged: bool,
    ) {
        let root = model.editor().analysis.sources.root();
        let location = root.location.clone();
        let design = root.design.clone();
        let Some(rules) = design.scenario() else { return };
        let is_as = |known: &Option<Arc<Design>>| known.as_ref().is_some_and(|known| Arc::ptr_eq(known, &design));
        let is_due = !is_dragged && now - self.checked_at >= RECHECK_SECONDS;
        if is_due {
            self.checked_at = now;
            self.names = NameChoices::gather(model, textures, &location);
        }
        if is_due || self.is_layout_new || !is_as(&self.design) || shows_slopes != self.shows_slopes {
            self.shows_slopes = shows_slopes;
            let has_new_ground = self.load_ground(model, textures, rules);
            let has_new_rovers = self.load_rovers(model, textures, rules, &location, is_due);
            let before = self.design.replace(design.clone());
            let looks_the_same = before.as_deref().and_then(Design::scenario).is_some_and(|old| look_alike(old, rules));
            if std::mem::take(&mut self.is_layout_new) || has_new_rovers || has_new_ground || !looks_the_same {
                self.rebuild(model, textures, rules);
            }
        }
        if !is_dragged && (is_due || !is_as(&self.checked)) {
            self.checked = Some(design.clone());
            self.check(model, rules, &location);
        }
    }

    pub fn layout(&self) -> Option<u8> {
        self.layout
    }

    pub fn show_layout(&mut self, layout: u8) {
        self.is_layout_new |= self.layout.replace(layout) != Some(layout);
    }

    /// Drops a stroke that was not finished.
    pub fn discard_stroke(&mut self) {
        self.design = None;
    }

    /// Returns whether its shape has changed.
    fn load_ground(&mut self, model: &mut ModelView, textures: &mut Textures, rules: &Scenario) -> bool {
        let plan = rules.arena.ground.as_ref();
        let loaded =
            plan.map(|plan| GroundMaps::load(model, textures, rules.arena.size, plan, &mut self.maps)).transpose();
        self.ground_problem = loaded.as_ref().err().cloned();
        match (loaded.ok().flatten(), &mut self.edited_ground) {
            (Some(ground_maps), Some(edited_ground)) => edited_ground.update(ground_maps, self.shows_slopes, textures),
            (ground_maps, edited_ground) => {
                *edited_ground =
                    ground_maps.map(|ground_maps| EditedGround::new(ground_maps, self.shows_slopes, textures));
            }
        }
        self.edited_ground.as_ref().map(|edited_ground| Arc::as_ptr(&edited_ground.ground))
            != self.terrain.ground().map(std::ptr::from_ref)
    }

    /// Returns whether any has a new model. With `looks_at_files`, those that have changed are read again.
    fn load_rovers(
        &mut self,
        model: &mut ModelView,
        textures: &mut Textures,
        rules: &Scenario,
        scenario: &Location,
        looks_at_files: bool,
    ) -> bool {
        let mut known = std::mem::take(&mut self.rovers);
        let mut has_new = false;
        let squads = rules.starter.iter().chain(&rules.solution).map(|squad| &squad.rover);
        for name in rules.opponents.iter().map(|own| &own.rover).chain(squads).collect::<BTreeSet<_>>() {
            let Ok(file) = model.library.find(DesignKind::Rover, name, Some(scenario)) else { continue };
            let mut is_current = |build: &CompiledRover| {
                let sources = model.library.sources(&file, DesignKind::Rover);
                sources.is_ok_and(|sources| sources.same_as(&build.brain.analysis.sources))
            };
            let kept = known
                .remove(name)
                .filter(|old| !looks_at_files || old.as_ref().is_ok_and(|(build, _)| is_current(build)));
            let rover = kept.unwrap_or_else(|| {
                let build =
                    CompiledRover::load(model.library, model.catalog, &file).map_err(|Diagnostics(found)| {
                        let problem = Diagnostic::error(format!("the rover `{name}` has an error"));
                        found.first().into_iter().fold(problem, |problem, first| problem.help(&first.message))
                    })?;
                has_new = true;
                Ok((build.clone(), TexturedModel::new(&build, textures)))
            });
            self.rovers.insert(name.clone(), rover);
        }
        has_new
    }

    fn rebuild(&mut self, model: &ModelView, textures: &mut Textures, rules: &Scenario) {
        let ground = self.edited_ground.as_ref().map(|edited_ground| edited_ground.ground.clone());
        let layouts = rules.arena.layouts();
        if self.layout.is_none_or(|shown| !layouts.contains(&shown)) {
            self.layout = layouts.first().copied();
        }
        let mut rng = Random::new(model.match_settings.seed);
        self.terrain = rules.arena.terrain_in(self.layout, ground, 0.0, &rules.starts, &mut rng);
        self.arena_scene = ArenaScene::new(&rules.arena, &self.terrain, textures);
        let starter = if rules.challenge { rules.starter.first().zip(rules.starts.first()) } else { None };
        let starter =
            starter.map(|(squad, start)| (&squad.rover, crate::parts::PLAYER_TEAM, start.at, start.z, start.heading));
        let opponents = rules.opponents.iter().filter_map(|own| {
            Some((&own.rover, own.team_in(rules).unwrap_or(&own.rover), own.at?, own.z, own.heading.unwrap_or(0.0)))
        });
        for (rover, team, at, z, heading) in starter.into_iter().chain(opponents) {
            if let Some(Ok((_, figure))) = self.rovers.get(rover) {
                self.arena_scene.add_rover(figure.clone(), team, at.extend(self.terrain.footing(at) + z), heading);
            }
        }
    }

    fn check(&mut self, model: &mut ModelView, rules: &Scenario, scenario: &Location) {
        let analysis = model.editor().analysis.clone();
        let mut errors = CompiledScenario::errors(model.library, model.catalog, scenario);
        errors
            .extend(self.ground_problem.clone().filter(|own| errors.iter().all(|other| other.message != own.message)));
        errors.retain(|problem| !analysis.diagnostics.contains(problem));
        let mut broken: Vec<_> =
            self.rovers.iter().filter_map(|(name, rover)| Some((name, rover.as_ref().err()?))).collect();
        broken.sort_by_key(|(name, _)| *name);
        let broken = broken.into_iter().map(|(name, problem)| {
            (problem.clone(), rules.opponents.iter().position(|own| own.rover == *name).map(Thing::Opponent))
        });
        let errors = errors.into_iter().chain(lesson_problems(&rules.lesson)).map(|problem| (problem, None));
        self.problems = errors.chain(broken).chain(game::survey(&analysis, &self.terrain)).collect();
    }

    /// As `Terrain::footing`, with any stroke that is under way.
    pub fn footing(&self, at: Vec2) -> f32 {
        self.edited_ground.as_ref().map_or(0.0, |edited_ground| edited_ground.ground.under(at).height.max(0.0))
    }

    /// The point of the floor or the ground that the pointer is over.
    pub fn ground_under(&self, projection: &ArenaProjection, pointer: Pos2) -> Option<Vec3> {
        let (eye, path) = projection.ray(pointer);
        match &self.edited_ground {
            Some(edited_ground) => edited_ground.ground.first_hit(eye, path).map(|share| eye + path * share),
            None => projection.on_plane(pointer, 0.0).map(|at| at.extend(0.0)),
        }
    }

    /// The same, but walls and blocks count too.
    pub fn solid_under(&self, projection: &ArenaProjection, pointer: Pos2) -> Option<Vec3> {
        let (eye, path) = projection.ray(pointer);
        let block = self.terrain.first_block(eye, path).map(|share| eye + path * share);
        block
            .into_iter()
            .chain(self.ground_under(projection, pointer))
            .min_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye)))
    }

    pub fn frame(&self, projection: &ArenaProjection) -> Frame {
        self.arena_scene.frame(
            self.edited_ground.as_ref().map(|edited_ground| &edited_ground.mesh),
            projection.camera,
            projection.aspect,
        )
    }
}

/// Whether they differ only in what can't be seen, such as the briefing.
fn look_alike(a: &Scenario, b: &Scenario) -> bool {
    (&a.arena, &a.starts, &a.opponents, &a.starter, a.challenge)
        == (&b.arena, &b.starts, &b.opponents, &b.starter, b.challenge)
}
