//! Panels that screens are put together from.

pub mod bench;
pub mod mount_grid;
pub mod net_form;
pub mod palette;
pub mod problem_list;
