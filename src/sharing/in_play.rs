//! What two designs differ in once they are played, though their own texts may not show it.

use std::collections::HashSet;

use super::needs::{Dependency, FileRole};
use super::{Compared, compare};
use crate::base::Subject;
use crate::catalog::Catalog;
use crate::design::{ChangeKind, DesignKind, Difference};
use crate::wiring::{Analysis, MountPlace, Mounting};
use crate::workspace::{Library, Location, Sources};

/// As `compare`, and also errors, hardware that finds another place, and the other files that a scenario names.
pub fn compare_in_play(old: &Sources, new: &Sources, library: &mut Library, catalog: &Catalog) -> Vec<Compared> {
    PlayComparer { library, catalog, seen: HashSet::new() }.compare(old, new)
}

struct PlayComparer<'a> {
    library: &'a mut Library,
    catalog: &'a Catalog,
    /// The pairs of missions that have been begun, since missions may follow each other in a ring.
    seen: HashSet<[Location; 2]>,
}

impl PlayComparer<'_> {
    fn compare(&mut self, old: &Sources, new: &Sources) -> Vec<Compared> {
        let mut found = compare(old, new);
        let difference = &mut found[0].difference;
        let [before, after] = [old, new].map(|sources| Analysis::new(sources.clone(), self.catalog));
        if let (Some(before), Some(after)) = (&before.mounting, &after.mounting) {
            note_moved_hardware(difference, old, [before, after]);
        }
        // What can't be read is no part of a design, so only its error tells of it.
        if before.errors().is_ok() != after.errors().is_ok() || difference.changes.is_empty() {
            note_errors(difference, &before, &after);
        }
        let mut inner = Vec::new();
        let earlier_needs = Dependency::all_of(&old.root().design);
        for need in Dependency::all_of(&new.root().design).intersection(&earlier_needs) {
            // The LSIs on the sheet have been compared.
            if need.role == FileRole::Design(DesignKind::Lsi) && new.root().uses.contains_key(&need.name) {
                continue;
            }
            if let Some(text) = self.compare_named(need, [&old.root().location, &new.root().location], &mut inner) {
                difference.note(ChangeKind::Changed, Subject::File, text);
            }
        }
        found.extend(inner);
        found
    }

    /// Says how the files differ that one name means to each of `users`, and adds the details to `inner`.
    fn compare_named(&mut self, need: &Dependency, users: [&Location; 2], inner: &mut Vec<Compared>) -> Option<String> {
        let (name, kind) = match need.role {
            FileRole::Skin => return None,
            FileRole::Design(kind) => (format!("{} {}", kind.noun(), need.name), Some(kind)),
            FileRole::Image => (format!("image {}", need.name), None),
        };
        let files = match users.map(|user| need.find(self.library, Some(user))) {
            [Ok(old), Ok(new)] => [old, new],
            [Err(_), Err(_)] => return None,
            [Ok(_), Err(_)] => return Some(format!("{name}: is now missing")),
            [Err(_), Ok(_)] => return Some(format!("{name}: was missing")),
        };
        if files[0] == files[1] || (kind == Some(DesignKind::Scenario) && !self.seen.insert(files.clone())) {
            return None;
        }
        let Some(kind) = kind else {
            let [old, new] = files.map(|file| file.read_image().ok());
            return (old != new).then(|| format!("{name}: its pixels differ"));
        };
        let found = match files.map(|file| self.library.sources(&file, kind)) {
            [Ok(old), Ok(new)] => self.compare(&old, &new),
            [Err(problem), _] | [_, Err(problem)] => return Some(format!("{name}: can't be compared: {problem}")),
        };
        if found[0].difference.changes.is_empty() {
            return None;
        }
        inner.extend(found);
        Some(format!("{name}: differs inside"))
    }
}

/// Hardware with no `at` takes the first free cells in the order of the names, so a new part or name can move it.
fn note_moved_hardware(difference: &mut Difference, old: &Sources, [before, after]: [&Mounting; 2]) {
    if before.chassis.name != after.chassis.name {
        return;
    }
    for part in &after.parts {
        let old_name = difference.old_name(&part.name);
        let Some(index) = before.index_of(old_name) else { continue };
        let is_placed = old.root().design.sheet.parts[old_name].at.is_some()
            || difference.both.sheet.parts[&part.name].at.is_some();
        if let (MountPlace::Deck(from), MountPlace::Deck(to)) = (before.parts[index].place, part.place)
            && from != to
            && !is_placed
        {
            let text = format!("part {}: was mounted at {from:?}, and is at {to:?}", part.name);
            difference.note(ChangeKind::Changed, Subject::Part(part.name.clone()), text);
        }
    }
}

fn note_errors(difference: &mut Difference, before: &Analysis, after: &Analysis) {
    let [before, after] = [before, after].map(|analysis| analysis.errors().err().unwrap_or_default().0);
    for (fate, own, others) in [(ChangeKind::Removed, &before, &after), (ChangeKind::Added, &after, &before)] {
        let others: HashSet<&str> = others.iter().map(|error| &*error.message).collect();
        for error in own.iter().filter(|error| !others.contains(&*error.message)) {
            difference.note(fate, Subject::File, format!("error: {}", error.message));
        }
    }
}
