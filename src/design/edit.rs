//! Changes that touch several places in a design, and keep them in step.

use std::collections::{HashMap, HashSet};
use std::ops::RangeFrom;

use super::{Design, Link, Origin, Part, PinRef, Sheet, Side, Wire};
use crate::base::Name;

/// Whether `name` can name a part or a port.
pub fn check_name(name: &str) -> Result<(), String> {
    if name.trim().is_empty() {
        Err("a name can't be empty".into())
    } else if let Some(mark) = name.chars().find(|mark| matches!(mark, '.' | '/' | ':') || mark.is_control()) {
        Err(format!("the name `{}` can't contain `{}`", name.escape_debug(), mark.escape_debug()))
    } else {
        Ok(())
    }
}

/// `wanted` if it is free, or else the first free one of `wanted2`, `wanted3` and so on.
pub fn free_name(wanted: &str, taken: impl Fn(&str) -> bool) -> Name {
    Namer::default().free_name(wanted, taken)
}

/// Finds many free names, with no number tried twice. No name may be freed meanwhile.
#[derive(Default)]
pub struct Namer(HashMap<String, RangeFrom<u64>>);

impl Namer {
    fn free_name(&mut self, wanted: &str, taken: impl Fn(&str) -> bool) -> Name {
        if !taken(wanted) {
            return wanted.into();
        }
        let stem = wanted.trim_end_matches(|mark: char| mark.is_ascii_digit());
        let numbers = self.0.entry(stem.to_owned()).or_insert(2..);
        numbers.map(|number| format!("{stem}{number}")).find(|name| !taken(name)).unwrap_or_default().into()
    }

    /// As [`Sheet::add_part`].
    pub fn add_part(&mut self, sheet: &mut Sheet, wanted: &str, part: Part) -> Name {
        let name = self.free_name(&wanted.replace(['.', '/', ':'], "_"), |name| sheet.name_is_taken(name));
        sheet.parts.insert(name.clone(), part);
        name
    }
}

impl Sheet {
    /// Whether a new part can't have this name.
    pub fn name_is_taken(&self, name: &str) -> bool {
        self.parts.contains_key(name) || Side::named(name).is_some() || self.once_had(name)
    }

    /// Adds `part` under `wanted`, or a name like it, and returns the name.
    pub fn add_part(&mut self, wanted: &str, part: Part) -> Name {
        Namer::default().add_part(self, wanted, part)
    }

    /// Removes parts with their wires and links. What they carried goes back on the deck.
    pub fn remove_parts(&mut self, is_removed: impl Fn(&str) -> bool) {
        self.forget_moves_to(&is_removed);
        self.parts.retain(|name, _| !is_removed(name));
        self.wires.retain(|wire| !is_removed(&wire.from.part) && !is_removed(&wire.to.part));
        self.links.retain(|link| !is_removed(&link.to) && !is_removed(link.holder()));
        self.unframe(&is_removed);
        for part in self.parts.values_mut() {
            part.on.take_if(|carrier| is_removed(carrier));
        }
    }

    /// Takes parts out of their frames. A frame goes with its last part.
    pub fn unframe(&mut self, leaves: impl Fn(&str) -> bool) {
        self.frames.retain_mut(|frame| {
            frame.parts.extract_if(.., |name| leaves(name)).count() == 0 || !frame.parts.is_empty()
        });
    }

    /// Moves a part into a frame, given by its index.
    pub fn put_in_frame(&mut self, part: &Name, frame: usize) {
        let Some(own) = self.frames.get_mut(frame).filter(|frame| !frame.parts.contains(part)) else { return };
        // No part can have this name, which holds the place while the part leaves its old frame.
        own.parts.push(".".into());
        self.unframe(|name| *name == **part);
        for name in self.frames.iter_mut().flat_map(|frame| &mut frame.parts).filter(|name| &***name == ".") {
            name.clone_from(part);
        }
    }

    pub fn remove_wires(&mut self, is_removed: impl Fn(usize) -> bool) {
        let mut indices = 0..;
        self.wires.retain(|_| indices.next().is_some_and(|index| !is_removed(index)));
    }

    pub fn rename_part(&mut self, from: &str, to: &str) -> Result<(), String> {
        check_name(to)?;
        self.release_old_name(to, from);
        if from != to && self.once_had(to) {
            return Err(format!("another part once had the name `{to}`, and rovers may still link to it"));
        } else if from != to && self.name_is_taken(to) {
            return Err(format!("the name `{to}` is taken"));
        }
        self.rename_parts(&HashMap::from([(from.into(), to.into())]));
        Ok(())
    }

    /// Renames parts, and every mention of them.
    pub fn rename_parts(&mut self, renames: &HashMap<Name, Name>) {
        let rename = |name: &mut Name| {
            if let Some(new) = renames.get(name) {
                name.clone_from(new);
            }
        };
        for (mut name, mut part) in std::mem::take(&mut self.parts) {
            rename(&mut name);
            if let Some(carrier) = &mut part.on {
                rename(carrier);
            }
            for mode in &mut part.modes {
                rename(&mut mode.part);
            }
            self.parts.insert(name, part);
        }
        for wire in &mut self.wires {
            for end in [&mut wire.from, &mut wire.to].into_iter().chain(&mut wire.modes) {
                rename(&mut end.part);
            }
        }
        for framed in self.frames.iter_mut().flat_map(|frame| &mut frame.parts) {
            rename(framed);
        }
        for link in &mut self.links {
            rename(&mut link.to);
            if let Some(holder) = renames.get(link.holder()) {
                link.interconnect = format!("{holder}{}", &link.interconnect[link.holder().len()..]).into();
            }
        }
    }

    /// Links an Interconnect, in place of any link that it had.
    pub fn link(&mut self, interconnect: &str, to: &Name) {
        match self.links.iter_mut().find(|link| &*link.interconnect == interconnect) {
            Some(link) => link.to = to.clone(),
            None => self.links.push(Link { interconnect: interconnect.into(), to: to.clone(), ..Link::default() }),
        }
    }

    /// The chosen parts, with the wires and links that join two of them.
    pub fn fragment(&self, chosen: &HashSet<Name>) -> Self {
        let mut fragment = self.clone();
        fragment.moved.clear();
        fragment.frames.retain(|frame| frame.parts.iter().all(|name| chosen.contains(name)));
        fragment.remove_parts(|name| !chosen.contains(name));
        fragment
    }

    /// Adds a fragment under names that are free, and returns the new name of each of its parts.
    pub fn paste(&mut self, mut fragment: Self) -> HashMap<Name, Name> {
        let own: HashSet<Name> = fragment.parts.keys().filter(|name| check_name(name).is_ok()).cloned().collect();
        fragment.remove_parts(|name| !own.contains(name));
        // Names that are free stay, so they are claimed before any other part is renamed to one of them.
        let (free, clashing): (Vec<_>, Vec<_>) = fragment.parts.iter().partition(|(name, _)| !self.name_is_taken(name));
        let mut namer = Namer::default();
        let renames = free
            .into_iter()
            .chain(clashing)
            .map(|(name, part)| (name.clone(), namer.add_part(self, name, part.clone())))
            .collect();
        fragment.rename_parts(&renames);
        let origin = Origin::default;
        self.parts.extend(fragment.parts.into_iter().map(|(name, part)| (name, Part { origin: origin(), ..part })));
        self.wires.extend(fragment.wires.into_iter().map(|wire| Wire { origin: origin(), ..wire }));
        self.links.extend(fragment.links.into_iter().map(|link| Link { origin: origin(), ..link }));
        self.frames.extend(fragment.frames);
        renames
    }
}

impl Design {
    /// Renames a port. It answers to its old name too, so the rovers that use it keep working.
    pub fn rename_port(&mut self, side: Side, from: &str, to: &str) -> Result<(), String> {
        check_name(to)?;
        let Some(lsi) = self.lsi_mut() else { return Ok(()) };
        if from == to {
            return Ok(());
        }
        let index = lsi.ports(side).get_index_of(from).ok_or_else(|| format!("there is no port `{from}`"))?;
        if lsi.port_index(side, to).is_some_and(|other| other != index) {
            return Err(format!("another port has, or once had, the name `{to}`"));
        }
        let to = Name::from(to);
        let from =
            lsi.ports_mut(side).replace_index(index, to.clone()).map_err(|_| format!("the name `{to}` is taken"))?;
        let was = &mut lsi.ports_mut(side)[index].was;
        was.retain(|name| *name != to);
        was.push(from.clone());
        for row in lsi.tests.iter_mut().flat_map(|test| &mut test.ticks) {
            let values = if side == Side::In { &mut row.inputs } else { &mut row.outputs };
            if let Some(value) = values.shift_remove(&from) {
                values.insert(to.clone(), value);
            }
        }
        for wire in &mut self.sheet.wires {
            let (end, source) =
                if side == Side::In { (&mut wire.from, wire.source.as_mut()) } else { (&mut wire.to, None) };
            if &*end.part == side.name() {
                for pin in source.into_iter().chain([&mut end.pin]).filter(|pin| **pin == from) {
                    pin.clone_from(&to);
                }
            }
        }
        Ok(())
    }

    /// Removes a port and its wires inside the LSI.
    pub fn remove_port(&mut self, side: Side, name: &str) {
        if let Some(lsi) = self.lsi_mut() {
            lsi.ports_mut(side).shift_remove(name);
        }
        let port = PinRef { part: side.name().into(), pin: name.into() };
        self.sheet.wires.retain(|wire| wire.from != port && wire.to != port);
    }
}
