//! The builder that a component's defining function fills in.

use std::marker::PhantomData;
use std::sync::Arc;

use indexmap::IndexMap;

use super::host::{HardwareContext, Host, HostRole, PartPlace};
use super::pins::{Cell, ClampedInput, Edges, FlagInput, InputPin, NumberInput, OutputPin, StateHandle};
use crate::base::{Name, PinId, Type, Value, limits, math};
use crate::catalog::{Component, Family, FiredBy, FiringPattern, Flow, Hardware, Pin, Setting, Settings, Stat, Unit};
use crate::vm::{Action, Batch, Io, LocalSlot};
use crate::world::PartState;

/// Runs one part in each lane of a batch, which has a host for each.
pub(super) type Routine = Arc<dyn Fn(&mut Batch, &mut [Host], &PartPlace) + Send + Sync>;

/// What [`Component::behaviour`] holds.
pub(super) struct Behaviour {
    pub source: Option<Routine>,
    pub action: Action<Routine>,
}

/// What a part's defining function fills in to make a [`Component`].
///
/// Each pin that it declares gives a handle, such as a [`NumberInput`] or an [`OutputPin`], which the behaviour's
/// closure captures. Declare inputs before cells: cells are numbered after them.
pub(super) struct Blueprint<'a> {
    pub component: Component,
    behaviour: Behaviour,
    settings: Option<&'a Settings>,
    /// The numbers from a hardware file that the behaviour has not asked for yet.
    numbers: IndexMap<Name, f32>,
    problem: Option<String>,
}

impl<'a> Blueprint<'a> {
    pub fn logic(kind: &str, family: Family, settings: &'a Settings) -> Self {
        Self {
            settings: Some(settings),
            ..Self::hardware(Component { kind: kind.into(), family, ..Component::default() }, IndexMap::new())
        }
    }

    pub fn hardware(component: Component, numbers: IndexMap<Name, f32>) -> Self {
        Self {
            component,
            behaviour: Behaviour { source: None, action: Action::Store },
            settings: None,
            numbers,
            problem: None,
        }
    }

    pub fn build(mut self, define: fn(&mut Blueprint)) -> Result<Component, String> {
        define(&mut self);
        if let Some(unused) = self.numbers.keys().next().cloned() {
            let known: Vec<_> = self.hardware_mut().stats.iter().map(|stat| format!("`{}`", stat.name)).collect();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            return Err(format!("its behaviour has no number `{unused}`; it has {known}"));
        }
        if self.component.inputs.len().max(self.component.outputs.len()) > limits::PINS {
            self.refuse(format!("a part has at most {} inputs and {0} outputs", limits::PINS));
        }
        match self.problem {
            Some(problem) => Err(problem),
            None => Ok(Component { behaviour: Some(Arc::new(self.behaviour)), ..self.component }),
        }
    }

    /// Says what is wrong with the settings. The first complaint is the one reported.
    pub fn refuse(&mut self, problem: String) {
        self.problem.get_or_insert(problem);
    }

    pub fn describe(&mut self, title: &str, icon: &str, help: &str) {
        self.component.title = title.into();
        self.component.icon = icon.into();
        self.component.help = help.into();
    }

    /// The value of a setting, of the same type as `default`.
    pub fn setting(&mut self, name: &str, default: impl Into<Value>, help: &str) -> Value {
        let default = default.into();
        self.component.settings.push(Setting { name: name.into(), help: help.into(), default: default.clone() });
        let Some(given) = self.settings.and_then(|settings| settings.get(name)) else { return default };
        given.convert(default.ty()).unwrap_or_else(|fault| {
            self.refuse(format!("`{name}` must be {}: {fault}", default.ty()));
            default
        })
    }

    /// A setting that counts something, from 1 to `most`.
    pub fn count_setting(&mut self, name: &str, default: u32, most: usize, help: &str) -> usize {
        let count = self
            .setting(name, f64::from(default), &format!("{help} From 1 to {most}."))
            .as_number()
            .unwrap_or_default();
        if count.fract() != 0.0 || !(1.0..=most as f64).contains(&count) {
            self.refuse(format!("`{name}` must be a whole number from 1 to {most}, not {count}"));
            return 1;
        }
        count as usize
    }

    pub fn hardware_mut(&mut self) -> &mut Hardware {
        self.component.hardware.get_or_insert_default()
    }

    /// A number from the hardware's file, which must lie from `low` to `high`.
    pub fn stat(&mut self, name: &'static str, unit: Unit, [low, high]: [f32; 2]) -> f32 {
        let given = self.numbers.shift_remove(name);
        let value = given.filter(|value| (low..=high).contains(value)).unwrap_or_else(|| {
            self.refuse(format!("its `numbers` need `{name}`, from {low} to {high}"));
            low
        });
        self.hardware_mut().stats.push(Stat { name, value, unit });
        value
    }

    /// As `stat`, for a number that a file may leave out. It is then 0.
    pub fn optional_stat(&mut self, name: &'static str, unit: Unit, range: [f32; 2]) -> f32 {
        if self.numbers.contains_key(name) { self.stat(name, unit, range) } else { 0.0 }
    }

    pub fn input(&mut self, name: &str, ty: Type, help: &str) -> InputPin {
        assert_eq!(self.component.cells, 0, "`{name}` is declared after a cell");
        self.component.inputs.push(Pin::new(name, ty, help));
        InputPin(PinId::new(self.component.inputs.len() - 1))
    }

    pub fn pin(&mut self, input: InputPin) -> &mut Pin {
        &mut self.component.inputs[input.0.index()]
    }

    pub fn trigger(&mut self, name: &str, help: &str) -> InputPin {
        self.input(name, Type::Trigger, help)
    }

    /// A part has at most one.
    pub fn queue(&mut self, name: &str, ty: Type, help: &str) -> InputPin {
        let input = self.input(name, ty, help);
        self.pin(input).queue = true;
        input
    }

    pub fn flag(&mut self, name: &str, default: bool, help: &str) -> FlagInput {
        let input = self.input(name, Type::Bool, help);
        self.pin(input).default = default.then_some(Value::Bool(true));
        FlagInput(input)
    }

    pub fn number(&mut self, name: &str, help: &str) -> NumberInput {
        self.measure(name, Unit::None, 0.0, help)
    }

    pub fn measure(&mut self, name: &str, unit: Unit, default: f64, help: &str) -> NumberInput {
        let input = self.input(name, Type::Number, help);
        let pin = self.pin(input);
        pin.unit = unit;
        pin.default = (default != 0.0).then_some(Value::Number(default));
        NumberInput(input)
    }

    pub fn limited(&mut self, name: &str, unit: Unit, range: [f32; 2], default: f32, help: &str) -> ClampedInput {
        let input = self.measure(name, unit, math::widen(default), help);
        self.pin(input.0).range = Some(range.map(math::widen));
        ClampedInput { input, range, wraps: false }
    }

    /// An angle that wraps, and is then held within `limit` either way.
    pub fn limited_angle(&mut self, name: &str, limit: f32, help: &str) -> ClampedInput {
        ClampedInput { wraps: true, ..self.limited(name, Unit::Degrees, [-limit, limit], 0.0, help) }
    }

    /// Declares the input by which an edge-mounted part aims up and down.
    pub fn elevation(&mut self) -> ClampedInput {
        let elevation = self.limited_angle(
            "elevation",
            90.0,
            "How far to aim up, if it is mounted at the edge of the deck and faces out.",
        );
        self.pin(elevation.input.0).needs_edge = true;
        elevation
    }

    /// For a part that takes longer than a few sums. See [`Work`](crate::wiring::Work).
    pub fn costs(&mut self, work: u32) {
        self.component.work = work;
    }

    pub fn essential(&mut self, input: InputPin) {
        self.pin(input).essential = true;
    }

    pub fn output(&mut self, name: &str, ty: Type, help: &str) -> OutputPin {
        self.component.outputs.push(Pin::new(name, ty, help));
        OutputPin(PinId::new(self.component.outputs.len() - 1))
    }

    pub fn reading(&mut self, name: &str, unit: Unit, help: &str) -> OutputPin {
        let output = self.output(name, Type::Number, help);
        self.component.outputs[output.0.index()].unit = unit;
        output
    }

    /// Notes, for lints and pruning, that only a write to `input` can make `output` fire.
    pub fn caused_by(&mut self, output: OutputPin, input: InputPin) {
        self.component.outputs[output.0.index()].cause = FiredBy::Input(input.0);
    }

    /// Notes, for lints, how often outputs fire.
    pub fn firing_pattern(&mut self, firing_pattern: FiringPattern, outputs: &[OutputPin]) {
        for output in outputs {
            self.component.outputs[output.0.index()].firing_pattern = firing_pattern;
        }
    }

    pub fn edges(&mut self, rose: (&str, &str), fell: (&str, &str)) -> Edges {
        Edges {
            before: self.cell(),
            rose: self.output(rose.0, Type::Trigger, rose.1),
            fell: self.output(fell.0, Type::Trigger, fell.1),
        }
    }

    pub fn cell(&mut self) -> Cell {
        self.cells(1)
    }

    pub fn cells(&mut self, count: usize) -> Cell {
        self.component.cells += count;
        Cell(LocalSlot::new(self.component.inputs.len() + self.component.cells - count))
    }

    /// Gives a piece of hardware a `T` of its own in each rover.
    pub fn state<T: PartState>(&mut self) -> StateHandle<T> {
        StateHandle(PhantomData)
    }

    /// Runs in any tick in which an input is written, and fires its outputs at once.
    pub fn instant(&mut self, run: impl Fn(&mut Io) + Send + Sync + 'static) {
        self.instant_in_bulk(move |batch| {
            batch.each(
                #[inline(always)]
                |io, _| run(io),
            )
        });
    }

    /// As `instant`, for a part that gains by working on all its lanes at once.
    pub fn instant_in_bulk(&mut self, run: impl Fn(&mut Batch) + Send + Sync + 'static) {
        self.component.flow = Flow::Instant;
        self.behaviour.action = Action::IfWritten(Arc::new(move |batch, _, _| run(batch)));
    }

    pub fn instant_hosted(&mut self, run: impl Fn(&mut Io, &mut Host, &PartPlace) + Send + Sync + 'static) {
        self.component.flow = Flow::Instant;
        self.behaviour.action = Action::IfWritten(hosted(run));
    }

    /// Runs as each tick starts. It sees its inputs as the last tick left them.
    pub fn on_start(&mut self, run: impl Fn(&mut Io, &mut Host) + Send + Sync + 'static) {
        self.behaviour.source = Some(hosted(move |io, host, _| run(io, host)));
    }

    /// Runs as a tick ends, if an input was written. It fires nothing.
    pub fn on_write(&mut self, run: impl Fn(&mut Io, &mut Host) + Send + Sync + 'static) {
        self.behaviour.action = Action::IfWritten(hosted(move |io, host, _| run(io, host)));
    }

    /// Runs as every tick ends, written or not.
    pub fn on_end(&mut self, run: impl Fn(&mut Io, &mut Host) + Send + Sync + 'static) {
        self.behaviour.action = Action::Always(hosted(move |io, host, _| run(io, host)));
    }

    /// `on_start`, for hardware.
    pub fn senses(&mut self, run: impl Fn(&mut Io, &mut HardwareContext) + Send + Sync + 'static) {
        self.behaviour.source = Some(on_hardware(run));
    }

    /// `on_write`, for hardware.
    pub fn reacts(&mut self, run: impl Fn(&mut Io, &mut HardwareContext) + Send + Sync + 'static) {
        self.behaviour.action = Action::IfWritten(on_hardware(run));
    }

    /// Runs as every tick ends, for hardware that keeps doing what it was last told.
    pub fn acts(&mut self, run: impl Fn(&mut Io, &mut HardwareContext) + Send + Sync + 'static) {
        self.behaviour.action = Action::Always(on_hardware(run));
    }
}

fn hosted(run: impl Fn(&mut Io, &mut Host, &PartPlace) + Send + Sync + 'static) -> Routine {
    Arc::new(move |batch, hosts, place| {
        batch.each(
            #[inline(always)]
            |io, lane| run(io, &mut hosts[lane], place),
        )
    })
}

fn on_hardware(run: impl Fn(&mut Io, &mut HardwareContext) + Send + Sync + 'static) -> Routine {
    hosted(
        #[inline(always)]
        move |io, host, place| {
            let Host { role: HostRole::Rover(rover), commands, age, tick, rng, .. } = host else { return };
            let world = rover.world;
            let id = rover.id;
            let body = rover.body;
            run(
                io,
                &mut HardwareContext {
                    world,
                    id,
                    body,
                    hardware_state: rover.hardware_state,
                    buildable: rover.buildable,
                    commands,
                    place,
                    age: *age,
                    tick: *tick,
                    rng: *rng,
                },
            );
        },
    )
}
