//! `FILE[,team=NAME][,count=N]`, by which the commands are told of rovers.

use std::path::PathBuf;

use super::Context;
use crate::base::{Diagnostic, Name, limits};
use crate::design::DesignKind;
use crate::league::Submission;
use crate::platform::StoragePath;
use crate::sharing::Bundle;
use crate::workspace::Location;

#[derive(Clone)]
pub(super) struct RoverArg {
    pub file: PathBuf,
    pub team: Option<Name>,
    pub count: Option<u32>,
}

impl RoverArg {
    /// A comma starts an option only before `word=`, so that file and team names may hold commas.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut entry = Self { file: text.into(), team: None, count: None };
        if entry.file.exists() {
            return Ok(entry);
        }
        let starts_option = |&at: &usize| {
            text[at + 1..].split_once('=').is_some_and(|(key, _)| key.trim().chars().all(char::is_alphabetic))
        };
        let mut cuts: Vec<usize> = text.match_indices(',').map(|(at, _)| at).filter(starts_option).collect();
        cuts.push(text.len());
        entry.file = text[..cuts[0]].into();
        for (key, value) in cuts.windows(2).filter_map(|cut| text[cut[0] + 1..cut[1]].split_once('=')) {
            match key.trim() {
                "team" if value.is_empty() || value.len() > limits::TEXT_BYTES => {
                    return Err(format!("a team's name has 1 to {} bytes", limits::TEXT_BYTES));
                }
                "team" => entry.team = Some(value.into()),
                "count" => {
                    let refusal = |_| format!("`count` must be a whole number from 0 to {}, not `{value}`", u32::MAX);
                    entry.count = Some(value.trim().parse().map_err(refusal)?);
                }
                key => return Err(format!("there is no option `{key}`; there are `team` and `count`")),
            }
        }
        Ok(entry)
    }

    /// For a positional argument, which may be a path that is not Unicode.
    pub fn parser() -> impl clap::builder::TypedValueParser<Value = Self> {
        use clap::builder::TypedValueParser;
        clap::builder::PathBufValueParser::new().try_map(|file| match file.to_str() {
            Some(text) => Self::parse(text),
            None => Ok(Self { file, team: None, count: None }),
        })
    }

    pub fn is_bundle(&self) -> bool {
        Location::at(self.file.clone()).has_extension(Bundle::EXTENSION)
    }

    pub fn submission(&self, context: &Context) -> Submission {
        let found = match self.is_bundle() {
            true => Ok(Location::at(self.file.clone())),
            false => context.locate(DesignKind::Rover, &self.file),
        };
        Submission { team: self.team.clone(), ..Submission::of(self.file.display().to_string(), found, self.count) }
    }

    /// The entries that these make. A folder stands for all in it, and files of one team are one entry.
    pub fn submissions(all: &[Self], context: &Context) -> Result<Vec<Submission>, Diagnostic> {
        let mut submissions = Vec::new();
        for own in all {
            // A bare name means a rover first, whatever folders there are here.
            let is_name = own.file.to_str().is_some_and(|name| context.library.is_taken(DesignKind::Rover, name, None));
            if own.file.is_dir() && !is_name {
                let found = Submission::all_in(&StoragePath::from(&own.file), own.count)?;
                submissions.extend(found.into_iter().map(|one| Submission { team: own.team.clone(), ..one }));
            } else {
                submissions.push(own.submission(context));
            }
        }
        Ok(Submission::join_teams(submissions))
    }
}
