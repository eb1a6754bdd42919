//! Indices that have types of their own, so that one kind can't be passed for another.

/// Declares a `u32` index as a type of its own.
macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            pub const FIRST: Self = Self(0);

            #[inline(always)]
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline(always)]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// The id that is `count` places after this one.
            #[inline(always)]
            #[must_use]
            pub const fn offset(self, count: usize) -> Self {
                Self(self.0 + count as u32)
            }

            /// `count` ids in a row, starting with this one.
            pub fn range(self, count: usize) -> impl Iterator<Item = Self> + Clone {
                (self.0..self.0 + count as u32).map(Self)
            }

            /// As [`Iterator::enumerate`], but with ids.
            pub fn enumerate<I: IntoIterator>(items: I) -> impl Iterator<Item = (Self, I::Item)> {
                (0..).map(Self).zip(items)
            }
        }
    };
}

pub(crate) use id_type;

id_type! {
    /// A part or a port of a flattened design: an index into [`Netlist::nodes`](crate::wiring::Netlist::nodes).
    NodeId
}

id_type! {
    /// One of a [`Component`](crate::catalog::Component)'s inputs, or one of its outputs. Each side counts from 0.
    PinId
}
