//! Turns a selection into an LSI that behaves as the selection did.

use std::collections::{HashMap, HashSet};

use super::rename::may_be_linked;
use super::wire_order::{PriorityGroup, enclosing_instances, priority_group, reordered_input};
use crate::base::{Diagnostic, Diagnostics, Name, Type};
use crate::design::{Design, Link, Origin, Part, PinRef, Port, Side, Wire, free_name};
use crate::wiring::{Analysis, Resolved, ResolvedWire, Role};

/// Moves the `selection` into a new LSI, whose file must be called `file_name`, and puts an instance in its place.
/// Hardware and linked parts stay on the rover, with linked Interconnects for them inside.
/// Returns the instance's name and the LSI.
pub fn make_lsi(
    design: &mut Design,
    analysis: &Analysis,
    selection: &HashSet<Name>,
    file_name: &str,
    title: &str,
) -> Result<(Name, Design), Diagnostics> {
    analysis.errors()?;
    let original = &analysis.design().sheet;
    let resolved = &analysis.sheets[0];
    let mut lsi = Design::new_lsi(title);
    let mut moved = HashSet::new();
    let mut shared = HashSet::new();
    for ((name, part), checked) in
        original.parts.iter().zip(&resolved.parts).filter(|((name, _), _)| selection.contains(*name))
    {
        let is_linked = original.links.iter().any(|link| link.to == *name);
        let inner = if checked.role == Role::Part && (checked.component.hardware.is_some() || is_linked) {
            shared.insert(name);
            Part {
                hardware: Some(checked.component.kind.clone()),
                set: part.set.clone(),
                facing: part.facing,
                pos: part.pos,
                ..Part::of_kind("interconnect")
            }
        } else if is_linked {
            return Err(Diagnostic::error(format!(
                "an Interconnect is linked to `{name}`, so it must stay on the rover"
            ))
            .into());
        } else {
            moved.insert(name);
            Part { origin: Origin::default(), ..part.clone() }
        };
        lsi.sheet.parts.insert(name.clone(), inner);
    }
    if lsi.sheet.parts.is_empty() {
        return Err(Diagnostic::error("select the parts to make an LSI of first").into());
    }
    if let Some((name, part)) = original
        .parts
        .iter()
        .find(|(name, part)| part.modes.iter().any(|mode| moved.contains(&mode.part) != moved.contains(name)))
    {
        return Err(Diagnostic::error(format!(
            "`{name}` takes its modes from `{}`: select both, or neither",
            part.modes[0].part
        ))
        .into());
    }

    let mut outer = original.clone();
    outer.parts.retain(|name, _| !moved.contains(name));
    let pos = lsi.sheet.parts.iter().filter(|(name, _)| moved.contains(name)).find_map(|(_, part)| part.pos);
    let instance = free_name(file_name, |name| original.name_is_taken(name));
    outer.parts.insert(instance.clone(), Part { pos, ..Part::of_lsi(file_name) });
    // The LSI takes the place of its parts in the first frame that had any.
    let frame = outer.frames.iter().position(|frame| frame.parts.iter().any(|name| moved.contains(name)));
    if let Some(frame) = frame {
        outer.put_in_frame(&instance, frame);
    }
    outer.unframe(|name| moved.contains(&Name::from(name)));
    for link in outer.links.iter_mut().filter(|link| moved.contains(&Name::from(link.holder()))) {
        link.interconnect = format!("{instance}/{}", link.interconnect).into();
    }
    let stand_ins = lsi.sheet.parts.keys().filter(|name| shared.contains(name));
    outer.links.extend(stand_ins.map(|name| Link {
        interconnect: format!("{instance}/{name}").into(),
        to: name.clone(),
        ..Link::default()
    }));

    let netlist = &analysis.netlist;
    let (own, in_chips): (Vec<_>, Vec<_>) = netlist.wires.iter().partition(|wire| wire.instance == 0);
    let own: HashMap<usize, _> = own.into_iter().map(|wire| (wire.index, wire)).collect();
    // Once a wire outside is in a tie, its later rivals must end outside too, or they would lose to it.
    let mut contested: HashSet<PriorityGroup> =
        in_chips.into_iter().filter_map(|wire| priority_group(netlist, wire)).collect();
    let mut ending_inside = HashSet::new();
    let mut splitter = Splitter { lsi, outer: Vec::new(), instance: &instance, crossings: Vec::new() };
    for (index, (wire, checked)) in original.wires.iter().zip(&resolved.wires).enumerate() {
        let group = own.get(&index).and_then(|wire| priority_group(netlist, wire));
        let is_contested = group.is_some_and(|group| contested.contains(&group));
        let ends_inside = moved.contains(&wire.to.part)
            || (shared.contains(&wire.to.part) && selection.contains(&wire.from.part) && !is_contested);
        let starts_inside = moved.contains(&wire.from.part) || (shared.contains(&wire.from.part) && ends_inside);
        let gated_inside = wire.modes.first().map_or(starts_inside, |mode| moved.contains(&mode.part));
        if wire.modes.iter().any(|mode| moved.contains(&mode.part) != gated_inside) {
            return Err(Diagnostic::error(format!(
                "the wire to `{}` has several Mode Switches: select all of them, or none",
                wire.to
            ))
            .into());
        }
        let carries_start = &*wire.from.part == Side::In.name()
            && wire.value.is_none()
            && wire.source.is_none()
            && &*wire.to.part != Side::Out.name()
            && checked.to.is_some_and(|to| resolved.input(to).holds_value());
        if carries_start && gated_inside && !ends_inside {
            let problem = format!("the starting value of `{}` would no longer reach `{}`", wire.from, wire.to);
            return Err(Diagnostic::error(problem)
                .help("select that part too, or leave out the wire's Mode Switch")
                .into());
        }
        if ends_inside {
            ending_inside.insert(index);
        } else if let Some(group) = group {
            contested.insert(group);
        }
        splitter.route(wire, port_type(resolved, wire, checked), [starts_inside, gated_inside, ends_inside]);
    }
    // On each sheet the LSIs' wires come first, by name, and then the sheet's own.
    let new_place = |wire: &_| match enclosing_instances(netlist, wire).first() {
        Some(&holder) if moved.contains(holder) => (false, &instance, false, holder),
        Some(&holder) => (false, holder, false, holder),
        None => (!ending_inside.contains(&wire.index), &instance, true, &instance),
    };
    if let Some(input) = reordered_input(netlist, new_place) {
        let problem = Diagnostic::error(format!("the wires that tie for `{input}` would change their order"));
        return Err(problem.help("give them different priorities, or select all that write to it, or none").into());
    }
    outer.wires = splitter.outer;
    design.sheet = outer;
    let linkable = moved.iter().filter(|name| may_be_linked(analysis, name));
    design.note_moves(linkable.map(|&name| (name.clone(), format!("{instance}/{name}").into())));
    let lsi = splitter.lsi;
    Ok((instance, lsi))
}

/// The type of a port that lets a wire's signal through untouched, and turns no warning into an error.
fn port_type(sheet: &Resolved, wire: &Wire, checked: &ResolvedWire) -> Type {
    let carried = sheet.carried(wire, checked);
    // An Interconnect's part may have other types than its Default Hardware.
    let is_known = checked.from.iter().chain(&checked.to).all(|end| sheet.parts[end.part].role != Role::Interconnect);
    if is_known && checked.to.is_some_and(|to| carried.can_feed(sheet.input(to).ty)) { carried } else { Type::Any }
}

struct Splitter<'a> {
    lsi: Design,
    outer: Vec<Wire>,
    instance: &'a Name,
    /// Each signal that crosses the border, without its target, and where it comes out on the other side.
    crossings: Vec<(bool, Wire, Type, PinRef)>,
}

impl Splitter<'_> {
    fn sheet(&mut self, inside: bool) -> &mut Vec<Wire> {
        if inside { &mut self.lsi.sheet.wires } else { &mut self.outer }
    }

    /// The payload goes on the first leg, the modes where their switch is, and priority and delay on the last.
    fn route(&mut self, wire: &Wire, ty: Type, [starts_inside, gated_inside, ends_inside]: [bool; 3]) {
        let mut leg = Wire {
            from: wire.from.clone(),
            value: wire.value.clone(),
            tune: wire.tune,
            source: wire.source.clone(),
            ..Wire::default()
        };
        let name = if wire.value.is_some() { &wire.to.pin } else { wire.source.as_ref().unwrap_or(&wire.from.pin) };
        if starts_inside != gated_inside {
            leg = self.cross(starts_inside, leg, name, ty);
        }
        leg.modes.clone_from(&wire.modes);
        if gated_inside != ends_inside {
            leg = self.cross(gated_inside, leg, name, ty);
        }
        self.sheet(ends_inside).push(Wire {
            to: wire.to.clone(),
            priority: wire.priority,
            delayed: wire.delayed,
            ..leg
        });
    }

    /// Ends `leg` at a port, and starts a plain wire from the other side of it.
    fn cross(&mut self, from_inside: bool, leg: Wire, name: &str, ty: Type) -> Wire {
        if let Some((.., beyond)) =
            self.crossings.iter().find(|(inside, known, typed, _)| (*inside, known, *typed) == (from_inside, &leg, ty))
        {
            return Wire { from: beyond.clone(), ..Wire::default() };
        }
        let side = if from_inside { Side::Out } else { Side::In };
        let ports = self.lsi.lsi_mut().expect("it was made as an LSI").ports_mut(side);
        let port = free_name(name, |name| ports.contains_key(name));
        ports.insert(port.clone(), Port::new(ty));
        let inner = PinRef::new(&side.name().into(), &port);
        let outer = PinRef::new(self.instance, &port);
        let (to, beyond) = if from_inside { (inner, outer) } else { (outer, inner) };
        self.sheet(from_inside).push(Wire { to, ..leg.clone() });
        self.crossings.push((from_inside, leg, ty, beyond.clone()));
        Wire { from: beyond, ..Wire::default() }
    }
}
