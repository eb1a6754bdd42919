//! Lints about when things fire: timers that never finish, events that miss their mode, and ties.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Analysis, Carry, DiagnosticSink, FlatWire, Netlist, NodePin};
use crate::base::{Diagnostic, Lint, NodeId, PinId, Subject, Type, Value};
use crate::catalog::{Family, FiredBy, FiringPattern};

pub(super) fn lint(analysis: &Analysis, report: &mut DiagnosticSink) {
    let netlist = &analysis.netlist;
    let steady = steady_outputs(analysis);
    let own = || netlist.wires.iter().filter(|wire| wire.instance == 0);
    let mut warn = |wire: &FlatWire, warning: Diagnostic| report.add(0, Subject::Wire(wire.index), warning);
    let written = |wire: &FlatWire| &analysis.design().sheet.wires[wire.index];
    let entering: FxHashSet<(NodePin, NodeId, String)> = own()
        .filter(|wire| netlist.node(wire.to.node).component.mode_cell.is_some() && !wire.delayed)
        .filter_map(|wire| {
            if let Carry::Value(mode) = &wire.carry { Some((wire.from, wire.to.node, mode.to_string())) } else { None }
        })
        .collect();
    let mut last_steady: FxHashMap<(NodePin, i64, Option<u32>), &FlatWire> = FxHashMap::default();
    for wire in own() {
        let from = &written(wire).from;
        let to = &written(wire).to;
        let input = netlist.input(wire.to);
        let is_steady = wire.carry == Carry::Own && steady.contains(&wire.from);
        if input.restarts && is_steady {
            let warning = Diagnostic::warning(format!(
                "`{from}` restarts `{}` in every tick that it holds, so the time never runs out meanwhile",
                to.part
            ));
            warn(wire, warning.help("start it from an event, such as `found` or `rose`; to wait for a quiet spell, give the wire a constant").lint(Lint::RestartsTimer));
        }
        if let Some(cause) = missed_event(netlist, wire, &entering) {
            let warning = Diagnostic::warning(format!("`{from}` {cause}, so this wire misses it"));
            warn(wire, warning.help("fire it from the Mode Switch's `entered` instead").lint(Lint::MissedEvent));
        }
        if is_steady
            && input.holds_value()
            && let Some(earlier) = last_steady.insert((wire.to, wire.priority, wire.guard), wire)
        {
            let warning = Diagnostic::warning(format!(
                "`{}` and `{from}` both write `{to}` in every tick, and are tied",
                written(earlier).from
            ));
            warn(
                wire,
                warning.help("the wire listed last wins; say which should by a priority, or by modes").lint(Lint::Tied),
            );
        }
    }
}

fn missed_event(
    netlist: &Netlist,
    wire: &FlatWire,
    entering: &FxHashSet<(NodePin, NodeId, String)>,
) -> Option<&'static str> {
    let modes = &netlist.guards[wire.guard? as usize].any_of;
    let output = netlist.output(wire.from);
    let is_open_at_first = modes
        .iter()
        .any(|(switch, mode)| netlist.node(*switch).start(PinId::FIRST) == Some(&Value::Text(mode.clone())));
    let enters_them = modes.iter().all(|(switch, mode)| entering.contains(&(wire.from, *switch, mode.to_string())));
    if output.firing_pattern == FiringPattern::Once && !is_open_at_first {
        Some("fires only in the first tick, before the wire's mode is entered")
    } else {
        (output.ty == Type::Trigger && enters_them)
            .then_some("is what enters the wire's mode, which begins a tick later")
    }
}

/// The outputs that fire in every tick, as far as the wiring shows.
fn steady_outputs(analysis: &Analysis) -> FxHashSet<NodePin> {
    let netlist = &analysis.netlist;
    let mut feeds: FxHashMap<NodeId, Vec<&FlatWire>> = FxHashMap::default();
    for wire in netlist.wires.iter().filter(|wire| wire.carry == Carry::Own && wire.guard.is_none()) {
        feeds.entry(wire.to.node).or_default().push(wire);
    }
    let mut steady = FxHashSet::default();
    let (instant, sources): (Vec<NodeId>, Vec<NodeId>) =
        analysis.order.iter().partition(|&&node| netlist.node(node).component.is_instant());
    for node in sources.into_iter().chain(instant) {
        let component = &netlist.node(node).component;
        let is_fed = |steady: &FxHashSet<NodePin>| {
            let wires = feeds.get(&node).into_iter().flatten();
            wires.filter(|wire| netlist.input(wire.to).ty != Type::Trigger).any(|wire| steady.contains(&wire.from))
        };
        for (pin, output) in PinId::enumerate(&component.outputs)
            .filter(|(_, output)| output.ty != Type::Trigger && output.firing_pattern == FiringPattern::Usual)
        {
            let fires = match output.cause {
                FiredBy::Usual if component.is_instant() => is_fed(&steady),
                FiredBy::Usual => output.ty == Type::Bool || component.family == Family::Sensors,
                FiredBy::Input(_) => false,
            };
            if fires {
                steady.insert(NodePin { node, pin });
            }
        }
    }
    steady
}
