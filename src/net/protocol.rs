//! The protocol's lines, as text. `docs/net.md` is their specification.

use super::error::NetError;
use crate::base::Value;

pub const SHUTDOWN: &str = "shutdown\n";

pub fn login(vehicle: &str, login: &str, password: &str) -> String {
    line("roverlogin", &[vehicle, login, password])
}

pub fn event(part: &str, output: &str, value: &Value) -> String {
    let value = match value {
        Value::Event => String::new(),
        Value::Contacts(_) => serde_json::to_string(value).unwrap_or_default(),
        plain => plain.to_string(),
    };
    line("event", &[part, output, &value])
}

pub fn tick(played: u32) -> String {
    line("tick", &[&played.to_string()])
}

fn line(keyword: &str, fields: &[&str]) -> String {
    let mut line = keyword.to_owned();
    for (index, field) in fields.iter().enumerate() {
        line.push_str(if index == 0 { ": " } else { " : " });
        escape_into(&mut line, field, index + 1 == fields.len());
    }
    line + "\n"
}

/// Writes as `\uXXXX` whatever a reader would split at, trim away or take for an escape.
fn escape_into(line: &mut String, field: &str, is_last: bool) {
    for (at, character) in field.char_indices() {
        let rest = &field[at + character.len_utf8()..];
        let needs_escape = match character {
            ':' => !is_last,
            '\\' => rest.starts_with('u'),
            '\u{2028}' | '\u{2029}' => true,
            _ => character.is_control() || (character.is_whitespace() && (at == 0 || rest.is_empty())),
        };
        if needs_escape {
            line.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            line.push(character);
        }
    }
}

/// A field's text. A backslash that starts no escape stands for itself.
fn unescape(field: &str) -> String {
    let mut pieces = field.trim_ascii().split("\\u");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let digits = piece.get(..4).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        match digits.and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?)) {
            Some(character) => text.extend([character].into_iter().chain(piece[4..].chars())),
            None => text.extend(["\\u", piece]),
        }
    }
    text
}

/// A line from a server.
#[derive(Debug, PartialEq)]
pub enum Reply {
    Blank,
    Accepted { vehicle: String },
    Event { part: String, input: String, value: String },
    Step,
    Shutdown,
}

impl Reply {
    pub fn parse(line: &[u8]) -> Result<Self, NetError> {
        let line = str::from_utf8(line).map_err(|_| NetError::NotUtf8)?.trim_start_matches('\u{feff}');
        let (keyword, rest) = line.split_once(':').unwrap_or((line, ""));
        let mut fields = rest.splitn(3, ':').map(unescape);
        match (keyword.trim_ascii(), rest.trim_ascii().is_empty()) {
            ("", true) => Ok(Self::Blank),
            ("step", true) => Ok(Self::Step),
            ("shutdown", true) => Ok(Self::Shutdown),
            ("mindrover-accepted", _) => Ok(Self::Accepted { vehicle: unescape(rest) }),
            ("event", _) => {
                let (part, input) = fields.next().zip(fields.next()).ok_or(NetError::UnknownLine)?;
                Ok(Self::Event { part, input, value: fields.next().unwrap_or_default() })
            }
            _ => Err(NetError::UnknownLine),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn any_text_in_any_field_is_one_line_that_reads_back_the_same() {
        let pieces = [":", " ", "\n", "\r", "\t", "\\", "u", "003a", "\\u", "é", "\u{85}", "\u{a0}", "\u{2028}", "🤖"];
        let mut rng = Random::new(1);
        for _ in 0..5000 {
            let [part, input, value] =
                [(); 3].map(|()| (0..rng.below(6)).map(|_| pieces[rng.below(pieces.len())]).collect::<String>());
            let line = event(&part, &input, &Value::text(&value));
            assert_eq!(line.find(|mark: char| mark.is_control() || mark == '\u{2028}'), Some(line.len() - 1));
            assert_eq!(Reply::parse(line.as_bytes()).unwrap(), Reply::Event { part, input, value });
        }
    }

    #[test]
    fn ordinary_text_and_broken_escapes_pass_unchanged() {
        assert_eq!(event("say", "out", &Value::text(r"C:\new 50%")), "event: say : out : C:\\new 50%\n");
        for text in [r"\u12", r"\u+123", r"\ud800", r"\uéé", r"\"] {
            assert_eq!(unescape(text), text);
        }
    }
}
