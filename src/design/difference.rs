//! What changed between two designs, in wiring terms. Places on the canvas, frames and comments don't count.

use std::collections::HashMap;
use std::fmt;

use toml::{Table, Value as Toml};

use super::list_matcher::ListMatcher;
use super::{Design, Wire, canonical};
use crate::base::{Name, Subject};

/// A longer value is only said to have changed.
const LONGEST_SHOWN: usize = 110;
const UNCOUNTED_KEYS: [&str; 6] = ["format", "version", "frames", "parts", "wires", "links"];

/// Whether a [`Change`] adds, removes or alters its subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    Added,
    Removed,
    Changed,
}

impl ChangeKind {
    pub fn sign(self) -> &'static str {
        ["+", "-", "~"][self as usize]
    }
}

/// One line of a [`Difference`], worded for the player.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub kind: ChangeKind,
    /// In [`Difference::both`].
    pub subject: Subject,
    pub text: String,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.sign(), self.text)
    }
}

/// The [`Change`]s between two versions of a [`Design`], with a design that holds both so that the canvas can show
/// them.
#[derive(Clone, Debug)]
pub struct Difference {
    pub changes: Vec<Change>,
    /// The new design, with what was removed from the old one put back.
    pub both: Design,
    /// The old name of each part that has a new one, by that.
    old_names: HashMap<Name, Name>,
}

impl Difference {
    pub fn between(old: &Design, new: &Design) -> Self {
        let renames = renames(old, new);
        let old_names = renames.iter().map(|(from, to)| (to.clone(), from.clone())).collect();
        let mut this = Self { changes: Vec::new(), both: new.clone(), old_names };
        for (from, to) in &renames {
            this.note(ChangeKind::Changed, Subject::Part(to.clone()), format!("part {from} is now called {to}"));
        }
        let mut old = old.clone();
        old.sheet.rename_parts(&renames.into_iter().collect());

        let [before, after] = [&old, new].map(|design| {
            let mut table = canonical::design(design);
            table.retain(|key, _| !UNCOUNTED_KEYS.contains(&key));
            table
        });
        for (kind, text) in changed_keys("", &before, &after) {
            this.note(kind, Subject::File, text);
        }
        this.compare_parts(&old, new);
        this.compare_wires(&old, new);
        this.compare_links(&old, new);
        this
    }

    /// What a part of the new design was called in the old.
    pub fn old_name<'a>(&'a self, part: &'a Name) -> &'a Name {
        self.old_names.get(part).unwrap_or(part)
    }

    pub fn note(&mut self, kind: ChangeKind, subject: Subject, text: String) {
        self.changes.push(Change { kind, subject, text });
    }

    fn note_keys(&mut self, subject: &Subject, what: &str, before: &Table, after: &Table) {
        for (_, text) in changed_keys("", before, after) {
            self.note(
                ChangeKind::Changed,
                subject.clone(),
                format!("{what}: {}", text.strip_prefix("set.").unwrap_or(&text)),
            );
        }
    }

    fn compare_parts(&mut self, old: &Design, new: &Design) {
        for (name, part) in old.sheet.parts.iter().filter(|(name, _)| !new.sheet.parts.contains_key(*name)) {
            self.both.sheet.parts.insert(name.clone(), super::Part { pos: None, ..part.clone() });
            self.note(ChangeKind::Removed, Subject::Part(name.clone()), format!("part {name} ({})", part.kind.name()));
        }
        for (name, part) in &new.sheet.parts {
            let subject = Subject::Part(name.clone());
            match old.sheet.parts.get(name) {
                Some(before) => self.note_keys(&subject, &format!("part {name}"), &unplaced(before), &unplaced(part)),
                None => {
                    let details = listed(unplaced(part), ["kind", "lsi"]);
                    self.note(ChangeKind::Added, subject, format!("part {name} ({}){details}", part.kind.name()));
                }
            }
        }
    }

    fn compare_wires(&mut self, old: &Design, new: &Design) {
        let old = &old.sheet.wires;
        let new = &new.sheet.wires;
        let named = |wire: &Wire| format!("wire {} -> {}", wire.from, wire.to);
        let mut matcher = ListMatcher::new(old, new);
        matcher.match_by(|wire| Some(canonical::wire(wire).to_string()));
        matcher.match_by(|wire| Some(named(wire)));
        for wire in matcher.left_over() {
            self.note(ChangeKind::Removed, Subject::Wire(self.both.sheet.wires.len()), named(wire));
            self.both.sheet.wires.push(wire.clone());
        }
        // Of two wires into one input at one priority, the later wins.
        let mut latest = HashMap::new();
        for (index, (wire, old_index)) in new.iter().zip(matcher.of_new).enumerate() {
            let subject = Subject::Wire(index);
            let after = canonical::wire(wire);
            let Some(old_index) = old_index else {
                self.note(ChangeKind::Added, subject, named(wire) + &listed(after, ["from", "to"]));
                continue;
            };
            self.note_keys(&subject, &named(wire), &canonical::wire(&old[old_index]), &after);
            if let Some(rival) = latest.insert((&wire.to, wire.priority), old_index).filter(|rival| *rival > old_index)
            {
                let text = format!("{}: now comes after the wire from {}", named(wire), old[rival].from);
                self.note(ChangeKind::Changed, subject, text);
            }
        }
    }

    fn compare_links(&mut self, old: &Design, new: &Design) {
        let old = &old.sheet.links;
        let new = &new.sheet.links;
        let named = |link: &super::Link| format!("link {} => {}", link.interconnect, link.to);
        let mut matcher = ListMatcher::new(old, new);
        matcher.match_by(|link| Some(link.interconnect.to_string()));
        for link in matcher.left_over() {
            self.note(ChangeKind::Removed, Subject::Link(self.both.sheet.links.len()), named(link));
            self.both.sheet.links.push(link.clone());
        }
        for (index, (link, old_index)) in new.iter().zip(matcher.of_new).enumerate() {
            let subject = Subject::Link(index);
            let what = format!("link {}", link.interconnect);
            match old_index {
                Some(old_index) => {
                    self.note_keys(&subject, &what, &canonical::link(&old[old_index]), &canonical::link(link))
                }
                None => self.note(
                    ChangeKind::Added,
                    subject,
                    named(link) + &listed(canonical::link(link), ["interconnect", "to"]),
                ),
            }
        }
    }
}

/// The keys of something new, other than those that name it.
fn listed(mut keys: Table, told: [&str; 2]) -> String {
    keys.retain(|key, _| !told.contains(&key));
    keys.iter().map(|(key, value)| format!(", {key} = {value}")).collect()
}

fn unplaced(part: &super::Part) -> Table {
    let mut table = canonical::part(part);
    table.remove("pos");
    table
}

/// A part that went is taken to be one that came, if the two are alike in all but name.
fn renames(old: &Design, new: &Design) -> Vec<(Name, Name)> {
    let only_in = |own: &Design, other: &Design| -> Vec<(Name, String)> {
        let parts = own.sheet.parts.iter().filter(|(name, _)| !other.sheet.parts.contains_key(*name));
        parts.map(|(name, part)| (name.clone(), unplaced(part).to_string())).collect()
    };
    let gone = only_in(old, new);
    let come = only_in(new, old);
    let mut matcher = ListMatcher::new(&gone, &come);
    matcher.match_by(|(_, content)| Some(content.clone()));
    let pairs = come.iter().zip(matcher.of_new);
    pairs.filter_map(|((to, _), old_index)| Some((gone[old_index?].0.clone(), to.clone()))).collect()
}

fn changed_keys(path: &str, before: &Table, after: &Table) -> Vec<(ChangeKind, String)> {
    let keys = before.keys().chain(after.keys().filter(|key| !before.contains_key(*key)));
    keys.flat_map(|key| changed_value(&format!("{path}{key}"), before.get(key), after.get(key))).collect()
}

fn changed_value(path: &str, before: Option<&Toml>, after: Option<&Toml>) -> Vec<(ChangeKind, String)> {
    let shown =
        |value: &Toml| Some(value.to_string()).filter(|text| text.len() <= LONGEST_SHOWN && !text.contains('\n'));
    let is_list = |value: &Toml| value.as_array().is_some_and(|items| items.iter().any(Toml::is_table));
    let empty = Table::new();
    let either = before.into_iter().chain(after);
    if before == after {
        return Vec::new();
    } else if either.clone().all(Toml::is_table) {
        let [before, after] = [before, after].map(|value| value.and_then(Toml::as_table).unwrap_or(&empty));
        return changed_keys(&format!("{path}."), before, after);
    } else if either.clone().all(is_list) {
        let [before, after] =
            [before, after].map(|value| value.and_then(Toml::as_array).map_or(&[][..], Vec::as_slice));
        let item = |index: usize| changed_value(&format!("{path}.{index}"), before.get(index), after.get(index));
        return (0..before.len().max(after.len())).flat_map(item).collect();
    }
    vec![match (before.map(shown), after.map(shown)) {
        (Some(Some(before)), Some(Some(after))) => {
            (ChangeKind::Changed, format!("{path} was {before}, and is {after}"))
        }
        (None, Some(Some(after))) => (ChangeKind::Added, format!("{path} is set to {after}")),
        (Some(Some(before)), None) => (ChangeKind::Removed, format!("{path} was {before}, and is not set")),
        _ => (ChangeKind::Changed, format!("{path} has changed")),
    }]
}
