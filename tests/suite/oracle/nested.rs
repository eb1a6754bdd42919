//! Random rovers with LSIs inside LSIs, hardware and links.

use std::collections::BTreeMap;

use roverwire::base::Random;

use super::generate::{Face, Recipe};
use super::plan::{Link, Part, Sheet};
use crate::support::{Dice, Folder};

pub const ROVER: &str = "nested.rover";

#[rustfmt::skip]
pub const STEADY_KINDS: [&str; 28] = [
    "and", "xor", "not", "add", "divide", "compare", "variable", "hold", "constant", "broadcast", "switch", "splice",
    "startup", "timer", "mode_switch", "log", "latch", "counter", "memory", "select", "demux", "sequencer", "smooth",
    "pid", "stopwatch", "pick_contact", "identity", "expression",
];
const HARDWARE: [&str; 8] = ["engine", "treads", "laser", "sonar", "radar", "filter_iff", "turret", "speed_sensor"];
const DEFAULTS: [&str; 9] = ["engine", "treads", "treads", "laser", "sonar", "radar", "turret", "log", "timer"];

pub struct Nested {
    pub rover: Sheet,
    pub lsis: BTreeMap<String, Sheet>,
    pub links: Vec<Link>,
}

impl Nested {
    /// A design without errors, saved in a new workspace as `ROVER`.
    pub fn saved(seed: u64, kinds: &[&str]) -> (Self, Folder) {
        let (folder, dice) = (Folder::new(), &mut Random::new(seed));
        loop {
            let design = Self::draw(dice, kinds);
            folder.write(ROVER, design.rover.rover_file(&design.links));
            design.lsis.iter().for_each(|(name, lsi)| folder.write(&format!("{name}.lsi"), lsi.lsi_file()));
            let Err(errors) = folder.analyse(ROVER).errors() else { return (design, folder) };
            // A link to a part of another kind can close a loop, or join pins whose types clash.
            let excuses = ["instant loop", "` takes ", "has no value"];
            let is_excused = |message: &str| excuses.iter().any(|excuse| message.contains(excuse));
            assert!(errors.0.iter().all(|error| is_excused(&error.message)), "seed {seed}: {errors}");
        }
    }

    fn draw(dice: &mut Random, kinds: &[&str]) -> Self {
        let instance = |name: &str| Part { is_instance: true, ..Part::of_kind(name) };
        let interconnect =
            |dice: &mut Random| Part { hardware: Some(dice.pick(&DEFAULTS).into()), ..Part::of_kind("interconnect") };
        let mut recipe = Recipe { kinds, has_ports: true, ..Recipe::default() };
        let names = ["chip0", "chip1", "chip2"];
        for (level, name) in names.into_iter().enumerate() {
            recipe.parts = dice.below(5);
            recipe.extras = (0..dice.below(3)).map(|_| interconnect(dice)).collect();
            recipe.extras.extend((0..dice.below(level + 1)).map(|_| instance(dice.pick(&names[..level]))));
            let mut lsi = recipe.sheet(dice);
            // Without a log of its own, an LSI can be pruned away whole.
            if dice.one_in(2) {
                lsi.parts.retain(|_, part| part.kind != "log");
                lsi.wires.retain(|wire| wire.to.0 == "out" || lsi.parts.contains_key(&wire.to.0));
            }
            recipe.lsis.insert(name.into(), lsi);
        }
        (recipe.has_ports, recipe.parts) = (false, 2 + dice.below(6));
        recipe.extras = HARDWARE.map(Part::of_kind).into();
        recipe.extras.extend([instance("chip2"), instance(dice.pick(&names)), interconnect(dice)]);
        let mut design = Self { rover: recipe.sheet(dice), lsis: recipe.lsis, links: Vec::new() };
        let parts = design.parts();
        for (path, default) in parts.iter().filter_map(|(path, part)| Some((path, part.hardware.as_ref()?))) {
            let link = design.link(dice, path, default).filter(|_| !dice.one_in(4));
            design.links.extend(link);
        }
        design
    }

    fn link(&self, dice: &mut Random, path: &str, default: &str) -> Option<Link> {
        let anything = dice.one_in(4);
        let suits = |part: &Part| !part.is_instance && part.hardware.is_none() && (anything || part.kind == default);
        let targets: Vec<_> = self.rover.parts.iter().filter(|(_, part)| suits(part)).collect();
        let (to, target) = *targets.get(dice.below(targets.len()))?;
        let (own, theirs) = (Face::of_kind(default), Face::of_kind(&target.kind));
        let mut pins = BTreeMap::new();
        for (own, theirs) in [(own.inputs, theirs.inputs), (own.outputs, theirs.outputs)] {
            for pin in own {
                let alike: Vec<_> = theirs.iter().filter(|other| other.ty == pin.ty).collect();
                if !alike.is_empty() && (anything || dice.one_in(4)) {
                    pins.insert(pin.name, dice.pick(&alike).name.clone());
                }
            }
        }
        Some(Link { path: path.into(), to: to.clone(), pins })
    }

    /// Every part at any depth, by path.
    pub fn parts(&self) -> Vec<(String, Part)> {
        let mut found: Vec<(String, Part)> = self.rover.parts.clone().into_iter().collect();
        let mut next = 0;
        while let Some((path, part)) = found.get(next).cloned() {
            let inner = self.lsis.get(&part.kind).into_iter().flat_map(|lsi| &lsi.parts);
            found.extend(inner.map(|(name, part)| (format!("{path}/{name}"), part.clone())));
            next += 1;
        }
        found
    }
}
