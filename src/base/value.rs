//! The values that wires carry, and how they convert.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Contact, Name, limits};

/// What a [`Pin`](crate::catalog::Pin) gives or takes, which decides how a [`Value`] converts on its way in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Type {
    Number,
    Bool,
    Text,
    Contacts,
    Trigger,
    #[default]
    Any,
}

impl Type {
    pub const ALL: [Self; 6] = [Self::Number, Self::Bool, Self::Text, Self::Contacts, Self::Trigger, Self::Any];

    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Bool => "bool",
            Self::Text => "text",
            Self::Contacts => "contacts",
            Self::Trigger => "trigger",
            Self::Any => "any",
        }
    }

    /// Whether some value of this type converts to `input`.
    pub fn can_feed(self, input: Self) -> bool {
        match (self, input) {
            (Self::Any, _) | (_, Self::Any | Self::Trigger) => true,
            (Self::Contacts, _) | (_, Self::Contacts) => self == input,
            (Self::Trigger, _) => input == Self::Bool,
            _ => true,
        }
    }

    /// What an input of this type holds before anything sets it.
    pub fn blank(self) -> Value {
        match self {
            Self::Number | Self::Any => Value::Number(0.0),
            Self::Bool => Value::Bool(false),
            Self::Text => Value::text(""),
            Self::Contacts => Value::Contacts(Arc::default()),
            Self::Trigger => Value::Event,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Why a write or a result was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, thiserror::Error)]
pub enum Fault {
    #[error("a value could not be converted to the input's type")]
    WrongType,
    #[error("a result was not a finite number")]
    NotFinite,
    #[error("a text was over {} bytes", limits::TEXT_BYTES)]
    TextTooLong,
    #[error("an index was out of range")]
    BadIndex,
    #[error("the match holds its limit of {} shots and mines", limits::SHOTS)]
    TooManyShots,
    #[error("the scenario has nothing of that name")]
    UnknownName,
}

/// A value at rest: in a file, a log or an inspector. A running program uses a [`Word`](crate::vm::Word) instead.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A bare event, which has no value.
    Event,
    /// Always finite.
    Number(f64),
    Bool(bool),
    Text(Name),
    Contacts(Arc<[Contact]>),
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    /// A number or a flag if the word spells one, and otherwise text.
    pub fn typed(word: &str) -> Self {
        let text = Self::text(word);
        word.parse().ok().map(Self::Bool).or(text.as_number().map(Self::Number)).unwrap_or(text)
    }

    pub fn ty(&self) -> Type {
        match self {
            Self::Event => Type::Trigger,
            Self::Number(_) => Type::Number,
            Self::Bool(_) => Type::Bool,
            Self::Text(_) => Type::Text,
            Self::Contacts(_) => Type::Contacts,
        }
    }

    /// `false` to a trigger is no write at all.
    pub fn is_withheld_from(&self, input: Type) -> bool {
        input == Type::Trigger && *self == Self::Bool(false)
    }

    /// This value as a write to an input of type `to` would leave it.
    pub fn convert(&self, to: Type) -> Result<Self, Fault> {
        if matches!(self, Self::Text(text) if text.len() > limits::TEXT_BYTES) {
            return Err(Fault::TextTooLong);
        }
        let converted = match (self, to) {
            _ if to == Type::Any || to == self.ty() => Some(self.clone()),
            (_, Type::Trigger) => Some(Self::Event),
            (Self::Event, Type::Bool) => Some(Self::Bool(true)),
            (_, Type::Number) => self.as_number().map(Self::Number),
            (_, Type::Bool) => self.as_number().map(|number| Self::Bool(number != 0.0)),
            (Self::Number(_) | Self::Bool(_), Type::Text) => Some(Self::text(&self.to_string())),
            _ => None,
        };
        converted.ok_or(Fault::WrongType)
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Bool(flag) => Some(f64::from(*flag)),
            Self::Text(text) => match &**text {
                "true" => Some(1.0),
                "false" => Some(0.0),
                text => text.parse().ok().filter(|number: &f64| number.is_finite()).map(|number| number + 0.0),
            },
            Self::Event | Self::Contacts(_) => None,
        }
    }

    /// The value in few characters, for a label.
    pub fn brief(&self) -> String {
        match self {
            Self::Event => "fired".to_owned(),
            Self::Number(number) if number.abs() >= 1e9 => format!("{number:.2e}"),
            Self::Number(number) => {
                let scale = if number.abs() < 1.0 {
                    1e3
                } else if number.abs() < 100.0 {
                    1e2
                } else {
                    10.0
                };
                ((number * scale).round() / scale + 0.0).to_string()
            }
            Self::Text(text) if text.chars().count() > 24 => {
                format!("{:?}…", text.chars().take(22).collect::<String>())
            }
            other => other.spelled(),
        }
    }

    /// The value as a player would type it: text gets quotes.
    pub fn spelled(&self) -> String {
        match self {
            Self::Text(text) => format!("{text:?}"),
            other => other.to_string(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Event => f.write_str("true"),
            // Adding zero turns -0 into 0.
            Self::Number(number) => (number + 0.0).fmt(f),
            Self::Bool(flag) => flag.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::Contacts(contacts) => f.write_str(&super::counted(contacts.len(), "contact")),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Event => serializer.serialize_bool(true),
            Self::Number(number) => match super::math::whole(*number) {
                Some(whole) => serializer.serialize_i64(whole),
                None => serializer.serialize_f64(*number),
            },
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Contacts(contacts) => serializer.collect_seq(contacts.iter()),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> de::Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, true, false, text in quotes or a list of contacts")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        if number.is_finite() { Ok(Value::Number(number + 0.0)) } else { Err(E::custom("a number must be finite")) }
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::text(text))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Value, A::Error> {
        let mut contacts = Vec::<Contact>::deserialize(de::value::SeqAccessDeserializer::new(items))?;
        if contacts.len() > limits::CONTACTS {
            return Err(de::Error::custom(format!("a list holds at most {} contacts", limits::CONTACTS)));
        }
        contacts.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        Ok(Value::Contacts(contacts.into()))
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}
