//! Hardware and chassis as their files define them, so that single entries can travel.

use std::collections::{BTreeMap, BTreeSet};

use toml::{Table, Value as Toml};

use super::needs::kinds_in;
use crate::base::{Diagnostic, Name};
use crate::design::{Design, FORMAT};
use crate::workspace::Location;

pub const SECTIONS: [&str; 2] = ["hardware", "chassis"];

/// By name: the section that it is in, and its table.
pub type Entries = BTreeMap<String, (&'static str, Toml)>;

/// A later file's entry replaces an earlier one's, as in the catalog.
pub fn entries_in(files: &[Location]) -> Result<Entries, Diagnostic> {
    let mut entries = Entries::new();
    for file in files {
        add_entries(&mut entries, &file.read_text()?).map_err(|problem| problem.in_file(file))?;
    }
    Ok(entries)
}

fn add_entries(entries: &mut Entries, text: &str) -> Result<(), Diagnostic> {
    let mut table: Table = text.parse().map_err(|_| Diagnostic::error("this is not valid TOML"))?;
    for section in SECTIONS {
        if let Some(Toml::Table(own)) = table.remove(section) {
            entries.extend(own.into_iter().map(|(name, entry)| (name, (section, entry))));
        }
    }
    Ok(())
}

/// One component file with what `designs` name from `files`, which are names with their texts, and nothing else.
pub fn components_used<'a>(
    files: &[(Name, Name)],
    designs: impl Iterator<Item = &'a Design>,
) -> Result<String, Diagnostic> {
    let kinds: BTreeSet<Name> = designs.flat_map(kinds_in).collect();
    let mut entries = Entries::new();
    for (name, text) in files {
        add_entries(&mut entries, text).map_err(|problem| problem.in_file(name))?;
    }
    entries.retain(|name, _| kinds.contains(name.as_str()));
    Ok(text_of(&entries))
}

/// The names of the chassis's textures.
pub fn textures(entries: &mut Entries) -> impl Iterator<Item = &mut String> {
    entries.values_mut().filter_map(|(_, entry)| match entry.get_mut("texture")? {
        Toml::String(name) => Some(name),
        _ => None,
    })
}

/// A component file that holds `entries`.
pub fn text_of(entries: &Entries) -> String {
    let mut file = Table::from_iter([("format".to_owned(), FORMAT.into())]);
    for section in SECTIONS {
        let own = entries.iter().filter(|(_, (own, _))| *own == section);
        let own: Table = own.map(|(name, (_, entry))| (name.clone(), entry.clone())).collect();
        file.extend((!own.is_empty()).then(|| (section.to_owned(), own.into())));
    }
    file.to_string()
}
