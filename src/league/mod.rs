//! Tournaments: entries checked and ranked, on all cores or on many machines. Also medals, and the ladder of rivals.
//!
//! A `Plan` numbers the matches, and each is a pure function of its number. So `Results` can be gathered in any
//! order, from threads, a `Journal` or shards, and come to the same `Standings`.

mod admission;
mod entry;
mod fight;
mod fingerprint;
mod grading;
mod journal;
mod ladder;
mod outcome;
mod plan;
mod ratings;
mod report;
mod results;
mod seeds;
mod setup_cache;
mod site;
mod spreadsheet;
mod standings;
mod submission;
mod tally;
mod tournament;

pub use entry::Entry;
pub use fight::Fight;
pub use fingerprint::Fingerprint;
pub use grading::{Grade, Medal};
pub use journal::Journal;
pub use ladder::Ladder;
pub use outcome::{MatchOutcome, Played};
pub use plan::{Fixture, Plan, Rounds, Shard, TournamentFormat};
pub use report::{ResultsReport, merge};
pub use results::{Notes, RefusedEntry, Results};
pub use setup_cache::SetupCache;
pub use site::Site;
pub use spreadsheet::{matches_csv, standings_csv};
pub use standings::{Standing, Standings};
pub use submission::{Submission, SubmittedFile};
pub use tally::Tally;
pub use tournament::Tournament;

/// In the workspace, for journals and saved results.
pub const FOLDER: &str = "tournaments";
