//! Rovers, LSIs and scenarios as documents: reading them, changing them, and writing them back.

mod arena;
mod battle_rules;
mod bounds;
mod brush;
mod building;
mod building_edits;
mod canonical;
mod decoration;
mod difference;
mod document;
mod edit;
mod grey_map;
mod keys;
mod lesson;
mod list_matcher;
mod lsi;
mod merge;
mod moved;
pub mod ranges;
mod read;
mod scenario;
mod sheet;
mod source;
mod things;
mod whole_lists;

pub use arena::{ArenaPlan, BlockPlan, GroundPlan, Layer, LootPlan, Scatter, TrackPlan, Zone};
pub use battle_rules::{HeatRule, RingRule};
pub use bounds::Bounds;
pub use brush::Brush;
pub use building::{BuildingPlan, Feature, Tile};
pub use building_edits::Span;
pub use decoration::{Compass, Decoration, DecorationKind};
pub use difference::{Change, ChangeKind, Difference};
pub use document::Document;
pub use edit::{Namer, check_name, free_name};
pub use grey_map::{GreyMap, PaintedMap};
pub use lesson::{Goal, LessonStep, WantedWire};
pub use lsi::{Lsi, Port, Ports, Side, Test, TestRow};
pub use read::{read_design, read_fragment};
pub use scenario::{Opponent, Par, Rival, Scenario, Squad, Start, Strength};
pub use sheet::{CommentFrame, Facing, Kind, Link, Origin, Part, Parts, PinRef, Sheet, Wire};
pub use source::{LongLists, Source};
pub use things::{Footprint, Thing};

use crate::base::Name;

/// The newest version of the file formats, and the only one so far.
pub const FORMAT: i64 = 1;

/// Which of the three sorts of file a [`Design`] is, which gives its extension and its folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DesignKind {
    Rover,
    Lsi,
    Scenario,
}

impl DesignKind {
    pub const ALL: [Self; 3] = [Self::Rover, Self::Lsi, Self::Scenario];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Rover => "rover",
            Self::Lsi => "lsi",
            Self::Scenario => "scenario",
        }
    }

    pub fn folder(self) -> &'static str {
        match self {
            Self::Rover => "rovers",
            Self::Lsi => "lsi",
            Self::Scenario => "scenarios",
        }
    }

    pub fn noun(self) -> &'static str {
        if self == Self::Lsi { "LSI" } else { self.extension() }
    }
}

/// What a rover has besides its [`Sheet`]. Its hardware is among the sheet's parts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoverSpec {
    pub chassis: Name,
    pub chassis_origin: Origin,
    pub texture: Option<Name>,
    /// Earlier names of its file, by which a Constructor still finds it.
    pub was: Vec<Name>,
}

/// What a [`Design`]'s sheet is for, with the keys that only that sort of file has.
#[derive(Clone, Debug, PartialEq)]
pub enum DesignBody {
    Rover(RoverSpec),
    Lsi(Lsi),
    /// The sheet is the referee.
    Scenario(Box<Scenario>),
}

/// The content of one file: a wiring [`Sheet`], and what the sheet is for. It may be invalid;
/// [`Analysis`](crate::wiring::Analysis) checks it.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    pub name: Name,
    pub description: Name,
    pub body: DesignBody,
    pub sheet: Sheet,
    pub origin: Origin,
}

impl Design {
    fn empty(name: &str, body: DesignBody) -> Self {
        Self {
            name: name.into(),
            description: Name::default(),
            body,
            sheet: Sheet::default(),
            origin: Origin::default(),
        }
    }

    pub fn new_rover(name: &str, chassis: &str) -> Self {
        Self::empty(name, DesignBody::Rover(RoverSpec { chassis: chassis.into(), ..RoverSpec::default() }))
    }

    pub fn new_lsi(name: &str) -> Self {
        Self::empty(name, DesignBody::Lsi(Lsi { version: 1, ..Lsi::default() }))
    }

    pub fn new_scenario(name: &str, rules: Scenario) -> Self {
        Self::empty(name, DesignBody::Scenario(Box::new(rules)))
    }

    pub fn kind(&self) -> DesignKind {
        match self.body {
            DesignBody::Rover(_) => DesignKind::Rover,
            DesignBody::Lsi(_) => DesignKind::Lsi,
            DesignBody::Scenario(_) => DesignKind::Scenario,
        }
    }

    pub fn rover(&self) -> Option<&RoverSpec> {
        if let DesignBody::Rover(rover) = &self.body { Some(rover) } else { None }
    }

    pub fn rover_mut(&mut self) -> Option<&mut RoverSpec> {
        if let DesignBody::Rover(rover) = &mut self.body { Some(rover) } else { None }
    }

    pub fn lsi(&self) -> Option<&Lsi> {
        if let DesignBody::Lsi(lsi) = &self.body { Some(lsi) } else { None }
    }

    pub fn lsi_mut(&mut self) -> Option<&mut Lsi> {
        if let DesignBody::Lsi(lsi) = &mut self.body { Some(lsi) } else { None }
    }

    pub fn scenario(&self) -> Option<&Scenario> {
        if let DesignBody::Scenario(scenario) = &self.body { Some(scenario) } else { None }
    }

    pub fn scenario_mut(&mut self) -> Option<&mut Scenario> {
        if let DesignBody::Scenario(scenario) = &mut self.body { Some(scenario) } else { None }
    }
}
