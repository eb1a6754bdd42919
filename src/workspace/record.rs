//! The TOML files that the game writes for itself: options, progress and unsaved work.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Location;
use crate::base::Diagnostic;
use crate::design::{FORMAT, Source};

pub fn to_text(noun: &str, content: &impl Serialize) -> Result<String, Diagnostic> {
    let body = toml::to_string(content);
    let body = body.map_err(|error| Diagnostic::error(format!("the {noun} can't be made: {error}")))?;
    Ok(format!("format = {FORMAT}\n\n{body}"))
}

pub fn read<T: DeserializeOwned>(noun: &str, file: &Location) -> Result<T, Diagnostic> {
    let text = file.read_text()?;
    let read = Source::parse(&text).and_then(|(source, table)| source.decode_table(noun, table));
    read.map_err(|problem| problem.in_file(file))
}
