//! What players hand in: files, bundles and folders of them.

use std::path::Path;

use crate::base::{Diagnostic, Name};
use crate::design::DesignKind;
use crate::platform::StoragePath;
use crate::sharing::Bundle;
use crate::workspace::Location;

/// How many levels of folders, inside the one that is named, are searched for entries.
const FOLDER_DEPTH: usize = 2;

/// A rover's file or a bundle, in a [`Submission`].
#[derive(Clone, Debug)]
pub struct SubmittedFile {
    pub found: Result<Location, Diagnostic>,
    /// With none, it is what the bundle says, or else the fewest that the scenario is for.
    pub count: Option<u32>,
}

/// What is asked to be one entry.
#[derive(Clone, Debug)]
pub struct Submission {
    /// As the player gave it.
    pub asked: String,
    /// With none, it goes by its first design's name.
    pub team: Option<Name>,
    pub files: Vec<SubmittedFile>,
}

impl From<Location> for Submission {
    fn from(location: Location) -> Self {
        Self::of(location.to_string(), Ok(location), None)
    }
}

impl Submission {
    pub fn of(asked: String, found: Result<Location, Diagnostic>, count: Option<u32>) -> Self {
        Self { asked, team: None, files: vec![SubmittedFile { found, count }] }
    }

    /// One for each bundle and each rover in a folder, and in the folders inside it, by their paths.
    pub fn all_in(folder: &StoragePath, count: Option<u32>) -> Result<Vec<Self>, Diagnostic> {
        let mut files = Vec::new();
        find_entries(folder, FOLDER_DEPTH, &mut files)?;
        if files.is_empty() {
            return Err(Diagnostic::error("this folder has no bundle and no rover").in_file(folder.display()));
        }
        Ok(files.into_iter().map(|file| Self::of(file.to_string(), Ok(file), count)).collect())
    }

    /// Makes one of those that name the same team.
    pub fn join_teams(submissions: Vec<Self>) -> Vec<Self> {
        let mut joined: Vec<Self> = Vec::new();
        for submission in submissions {
            let same_team = submission
                .team
                .as_ref()
                .and_then(|team| joined.iter_mut().find(|earlier| earlier.team.as_ref() == Some(team)));
            match same_team {
                Some(earlier) => {
                    earlier.asked = format!("{} and {}", earlier.asked, submission.asked);
                    earlier.files.extend(submission.files);
                }
                None => joined.push(submission),
            }
        }
        joined
    }

    /// What it is called in results, which others may see: no more of a path than the file and its folder.
    pub fn label(&self) -> String {
        if let Some(team) = &self.team {
            return team.to_string();
        }
        let path = Path::new(&self.asked);
        let tail = path.ancestors().nth(2).and_then(|above| path.strip_prefix(above).ok());
        tail.unwrap_or(path).display().to_string()
    }

    pub(super) fn first_file(&self) -> Option<&Location> {
        self.files.first()?.found.as_ref().ok()
    }
}

fn find_entries(folder: &StoragePath, depth: usize, found: &mut Vec<Location>) -> Result<(), Diagnostic> {
    let unread = |error| Diagnostic::error(format!("the folder can't be read: {error}")).in_file(folder.display());
    for path in folder.list().map_err(unread)? {
        let file = Location::File(path.clone());
        // Archives from macOS bring a `__MACOSX` folder of hidden namesakes.
        if file.file_name().starts_with('.') {
            continue;
        } else if path.is_folder() && depth > 0 {
            find_entries(&path, depth - 1, found)?;
        } else if file.has_extension(Bundle::EXTENSION) || file.kind() == Some(DesignKind::Rover) {
            found.push(file);
        }
    }
    Ok(())
}
