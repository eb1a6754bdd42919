//! Reading, editing and saving files.

mod arenas;
mod editing;
mod exercise;
mod formats;
#[cfg(target_os = "linux")]
mod hardship;
mod lookup;
mod mutations;
mod photos;
mod records;
mod safety;
mod saving;
mod typed;
