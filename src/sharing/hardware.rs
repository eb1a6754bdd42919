//! Hardware and chassis as their files define them, so that single entries can travel.

use std::collections::BTreeMap;

use toml::{Table, Value as Toml};

use crate::base::Diagnostic;
use crate::design::FORMAT;
use crate::workspace::Location;

const SECTIONS: [&str; 2] = ["hardware", "chassis"];

/// By name: the section that it is in, and its table.
pub type Entries = BTreeMap<String, (&'static str, Toml)>;

/// A later file's entry replaces an earlier one's, as in the catalog.
pub fn entries_in(files: &[Location]) -> Result<Entries, Diagnostic> {
    let mut entries = Entries::new();
    for file in files {
        let mut table: Table = file.read_text()?.parse().map_err(|_| file.problem("this is not valid TOML"))?;
        for section in SECTIONS {
            if let Some(Toml::Table(own)) = table.remove(section) {
                entries.extend(own.into_iter().map(|(name, entry)| (name, (section, entry))));
            }
        }
    }
    Ok(entries)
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
