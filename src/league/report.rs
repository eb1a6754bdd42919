//! Results as one JSON object, and the joining of shards from theirs.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize, Serializer};

use super::{Notes, Plan, Played, RefusedEntry, Results, Shard, Standings};
use crate::base::{Diagnostic, counted, limits};
use crate::design::FORMAT;
use crate::platform::StoragePath;
use crate::workspace::json::check_format;

/// Room for the most matches that there can be, between entries with long names.
const MOST_BYTES: u64 = limits::MATCHES * 1000;
const MISSING_SHARDS_NAMED: usize = 10;

/// [`Results`] as `tournament --json` prints them, and as [`merge`] reads them.
#[derive(Serialize)]
pub struct ResultsReport<'a> {
    format: i64,
    tournament: &'a Plan,
    shard: Shard,
    refused: &'a [RefusedEntry],
    warnings: &'a [String],
    results_hash: String,
    standings: Standings,
    #[serde(serialize_with = "each_match")]
    matches: &'a Results,
}

fn each_match<S: Serializer>(results: &&Results, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(results.played())
}

impl<'a> ResultsReport<'a> {
    pub fn of(results: &'a Results) -> Self {
        Self {
            format: FORMAT,
            tournament: &results.plan,
            shard: results.shard,
            refused: &results.notes.refused,
            warnings: &results.notes.warnings,
            results_hash: results.hash(),
            standings: results.standings(),
            matches: results,
        }
    }
}

/// A `ResultsReport` less what can be worked out again.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ResultsFile {
    format: i64,
    tournament: Plan,
    shard: Shard,
    refused: Vec<RefusedEntry>,
    #[serde(default)]
    warnings: Vec<String>,
    results_hash: String,
    #[serde(rename = "standings")]
    _standings: IgnoredAny,
    matches: Vec<Played>,
}

#[derive(Deserialize)]
struct ResultsHeader {
    format: i64,
}

fn parse<T: DeserializeOwned>(path: &StoragePath) -> Result<T, Diagnostic> {
    let file = path.open().map_err(|error| Diagnostic::error(format!("the file can't be read: {error}")))?;
    let mut reader = BufReader::new(file.take(MOST_BYTES));
    let mark = "\u{feff}".as_bytes();
    if reader.fill_buf().is_ok_and(|start| start.starts_with(mark)) {
        reader.consume(mark.len());
    }
    serde_json::from_reader(reader).map_err(|error| {
        Diagnostic::error(format!("this is not a whole shard: {error}"))
            .help("a shard is all that `tournament --shard I/N` prints, saved as UTF-8")
    })
}

/// One shard, whole and as it was written.
fn read(path: &StoragePath) -> Result<Results, Diagnostic> {
    let problem = |cause: String| Diagnostic::error(cause).in_file(path.display());
    let stored = parse::<ResultsFile>(path);
    // Another format is refused as such, whatever else in it can't be read.
    let format = match &stored {
        Ok(stored) => stored.format,
        Err(_) if path.is_file() => parse::<ResultsHeader>(path).map_or(FORMAT, |header| header.format),
        Err(_) => FORMAT,
    };
    let stored = check_format("shard", format).and(stored).map_err(|problem| problem.in_file(path.display()))?;
    let damaged = |cause: String| problem(format!("this shard is damaged: {cause}"));
    stored.tournament.check_size().map_err(|size| damaged(size.message))?;
    let notes = Notes { refused: stored.refused, warnings: stored.warnings };
    let mut results = Results::new(Arc::new(stored.tournament), stored.shard, notes);
    stored.matches.iter().try_for_each(|played| results.restore(played)).map_err(damaged)?;
    if let Some(number) = results.pending().next() {
        return Err(damaged(format!("match {number} is missing")));
    }
    if results.hash() != stored.results_hash {
        return Err(damaged("its matches don't fit its `results_hash`".into()));
    }
    Ok(results)
}

/// The whole tournament, from each of its shards once, in any order.
pub fn merge(files: &[StoragePath]) -> Result<Results, Diagnostic> {
    let (first_file, others) = files.split_first().ok_or_else(|| Diagnostic::error("there are no shards to merge"))?;
    let mut whole = read(first_file)?;
    let count = whole.shard.count;
    let mut merged = BTreeMap::from([(std::mem::replace(&mut whole.shard, Shard::WHOLE).index, first_file)]);
    for file in others {
        let (part, first) = (read(file)?, first_file.display());
        let shard = part.shard;
        let cause = if let Err(difference) = whole.absorb(part) {
            format!("this shard is of another tournament than {first}: they differ in {difference}")
        } else if shard.count != count {
            format!("this is shard {shard}, and {first} is one of {count}")
        } else if let Some(earlier) = merged.insert(shard.index, file) {
            format!("shard {shard} is repeated: {} is that shard too", earlier.display())
        } else {
            continue;
        };
        return Err(Diagnostic::error(cause).in_file(file.display()));
    }
    let missing = count as usize - merged.len();
    if missing > 0 {
        let indices = (1..=count).filter(|index| !merged.contains_key(index)).take(MISSING_SHARDS_NAMED);
        let named: Vec<String> = indices.map(|index| Shard { index, count }.to_string()).collect();
        let more = if missing > named.len() { " and more" } else { "" };
        return Err(Diagnostic::error(format!("{} missing: {}{more}", counted(missing, "shard"), named.join(", "))));
    }
    Ok(whole)
}
