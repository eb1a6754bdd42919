//! Random designs, and second opinions on how they should behave.

mod generate;
mod naive;
mod nested;
mod plan;
mod properties;
mod twin;
