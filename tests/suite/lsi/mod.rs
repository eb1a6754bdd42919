//! One example for each rule about LSIs, Interconnects and pruning.

mod files;
mod interconnects;
mod packing;
mod ports;
mod pruning;
