//! Reading, editing and saving files.

mod arenas;
mod editing;
mod mutations;
mod safety;
mod saving;
