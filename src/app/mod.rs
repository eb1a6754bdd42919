//! The window's model: all that the player is working on, with nothing of how it is drawn.
//!
//! An [`AppState`] is changed by [`Command`]s. A view is lent a [`ModelView`] of it, or a narrower [`EditContext`],
//! and queues commands through that.
//!
//! ```
//! use roverwire::app::{AppState, Command, Screen};
//! use roverwire::platform::MemoryStorage;
//! use roverwire::workspace::Workspace;
//!
//! let mut state = AppState::new(Workspace::at(MemoryStorage::root())).unwrap();
//! state.apply(Command::Run).unwrap();
//! state.start_match_if_stale();
//! assert!(state.screen() == Screen::Match && state.game().is_some());
//! ```

mod assessments;
mod assets;
mod command;
mod dialog;
mod documents;
mod editor;
mod lesson;
mod lineup;
mod lsi_list;
mod match_settings;
mod model_view;
mod navigation;
mod notices;
mod placement;
mod running_match;
mod scenario;
mod screen;
mod selection;
mod sheet_layout;
mod state;

pub use assessments::Assessments;
pub use assets::FileStamps;
pub use command::{Command, CommandQueue, SheetCommand};
pub use dialog::{Dialog, DialogAnswer, NamePurpose, pruning_tally};
pub use documents::{Documents, EditorId};
pub use editor::{Editor, Framing};
pub use lesson::{Lesson, ShownControl, lesson_problems};
pub use lineup::{LineUpRow, PlayerLineUp};
pub use lsi_list::suits;
pub use match_settings::{ByAddress, MatchInputs, MatchKey, MatchSettings, MatchSource};
pub use model_view::{EditContext, ModelView};
pub use navigation::{Breadcrumb, Navigation};
pub use notices::{Notice, Notices, located_message};
pub use placement::{best_cell, fresh_part};
pub use running_match::{RecordedResult, RunningMatch};
pub use scenario::ChosenScenario;
pub use screen::Screen;
pub use selection::Selection;
pub use sheet_layout::SheetLayout;
pub use state::{AppState, POLL_SECONDS};
