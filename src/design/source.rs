//! TOML text, parsed, with a line for everything in it.

use std::ops::Range;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::FORMAT;
use super::whole_lists::WholeLists;
use crate::base::Diagnostic;

pub(super) const DECIMAL_POINT: &str = "a decimal is written with a point, as in 0.5, and not with a comma";

/// What a [`Source`] does about a list with more numbers than its key takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LongLists {
    Refused,
    /// As the first release did, for the files inside a replay, which nobody can mend.
    Cut,
}

/// Where the lines of a TOML text end, so that what is decoded from it fails with a [`Diagnostic`] that has a line.
pub struct Source {
    line_ends: Vec<usize>,
}

impl Source {
    /// The parser keeps a file's line ends in its texts of many lines, where they must not count.
    pub fn with_plain_line_ends(text: &str) -> String {
        text.replace("\r\n", "\n")
    }

    /// The top-level table, without its `format` key. A file of a newer format is refused.
    pub fn parse(text: &str) -> Result<(Self, DeTable<'_>), Diagnostic> {
        let source = Self { line_ends: text.match_indices('\n').map(|(at, _)| at).collect() };
        let (table, errors) = DeTable::parse_recoverable(text);
        // The first error found may be only the echo, on a later line, of an unclosed quote.
        if let Some(error) = errors.iter().min_by_key(|error| error.span().map_or(u32::MAX, |span| source.line(span))) {
            let problem = source.explain("this is not valid TOML", error, 1);
            let line = error.span().and_then(|span| text.lines().nth(source.line(span) as usize - 1));
            return Err(match line.and_then(|line| pasted_character(line).or_else(|| decimal_comma(line))) {
                Some(help) => problem.help(help),
                None => problem,
            });
        }
        let mut table = table.into_inner();
        if let Some(span) = table.values().find_map(oversized) {
            return Err(Diagnostic::error("this is not valid TOML: the number is too large").at_line(source.line(span)));
        }
        if let Some(format) = table.remove("format") {
            let line = source.line(format.span());
            let format: i64 = source.decode("format", format)?;
            if format > FORMAT {
                let message =
                    format!("this file has format {format}, and this version of Roverwire reads format {FORMAT}");
                return Err(Diagnostic::error(message).at_line(line).help("update Roverwire to open it"));
            } else if format < 1 {
                return Err(Diagnostic::error(format!("there is no format {format}"))
                    .at_line(line)
                    .help("write `format = 1`"));
            }
        }
        Ok((source, table))
    }

    pub fn line(&self, span: Range<usize>) -> u32 {
        self.line_ends.partition_point(|&end| end < span.start) as u32 + 1
    }

    /// The value of `key` as a `T`.
    pub fn decode<T: DeserializeOwned>(&self, key: &str, value: Spanned<DeValue>) -> Result<T, Diagnostic> {
        let span = value.span();
        T::deserialize(WholeLists(value.into_deserializer()))
            .map_err(|error| self.explain(&format!("`{key}` can't be read"), &error, self.line(span)))
    }

    /// A whole top-level table as a `T`.
    pub fn decode_table<T: DeserializeOwned>(&self, noun: &str, table: DeTable) -> Result<T, Diagnostic> {
        self.decode_table_with(LongLists::Refused, noun, table)
    }

    /// As [`Self::decode_table`], with a choice of what becomes of a list that is too long.
    pub fn decode_table_with<T: DeserializeOwned>(
        &self,
        lists: LongLists,
        noun: &str,
        table: DeTable,
    ) -> Result<T, Diagnostic> {
        let table = Spanned::new(0..0, table).into_deserializer();
        let decoded = match lists {
            LongLists::Refused => T::deserialize(WholeLists(table)),
            LongLists::Cut => T::deserialize(table),
        };
        decoded.map_err(|error| self.explain(&format!("this {noun} can't be read"), &error, 1))
    }

    fn explain(&self, what: &str, error: &toml::de::Error, otherwise: u32) -> Diagnostic {
        // Serde speaks of Rust's types, which mean nothing to a player.
        let plain = [
            ("f32", "a number"),
            ("i32", "a whole number"),
            ("i64", "a whole number"),
            ("u16", "a whole number from 0 to 65535"),
            ("u32", "a whole number, 0 or more"),
            ("u64", "a whole number, 0 or more"),
            ("u8", "a whole number from 0 to 255"),
        ];
        let cause = plain.iter().fold(error.message().trim().to_owned(), |cause, (rust, plain)| {
            cause.replace(&format!("expected {rust}"), &format!("expected {plain}"))
        });
        let cause = match cause.split_once("expected struct ") {
            Some((found, _)) => format!("{found}expected keys in braces, as in `{{ key = 1 }}`"),
            None => cause,
        };
        let cause = cause
            .replace("unknown field", "unknown key")
            .replace("missing field", "missing key")
            .replace("unknown variant", "unknown choice");
        Diagnostic::error(format!("{what}: {cause}")).at_line(error.span().map_or(otherwise, |span| self.line(span)))
    }
}

/// Where a number is out of range. This parser lets one pass, but the one that saves the file would not.
fn oversized(value: &Spanned<DeValue>) -> Option<Range<usize>> {
    let fits = match value.get_ref() {
        DeValue::Table(table) => return table.values().find_map(oversized),
        DeValue::Array(items) => return items.iter().find_map(oversized),
        DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix()).is_ok(),
        DeValue::Float(float) => float.as_str().contains("inf") || !float.as_str().parse().is_ok_and(f64::is_infinite),
        _ => true,
    };
    (!fits).then(|| value.span())
}

/// Advice on a character that web pages and word processors put in, and that looks like a plain one.
fn pasted_character(line: &str) -> Option<&'static str> {
    line.chars().find_map(|character| match character {
        '“' | '”' | '„' | '‘' | '’' => Some("this line has a curly quote; TOML's quote is `\"`"),
        '`' if line.starts_with("```") => Some("this line is a chat's mark for code; remove it"),
        '−' | '–' => Some("this line has a long dash; TOML's minus is `-`"),
        _ if character.is_whitespace() && !character.is_ascii() => {
            Some("this line has a no-break or wide space; retype its spaces")
        }
        _ => None,
    })
}

/// Advice on a value such as `0,5`.
fn decimal_comma(line: &str) -> Option<&'static str> {
    let is_digit = |mark: char| mark.is_ascii_digit();
    let has_comma = |value: &str| {
        let Some((whole, fraction)) = value.trim_start_matches([' ', '-', '+']).split_once(',') else { return false };
        !whole.is_empty() && whole.chars().all(is_digit) && fraction.starts_with(is_digit)
    };
    line.split('=').skip(1).any(has_comma).then_some(DECIMAL_POINT)
}
