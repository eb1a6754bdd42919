//! Typed handles to a part's pins, cells and state. A blueprint hands them out; behaviours capture them.

use std::marker::PhantomData;

use super::host::HardwareContext;
use crate::base::{Contact, PinId, limits, math};
use crate::vm::{Io, LocalSlot, Word};
use crate::world::PartState;

/// Any input: enough to ask whether it was written, or to move its value on unread.
#[derive(Clone, Copy)]
pub struct InputPin(pub(super) PinId);

impl InputPin {
    #[inline(always)]
    pub fn written(self, io: &Io) -> bool {
        io.written(self.0)
    }

    #[inline(always)]
    pub fn word(self, io: &Io) -> Word {
        io.load(self.0.into())
    }

    pub fn text<'a>(self, io: &'a Io) -> &'a str {
        io.text(self.word(io))
    }

    #[inline(always)]
    pub fn contacts<'a>(self, io: &'a Io) -> &'a [Contact] {
        io.contacts(self.word(io))
    }
}

/// An [`InputPin`] of type bool.
#[derive(Clone, Copy)]
pub struct FlagInput(pub(super) InputPin);

impl FlagInput {
    #[inline(always)]
    pub fn get(self, io: &Io) -> bool {
        self.0.word(io) == Word::TRUE
    }
}

/// An [`InputPin`] of type number. It is always finite.
#[derive(Clone, Copy)]
pub struct NumberInput(pub(super) InputPin);

impl NumberInput {
    #[inline(always)]
    pub fn get(self, io: &Io) -> f64 {
        self.0.word(io).number()
    }

    #[inline(always)]
    pub fn written(self, io: &Io) -> bool {
        self.0.written(io)
    }

    /// Read as an angle, wrapped into [-180, 180).
    #[inline(always)]
    pub fn degrees(self, io: &Io) -> f32 {
        math::wrap_degrees(self.get(io)) as f32
    }

    /// Read as a position in a list: rounded down, and `None` if negative.
    #[inline(always)]
    pub fn index(self, io: &Io) -> Option<usize> {
        Some(self.get(io)).filter(|index| *index >= 0.0).map(|index| index as usize)
    }
}

/// A number input of hardware, which is only ever read clamped.
#[derive(Clone, Copy)]
pub struct ClampedInput {
    pub(super) input: NumberInput,
    pub(super) range: [f32; 2],
    pub(super) wraps: bool,
}

impl ClampedInput {
    #[inline(always)]
    pub fn get(self, io: &Io) -> f32 {
        let number = if self.wraps { self.input.degrees(io) } else { self.input.get(io) as f32 };
        number.max(self.range[0]).min(self.range[1])
    }
}

/// A value that a part keeps from tick to tick. It starts at 0.
#[derive(Clone, Copy)]
pub struct Cell(pub(super) LocalSlot);

impl Cell {
    #[inline(always)]
    pub fn get(self, io: &Io) -> f64 {
        io.load(self.0).number()
    }

    /// `number` must be finite.
    #[inline(always)]
    pub fn set(self, io: &mut Io, number: impl Into<f64>) {
        io.store(self.0, Word::from_number(number.into()));
    }

    /// Stores a flag, and returns the one stored before: false at first.
    #[inline(always)]
    pub fn swap_flag(self, io: &mut Io, flag: bool) -> bool {
        let before = io.load(self.0) == Word::TRUE;
        io.store(self.0, Word::from_bool(flag));
        before
    }

    #[inline(always)]
    pub fn offset(self, by: usize) -> Self {
        Self(self.0.offset(by))
    }
}

/// An output, with a method for firing each type through an [`Io`].
#[derive(Clone, Copy)]
pub struct OutputPin(pub(super) PinId);

impl OutputPin {
    /// Fires `number`, or records a fault if it is not finite.
    #[inline(always)]
    pub fn number(self, io: &mut Io, number: impl Into<f64>) {
        if let Some(word) = io.finite(number.into()) {
            io.fire(self.0, word);
        }
    }

    /// As `number`, but worked out only if something reads it.
    #[inline(always)]
    pub fn lazily<N: Into<f64>>(self, io: &mut Io, number: impl FnOnce() -> N) {
        if self.wanted(io) {
            self.number(io, number());
        }
    }

    #[inline(always)]
    pub fn wanted(self, io: &Io) -> bool {
        io.wanted(self.0)
    }

    #[inline(always)]
    pub fn flag(self, io: &mut Io, flag: bool) {
        io.fire(self.0, Word::from_bool(flag));
    }

    #[inline(always)]
    pub fn event_if(self, io: &mut Io, fires: bool) {
        io.fire_if(self.0, Word::EVENT, fires);
    }

    #[inline(always)]
    pub fn word(self, io: &mut Io, word: Word) {
        io.fire(self.0, word);
    }

    pub fn value(self, io: &mut Io, value: &crate::base::Value) {
        let word = io.new_value(value);
        io.fire(self.0, word);
    }

    /// Fires `text`, or records a fault if it is too long.
    pub fn text(self, io: &mut Io, text: &str) {
        if (self.wanted(io) || text.len() > limits::TEXT_BYTES)
            && let Some(word) = io.new_text(text)
        {
            io.fire(self.0, word);
        }
    }
}

/// Two triggers that fire when a flag changes.
#[derive(Clone, Copy)]
pub struct Edges {
    pub(super) before: Cell,
    pub(super) rose: OutputPin,
    pub(super) fell: OutputPin,
}

impl Edges {
    #[inline(always)]
    pub fn update(self, io: &mut Io, flag: bool) {
        let before = self.before.swap_flag(io, flag);
        self.rose.event_if(io, flag & !before);
        self.fell.event_if(io, !flag & before);
    }
}

/// A hardware part's own [`PartState`], for what doesn't fit in [`Cell`]s.
pub struct StateHandle<T>(pub(super) PhantomData<T>);

impl<T: PartState> StateHandle<T> {
    #[inline(always)]
    pub(super) fn get<'a>(self, context: &'a mut HardwareContext) -> &'a mut T {
        context.hardware_state.parts.get_or_default(context.place.mount)
    }
}

impl<T> Clone for StateHandle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for StateHandle<T> {}
