//! What the serde attributes of a file's keys name: defaults, and values that are written in a way of their own.
//!
//! A scenario's keys are its structs' fields. They are written in the order of those fields.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::canonical::scalar;
use crate::base::{Name, Value};

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn one<T: From<u8>>() -> T {
    1.into()
}

pub fn is_one<T: From<u8> + PartialEq>(count: &T) -> bool {
    *count == one()
}

/// TOML's integers are signed.
pub fn write_saturated<S: Serializer>(number: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
    number.map(|number| i64::try_from(number).unwrap_or(i64::MAX)).serialize(serializer)
}

/// As a wire's `value` is written: even a whole number has a decimal point.
pub fn write_value<S: Serializer>(value: &Option<Value>, serializer: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(scalar).serialize(serializer)
}

/// As [`write_value`], for a table of them.
pub fn write_values<S: Serializer>(values: &IndexMap<Name, Value>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(values.iter().map(|(name, value)| (name, scalar(value))))
}
