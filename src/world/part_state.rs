//! What a piece of hardware keeps besides its pins, such as a queue or a map. Each part defines its own.

use std::any::{Any, TypeId};
use std::fmt::Debug;

use crate::base::StateHasher;

/// State that one piece of hardware keeps in its rover's [`HardwareState`](super::HardwareState).
///
/// It starts as its default when the part first uses it, is copied into checkpoints, and is dropped on a respawn.
pub trait PartState: Clone + Debug + Default + Send + Sync + 'static {
    /// A rover's states are hashed by rank, and then by mount. Released replays fix the ranks of the parts that they
    /// know, so a new part keeps this one.
    const HASH_RANK: u8 = u8::MAX;

    /// About what it takes on the heap.
    fn bytes(&self) -> usize;

    /// A new part writes only to [`StateHasher::rest`]. `mount` is the part's place on its rover.
    fn hash_into(&self, mount: usize, hasher: &mut StateHasher);
}

/// A [`PartState`] of any type.
trait AnyPartState: Any + Debug + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn AnyPartState>;
    fn bytes(&self) -> usize;
    fn hash_into(&self, mount: usize, hasher: &mut StateHasher);
}

impl<T: PartState> AnyPartState for T {
    fn boxed_clone(&self) -> Box<dyn AnyPartState> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        PartState::bytes(self)
    }

    fn hash_into(&self, mount: usize, hasher: &mut StateHasher) {
        PartState::hash_into(self, mount, hasher);
    }
}

#[derive(Debug)]
struct StoredState {
    rank: u8,
    mount: usize,
    /// That of `state`, kept here so that a search calls nothing.
    type_id: TypeId,
    state: Box<dyn AnyPartState>,
}

impl Clone for StoredState {
    fn clone(&self) -> Self {
        Self { state: self.state.boxed_clone(), ..*self }
    }
}

/// The [`PartState`]s of one rover. It has few, so they are a short list, in the order that they are hashed.
#[derive(Clone, Debug, Default)]
pub struct PartStates(Vec<StoredState>);

impl PartStates {
    /// The state of the part on `mount`, which starts as its default.
    #[inline]
    pub fn get_or_default<T: PartState>(&mut self, mount: usize) -> &mut T {
        let found = self.0.iter().position(|stored| stored.mount == mount && stored.type_id == TypeId::of::<T>());
        let index = found.unwrap_or_else(|| self.insert_default::<T>(mount));
        let state: &mut dyn Any = &mut *self.0[index].state;
        state.downcast_mut().expect("it was found by its type")
    }

    #[cold]
    fn insert_default<T: PartState>(&mut self, mount: usize) -> usize {
        let rank = T::HASH_RANK;
        let index = self.0.partition_point(|stored| (stored.rank, stored.mount) <= (rank, mount));
        self.0.insert(index, StoredState { rank, mount, type_id: TypeId::of::<T>(), state: Box::new(T::default()) });
        index
    }

    /// Those of one type, in the order of their mounts.
    pub fn all<T: PartState>(&self) -> impl Iterator<Item = &T> {
        self.0.iter().filter_map(|stored| (&*stored.state as &dyn Any).downcast_ref())
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(|stored| stored.state.bytes()).sum()
    }

    pub(super) fn hash_into(&self, ranks: impl std::ops::RangeBounds<u8>, hasher: &mut StateHasher) {
        for stored in self.0.iter().filter(|stored| ranks.contains(&stored.rank)) {
            stored.state.hash_into(stored.mount, hasher);
        }
    }
}
