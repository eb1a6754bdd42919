//! The types that describe components and chassis. `parts` fills the catalog; everything else reads it.

mod component;
mod hardware;
mod model;
pub mod reference;

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;

pub use component::{Component, Family, FiredBy, FiringPattern, Flow, NameKind, Pin, Setting, Unit};
pub use hardware::{CELL_METRES, Chassis, Drive, Glow, Hardware, Stat};
pub use model::{Finish, Shape, Solid};

use crate::base::{Name, Value};

/// A part's `set` table: starting values and settings, by name.
pub type Settings = BTreeMap<Name, Value>;

/// Builds a component whose pins or behaviour depend on its settings, or says what is wrong with them.
pub type Specialise = Box<dyn Fn(&Settings) -> Result<Component, String> + Send + Sync>;

/// [`Hardware::digest`]s and [`Chassis::digest`]s, by name.
pub type Digests = rustc_hash::FxHashMap<Name, u64>;

struct CatalogEntry {
    plain: Arc<Component>,
    specialise: Option<Specialise>,
}

/// Every kind of [`Component`] and every [`Chassis`], in the order that palettes show them.
#[derive(Default)]
pub struct Catalog {
    components: IndexMap<Name, CatalogEntry, rustc_hash::FxBuildHasher>,
    chassis: IndexMap<Name, Arc<Chassis>>,
    /// The name and the text of each file that it was filled from, in order.
    pub files: Vec<(Name, Name)>,
    /// The digest of each piece of hardware and each chassis as stock has it, whatever has replaced it since.
    pub stock_digests: Arc<Digests>,
}

impl Catalog {
    /// Adds a kind, or replaces the one of that name.
    pub fn add(&mut self, plain: Component, specialise: Option<Specialise>) {
        self.components.insert(plain.kind.clone(), CatalogEntry { plain: Arc::new(plain), specialise });
    }

    pub fn add_chassis(&mut self, chassis: Chassis) {
        self.chassis.insert(chassis.name.clone(), Arc::new(chassis));
    }

    /// A kind with its default settings.
    pub fn component(&self, kind: &str) -> Option<&Arc<Component>> {
        self.components.get(kind).map(|entry| &entry.plain)
    }

    /// A kind as `settings` shape it. `None` if there is no such kind.
    pub fn configured(&self, kind: &str, settings: &Settings) -> Option<Result<Arc<Component>, String>> {
        let entry = self.components.get(kind)?;
        Some(match &entry.specialise {
            Some(specialise) => specialise(settings).map(Arc::new),
            None => Ok(entry.plain.clone()),
        })
    }

    pub fn components(&self) -> impl Iterator<Item = &Arc<Component>> {
        self.components.values().map(|entry| &entry.plain)
    }

    pub fn in_family(&self, family: Family) -> impl Iterator<Item = &Arc<Component>> {
        self.components().filter(move |component| component.family == family)
    }

    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.components.keys().map(|kind| &**kind)
    }

    pub fn chassis(&self, name: &str) -> Option<&Arc<Chassis>> {
        self.chassis.get(name)
    }

    /// Of each piece of hardware and each chassis.
    pub fn digests(&self) -> impl Iterator<Item = (&Name, u64)> {
        let hardware = self.components().filter_map(|own| Some((&own.kind, own.hardware.as_ref()?.digest)));
        hardware.chain(self.all_chassis().map(|chassis| (&chassis.name, chassis.digest())))
    }

    pub fn all_chassis(&self) -> impl Iterator<Item = &Arc<Chassis>> {
        self.chassis.values()
    }
}
