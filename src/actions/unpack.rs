//! Replaces an LSI instance with its contents.
//!
//! Each port first becomes a part of its own. Then every such part that adds nothing is dissolved, and
//! the wires on its two sides are joined.

use std::collections::{HashMap, HashSet};

use super::interconnects::update_links;
use super::rename::may_be_linked;
use super::wire_order::{enclosing_instances, input_name, reordered_input};
use crate::base::{Diagnostic, Diagnostics, Name, NodeId, PinId, Type, Value};
use crate::design::{Design, DesignKind, Kind, Part, PinRef, Sheet, Side, Wire};
use crate::wiring::{Analysis, Carry, FlatWire, Instance, NodeRole, Placed, Role};
use crate::workspace::Library;

/// A wire, with the type that it carries and the type that its input takes.
#[derive(Clone)]
struct TypedWire {
    wire: Wire,
    carries: Type,
    takes: Type,
    /// An end is at an Interconnect, whose part may have stricter types than these.
    uncertain: bool,
}

impl TypedWire {
    /// Whether it brings a starting value from the border of the sheet that is being edited.
    fn carries_start(&self) -> bool {
        let Wire { from, value, source, .. } = &self.wire;
        &*from.part == Side::In.name()
            && value.is_none()
            && source.is_none()
            && !matches!(self.carries, Type::Trigger | Type::Contacts)
    }
}

/// Returns the names of the parts that took the instance's place.
pub fn unpack(
    design: &mut Design,
    analysis: &Analysis,
    library: &Library,
    name: &str,
) -> Result<Vec<Name>, Diagnostics> {
    analysis.errors()?;
    let refuse = |cause: String| Diagnostics::from(Diagnostic::error(format!("`{name}` can't be unpacked: {cause}")));
    let original = &analysis.design().sheet;
    let (Some(Placed::Instance(id)), Some(holder)) =
        (analysis.netlist.placed_at(&analysis.sources, name), original.parts.get(name))
    else {
        return Err(refuse("it is not an LSI".into()));
    };
    let instance = &analysis.netlist.instances[id as usize];
    let source = &analysis.sources.files[instance.file];
    if original.links.iter().any(|link| &*link.to == name) {
        return Err(refuse("an Interconnect is linked to it".into()));
    }
    for (used, file) in source.uses.iter().filter_map(|(used, file)| Some((used, *file.as_ref().ok()?))) {
        if library.find(DesignKind::Lsi, used, Some(&analysis.sources.root().location)).as_ref()
            != Ok(&analysis.sources.files[file].location)
        {
            return Err(refuse(format!("from here, `{used}` would not be the same file as it is inside")));
        }
    }
    let mut updated = Design::clone(analysis.design());
    update_links(&mut updated, analysis);
    let mut sheet = updated.sheet;
    let old_path = |inner: &str| Name::from(format!("{name}/{inner}"));
    let mut linkable: Vec<&Name> = source.design.sheet.parts.keys().collect();
    linkable.retain(|inner| design.lsi().is_some() && may_be_linked(analysis, &old_path(inner)));
    if !linkable.is_empty() {
        // Old paths will start at the instance's name, so none of its parts may take that.
        sheet.moved.insert(name.into(), name.into());
    }
    sheet.parts.shift_remove(name);
    let mut unpacker = Unpacker {
        analysis,
        instance,
        holder,
        name,
        sheet,
        renames: HashMap::new(),
        ports: HashMap::new(),
        relays: Vec::new(),
        wires: Vec::new(),
    };
    let kept = unpacker.sheet.parts.len();
    unpacker.run().map_err(refuse)?;
    design.sheet = Sheet { wires: unpacker.wires.into_iter().map(|typed| typed.wire).collect(), ..unpacker.sheet };
    design.sheet.moved.remove(name);
    let inner_moves = source.design.sheet.moved.iter().map(|(from, to)| (old_path(from), old_path(to)));
    let moves = linkable.into_iter().map(|inner| (old_path(inner), unpacker.renames[inner].clone()));
    design.note_moves(inner_moves.chain(moves));
    let brought: Vec<Name> = design.sheet.parts.keys().skip(kept).cloned().collect();
    for frame in &mut design.sheet.frames {
        if frame.parts.extract_if(.., |framed| &**framed == name).count() > 0 {
            frame.parts.extend(brought.iter().cloned());
        }
    }
    Ok(brought)
}

struct Unpacker<'a> {
    analysis: &'a Analysis,
    instance: &'a Instance,
    holder: &'a Part,
    name: &'a str,
    sheet: Sheet,
    /// The new name of each inner part that is kept.
    renames: HashMap<Name, Name>,
    /// The part that stands for each port, and the port's starting value.
    ports: HashMap<(Side, PinId), (Name, Option<Value>)>,
    relays: Vec<(Name, Type)>,
    wires: Vec<TypedWire>,
}

fn pin(part: &Name, pin: &str) -> PinRef {
    PinRef::new(part, &pin.into())
}

impl Unpacker<'_> {
    fn run(&mut self) -> Result<(), String> {
        self.bring_parts()?;
        self.check_wire_order()?;
        self.check_starting_values()?;
        self.bring_wires()?;
        self.keep_outer_wires()?;
        let prefix = format!("{}/", self.name);
        self.sheet.links.retain_mut(|link| {
            let Some(path) = link.interconnect.strip_prefix(&prefix) else { return true };
            let Some((first, rest)) = path.split_once('/') else { return false };
            let Some(renamed) = self.renames.get(first) else { return false };
            link.interconnect = format!("{renamed}/{rest}").into();
            true
        });
        for (relay, ty) in std::mem::take(&mut self.relays) {
            self.dissolve(&relay, ty)?;
        }
        Ok(())
    }

    fn bring_parts(&mut self) -> Result<(), String> {
        let netlist = &self.analysis.netlist;
        let file = self.instance.file;
        let inner = &self.analysis.sources.files[file].design;
        for ((name, part), &placed) in inner.sheet.parts.iter().zip(&self.instance.parts) {
            if let Placed::Interconnect(index) = placed
                && netlist.interconnects[index as usize].link.is_some()
            {
                continue;
            }
            let mut part = Part { pos: None, origin: self.holder.origin.clone(), ..part.clone() };
            if matches!(part.kind, Kind::Lsi(_)) {
                part.priority = part.priority.saturating_add(self.holder.priority);
                if !self.holder.modes.is_empty() {
                    return Err("it has `modes`, and LSIs inside it that they apply to".into());
                }
            }
            self.sheet.release_old_name(name, &format!("{}/{name}", self.name));
            self.renames.insert(name.clone(), self.sheet.add_part(name, part));
        }
        for name in self.renames.values() {
            for mode in &mut self.sheet.parts[name].modes {
                mode.part = self.renames[&mode.part].clone();
            }
        }
        for side in Side::BOTH {
            let first = self.instance.first_port(side).unwrap_or_default();
            for (index, (name, port)) in PinId::enumerate(inner.lsi().into_iter().flat_map(|lsi| lsi.ports(side))) {
                let relay = self.add_relay(name, port.ty);
                self.ports.insert(
                    (side, index),
                    (relay, netlist.node(first.offset(index.index())).start(PinId::FIRST).cloned()),
                );
            }
        }
        Ok(())
    }

    /// The instance's wires will follow those of every LSI, and the LSIs inside it will count by their own names.
    fn check_wire_order(&self) -> Result<(), String> {
        let netlist = &self.analysis.netlist;
        let new_place = |wire: &FlatWire| match enclosing_instances(netlist, wire)[..] {
            [] => (2, None),
            [holder] if &**holder == self.name => (1, None),
            [holder, inner, ..] if &**holder == self.name => (0, self.renames.get(inner)),
            [holder, ..] => (0, Some(holder)),
        };
        match reordered_input(netlist, new_place) {
            Some(input) => Err(format!(
                "the wires that tie for `{input}` would change their order, unless their priorities differ"
            )),
            None => Ok(()),
        }
    }

    /// The instance's starting values will become `set`s, which lose to any that another port carries.
    fn check_starting_values(&self) -> Result<(), String> {
        let netlist = &self.analysis.netlist;
        let from_port = |wire: &&FlatWire| {
            wire.carry == Carry::Own && netlist.node(wire.from.node).role == NodeRole::Port(Side::In)
        };
        // In an LSI, its users may supply starting values that are unknown here. Those stay on their wires.
        let from_users = netlist.wires.iter().filter(from_port).filter(|wire| wire.instance == 0);
        let supplied: HashSet<NodeId> = from_users.map(|wire| wire.to.node).collect();
        let carries_one = |wire: &&FlatWire| {
            let input = netlist.input(wire.to);
            let has_one =
                netlist.node(wire.from.node).start(PinId::FIRST).is_some_and(|value| value.convert(input.ty).is_ok());
            from_port(wire) && input.holds_value() && (has_one || supplied.contains(&wire.from.node))
        };
        let is_unpacked = |wire: &FlatWire| {
            !supplied.contains(&wire.from.node)
                && matches!(enclosing_instances(netlist, wire)[..], [holder] if &**holder == self.name)
        };
        let mut carriers: Vec<&FlatWire> = netlist.wires.iter().filter(carries_one).collect();
        carriers.sort_by_key(|wire| (wire.to, wire.priority));
        let would_lose = |rivals: &&[&FlatWire]| {
            rivals.last().is_some_and(|winner| is_unpacked(winner)) && !rivals.iter().all(|wire| is_unpacked(wire))
        };
        match carriers.chunk_by(|a, b| a.to == b.to).find(would_lose) {
            Some(rivals) => {
                Err(format!("`{}` would take its starting value from another port", input_name(netlist, rivals[0].to)))
            }
            None => Ok(()),
        }
    }

    fn add_relay(&mut self, name: &str, ty: Type) -> Name {
        let relay = self.sheet.add_part(name, Part::of_kind("broadcast"));
        self.relays.push((relay.clone(), ty));
        relay
    }

    /// Where a pin of an inner part is now. `None` if it was on an Interconnect whose part lacks it.
    fn moved_pin(&self, at: &PinRef, side: Side) -> Option<PinRef> {
        if let Some(name) = self.renames.get(&at.part) {
            return Some(PinRef::new(name, &at.pin));
        }
        let path = format!("{}/{}", self.name, at.part);
        let link = self.sheet.links.iter().find(|link| *link.interconnect == path)?;
        let name = link.pins.get(&at.pin).unwrap_or(&at.pin);
        self.analysis.pin(self.analysis.part(&link.to)?, side, name).map(|_| PinRef::new(&link.to, name))
    }

    fn bring_wires(&mut self) -> Result<(), String> {
        let analysis = self.analysis;
        let file = self.instance.file;
        let resolved = &analysis.sheets[file];
        let mut starts = Vec::new();
        for (wire, checked) in analysis.sources.files[file].design.sheet.wires.iter().zip(&resolved.wires) {
            let (Some(from), Some(to)) = (checked.from, checked.to) else { continue };
            let [from_role, to_role] = [from, to].map(|end| resolved.parts[end.part].role);
            let from_port = matches!(from_role, Role::Border(_));
            let to_port = matches!(to_role, Role::Border(_));
            let start = if from_port {
                Some(pin(&self.ports[&(Side::In, from.pin)].0, "out"))
            } else {
                self.moved_pin(&wire.from, Side::Out)
            };
            let finish = if to_port {
                Some(pin(&self.ports[&(Side::Out, to.pin)].0, "in"))
            } else {
                self.moved_pin(&wire.to, Side::In)
            };
            let (Some(start), Some(finish)) = (start, finish) else { continue };
            let source = match &wire.source {
                Some(source) if !from_port => match self.moved_pin(&PinRef::new(&wire.from.part, source), Side::Out) {
                    Some(moved) => Some(moved.pin),
                    None => continue,
                },
                _ => None,
            };

            let modes = wire.modes.iter().map(|mode| PinRef::new(&self.renames[&mode.part], &mode.pin)).collect();
            let moved = Wire { from: start, to: finish, source, modes, ..wire.clone() };
            // A linked part may take another type than the Interconnect's default does.
            let is_linked = to_role == Role::Interconnect && !self.renames.contains_key(&wire.to.part);
            let linked = if is_linked { analysis.part(&moved.to.part) } else { None };
            let input = linked
                .and_then(|part| Some(part.component.pin(Side::In, analysis.pin(part, Side::In, &moved.to.pin)?)))
                .unwrap_or(resolved.input(to));
            let carries = if from_role == Role::Interconnect && wire.value.is_none() {
                Type::Any
            } else {
                resolved.carried(wire, checked)
            };
            let mut typed =
                TypedWire { wire: moved, carries, takes: input.ty, uncertain: from_role == Role::Interconnect };
            if to_role == Role::Interconnect {
                typed.wire.priority = typed.wire.priority.saturating_add(self.holder.priority);
            }
            if from_port && let Some(source) = checked.source {
                self.read_through_hold(&mut typed, (Side::In, source.pin), resolved.output(from).ty)?;
            } else if from_port
                && !to_port
                && wire.value.is_none()
                && input.holds_value()
                && let (_, Some(start)) = &self.ports[&(Side::In, from.pin)]
                && let Ok(value) = start.convert(input.ty)
            {
                starts.push((typed.wire.priority, typed.wire.to.clone(), value));
            }
            if (to_port || to_role == Role::Interconnect) && !self.holder.modes.is_empty() {
                self.add_modes(&mut typed);
            }
            self.wires.push(typed);
        }
        starts.sort_by_key(|(priority, ..)| *priority);
        for (_, to, value) in starts {
            self.sheet.parts[&to.part].set.insert(to.pin, value);
        }
        Ok(())
    }

    /// The instance's modes must hold as well as the wire's own, which takes two wires in a row.
    fn add_modes(&mut self, typed: &mut TypedWire) {
        if !typed.wire.modes.is_empty() {
            let relay = self.add_relay("gate", Type::Any);
            let first = Wire { to: pin(&relay, "in"), priority: 0, delayed: false, ..typed.wire.clone() };
            self.wires.push(TypedWire { wire: first, takes: Type::Any, ..*typed });
            typed.wire = Wire { from: pin(&relay, "out"), value: None, source: None, ..typed.wire.clone() };
        }
        typed.wire.modes.clone_from(&self.holder.modes);
    }

    /// A `source` names another port, which is no longer on the same part, so a Hold keeps its value.
    fn read_through_hold(
        &mut self,
        typed: &mut TypedWire,
        port: (Side, PinId),
        fires_with: Type,
    ) -> Result<(), String> {
        let (relay, start) = self.ports[&port].clone();
        let start = start.ok_or_else(|| {
            format!("the wire to `{}` has as its `source` a port with no starting value", typed.wire.to)
        })?;
        let hold = self
            .sheet
            .add_part(&format!("last_{relay}"), Part { set: [("in".into(), start)].into(), ..Part::of_kind("hold") });
        self.wires.push(TypedWire {
            wire: Wire::new(pin(&relay, "out"), pin(&hold, "in")),
            takes: Type::Any,
            ..*typed
        });
        self.wires.push(TypedWire {
            wire: Wire::new(typed.wire.from.clone(), pin(&hold, "query")),
            carries: fires_with,
            takes: Type::Trigger,
            ..*typed
        });
        typed.wire.from = pin(&hold, "out");
        typed.wire.source = None;
        Ok(())
    }

    fn keep_outer_wires(&mut self) -> Result<(), String> {
        let resolved = &self.analysis.sheets[0];
        for (wire, checked) in self.analysis.design().sheet.wires.iter().zip(&resolved.wires) {
            let (Some(from), Some(to)) = (checked.from, checked.to) else { continue };
            let through_link = resolved.parts[from.part].role == Role::Interconnect && wire.value.is_none();
            let carries = if through_link { Type::Any } else { resolved.carried(wire, checked) };
            let takes =
                if resolved.parts[to.part].role == Role::Interconnect { Type::Any } else { resolved.input(to).ty };
            let uncertain = [from, to].iter().any(|end| resolved.parts[end.part].role == Role::Interconnect);
            let mut typed = TypedWire { wire: wire.clone(), carries, takes, uncertain };
            if &*wire.to.part == self.name {
                typed.wire.to = pin(&self.ports[&(Side::In, to.pin)].0, "in");
            }
            if &*wire.from.part == self.name {
                typed.wire.from = pin(&self.ports[&(Side::Out, from.pin)].0, "out");
                if let Some(source) = checked.source {
                    self.read_through_hold(&mut typed, (Side::Out, source.pin), resolved.output(from).ty)?;
                }
            }
            self.wires.push(typed);
        }
        Ok(())
    }

    fn dissolve(&mut self, relay: &Name, ty: Type) -> Result<(), String> {
        let feeds: Vec<TypedWire> = self.wires.iter().filter(|typed| typed.wire.to.part == *relay).cloned().collect();
        let onward = || self.wires.iter().filter(|typed| typed.wire.from.part == *relay);
        // No starting value ever left by an output, so a part stays there to stop it.
        let is_output = self.ports.iter().any(|((side, _), (name, _))| *side == Side::Out && name == relay);
        let starts = feeds.iter().find(|feed| feed.carries_start());
        let only_feed = feeds
            .first()
            .filter(|feed| feeds.len() == 1 && feed.wire.from.part != *relay && !(is_output && starts.is_some()));
        let joined: Option<Vec<TypedWire>> =
            only_feed.and_then(|feed| onward().map(|next| join(feed, ty, next)).collect());
        if joined.is_some() || feeds.is_empty() || onward().next().is_none() {
            let mut joined = joined.into_iter().flatten();
            let rewire = |typed: TypedWire| {
                if typed.wire.from.part == *relay {
                    joined.next()
                } else {
                    Some(typed).filter(|typed| typed.wire.to.part != *relay)
                }
            };
            self.wires = std::mem::take(&mut self.wires).into_iter().filter_map(rewire).collect();
            self.sheet.parts.shift_remove(relay);
            return Ok(());
        }
        if !is_output && let Some(feed) = starts {
            return Err(format!("the starting value of `{}` could no longer pass through it", feed.wire.from));
        }
        if ty != Type::Any && feeds.iter().any(|feed| feed.carries != ty) {
            self.convert_at(relay, ty);
        }
        Ok(())
    }

    /// Swaps a Broadcast for the simplest part that converts to `ty`, as the port did.
    fn convert_at(&mut self, relay: &Name, ty: Type) {
        let (part, input, output) = match ty {
            Type::Number => (Part::of_kind("add"), "a", "out"),
            Type::Bool => (Part::of_kind("or"), "a", "out"),
            Type::Text => (Part::of_kind("splice"), "a", "out"),
            Type::Trigger => {
                (Part { set: [("steps".into(), 1.0.into())].into(), ..Part::of_kind("sequencer") }, "next", "step0")
            }
            Type::Contacts => {
                // No team has this number, so the filter keeps every contact.
                let set = [("team".into(), (-2.0).into()), ("exclude".into(), true.into())].into();
                (Part { set, ..Part::of_kind("filter_team") }, "in", "contacts")
            }
            Type::Any => return,
        };
        self.sheet.parts[relay] = part;
        for TypedWire { wire, .. } in &mut self.wires {
            for (end, name) in
                [(&mut wire.to, input), (&mut wire.from, output)].into_iter().filter(|(end, _)| end.part == *relay)
            {
                end.pin = name.into();
            }
        }
    }
}

/// One wire that does what two do with a port of type `port` between them, if there is one.
fn join(feed: &TypedWire, port: Type, next: &TypedWire) -> Option<TypedWire> {
    let first = &feed.wire;
    let second = &next.wire;
    let same_event = port == Type::Trigger && (second.value.is_some() || next.takes == Type::Trigger);
    let unconverted = port == Type::Any || port == feed.carries || same_event;
    let two_payloads = second.value.is_some() && (first.value.is_some() || first.source.is_some());
    let two_gates = !first.modes.is_empty() && !second.modes.is_empty();
    let read_late = first.delayed && (second.delayed || !second.modes.is_empty());
    // Through an `any` port a mismatch is only a fault, but on one wire it is an error.
    let uncertain = feed.uncertain || next.uncertain;
    let fits = second.value.is_some() || (feed.carries.can_feed(next.takes) && !(uncertain && port == Type::Any));
    (unconverted && fits && !two_payloads && !two_gates && !read_late).then(|| TypedWire {
        wire: Wire {
            from: first.from.clone(),
            value: second.value.clone().or_else(|| first.value.clone()),
            tune: second.tune.or(first.tune),
            source: first.source.clone(),
            delayed: first.delayed || second.delayed,
            modes: [&first.modes[..], &second.modes].concat(),
            ..second.clone()
        },
        carries: if second.value.is_some() { next.carries } else { feed.carries },
        takes: next.takes,
        uncertain,
    })
}
