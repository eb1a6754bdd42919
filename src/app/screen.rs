//! The window's screens.

/// What fills the window below the top bar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screen {
    #[default]
    Scenarios,
    Vehicle,
    Components,
    Wiring,
    LsiDesign,
    Match,
    Editor,
    Options,
}

impl Screen {
    /// The tabs in their order, and then Options.
    pub const ALL: [Self; 8] = [
        Self::Scenarios,
        Self::Vehicle,
        Self::Components,
        Self::Wiring,
        Self::LsiDesign,
        Self::Match,
        Self::Editor,
        Self::Options,
    ];

    /// What a lesson calls it. This never changes, since scenario files hold it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Scenarios => "scenarios",
            Self::Vehicle => "vehicle",
            Self::Components => "components",
            Self::Wiring => "wiring",
            Self::LsiDesign => "lsi_design",
            Self::Match => "match",
            Self::Editor => "editor",
            Self::Options => "options",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|screen| screen.id() == id)
    }

    /// What the player sees it called.
    pub fn title(self) -> &'static str {
        match self {
            Self::Scenarios => "Scenarios",
            Self::Vehicle => "Vehicle",
            Self::Components => "Components",
            Self::Wiring => "Wiring",
            Self::LsiDesign => "LSI Design",
            Self::Match => "Match",
            Self::Editor => "Editor",
            Self::Options => "Options",
        }
    }

    /// Whether it edits a document, so that Undo applies.
    pub fn is_for_editing(self) -> bool {
        !matches!(self, Self::Scenarios | Self::Match | Self::Options)
    }
}
