//! Reading, editing and saving files.

mod editing;
mod mutations;
mod safety;
mod saving;
