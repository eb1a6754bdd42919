//! Tournaments: every design against every other, on all cores or on many machines.
//!
//! A `Plan` numbers the matches, and each is a pure function of its number. So `Results` can be gathered in any
//! order, from threads, a `Journal` or shards, and come to the same `Standings`.

mod fingerprint;
mod journal;
mod plan;
mod ratings;
mod report;
mod results;
mod setup_cache;
mod spreadsheet;
mod standings;
mod tournament;

pub use fingerprint::Fingerprint;
pub use journal::Journal;
pub use plan::{Fixture, Plan, Shard};
pub use report::{ResultsReport, merge};
pub use results::{MatchOutcome, Played, RefusedEntry, Results, Winner};
pub use setup_cache::SetupCache;
pub use spreadsheet::{matches_csv, standings_csv};
pub use standings::{Standing, Standings, Tally};
pub use tournament::{Rounds, Submission, Tournament};

/// In the workspace, for journals and saved results.
pub const FOLDER: &str = "tournaments";
