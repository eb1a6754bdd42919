//! The paths that an LSI's Interconnects once had, so that links from outside follow them.

use std::ops::Bound;

use indexmap::IndexMap;

use super::{Design, Sheet};
use crate::base::{Name, Value};

/// A file written by hand may have moves that go round in a circle.
const MOST_MOVES: usize = 1000;

/// The part on a sheet that a path starts at.
fn first_step(path: &str) -> &str {
    path.split_once('/').map_or(path, |(first, _)| first)
}

impl Sheet {
    /// Where `path` leads once this sheet's moves are followed. A part that has the name now comes first.
    pub fn follow_moves(&self, path: &str) -> String {
        let mut path = path.to_owned();
        for _ in 0..self.moved.len().min(MOST_MOVES) {
            if self.parts.contains_key(first_step(&path)) {
                break;
            }
            let mut ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
            let Some((to, end)) = ends.find_map(|end| Some((self.moved.get(&path[..end])?, end))) else { break };
            path = format!("{to}{}", &path[end..]);
        }
        path
    }

    /// Whether an old path starts at `name`. A new part of that name would take its links.
    pub(super) fn once_had(&self, name: &str) -> bool {
        if self.moved.is_empty() {
            return false;
        }
        let inside = format!("{name}/");
        let mut later = self.moved.range::<str, _>((Bound::Included(&*inside), Bound::Unbounded));
        self.moved.contains_key(name) || later.next().is_some_and(|(old, _)| old.starts_with(&inside))
    }

    /// Frees `name` if it is an old name of the part at `path`, so that this part can take it back.
    pub fn release_old_name(&mut self, name: &str, path: &str) {
        if name != path && self.follow_moves(name) == path {
            self.moved.remove(name);
        }
    }

    /// Forgets the old paths of parts that are about to be removed.
    pub(super) fn forget_moves_to(&mut self, is_removed: impl Fn(&str) -> bool) {
        let unused: Vec<Name> =
            self.moved.keys().filter(|old| is_removed(first_step(&self.follow_moves(old)))).cloned().collect();
        for old in unused {
            self.moved.remove(&old);
        }
    }
}

impl Design {
    /// Notes that Interconnects have moved, each pair from one path to another, and updates the tests that name them.
    /// A rover keeps no such note, since it holds the links itself.
    pub fn note_moves(&mut self, moves: impl IntoIterator<Item = (Name, Name)>) {
        let super::DesignBody::Lsi(lsi) = &mut self.body else { return };
        self.sheet.moved.extend(moves);
        for row in lsi.tests.iter_mut().flat_map(|test| &mut test.ticks) {
            follow_pins(&self.sheet, &mut row.inputs);
            follow_pins(&self.sheet, &mut row.outputs);
        }
    }
}

fn follow_pins(sheet: &Sheet, values: &mut IndexMap<Name, Value>) {
    for (name, value) in std::mem::take(values) {
        let name = match name.split_once('.') {
            Some((path, pin)) => format!("{}.{pin}", sheet.follow_moves(path)).into(),
            None => name,
        };
        values.insert(name, value);
    }
}
