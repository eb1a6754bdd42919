//! Checks one file at a time, and turns its names into indices.

use std::sync::Arc;

use super::{Analysis, DiagnosticSink, interfaces};
use crate::base::{Diagnostic, Name, PinId, Subject, Type, Value, limits};
use crate::catalog::{Catalog, Component, Family, Flow, Pin};
use crate::design::{Design, DesignKind, Facing, Kind, Lsi, Origin, Part, PinRef, Side, Wire, check_name};
use crate::workspace::Sources;

/// What flattening must do with a [`ResolvedPart`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Part,
    /// An instance of the file with this index.
    Chip(usize),
    Interconnect,
    Border(Side),
    /// Its kind, its file or its settings are in error.
    Unknown,
}

/// A Mode Switch on the same sheet, by index, and one of its modes.
pub type Mode = (usize, Name);

/// One pin of one part of a sheet, before flattening. Afterwards it is a [`NodePin`](super::NodePin).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SheetPin {
    /// An index into [`Resolved::parts`].
    pub part: usize,
    pub pin: PinId,
}

/// A [`Part`] whose kind and starting values have been checked, and looked up in the [`Catalog`].
#[derive(Clone, Debug)]
pub struct ResolvedPart {
    pub name: Name,
    pub role: Role,
    /// Its pins, as wires on this sheet see them.
    pub component: Arc<Component>,
    /// An Interconnect's Default Hardware.
    pub default: Option<Arc<Component>>,
    /// Starting values from `set`, by input.
    pub starts: Vec<(PinId, Value)>,
    pub modes: Vec<Mode>,
}

impl ResolvedPart {
    /// An input's starting value, if that is a number. An Interconnect's only seeds the part installed for it.
    pub fn tunable_start(&self, input: PinId) -> Option<f64> {
        let pin = self
            .component
            .inputs
            .get(input.index())
            .filter(|pin| pin.holds_value() && self.role != Role::Interconnect)?;
        let set = self.starts.iter().find(|(own, _)| *own == input).map(|(_, value)| value.clone());
        if let Value::Number(number) = set.unwrap_or_else(|| pin.starting_value()) { Some(number) } else { None }
    }

    pub fn tunable_inputs(&self) -> impl Iterator<Item = (&Pin, f64)> {
        PinId::enumerate(&self.component.inputs).filter_map(|(input, pin)| Some((pin, self.tunable_start(input)?)))
    }
}

/// A [`Wire`] with its names turned into [`SheetPin`]s. An end that names nothing is `None`.
#[derive(Clone, Debug)]
pub struct ResolvedWire {
    pub from: Option<SheetPin>,
    pub to: Option<SheetPin>,
    pub source: Option<SheetPin>,
    pub modes: Vec<Mode>,
    /// It has no errors.
    pub is_valid: bool,
}

/// A sheet's parts and wires in the document's order. An LSI's `in` and `out` follow its parts.
#[derive(Clone, Debug, Default)]
pub struct Resolved {
    pub parts: Vec<ResolvedPart>,
    pub wires: Vec<ResolvedWire>,
}

impl Resolved {
    pub fn output(&self, end: SheetPin) -> &Pin {
        &self.parts[end.part].component.outputs[end.pin.index()]
    }

    pub fn input(&self, end: SheetPin) -> &Pin {
        &self.parts[end.part].component.inputs[end.pin.index()]
    }

    /// The type of what one of the sheet's wires carries.
    pub fn carried(&self, wire: &Wire, resolved: &ResolvedWire) -> Type {
        let output = || resolved.source.or(resolved.from).map_or(Type::Any, |end| self.output(end).ty);
        wire.value.as_ref().map_or_else(output, Value::ty)
    }
}

pub(super) fn resolve(sources: &Sources, catalog: &Catalog, report: &mut DiagnosticSink) -> Vec<Resolved> {
    let chips: Vec<_> =
        sources.files.iter().map(|file| Arc::new(Component::of_lsi(file.location.stem(), &file.design))).collect();
    let resolve_file = |file: usize| {
        let design = &sources.files[file].design;
        Resolver {
            sources,
            catalog,
            chips: &chips,
            report,
            file,
            design,
            subject: Subject::File,
            failed: false,
            parts: Vec::new(),
        }
        .run()
    };
    (0..sources.files.len()).map(resolve_file).collect()
}

/// The index of a pin, by its name or, on an LSI, by a name that it once had.
pub(super) fn find_pin(sources: &Sources, file: usize, part: &ResolvedPart, side: Side, name: &str) -> Option<PinId> {
    let lsi = |file: usize| sources.files[file].design.lsi();
    match part.role {
        Role::Chip(used) => lsi(used)?.port_index(side, name).map(PinId::new),
        Role::Border(border) if border == side => None,
        Role::Border(border) => lsi(file)?.ports(border).get_index_of(name).map(PinId::new),
        _ if side == Side::In => part.component.input(name),
        _ => part.component.output(name),
    }
}

/// The path that an Interconnect has now, from one that it has or once had.
pub(super) fn current_path(sources: &Sources, path: &str) -> String {
    let mut file = sources.root();
    let mut settled = String::new();
    let mut rest = path.to_owned();
    for _ in 0..=limits::NESTING {
        rest = file.design.sheet.follow_moves(&rest);
        let Some((holder, inner)) = rest.split_once('/') else { break };
        let Some(Kind::Lsi(lsi)) = file.design.sheet.parts.get(holder).map(|part| &part.kind) else { break };
        let Some(Ok(used)) = file.uses.get(lsi) else { break };
        settled = format!("{settled}{holder}/");
        file = &sources.files[*used];
        rest = inner.to_owned();
    }
    settled + &rest
}

impl Analysis {
    /// The path that an Interconnect has now, from one that it has or once had.
    pub fn current_path(&self, path: &str) -> String {
        current_path(&self.sources, path)
    }
}

/// What is wrong with carrying a `given` to an input that takes `taken`.
pub(super) fn type_problem(wire: &Wire, given: Type, taken: Type) -> Option<Diagnostic> {
    if let Some(value) = &wire.value {
        let message = || {
            format!(
                "`{}` takes {taken}, and the value {} does not convert, so it will be dropped",
                wire.to,
                value.spelled()
            )
        };
        return value.convert(taken).is_err().then(|| Diagnostic::warning(message()));
    }
    let output = || PinRef::new(&wire.from.part, wire.source.as_ref().unwrap_or(&wire.from.pin));
    match given {
        Type::Trigger if wire.source.is_some() => {
            Some(Diagnostic::error(format!("`{}` has no value, so it can't be a `source`", output())))
        }
        _ if given.can_feed(taken) => None,
        Type::Trigger => Some(
            Diagnostic::error(format!("`{}` is an event with no value, but `{}` takes {taken}", output(), wire.to))
                .help("give the wire a `value` to send, or a `source` to read"),
        ),
        _ => Some(Diagnostic::error(format!("`{}` gives {given}, but `{}` takes {taken}", output(), wire.to))),
    }
}

struct Resolver<'a, 'r> {
    sources: &'a Sources,
    catalog: &'a Catalog,
    chips: &'a [Arc<Component>],
    report: &'a mut DiagnosticSink<'r>,
    file: usize,
    design: &'a Design,
    /// The item being checked, and whether it has had an error.
    subject: Subject,
    failed: bool,
    parts: Vec<ResolvedPart>,
}

impl Resolver<'_, '_> {
    fn run(mut self) -> Resolved {
        let sheet = &self.design.sheet;
        self.begin(Subject::File, &self.design.origin);
        self.parts = sheet.parts.iter().map(|(name, part)| self.part(name, part)).collect();
        if let Some(lsi) = self.design.lsi() {
            self.border(lsi);
        }
        for (index, (name, part)) in sheet.parts.iter().enumerate().filter(|(_, (_, part))| !part.modes.is_empty()) {
            self.subject = Subject::Part(name.clone());
            self.parts[index].modes = self.modes(&part.modes);
        }
        let wires = sheet.wires.iter().enumerate().map(|(index, wire)| self.wire(index, wire)).collect();
        for (index, link) in sheet.links.iter().enumerate() {
            self.begin(Subject::Link(index), &link.origin);
            if self.design.lsi().is_some() {
                self.error(|_| {
                    Diagnostic::error("an LSI has no links: the rover that uses it links its Interconnects")
                });
            }
        }
        Resolved { parts: self.parts, wires }
    }

    fn begin(&mut self, subject: Subject, origin: &Origin) {
        self.subject = subject;
        self.failed = false;
        for flaw in origin.flaws() {
            self.emit(flaw.clone());
        }
    }

    fn emit(&mut self, diagnostic: Diagnostic) {
        self.failed |= diagnostic.is_error();
        self.report.add(self.file, self.subject.clone(), diagnostic);
    }

    fn error(&mut self, word: impl FnOnce(&Self) -> Diagnostic) {
        self.failed = true;
        if !self.report.is_full() {
            self.emit(word(self));
        }
    }

    fn border(&mut self, lsi: &Lsi) {
        for side in Side::BOTH {
            for (name, port) in lsi.ports(side) {
                self.begin(Subject::Part(side.name().into()), &port.origin);
                let problem = match (check_name(name), &port.default) {
                    (Err(problem), _) => Some(problem),
                    (_, Some(_)) if side == Side::Out || port.ty == Type::Trigger => {
                        Some(format!("`{name}` can't have a default: only an input with a value can"))
                    }
                    (_, Some(Value::Contacts(contacts))) if !contacts.is_empty() => {
                        Some(format!("`{name}` can't have contacts as its default: only sensors give those"))
                    }
                    (_, Some(value)) => value
                        .convert(port.ty)
                        .err()
                        .map(|fault| format!("the default of `{name}` is no {}: {fault}", port.ty)),
                    _ => None,
                };
                if let Some(problem) = problem {
                    self.emit(Diagnostic::error(problem).at_line(port.origin.line));
                }
            }
            let component = Arc::new(interfaces::border(side, lsi.ports(side)));
            let name = side.name().into();
            let role = Role::Border(side);
            self.parts.push(ResolvedPart {
                name,
                role,
                component,
                default: None,
                starts: Vec::new(),
                modes: Vec::new(),
            });
        }
        for test in &lsi.tests {
            self.begin(Subject::File, &test.origin);
        }
    }

    fn part(&mut self, name: &Name, part: &Part) -> ResolvedPart {
        self.begin(Subject::Part(name.clone()), &part.origin);
        if let Err(problem) = check_name(name) {
            self.emit(Diagnostic::error(problem));
        } else if Side::named(name).is_some() {
            self.emit(Diagnostic::error(format!("the name `{name}` is reserved for an LSI's border")));
        }
        let (role, component) =
            self.kind(name, part).unwrap_or_else(|| (Role::Unknown, Arc::new(interfaces::unknown(part.kind.name()))));
        let mut resolved =
            ResolvedPart { name: name.clone(), role, component, default: None, starts: Vec::new(), modes: Vec::new() };
        if role == Role::Interconnect {
            resolved.default = part
                .hardware
                .as_ref()
                .and_then(|kind| self.builtin(kind, part))
                .filter(|default| default.flow != Flow::Interconnect);
            resolved.component = Arc::new(interfaces::interconnect(&resolved.component, resolved.default.as_deref()));
        }
        if role != Role::Unknown {
            self.misplaced_keys(&resolved, part);
            resolved.starts = part.set.iter().filter_map(|(key, value)| self.start(&resolved, key, value)).collect();
            for key in part.tune.keys() {
                self.tunable(&resolved, key);
            }
        }
        resolved
    }

    fn kind(&mut self, name: &Name, part: &Part) -> Option<(Role, Arc<Component>)> {
        match &part.kind {
            kind if kind.name().is_empty() => {
                if !self.failed {
                    self.emit(Diagnostic::error(format!("`{name}` needs a `kind` or an `lsi`")));
                }
                None
            }
            Kind::Lsi(lsi) => match &self.sources.files[self.file].uses[lsi] {
                Ok(file) => Some((Role::Chip(*file), self.chips[*file].clone())),
                Err(cause) => {
                    let inside = || Diagnostic::error(format!("the LSI `{lsi}` can't be opened: {cause}"));
                    self.error(|_| if cause.file.is_some() { inside() } else { cause.clone() });
                    None
                }
            },
            Kind::Builtin(kind) => {
                let component = self.builtin(kind, part)?;
                let host = self.sources.root().design.kind();
                if component.hardware.is_some() && self.design.kind() != DesignKind::Rover {
                    let help = format!(r#"stand in for it with `kind = "interconnect", hardware = "{kind}"`"#);
                    let problem = Diagnostic::error(format!("`{kind}` is hardware, which only a rover can hold"));
                    self.emit(if self.design.lsi().is_some() { problem.help(help) } else { problem });
                } else if component.family == Family::Referee && host == DesignKind::Rover {
                    self.emit(Diagnostic::error(format!("`{kind}` is a referee's part, which a rover can't use")));
                }
                Some((if component.flow == Flow::Interconnect { Role::Interconnect } else { Role::Part }, component))
            }
        }
    }

    fn builtin(&mut self, kind: &str, part: &Part) -> Option<Arc<Component>> {
        match self.catalog.configured(kind, &part.set) {
            Some(Ok(component)) => return Some(component),
            Some(Err(problem)) => self.emit(Diagnostic::error(problem)),
            None => self.error(|this| {
                Diagnostic::error(format!("there is no kind of part called `{kind}`"))
                    .suggest(kind, this.catalog.kinds())
            }),
        }
        None
    }

    fn misplaced_keys(&mut self, resolved: &ResolvedPart, part: &Part) {
        let hardware = resolved.component.hardware.is_some();
        let chip = matches!(resolved.role, Role::Chip(_));
        let interconnect = resolved.role == Role::Interconnect;
        let keys = [
            ("at", part.at.is_some() && !hardware, "hardware"),
            ("on", part.on.is_some() && !hardware, "hardware"),
            ("facing", part.facing != Facing::Front && !hardware && !interconnect, "hardware and Interconnects"),
            ("hardware", part.hardware.is_some() && !interconnect, "Interconnects"),
            ("modes", !part.modes.is_empty() && !chip, "wires and LSIs"),
            ("priority", part.priority != 0 && !chip, "wires and LSIs"),
        ];
        for (key, _, owners) in keys.into_iter().filter(|(_, misplaced, _)| *misplaced) {
            self.emit(Diagnostic::error(format!("`{}` can't have `{key}`, which is for {owners}", resolved.name)));
        }
    }

    fn start(&mut self, part: &ResolvedPart, key: &str, value: &Value) -> Option<(PinId, Value)> {
        let settings = &part.default.as_ref().unwrap_or(&part.component).settings;
        if settings.iter().any(|setting| &*setting.name == key) {
            return None;
        }
        let Some(index) = find_pin(self.sources, self.file, part, Side::In, key) else {
            let settable = part.component.inputs.iter().filter(|pin| pin.holds_value()).map(|pin| &*pin.name);
            let choices = settable.chain(settings.iter().map(|setting| &*setting.name));
            self.error(|_| {
                Diagnostic::error(format!("`{}` has no input `{key}` to set", part.name)).suggest(key, choices)
            });
            return None;
        };
        let pin = part.component.pin(Side::In, index);
        let problem = match value.convert(pin.ty) {
            _ if !pin.holds_value() => "it keeps no value".to_owned(),
            Ok(value) => return Some((index, value)),
            Err(crate::base::Fault::WrongType) => format!("it takes {}, not {}", pin.ty, value.spelled()),
            Err(fault) => fault.to_string(),
        };
        self.emit(Diagnostic::error(format!("`{}.{key}` can't be set: {problem}", part.name)));
        None
    }

    fn tunable(&mut self, part: &ResolvedPart, key: &str) {
        if find_pin(self.sources, self.file, part, Side::In, key).and_then(|pin| part.tunable_start(pin)).is_none() {
            self.error(|_| {
                Diagnostic::error(format!("`{}` has no number `{key}` to tune", part.name))
                    .suggest(key, part.tunable_inputs().map(|(pin, _)| &*pin.name))
            });
        }
    }

    fn part_index(&mut self, name: &str) -> Option<usize> {
        let parts = &self.design.sheet.parts;
        let border = || match Side::named(name) {
            Some(side) if self.design.lsi().is_some() => Some(parts.len() + side as usize),
            _ => None,
        };
        let index = parts.get_index_of(name).or_else(border);
        if index.is_none() {
            self.error(|this| {
                Diagnostic::error(format!("there is no part named `{name}`"))
                    .suggest(name, this.parts.iter().map(|part| &*part.name))
            });
        }
        index
    }

    fn end(&mut self, key: &str, at: &PinRef, side: Side) -> Option<SheetPin> {
        if at.part.is_empty() || at.pin.is_empty() {
            if !self.failed {
                self.emit(Diagnostic::error(format!(
                    "a wire's `{key}` must name a part and one of its {}s, such as `part.pin`",
                    side.noun()
                )));
            }
            return None;
        }
        let index = self.part_index(&at.part)?;
        let pin = self.pin(index, side, &at.pin)?;
        Some(SheetPin { part: index, pin })
    }

    fn pin(&mut self, index: usize, side: Side, name: &Name) -> Option<PinId> {
        let part = &self.parts[index];
        if let Some(pin) = find_pin(self.sources, self.file, part, side, name) {
            return Some(pin);
        }
        let pins = if side == Side::In { &part.component.inputs } else { &part.component.outputs };
        let count = pins.len();
        let open = matches!(part.role, Role::Interconnect | Role::Unknown);
        let missing = |this: &Self| {
            let part = &this.parts[index];
            let (pins, others) = if side == Side::In {
                (&part.component.inputs, &part.component.outputs)
            } else {
                (&part.component.outputs, &part.component.inputs)
            };
            let what = match part.role {
                Role::Border(border) if border != side => format!("this LSI has no {} `{name}`", border.noun()),
                _ => format!(
                    "`{}` ({}) has no {} `{name}`",
                    part.name,
                    part.default.as_ref().unwrap_or(&part.component).kind,
                    side.noun()
                ),
            };
            if others.iter().any(|pin| pin.name == *name) {
                Diagnostic::error(what).help("a wire goes `from` an output `to` an input")
            } else {
                Diagnostic::error(what).suggest(name, pins.iter().map(|pin| &*pin.name))
            }
        };
        if !open || count >= limits::PINS {
            self.error(missing);
            return None;
        }
        if part.default.is_some() {
            self.emit(Diagnostic { severity: crate::base::Severity::Warning, ..missing(self) });
        }
        let component = Arc::make_mut(&mut self.parts[index].component);
        if side == Side::In { &mut component.inputs } else { &mut component.outputs }.push(Pin::new(
            name,
            Type::Any,
            "",
        ));
        Some(PinId::new(count))
    }

    fn modes(&mut self, modes: &[PinRef]) -> Vec<Mode> {
        let mode = |mode: &PinRef| {
            if mode.pin.is_empty() || mode.pin.len() > limits::TEXT_BYTES {
                self.emit(Diagnostic::error(format!(
                    "`{}` must name a Mode Switch and a mode, such as `brain.hunt`",
                    mode.part
                )));
                return None;
            }
            let index = self.part_index(&mode.part)?;
            let part = &self.parts[index];
            if part.role != Role::Part || part.component.mode_cell.is_none() {
                self.emit(Diagnostic::error(format!("`{}` is not a Mode Switch, so `{mode}` is no mode", mode.part)));
                return None;
            }
            Some((index, mode.pin.clone()))
        };
        modes.iter().filter_map(mode).collect()
    }

    fn wire(&mut self, index: usize, wire: &Wire) -> ResolvedWire {
        self.begin(Subject::Wire(index), &wire.origin);
        let from = self.end("from", &wire.from, Side::Out);
        let to = self.end("to", &wire.to, Side::In);
        let source = from
            .zip(wire.source.as_ref())
            .and_then(|(from, name)| self.pin(from.part, Side::Out, name).map(|pin| SheetPin { pin, ..from }));
        let modes = self.modes(&wire.modes);
        if wire.value.is_some() && wire.source.is_some() {
            self.emit(Diagnostic::error("a wire sends either a `value` or a `source`, not both"));
        } else if let Some(Err(fault)) = wire.value.as_ref().map(|value| value.convert(Type::Any)) {
            self.emit(Diagnostic::error(format!("this wire's `value` can't be sent: {fault}")));
        }
        if wire.tune.is_some() && !matches!(wire.value, Some(Value::Number(_))) {
            self.emit(Diagnostic::error("a wire with `tune` needs a number as its `value`"));
        }
        if let (Some(from), Some(to), false) = (source.or(from), to, self.failed) {
            let given = self.parts[from.part].component.outputs[from.pin.index()].ty;
            if let Some(problem) = type_problem(wire, given, self.parts[to.part].component.inputs[to.pin.index()].ty) {
                self.emit(problem);
            }
        }
        ResolvedWire { from, to, source, modes, is_valid: !self.failed }
    }
}
