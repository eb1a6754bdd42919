//! The ground being edited: its maps, and the shape and meshes that follow them.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{UVec2, Vec2};

use crate::app::ModelView;
use crate::base::{Diagnostic, Name};
use crate::design::{GreyMap, GroundPlan, Scenario};
use crate::render::{GroundLayer, GroundMesh, Textures};
use crate::workspace::{Location, Stamp};
use crate::world::Ground;

/// One of the ground's maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapId {
    Heights,
    /// By layer.
    Blend(usize),
}

impl MapId {
    pub fn store(self, rules: &mut Scenario, map: GreyMap) {
        let name = rules.keep_map(map);
        match (self, &mut rules.arena.ground) {
            (Self::Heights, Some(ground)) => ground.heights = name,
            (Self::Blend(layer), Some(ground)) if layer < ground.layers.len() => {
                ground.layers[layer].blend = Some(name)
            }
            _ => {}
        }
    }
}

/// The maps that have been read, kept for as long as they are in use and their files stay the same.
#[derive(Default)]
pub struct MapCache(HashMap<(Location, Stamp), Result<GreyMap, Diagnostic>>);

/// A ground's plan with all its images.
#[derive(Clone)]
pub struct GroundMaps {
    pub size: Vec2,
    pub plan: GroundPlan,
    pub heights: GreyMap,
    pub layers: Vec<GroundLayer>,
}

impl GroundMaps {
    pub fn load(
        model: &ModelView,
        textures: &mut Textures,
        size: Vec2,
        plan: &GroundPlan,
        cache: &mut MapCache,
    ) -> Result<Self, Diagnostic> {
        let scenario = model.editor().file.location.clone();
        let known = std::mem::take(&mut cache.0);
        let library = &model.library;
        let mut map = |name: &Name| {
            let file = library.find_image(name, &scenario)?;
            let key = (file.clone(), file.stamp());
            let map = known.get(&key).cloned().unwrap_or_else(|| file.read_map());
            cache.0.entry(key).or_insert(map).clone()
        };
        let heights = map(&plan.heights)?;
        let layers = plan.layers.iter().map(|layer| {
            let texture = textures.of_file(&library.find_image(&layer.texture, &scenario)?);
            Ok(GroundLayer { texture, tile: layer.tile, blend: layer.blend.as_ref().map(&mut map).transpose()? })
        });
        Ok(Self { size, plan: plan.clone(), heights, layers: layers.collect::<Result<_, Diagnostic>>()? })
    }

    /// A layer that has no blend map covers all.
    pub fn map(&self, id: MapId) -> GreyMap {
        let own = match id {
            MapId::Heights => Some(&self.heights),
            MapId::Blend(layer) => self.layers.get(layer).and_then(|layer| layer.blend.as_ref()),
        };
        own.cloned().unwrap_or_else(|| GreyMap::new(self.heights.points(), |_| u16::MAX))
    }

    fn maps(&self) -> impl Iterator<Item = Option<&GreyMap>> {
        [Some(&self.heights)].into_iter().chain(self.layers.iter().map(|layer| layer.blend.as_ref()))
    }

    /// Whether the two differ at most in the levels of their maps.
    fn is_like(&self, other: &Self) -> bool {
        let points = |map: Option<&GreyMap>| map.map(GreyMap::points);
        let is_same_layer =
            |(a, b): (&GroundLayer, &GroundLayer)| Arc::ptr_eq(&a.texture, &b.texture) && a.tile == b.tile;
        (self.size, self.plan.range) == (other.size, other.plan.range)
            && self.maps().map(points).eq(other.maps().map(points))
            && self.layers.iter().zip(&other.layers).all(is_same_layer)
    }
}

/// The [`Ground`] and the mesh that are made from a [`GroundMaps`].
pub struct EditedGround {
    pub ground_maps: GroundMaps,
    pub ground: Arc<Ground>,
    pub mesh: GroundMesh,
    shows_slopes: bool,
}

impl EditedGround {
    pub fn new(ground_maps: GroundMaps, shows_slopes: bool, textures: &mut Textures) -> Self {
        let ground = Arc::new(ground_maps.plan.shape(ground_maps.size, &ground_maps.heights));
        let mesh = GroundMesh::new(&ground, ground_maps.size / 2.0, &ground_maps.layers, shows_slopes, textures);
        Self { ground_maps, ground, mesh, shows_slopes }
    }

    /// Redoes only what differs.
    pub fn update(&mut self, new: GroundMaps, shows_slopes: bool, textures: &mut Textures) {
        if !new.is_like(&self.ground_maps) || shows_slopes != self.shows_slopes {
            *self = Self::new(new, shows_slopes, textures);
            return;
        }
        let old = std::mem::replace(&mut self.ground_maps, new);
        let new = &self.ground_maps;
        for (index, (before, after)) in old.maps().zip(new.maps()).enumerate() {
            let Some((changed, map)) = before.zip(after).and_then(|(a, b)| Some((a.difference(b)?, b))) else {
                continue;
            };
            if index == 0 {
                Arc::make_mut(&mut self.ground).reshape(changed, |point| new.plan.height(map.level(point)));
            }
            // A point has a say as far as its neighbours.
            let place =
                |point: UVec2, step: f32| ((point.as_vec2() + step) / (map.points() - 1).as_vec2() - 0.5) * new.size;
            self.mesh.redraw(&self.ground, &new.layers, [place(changed[0], -1.0), place(changed[1], 1.0)]);
        }
    }

    /// Shows a stroke that is not yet part of the scenario.
    pub fn show_map(&mut self, id: MapId, map: GreyMap, textures: &mut Textures) {
        let mut new = self.ground_maps.clone();
        match id {
            MapId::Heights => new.heights = map,
            MapId::Blend(layer) if layer < new.layers.len() => new.layers[layer].blend = Some(map),
            MapId::Blend(_) => {}
        }
        self.update(new, self.shows_slopes, textures);
    }
}
