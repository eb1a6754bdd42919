//! One example for each rule about LSIs, Interconnects and pruning.

mod files;
mod interconnects;
mod ports;
mod pruning;
