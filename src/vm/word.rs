//! A value in eight bytes.

use std::ops::Range;

const TAG_SHIFT: u32 = 48;
const BOOL: u64 = 0xFFF1;
const EVENT: u64 = 0xFFF2;
const CONSTANT_TEXT: u64 = 0xFFF3;
const HEAP_TEXT: u64 = 0xFFF4;
const CONTACTS: u64 = 0xFFF5;

/// Numbers are always finite, so the bit patterns of NaN are free to hold every other type.
/// Text and contacts are a start and a length, in the program's constants or in the rover's heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word(u64);

/// A [`Word`] as an enum, for code that doesn't know its type.
pub(super) enum Unpacked {
    Nothing,
    Event,
    Number(f64),
    Bool(bool),
    ConstantText(Range<usize>),
    HeapText(Range<usize>),
    Contacts(Range<usize>),
}

impl Word {
    /// In a register: the output did not fire.
    pub const NOTHING: Self = Self(u64::MAX);
    pub const ZERO: Self = Self(0);
    pub const FALSE: Self = Self(BOOL << TAG_SHIFT);
    pub const TRUE: Self = Self(BOOL << TAG_SHIFT | 1);
    pub const EVENT: Self = Self(EVENT << TAG_SHIFT);
    pub const NO_CONTACTS: Self = Self(CONTACTS << TAG_SHIFT);

    /// `number` must be finite.
    #[inline]
    pub fn from_number(number: f64) -> Self {
        debug_assert!(number.is_finite());
        // Adding zero turns -0 into 0.
        Self((number + 0.0).to_bits())
    }

    #[inline]
    pub fn from_bool(flag: bool) -> Self {
        Self(Self::FALSE.0 | u64::from(flag))
    }

    /// Meaningful only where the word is known to be a number.
    #[inline]
    pub fn number(self) -> f64 {
        f64::from_bits(self.0)
    }

    #[inline]
    pub(super) fn is_number(self) -> bool {
        self.tag() < BOOL
    }

    #[inline]
    pub(super) fn is_constant_text(self) -> bool {
        self.tag() == CONSTANT_TEXT
    }

    pub(super) fn constant_text(range: Range<usize>) -> Self {
        Self::slice(CONSTANT_TEXT, range)
    }

    pub(super) fn heap_text(range: Range<usize>) -> Self {
        // As with contacts, an empty text points nowhere.
        Self::slice(HEAP_TEXT, if range.is_empty() { 0..0 } else { range })
    }

    #[inline]
    pub(super) fn contacts(range: Range<usize>) -> Self {
        // An empty list must not point into the heap, which may shrink under it.
        if range.is_empty() { Self::NO_CONTACTS } else { Self::slice(CONTACTS, range) }
    }

    #[inline]
    pub(super) fn unpack(self) -> Unpacked {
        match self.tag() {
            ..BOOL => Unpacked::Number(self.number()),
            BOOL => Unpacked::Bool(self == Self::TRUE),
            EVENT => Unpacked::Event,
            CONSTANT_TEXT => Unpacked::ConstantText(self.range()),
            HEAP_TEXT => Unpacked::HeapText(self.range()),
            CONTACTS => Unpacked::Contacts(self.range()),
            _ => Unpacked::Nothing,
        }
    }

    pub(super) fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        let start = self.0 as u32 as usize;
        start..start + usize::from((self.0 >> 32) as u16)
    }

    #[inline]
    fn slice(tag: u64, range: Range<usize>) -> Self {
        Self(tag << TAG_SHIFT | (range.len() as u64) << 32 | range.start as u64)
    }

    #[inline]
    fn tag(self) -> u64 {
        self.0 >> TAG_SHIFT
    }
}
