//! The Net Socket, as its rover's wiring sees it.

use super::host::HardwareContext;
use super::{Blueprint, Brain, Definition, TraceView};
use crate::base::{Type, Value};
use crate::design::Side;
use crate::wiring::{Carry, NodePin};
use crate::world::NetEvent;

pub const BEHAVIOURS: &[Definition] = &[("net_socket", net_socket)];

fn net_socket(part: &mut Blueprint) {
    part.hardware_mut().is_net_socket = true;
    let open = part.trigger("open", "Call the server, unless it is calling or online already.");
    part.essential(open);
    let close = part.trigger("close", "Hang up, if there is a call. This wins over `open`.");
    part.queue("send", Type::Any, "While online, each wire into this sends its source's name and its value.");
    let outputs = [
        (NetEvent::Online, "online", "The server has accepted the login."),
        (NetEvent::Failed, "failed", "No host is set, or it refused, gave a wrong reply or did not answer."),
        (NetEvent::Disconnected, "disconnected", "The server has hung up, or the connection is lost."),
    ];
    let outputs = outputs.map(|(news, name, help)| (news, part.output(name, Type::Trigger, help)));
    part.senses(move |io, context| {
        if is_first(context) {
            let news = context.hardware_state.socket.take_news();
            for (own, output) in &outputs {
                output.event_if(io, news == Some(*own));
            }
        }
    });
    // A queue holds values alone, so `send` is read from the tick's trace, which knows their wires.
    part.reacts(move |io, context| {
        if close.written(io) && is_first(context) {
            context.hardware_state.socket.close();
        } else if open.written(io) && is_first(context) {
            context.hardware_state.socket.open();
        }
    });
}

/// A rover has one connection, and further sockets do nothing.
fn is_first(context: &HardwareContext) -> bool {
    !context.body.rig.mounts[..context.place.mount].iter().any(|mount| mount.component.is_net_socket())
}

/// A wire into a Net Socket's `send`, and the output that it speaks for.
#[derive(Clone, Debug)]
pub struct SentWire {
    wire: u32,
    pub part: String,
    pub output: String,
}

impl SentWire {
    /// Those of the design's working socket, in the order of the wires.
    pub(super) fn all_of(brain: &Brain) -> Vec<Self> {
        let analysis = &brain.analysis;
        let netlist = &brain.analysis.netlist;
        let mut mounted = analysis.mounting.iter().flat_map(|mounting| &mounting.parts);
        let socket = mounted.find(|part| part.component.is_net_socket());
        let send: Option<NodePin> =
            socket.and_then(|part| analysis.find_end(&format!("{}.send", part.name), Side::In).ok());
        let sent_wire = |&wire: &u32| {
            let flat = &netlist.wires[wire as usize];
            let source = if let Carry::Source(source) = flat.carry { source } else { flat.from };
            let path = netlist.pin_path(source, Side::Out);
            let (part, output) = path.split_once('.').unwrap_or((&path, ""));
            Self { wire, part: part.to_owned(), output: output.to_owned() }
        };
        send.iter().flat_map(|&send| brain.wires_into(send)).map(sent_wire).collect()
    }

    /// What it delivered in the tick seen.
    pub fn value(&self, seen: TraceView) -> Option<Value> {
        seen.activity(self.wire).value().cloned()
    }
}
