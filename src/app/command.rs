//! Everything that can be asked of the model.

use std::cell::RefCell;
use std::sync::Arc;

use super::dialog::{DialogAnswer, NamePurpose};
use super::documents::EditorId;
use super::match_settings::MatchSource;
use super::screen::Screen;
use crate::actions::Scope;
use crate::base::{Diagnostics, Name, Type};
use crate::catalog::{Component, Pin};
use crate::design::{PinRef, Sheet, Side, Strength, Wire};
use crate::tuning::Tuner;
use crate::workspace::{Location, NetSettings, Options};

/// A change to the [`AppState`](super::AppState).
pub enum Command {
    /// Goes to a screen, and does nothing else.
    ShowScreen(Screen),
    /// Goes to a screen by its tab, which first makes a scenario that has been edited the chosen one.
    SwitchTab(Screen),
    /// Keeps this many breadcrumbs.
    BackToBreadcrumb(usize),
    /// Opens a rover, an LSI, a scenario or a replay on the screen that suits it, or imports a bundle.
    OpenFile(Location),
    /// Opens the LSI that the rover being edited knows by this name.
    OpenLsi(Name),
    OpenReplay(Location),
    /// Opens a scenario in the Editor.
    EditScenario(Location),
    /// With no scenario in the Editor, opens the chosen one, or else the sandbox.
    EnsureEditedScenario,

    /// An edit of the document on screen.
    Sheet(SheetCommand),
    Undo,
    Redo,
    /// No drag or typing is under way, so the next edit is a new step of undo.
    EndGesture,
    /// Gives a rover the constants that a search found, unless it has changed since.
    UseTunedValues {
        editor: EditorId,
        tuner: Arc<Tuner>,
        values: Vec<f64>,
    },

    /// Starts to save every changed document.
    Save,
    /// Waits for a save that is under way.
    FinishSaving,
    /// Starts to bring the copy of unsaved work up to date.
    Autosave,
    /// Writes that copy afresh, and waits for it.
    KeepUnsavedWork,
    ForgetUnsavedWork,
    /// Writes a bundle of the design on screen.
    ExportDesign,
    /// As one bundle, with its counts, to hand in to a tournament.
    ExportLineUp,
    /// Writes a bundle of the chosen scenario.
    ExportScenario,

    ChooseScenario(Location),
    /// Chooses the first scenario that the player has not completed.
    ChooseFirstUnfinished,
    /// Adds a row to the line-up.
    AddRover(Location),
    /// Puts a rover in the line-up's current row.
    SwapInRover(Location),
    SelectRow(usize),
    SetRowCount(usize, u32),
    SetRowTeam(usize, String),
    SetRowNet(usize, Box<NetSettings>),
    RemoveRow(usize),
    /// For the current row's team.
    SetTeamTexture(Option<Name>),
    SetTeamNet(Name, Box<NetSettings>),

    /// Also goes back from a rival to the scenario's own opponents.
    SetStrength(Strength),
    SetSeed(u64),
    /// Plays the line-up's match from its start.
    Run,
    /// Puts something on the Match screen, from its start, and goes there.
    ShowMatch(MatchSource),
    /// As `ShowMatch`, in the Editor's scenario as it stands, saved or not.
    TestPlay(MatchSource),
    RestartMatch,
    /// Makes the rival on this step of the ladder the opponent, and runs the match.
    FightRival(usize),
    /// Opens the design of the rival on this step, if it has been beaten.
    OpenRival(usize),
    /// Saves all that has been played, under a name that is free.
    SaveReplay,
    /// As `SaveReplay`, with no wiring in it.
    SaveSealedReplay,

    NextLessonStep,
    PreviousLessonStep,
    SetOptions(Box<Options>),
    SaveOptions,

    /// Opens a dialog that asks for a name.
    AskName(NamePurpose),
    /// Opens a dialog that asks whether to save before closing.
    AskToClose,
    Answer(DialogAnswer),
    Inform(String),
    Report(Diagnostics),
    /// Says why a gesture can't be carried out, in place of the last such notice.
    Refuse(String),
    /// Drops the notices that have had their time, by this clock in seconds.
    ExpireNotices(f64),
}

/// An edit of the document on screen. Places are on the canvas.
pub enum SheetCommand {
    /// Adds a part, selects it and brings it into view.
    AddPart {
        component: Box<Component>,
        at: [f32; 2],
    },
    /// Mounts hardware in the best free place.
    Mount(Box<Component>),
    /// Adds a wire between pins of these types, with what it needs to work.
    /// With `amend` it joins the last edit's step of undo.
    AddWire {
        wire: Box<Wire>,
        types: [Type; 2],
        amend: bool,
    },
    /// Makes a port for a pin of an LSI, and wires the two together.
    AddPort {
        end: PinRef,
        side: Side,
        pin: Box<Pin>,
    },
    Paste {
        fragment: Box<Sheet>,
        at: [f32; 2],
    },
    DuplicateSelection,
    DeleteSelection,
    Tidy,
    /// Install Missing Hardware: for one part, or for all.
    InstallHardware(Option<Name>),
    /// Connect Interconnects: for one part, or for all.
    ConnectInterconnects(Option<Name>),
    /// Both of those, for one part.
    InstallAndConnect(Name),
    /// Opens the dialog that shows what pruning would remove.
    PreviewPruning(Scope),
    /// Replaces an LSI instance with its contents.
    Unpack(Name),
    /// Goes inside an LSI instance.
    OpenInstance(Name),
    /// Brings back an earlier version, as an edit that can be undone.
    RestoreVersion(Location),
}

impl From<SheetCommand> for Command {
    fn from(command: SheetCommand) -> Self {
        Self::Sheet(command)
    }
}

/// The [`Command`]s that views have sent, in order. Sending needs only a shared reference.
#[derive(Default)]
pub struct CommandQueue(RefCell<Vec<Command>>);

impl CommandQueue {
    pub fn send(&self, command: impl Into<Command>) {
        self.0.borrow_mut().push(command.into());
    }

    /// Tells the player some news.
    pub fn inform(&self, text: impl Into<String>) {
        self.send(Command::Inform(text.into()));
    }

    /// Tells the player of a problem.
    pub fn report(&self, problems: impl Into<Diagnostics>) {
        self.send(Command::Report(problems.into()));
    }

    pub(super) fn take(&self) -> Vec<Command> {
        self.0.take()
    }
}
