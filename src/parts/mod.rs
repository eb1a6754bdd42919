//! The built-in components, by family.
//!
//! A component is one function that declares its pins, with their units, limits and help, and then its
//! behaviour in terms of those pins. Adding one takes that function and a line in its family's list.

mod bearings;
mod blueprint;
mod body;
mod brain;
mod contacts;
mod control;
mod drive;
#[cfg(test)]
mod examples;
mod flight;
mod formula;
mod hardware_file;
mod host;
mod keys;
mod logic;
mod maths;
mod memory;
mod navigator;
mod net_socket;
mod pins;
mod pressure_map;
mod radio;
mod referee;
mod resources;
mod rig;
mod routing;
mod sensors;
mod signals;
mod term;
mod text;
mod time;
mod trace;
mod weapons;

pub use brain::Brain;
pub use hardware_file::load_components;
pub use host::{BuildOrder, BuildableDesigns, Commands, Host, HostRole, Identity, Logged, RoverContext};
pub use keys::Keys;
pub use navigator::NavigatorState;
pub use net_socket::SentWire;
pub use pressure_map::{Forces, PressureMap};
pub use radio::Inbox;
pub use referee::{Objective, PLAYER_TEAM, RefereeCommand, RefereeContext, RefereeState};
pub use rig::rig_of;
pub use trace::{Trace, TraceView, WireActivity};

use crate::base::Diagnostic;
use crate::catalog::{Catalog, Family, Settings, Specialise};
use crate::design::LongLists;
use crate::workspace::{Location, Workspace};
use blueprint::Blueprint;

/// A kind's name, or for hardware a behaviour's name, and the function that defines it.
type Definition = (&'static str, fn(&mut Blueprint));

const LOGIC: &[(Family, &[Definition])] = &[
    (Family::Logic, logic::PARTS),
    (Family::Maths, maths::PARTS),
    (Family::Memory, memory::PARTS),
    (Family::Time, time::PARTS),
    (Family::Routing, routing::PARTS),
    (Family::Control, control::PARTS),
    (Family::Text, text::PARTS),
    (Family::Contacts, contacts::PARTS),
    (Family::Referee, referee::observers::PARTS),
    (Family::Referee, referee::arena_control::PARTS),
    (Family::Referee, referee::results::PARTS),
];

const BEHAVIOURS: &[(Family, &[Definition])] = &[
    (Family::Drive, drive::BEHAVIOURS),
    (Family::Sensors, sensors::BEHAVIOURS),
    (Family::Weapons, weapons::BEHAVIOURS),
    (Family::Body, body::BEHAVIOURS),
    (Family::Drive, flight::DRIVES),
    (Family::Sensors, flight::SENSORS),
    (Family::Sensors, bearings::BEHAVIOURS),
    (Family::Sensors, navigator::BEHAVIOURS),
    (Family::Sensors, pressure_map::BEHAVIOURS),
    (Family::Signals, radio::BEHAVIOURS),
    (Family::Signals, signals::BEHAVIOURS),
    (Family::Signals, net_socket::BEHAVIOURS),
    (Family::Resources, resources::BEHAVIOURS),
];

/// The built-in parts, the stock hardware and the workspace's own, with the errors in any files left out.
pub fn catalog(workspace: &Workspace) -> (Catalog, Vec<Diagnostic>) {
    catalog_of([Location::all_stock("components", "toml"), workspace.own_files("components", "toml")].concat())
}

/// The built-in parts, and the hardware of these files.
pub fn catalog_of(files: Vec<Location>) -> (Catalog, Vec<Diagnostic>) {
    catalog_with(LongLists::Refused, &files)
}

/// As [`catalog_of`], with a choice of how the files are read.
pub fn catalog_with(lists: LongLists, files: &[Location]) -> (Catalog, Vec<Diagnostic>) {
    let mut catalog = Catalog::default();
    for &(family, definitions) in LOGIC {
        for &(kind, define) in definitions {
            let build = move |settings: &Settings| Blueprint::logic(kind, family, settings).build(define);
            let plain = build(&Settings::new())
                .unwrap_or_else(|problem| unreachable!("the defaults of `{kind}` are wrong: {problem}"));
            let specialise = (!plain.settings.is_empty()).then(|| Box::new(build) as Specialise);
            catalog.add(plain, specialise);
        }
    }
    let problems = files.iter().filter_map(|file| hardware_file::load_with(lists, file, &mut catalog).err()).collect();
    (catalog, problems)
}
