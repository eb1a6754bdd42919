//! Warnings about wiring that is legal but surely not what was meant.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Analysis, Carry, DiagnosticSink, FlatWire, Mounting, NodePin, NodeRole, Placed, Reach};
use crate::base::{Diagnostic, Lint, NodeId, PinId, Subject, Value, math};

pub(super) fn lint(analysis: &Analysis, report: &mut DiagnosticSink) {
    // A design in error has lost wires, and would draw warnings that its real wiring doesn't deserve.
    if analysis.errors().is_err() {
        return;
    }
    let mut linter = Linter { analysis, report, written: analysis.netlist.wires.iter().map(|wire| wire.to).collect() };
    if let Some(mounting) = &analysis.mounting {
        linter.drive(mounting);
        linter.flight(mounting);
        linter.unlinked_interconnects();
    }
    linter.idle_parts();
    linter.modes_never_entered();
    super::timing::lint(analysis, report);
}

struct Linter<'a, 'r> {
    analysis: &'a Analysis,
    report: &'a mut DiagnosticSink<'r>,
    written: FxHashSet<NodePin>,
}

impl Linter<'_, '_> {
    fn on_part(&mut self, name: &str, warning: Diagnostic) {
        self.report.add(0, Subject::Part(name.into()), warning);
    }

    fn drive(&mut self, mounting: &Mounting) {
        let drive = mounting.chassis.drive;
        for part in mounting.parts.iter().filter(|part| !part.hardware().works_with(drive)) {
            self.on_part(
                &part.name,
                Diagnostic::warning(format!("`{}` does nothing on a {} chassis", part.name, drive.name()))
                    .lint(Lint::Useless),
            );
        }
        if !mounting.parts.iter().any(|part| part.hardware().propels && part.hardware().works_with(drive)) {
            let mover = if drive == crate::catalog::Drive::Hover { "thruster" } else { "engine" };
            let line = self.analysis.design().rover().map_or(0, |rover| rover.chassis_origin.line);
            self.report.add(
                0,
                Subject::File,
                Diagnostic::warning(format!("this rover has no {mover}, so it can't move"))
                    .at_line(line)
                    .lint(Lint::NoMover),
            );
        }
    }

    fn flight(&mut self, mounting: &Mounting) {
        if let Some(lift) = mounting.lift().filter(|lift| *lift <= mounting.weight()) {
            let warning = Diagnostic::warning(format!(
                "this rover is too heavy to fly: it lifts {lift:.0} N and weighs {:.0} N",
                mounting.weight()
            ));
            let line = self.analysis.design().rover().map_or(0, |rover| rover.chassis_origin.line);
            self.report.add(
                0,
                Subject::File,
                warning.at_line(line).help("add thrust that faces up, or take off some weight").lint(Lint::TooHeavy),
            );
        }
        for part in &mounting.parts {
            if part.hardware().is_rotor && part.facing != crate::design::Facing::Up {
                let warning = Diagnostic::warning(format!(
                    "`{}` doesn't face up, so the rover is destroyed when it rests on the ground",
                    part.name
                ));
                self.on_part(
                    &part.name,
                    warning
                        .help("a rover may touch things only with the side opposite all its rotors")
                        .lint(Lint::RotorFacing),
                );
            }
            let Some(Placed::Node(node)) = self.analysis.netlist.placed_at(&self.analysis.sources, &part.name) else {
                continue;
            };
            let is_used = |index: PinId| {
                self.written.contains(&NodePin { node, pin: index })
                    || self.analysis.netlist.node(node).start(index).is_some()
            };
            let idle = PinId::enumerate(&part.component.inputs).find(|(index, pin)| pin.needs_edge && is_used(*index));
            if let Some((_, pin)) = idle
                && !mounting.is_at_edge(part)
            {
                let warning =
                    Diagnostic::warning(format!("`{}.{}` does nothing where it is mounted", part.name, pin.name));
                self.on_part(&part.name, warning.help("mount it at the edge of the deck, facing out"));
            }
            // A turret's elevation does something anywhere, so only a setting that it can't reach is a sure mistake.
            let dip = Mounting::DIP_OVER_DECK;
            let set = part.hardware().tilt_input.and_then(|pin| self.analysis.netlist.node(node).start(pin));
            let is_steep = set.and_then(Value::as_number).is_some_and(|set| math::wrap_degrees(set) < (-dip).into());
            if is_steep && !mounting.is_at_edge(part) {
                let warning =
                    Diagnostic::warning(format!("`{}` points down by {dip}° at most where it is mounted", part.name));
                self.on_part(&part.name, warning.help("mount it at the edge of the deck"));
            }
        }
    }

    fn unlinked_interconnects(&mut self) {
        let netlist = &self.analysis.netlist;
        for flat_interconnect in netlist
            .interconnects
            .iter()
            .filter(|flat_interconnect| flat_interconnect.link.is_none())
            .take(super::MOST_DIAGNOSTICS)
        {
            let path = netlist.path_in(flat_interconnect.instance, &flat_interconnect.name);
            let warning =
                Diagnostic::warning(format!("the Interconnect `{path}` is not linked, so its wires do nothing"));
            let help = "link it, use Install Missing Hardware and Connect Interconnects, or prune it";
            self.on_part(path.split('/').next().unwrap_or_default(), warning.help(help).lint(Lint::Unlinked));
        }
    }

    /// Only the design's own parts: a general-purpose LSI is expected to have some that a rover doesn't need.
    fn idle_parts(&mut self) {
        let netlist = &self.analysis.netlist;
        let reach = Reach::new(netlist, |_| true, &[]);
        let is_remote = netlist.has_net_socket();
        let own = netlist.instances.iter().take(1).flat_map(|root| &root.parts);
        for &placed in own {
            let Placed::Node(node) = placed else { continue };
            let part = netlist.node(node);
            let name = &part.name;
            let component = &part.component;
            let unset = |(index, pin): &(PinId, &crate::catalog::Pin)| {
                pin.essential
                    && (!is_remote || component.is_net_socket())
                    && part.start(*index).is_none()
                    && !self.written.contains(&NodePin { node, pin: *index })
            };
            let message = if let Some((_, pin)) = PinId::enumerate(&component.inputs).find(unset) {
                format!("`{name}.{}` is never {}", pin.name, if pin.holds_value() { "set or wired" } else { "wired" })
            } else if component.hardware.is_some() {
                continue;
            } else if !reach.matters(node) {
                format!("`{name}` has no effect: no path leads from it to hardware or a log")
            } else if !reach.can_fire(netlist, node) {
                format!("`{name}` can never fire: no path leads to it from a sensor, a clock or another source")
            } else {
                continue;
            };
            let lint = if PinId::enumerate(&component.inputs).any(|input| unset(&input)) {
                Lint::NeverSet
            } else {
                Lint::Useless
            };
            self.on_part(name, Diagnostic::warning(message).lint(lint));
        }
    }

    fn modes_never_entered(&mut self) {
        let netlist = &self.analysis.netlist;
        if netlist.has_net_socket() {
            return;
        }
        // For each switch, the modes that it is ever given. `None` is one that is computed, so any mode at all.
        let mut given: FxHashMap<NodeId, FxHashSet<Option<String>>> = FxHashMap::default();
        for wire in netlist.wires.iter().filter(|wire| netlist.node(wire.to.node).component.mode_cell.is_some()) {
            let mode = if let Carry::Value(mode) = &wire.carry { Some(mode.to_string()) } else { None };
            given.entry(wire.to.node).or_default().insert(mode);
        }
        let entered = |switch: NodeId, mode: &str| {
            netlist.node(switch).start(PinId::FIRST) == Some(&Value::text(mode))
                || given
                    .get(&switch)
                    .is_some_and(|modes| modes.contains(&None) || modes.contains(&Some(mode.to_owned())))
        };
        let mut seen = FxHashSet::default();
        let guards =
            |wire: &FlatWire| std::iter::successors(wire.guard, |&guard| netlist.guards[guard as usize].within);
        for guard in netlist.wires.iter().flat_map(guards).filter(|&guard| seen.insert(guard)) {
            for (switch, mode) in &netlist.guards[guard as usize].any_of {
                let part = netlist.node(*switch);
                if part.instance == 0 && part.role == NodeRole::Part && !entered(*switch, mode) {
                    let warning = Diagnostic::warning(format!(
                        "`{}` never enters the mode `{mode}`, which wires wait for",
                        part.name
                    ));
                    let known = given.get(switch).into_iter().flatten().flatten().map(String::as_str);
                    let mut known: Vec<&str> = known.collect();
                    known.sort_unstable();
                    self.on_part(&part.name, warning.suggest(mode, known));
                }
            }
        }
    }
}
