//! A design with its LSIs expanded and its links followed.

use std::sync::Arc;

use crate::base::{Name, NodeId, PinId, Value, hash_text};
use crate::catalog::{Component, Pin};
use crate::design::Side;
use crate::workspace::Sources;

/// One pin of one [`Node`]. Whether it is an input or an output follows from its use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodePin {
    pub node: NodeId,
    pub pin: PinId,
}

impl NodePin {
    /// A node's first pin. A port has no other, on either side.
    pub fn first(node: NodeId) -> Self {
        Self { node, pin: PinId::FIRST }
    }

    /// The pin of an LSI's `port`, where `first` is the node of the first port on that side.
    pub fn of_port(first: NodeId, port: PinId) -> Self {
        Self::first(first.offset(port.index()))
    }
}

/// What a part of a sheet became in one instance of that sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placed {
    Node(NodeId),
    Instance(u32),
    Interconnect(u32),
    /// A border, whose ports are the nodes from this one on.
    Ports(NodeId),
    Nothing,
}

/// One use of a file. The design's own sheet is instance 0.
#[derive(Clone, Debug)]
pub struct Instance {
    pub file: usize,
    pub name: Name,
    /// The instance that holds this one, and the part that it is there.
    pub parent: Option<(u32, usize)>,
    /// One for each of the sheet's resolved parts.
    pub parts: Vec<Placed>,
    pub(super) path_hash: u64,
}

impl Instance {
    /// The node of the first port on one side. The others follow it.
    pub fn first_port(&self, side: Side) -> Option<NodeId> {
        match self.parts.get(self.parts.len().checked_sub(2)? + side as usize)? {
            Placed::Ports(first) => Some(*first),
            _ => None,
        }
    }
}

/// One Interconnect in one instance.
#[derive(Clone, Debug)]
pub struct FlatInterconnect {
    pub instance: u32,
    pub part: usize,
    pub name: Name,
    /// Which of the rover's links joins it.
    pub link: Option<usize>,
    /// In an LSI on its own: the first node for its inputs, and the first for its outputs.
    pub(super) stand_ins: Option<[NodeId; 2]>,
}

/// What a [`Node`] was before flattening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeRole {
    Part,
    Port(Side),
    /// A pin of an Interconnect, in an LSI on its own.
    StandIn,
}

/// A part or a port in one [`Instance`]: what the scheduler orders, and the VM runs as a step.
#[derive(Clone, Debug)]
pub struct Node {
    pub instance: u32,
    pub name: Name,
    pub role: NodeRole,
    pub component: Arc<Component>,
    /// Starting values by input. Where there are two for one input, the later holds.
    pub starts: Vec<(PinId, Value)>,
}

impl Node {
    pub fn start(&self, input: PinId) -> Option<&Value> {
        self.starts.iter().rev().find(|(pin, _)| *pin == input).map(|(_, value)| value)
    }

    /// If it is a port, what a wire with it for a `source` carries until it first fires.
    pub fn port_start(&self) -> Option<&Value> {
        if let NodeRole::Port(_) = self.role { self.start(PinId::FIRST) } else { None }
    }
}

/// What a [`FlatWire`] sends when its output fires: that output's value, a constant, or another output's latest.
#[derive(Clone, Debug, PartialEq)]
pub enum Carry {
    Own,
    Value(Value),
    Source(NodePin),
}

/// A wire in one [`Instance`], with its ends followed through links, and the priorities and modes around it added in.
#[derive(Clone, Debug)]
pub struct FlatWire {
    pub from: NodePin,
    pub to: NodePin,
    pub carry: Carry,
    pub priority: i64,
    pub delayed: bool,
    pub guard: Option<u32>,
    /// The instance whose sheet has it, and its index there.
    pub instance: u32,
    pub index: usize,
}

impl FlatWire {
    /// The outputs that it depends on.
    pub fn reads(&self) -> impl Iterator<Item = NodePin> + use<> {
        let source = if let Carry::Source(source) = self.carry { Some(source) } else { None };
        std::iter::once(self.from).chain(source)
    }
}

/// The modes in which a [`FlatWire`] is live. It is lowered to a [`ModeGuard`](crate::vm::ModeGuard).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FlatGuard {
    /// A guard that must hold too. It comes earlier in the list.
    pub within: Option<u32>,
    /// Mode Switch nodes, each with a mode that makes this guard hold.
    pub any_of: Vec<(NodeId, Name)>,
}

/// A design with its LSIs expanded and its links followed: one graph of [`Node`]s and [`FlatWire`]s, each of which
/// knows the [`Instance`] that it came from.
#[derive(Clone, Debug, Default)]
pub struct Netlist {
    pub instances: Vec<Instance>,
    pub nodes: Vec<Node>,
    /// In the order that settles ties: a later wire wins.
    pub wires: Vec<FlatWire>,
    pub guards: Vec<FlatGuard>,
    pub interconnects: Vec<FlatInterconnect>,
    /// In an LSI on its own: the nodes that the outside fires, its ports and then its Interconnects' outputs.
    pub inlets: Vec<NodeId>,
    /// Likewise, the nodes that the outside reads.
    pub outlets: Vec<NodeId>,
}

impl Netlist {
    pub fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node.index()]
    }

    pub fn input(&self, end: NodePin) -> &Pin {
        self.node(end.node).component.pin(Side::In, end.pin)
    }

    pub fn output(&self, end: NodePin) -> &Pin {
        self.node(end.node).component.pin(Side::Out, end.pin)
    }

    pub fn node_ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        NodeId::FIRST.range(self.nodes.len())
    }

    /// All of a node's inputs, or all of its outputs.
    pub fn pins(&self, node: NodeId, side: Side) -> impl Iterator<Item = NodePin> + use<> {
        PinId::FIRST.range(self.node(node).component.pins(side).len()).map(move |pin| NodePin { node, pin })
    }

    /// A pin's path, such as `volley/wait.start`, or for a port `volley.delay`.
    pub fn pin_path(&self, end: NodePin, side: Side) -> String {
        match self.node(end.node) {
            Node { role: NodeRole::Part, component, .. } => {
                format!("{}.{}", self.path(end.node), component.pin(side, end.pin).name)
            }
            _ => self.path(end.node),
        }
    }

    /// What a path names. One that leads into a part in error gives [`Placed::Nothing`].
    pub fn placed_at(&self, sources: &Sources, path: &str) -> Option<Placed> {
        path.split('/').try_fold(Placed::Instance(0), |at, name| match at {
            Placed::Instance(instance) => {
                let instance = self.instances.get(instance as usize)?;
                Some(instance.parts[sources.files[instance.file].design.sheet.parts.get_index_of(name)?])
            }
            Placed::Nothing => Some(at),
            _ => None,
        })
    }

    /// The path of `name` in `instance`, such as `volley/wait`.
    pub fn path_in(&self, instance: u32, name: &str) -> String {
        let mut path = vec![name];
        let mut at = &self.instances[instance as usize];
        while let Some((parent, _)) = at.parent {
            path.push(&at.name);
            at = &self.instances[parent as usize];
        }
        path.reverse();
        path.join("/")
    }

    /// A node's path. A port is named as a pin of its instance, such as `volley.delay`.
    pub fn path(&self, node: NodeId) -> String {
        let node = self.node(node);
        let instance = &self.instances[node.instance as usize];
        match (node.role, instance.parent) {
            (NodeRole::Port(_), Some((parent, _))) => format!("{}.{}", self.path_in(parent, &instance.name), node.name),
            _ => self.path_in(node.instance, &node.name),
        }
    }

    /// A stable hash of a node's path, which seeds its random numbers.
    pub fn path_hash(&self, node: &Node) -> u64 {
        hash_text(self.instances[node.instance as usize].path_hash, &node.name)
    }

    /// Parts, not counting ports or Interconnects.
    pub fn part_count(&self) -> usize {
        self.nodes.iter().filter(|node| node.role == NodeRole::Part).count()
    }

    /// If so, a server may write any input, wired or not.
    pub fn has_net_socket(&self) -> bool {
        self.nodes.iter().any(|node| node.component.is_net_socket())
    }

    /// The Mode Switch nodes that a guard depends on.
    pub fn switches(&self, guard: Option<u32>) -> impl Iterator<Item = NodeId> {
        let guards = std::iter::successors(guard, |&guard| self.guards[guard as usize].within);
        guards.flat_map(|guard| self.guards[guard as usize].any_of.iter().map(|(switch, _)| *switch))
    }
}
