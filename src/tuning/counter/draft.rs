//! A rover's file as it is being written: parts in frames, hardware on free cells, and wires under comments.

use glam::Vec2;

use crate::catalog::{Catalog, Chassis};
use crate::design::Facing;
use crate::game::ScenarioLimits;

/// What a frame's parts do. The canvas has them in this order, which is that of the signals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FrameJob {
    Looking,
    Firing,
    Fighting,
    Searching,
    Avoiding,
    Driving,
    Armour,
}

/// Where on the deck a part would best be: from -1 to 1, toward the front and toward the left.
pub(super) type DeckSpot = [f32; 2];

pub(super) struct RoverDraft<'a> {
    pub catalog: &'a Catalog,
    pub chassis: &'a Chassis,
    limits: &'a ScenarioLimits,
    /// The cells that are taken.
    taken: Vec<[i32; 2]>,
    pub cost: u64,
    wires: String,
    links: String,
    parts: String,
    frames: Vec<(FrameJob, String, Vec<String>)>,
}

impl<'a> RoverDraft<'a> {
    pub fn new(catalog: &'a Catalog, chassis: &'a Chassis, limits: &'a ScenarioLimits) -> Self {
        let (wires, links, parts) = Default::default();
        Self {
            catalog,
            chassis,
            limits,
            taken: Vec::new(),
            cost: chassis.cost.into(),
            wires,
            links,
            parts,
            frames: Vec::new(),
        }
    }

    /// The parts and wires that follow go under this title.
    pub fn frame(&mut self, job: FrameJob, title: &str) {
        self.frames.push((job, title.to_owned(), Vec::new()));
    }

    pub fn allows(&self, kind: &str) -> bool {
        self.catalog.component(kind).is_some_and(|part| self.limits.allows_hardware(part))
    }

    /// One of the numbers of a kind of hardware, or 0.
    pub fn stat(&self, kind: &str, name: &str) -> f32 {
        let stats = self.catalog.component(kind).and_then(|part| part.hardware.as_ref()).map(|own| &own.stats);
        stats.into_iter().flatten().find(|stat| stat.name == name).map_or(0.0, |stat| stat.value)
    }

    /// `set` is the inside of its table of starting values.
    fn part(&mut self, name: &str, kind: String, set: &str, place: &str) {
        let set = if set.is_empty() { String::new() } else { format!(", set = {{ {set} }}") };
        self.parts += &format!("{name} = {{ {kind}{set}{place} }}\n");
        if let Some((.., parts)) = self.frames.last_mut() {
            parts.push(format!("\"{name}\""));
        }
    }

    pub fn logic(&mut self, name: &str, kind: &str, set: &str) {
        self.part(name, format!("kind = \"{kind}\""), set, "");
    }

    pub fn formula(&mut self, name: &str, formula: &str) {
        self.logic(name, "expression", &format!("formula = \"{formula}\""));
    }

    /// `links` are its Interconnects, each with the part that it joins.
    pub fn chip(&mut self, name: &str, lsi: &str, set: &str, links: &[(&str, &str)]) {
        self.part(name, format!("lsi = \"{lsi}\""), set, "");
        for (interconnect, part) in links {
            self.links += &format!("  {{ interconnect = \"{name}/{interconnect}\", to = \"{part}\" }},\n");
        }
    }

    /// Takes its cost, and returns its cells. `None` if it is barred, or past what one rover may cost.
    fn buy(&mut self, kind: &str) -> Option<[u8; 2]> {
        let hardware = self.catalog.component(kind)?.hardware.as_ref()?;
        let rovers = self.limits.fewest_rovers();
        let cost = self.cost + u64::from(hardware.cost);
        if !self.allows(kind) || self.limits.funds().is_some_and(|funds| cost * u64::from(rovers) > funds) {
            return None;
        }
        self.cost = cost;
        Some(hardware.cells)
    }

    pub fn mount(&mut self, name: &str, kind: &str, set: &str, spot: DeckSpot) -> Option<()> {
        self.mount_facing(name, kind, set, spot, Facing::Front)
    }

    /// On the free cells that are nearest to `spot`. `None` if there are none, or it can't be bought.
    pub fn mount_facing(&mut self, name: &str, kind: &str, set: &str, spot: DeckSpot, facing: Facing) -> Option<()> {
        let footprint = facing.footprint(self.buy(kind)?);
        let [rows, columns] = self.chassis.grid.map(i32::from);
        let cells =
            |[x, y]: [i32; 2]| (0..footprint[0]).flat_map(move |a| (0..footprint[1]).map(move |b| [x + a, y + b]));
        let corners = (0..=rows - footprint[0]).flat_map(|x| (0..=columns - footprint[1]).map(move |y| [x, y]));
        let wanted = Vec2::from(spot) * -self.chassis.position_of([0, 0], [1, 1]);
        let distance = |at: &[i32; 2]| self.chassis.position_of(*at, footprint).distance_squared(wanted).to_bits();
        let at = corners.filter(|&at| cells(at).all(|cell| !self.taken.contains(&cell))).min_by_key(distance)?;
        self.taken.extend(cells(at));
        let turned = format!(", facing = \"{facing:?}\"").to_lowercase();
        let turned = if facing == Facing::Front { "" } else { &turned };
        self.part(name, format!("kind = \"{kind}\""), set, &format!(", at = {at:?}{turned}"));
        Some(())
    }

    pub fn mount_on_turret(&mut self, name: &str, kind: &str, set: &str) -> Option<()> {
        self.buy(kind)?;
        self.part(name, format!("kind = \"{kind}\""), set, ", on = \"turret\"");
        Some(())
    }

    pub fn wire(&mut self, from: &str, to: &str) {
        self.wire_with(from, to, "");
    }

    /// `keys` are further keys of the wire, such as `priority = 1`.
    pub fn wire_with(&mut self, from: &str, to: &str, keys: &str) {
        let comma = if keys.is_empty() { "" } else { ", " };
        self.wires += &format!("  {{ from = \"{from}\", to = \"{to}\"{comma}{keys} }},\n");
    }

    pub fn text(self, name: &str, description: &str) -> String {
        let Self { chassis, wires, links, parts, frames, .. } = self;
        let [name, chassis, description] = [name, &chassis.name, description].map(toml::Value::from);
        let mut frames: Vec<_> = frames.iter().filter(|(.., parts)| !parts.is_empty()).collect();
        frames.sort_by_key(|(job, ..)| *job);
        let frames: String = frames
            .into_iter()
            .map(|(_, title, parts)| format!("  {{ title = \"{title}\", parts = [{}] }},\n", parts.join(", ")))
            .collect();
        format!(
            "format = 1\nname = {name}\nchassis = {chassis}\ndescription = {description}\n\n\
            wires = [\n{wires}]\n\nlinks = [\n{links}]\n\nframes = [\n{frames}]\n\n[parts]\n{parts}"
        )
    }
}
