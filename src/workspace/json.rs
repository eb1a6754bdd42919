//! The JSON files that carry other files: replays and bundles.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::Diagnostic;
use crate::design::FORMAT;

/// Fails if the text would be too large to open again.
pub fn to_text(noun: &str, content: &impl Serialize) -> Result<String, Diagnostic> {
    let text = serde_json::to_string(content)
        .map_err(|error| Diagnostic::error(format!("the {noun} can't be made: {error}")))?;
    super::save::check_size(noun, &text)?;
    Ok(text)
}

/// Another format is refused as such, whatever else in it can't be read.
pub fn parse<T: DeserializeOwned>(noun: &str, text: &str) -> Result<T, Diagnostic> {
    parse_up_to(FORMAT, noun, text)
}

/// As `parse`, for a kind of file that has had the formats from 1 to `newest`.
pub fn parse_up_to<T: DeserializeOwned>(newest: i64, noun: &str, text: &str) -> Result<T, Diagnostic> {
    #[derive(Deserialize)]
    struct FormatHeader {
        format: i64,
    }
    let text = text.trim_start_matches('\u{feff}');
    let damaged = |error: serde_json::Error| Diagnostic::error(format!("this is not a whole {noun}: {error}"));
    let FormatHeader { format } = serde_json::from_str(text).map_err(damaged)?;
    check_format_up_to(newest, noun, format)?;
    serde_json::from_str(text).map_err(damaged)
}

pub fn check_format(noun: &str, format: i64) -> Result<(), Diagnostic> {
    check_format_up_to(FORMAT, noun, format)
}

fn check_format_up_to(newest: i64, noun: &str, format: i64) -> Result<(), Diagnostic> {
    if (1..=newest).contains(&format) {
        return Ok(());
    }
    let cause = format!("this {noun} has format {format}, and this version of Roverwire reads format {newest}");
    Err(Diagnostic::error(cause).help("update Roverwire to open it"))
}
