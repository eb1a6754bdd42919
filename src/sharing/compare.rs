//! Compares two designs, and the LSIs inside them.

use std::collections::HashMap;

use crate::base::{Subject, limits};
use crate::design::{ChangeKind, Difference};
use crate::workspace::{Location, Sources};

/// One file of the new design, and how it differs from its counterpart in the old.
pub struct Compared {
    pub location: Location,
    pub difference: Difference,
}

/// The design itself comes first. After it comes each LSI that differs under one instance.
pub fn compare(old: &Sources, new: &Sources) -> Vec<Compared> {
    let mut walk = SourceComparer { old, new, differs: HashMap::new(), found: Vec::new() };
    let root = walk.compare([0, 0], 0);
    walk.found.push(root);
    walk.found.reverse();
    walk.found
}

struct SourceComparer<'a> {
    old: &'a Sources,
    new: &'a Sources,
    differs: HashMap<[usize; 2], bool>,
    found: Vec<Compared>,
}

impl SourceComparer<'_> {
    fn compare(&mut self, files: [usize; 2], depth: usize) -> Compared {
        let old = &self.old.files[files[0]];
        let new = &self.new.files[files[1]];
        let mut earlier = (*old.design).clone();
        // A design that doesn't name itself is called after its file.
        if *earlier.name == *old.location.stem() && *new.design.name == *new.location.stem() {
            earlier.name = new.design.name.clone();
        }
        let mut difference = Difference::between(&earlier, &new.design);
        let before: HashMap<_, _> = old.instances().collect();
        for (name, inner) in new.instances() {
            let earlier = before.get(difference.old_name(name));
            if depth < limits::NESTING && earlier.is_some_and(|&earlier| self.differs([earlier, inner], depth + 1)) {
                difference.note(
                    ChangeKind::Changed,
                    Subject::Part(name.clone()),
                    format!("part {name}: its LSI differs inside"),
                );
            }
        }
        Compared { location: new.location.clone(), difference }
    }

    fn differs(&mut self, files: [usize; 2], depth: usize) -> bool {
        if let Some(&known) = self.differs.get(&files) {
            return known;
        }
        // An LSI that contains itself is met again before its answer is known.
        self.differs.insert(files, false);
        let compared = self.compare(files, depth);
        let differs = !compared.difference.changes.is_empty();
        self.differs.insert(files, differs);
        self.found.extend(differs.then_some(compared));
        differs
    }
}
