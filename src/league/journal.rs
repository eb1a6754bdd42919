//! Each match on a line of a file as soon as it ends, so that an interrupted run can be taken up.

use std::io::{self, BufRead, BufReader, Read};

use serde::{Deserialize, Serialize};

use super::{FOLDER, Fingerprint, Played, Results, Shard};
use crate::base::{Diagnostic, Severity};
use crate::design::FORMAT;
use crate::platform::{LockedFile, StoragePath};
use crate::workspace::Workspace;
use crate::workspace::json::check_format;

/// No line that is written here comes near it.
const LINE_BYTES: u64 = 1 << 20;

#[derive(PartialEq, Serialize, Deserialize)]
struct JournalHeader {
    journal: i64,
    shard: Shard,
    fingerprint: Fingerprint,
}

/// The file that a [`super::Tournament`] adds each match to, and takes its [`Results`] up from.
pub struct Journal {
    path: StoragePath,
    /// Locked, so that two runs never write to one journal.
    file: Box<dyn LockedFile>,
}

impl Journal {
    /// As `open`, where the same tournament will look again. Nobody asked for that one, so failing is only a warning.
    pub fn open_usual(workspace: &Workspace, results: &mut Results) -> Result<Self, Diagnostic> {
        let Shard { index, count } = results.shard;
        let path = workspace.path(FOLDER, &format!("{}-{index}-of-{count}.journal", results.plan.fingerprint.short()));
        let path = path.ok_or_else(|| Diagnostic::error("there is no workspace to keep a journal in"));
        path.and_then(|path| Self::open(&path, results)).map_err(|problem| Diagnostic {
            severity: Severity::Warning,
            message: format!("{}, so this run can't be resumed", problem.message),
            ..problem
        })
    }

    /// Starts a journal, or takes one up and adds its matches to `results`.
    pub fn open(path: &StoragePath, results: &mut Results) -> Result<Self, Diagnostic> {
        let file = path.try_lock().map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => {
                Diagnostic::error("another run is writing this journal").in_file(path.display())
            }
            _ => unusable(path, &error),
        })?;
        let mut journal = Self { file, path: path.to_owned() };
        let header =
            JournalHeader { journal: FORMAT, shard: results.shard, fingerprint: results.plan.fingerprint.clone() };
        let whole = journal.read(&header, results)?;
        journal.file.truncate(whole).map_err(|error| unusable(path, &error))?;
        if whole == 0 {
            journal.write(&header)?;
        }
        Ok(journal)
    }

    /// Returns the bytes in its whole lines. A last line with no end was cut short, and its match is played again.
    fn read(&mut self, header: &JournalHeader, results: &mut Results) -> Result<u64, Diagnostic> {
        let mut reader = BufReader::new(&mut self.file);
        let mut line = Vec::new();
        let mut whole = 0;
        for number in 1.. {
            line.clear();
            let read = reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line);
            read.map_err(|error| unusable(&self.path, &error))?;
            let is_last = !line.ends_with(b"\n") && reader.fill_buf().is_ok_and(<[u8]>::is_empty);
            // A short file of some other kind must not pass for a header that was cut.
            if is_last && (number > 1 || line_of(header).starts_with(&line)) {
                break;
            }
            let checked = if number == 1 { check_header(&line, header) } else { restore(&line, results) };
            checked.map_err(|cause| {
                let problem = Diagnostic::error(cause).in_file(self.path.display()).at_line(number);
                problem.help("to start afresh, remove it or name another journal")
            })?;
            whole += line.len() as u64;
        }
        Ok(whole)
    }

    pub(super) fn write(&mut self, line: &impl Serialize) -> Result<(), Diagnostic> {
        self.file.append(&line_of(line)).map_err(|error| unusable(&self.path, &error))
    }

    /// For when the results are safe elsewhere. One that can't be removed only takes room.
    pub fn discard(self) {
        // While it is still locked, or another run might take it up first.
        self.path.discard();
    }
}

fn check_header(line: &[u8], wanted: &JournalHeader) -> Result<(), String> {
    let format = serde_json::from_slice::<serde_json::Value>(line).ok().and_then(|line| line.get("journal")?.as_i64());
    check_format("journal", format.unwrap_or(FORMAT)).map_err(|problem| problem.message)?;
    let found = match serde_json::from_slice::<JournalHeader>(line) {
        Ok(found) if line.ends_with(b"\n") => found,
        _ => return Err("this is not a tournament's journal".to_owned()),
    };
    match found.fingerprint.difference(&wanted.fingerprint) {
        Some(difference) => Err(format!("this journal is of another tournament, which differs in {difference}")),
        None if found.shard != wanted.shard => Err(format!("this journal is of shard {}", found.shard)),
        None => Ok(()),
    }
}

fn restore(line: &[u8], results: &mut Results) -> Result<(), String> {
    let played = serde_json::from_slice::<Played>(line).map_err(|_| "this line is no match".to_owned());
    played.and_then(|played| results.restore(&played)).map_err(|cause| format!("the journal is damaged: {cause}"))
}

fn line_of(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("headers and matches hold only what JSON can");
    line.push(b'\n');
    line
}

fn unusable(path: &StoragePath, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("the journal can't be kept: {error}")).in_file(path.display())
}
