//! Which items of two versions of a list are the same items.

use std::collections::{HashMap, VecDeque};

/// Pairs each new item with at most one old one.
pub struct ListMatcher<'a, T> {
    old: &'a [T],
    new: &'a [T],
    pub is_taken: Vec<bool>,
    pub of_new: Vec<Option<usize>>,
}

impl<'a, T> ListMatcher<'a, T> {
    pub fn new(old: &'a [T], new: &'a [T]) -> Self {
        Self { old, new, is_taken: vec![false; old.len()], of_new: vec![None; new.len()] }
    }

    /// Pairs those still unmatched that have equal keys, in order.
    pub fn match_by(&mut self, key: impl Fn(&T) -> Option<String>) {
        let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (index, item) in self.old.iter().enumerate().filter(|(index, _)| !self.is_taken[*index]) {
            if let Some(key) = key(item) {
                waiting.entry(key).or_default().push_back(index);
            }
        }
        for (item, old_index) in self.new.iter().zip(&mut self.of_new).filter(|(_, old_index)| old_index.is_none()) {
            *old_index = key(item).and_then(|key| waiting.get_mut(&key)?.pop_front());
            if let Some(index) = *old_index {
                self.is_taken[index] = true;
            }
        }
    }

    pub fn left_over(&self) -> impl Iterator<Item = &'a T> {
        self.old.iter().zip(&self.is_taken).filter(|(_, is_taken)| !**is_taken).map(|(item, _)| item)
    }
}
