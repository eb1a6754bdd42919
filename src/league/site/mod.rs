//! A tournament as a static site: one page, a picture of each entry, and sealed replays.

mod page;
mod sample;

use std::io::Cursor;

use super::{Entry, Results, Tournament};
use crate::base::{Diagnostic, Diagnostics, Name};
use crate::game::Replay;
use crate::meshes::{TeamStyle, portrait, skin_of};
use crate::platform::{StoragePath, Workers};
use crate::workspace::{Workspace, write_atomically};
use sample::Sample;

const PAGE: &str = "index.html";
/// Near the start of every page that is written here, so that no other is ever replaced.
const SIGNATURE: &str = r#"<meta name="generator" content="Roverwire">"#;
const PICTURE_SIZE: [u32; 2] = [400, 260];
const ROVERS_PICTURED: usize = 3;

fn picture_file(entry: usize) -> String {
    format!("pictures/entry-{entry}.png")
}

fn replay_file(number: u32) -> String {
    format!("replays/match-{number}.replay")
}

/// A folder that a site may be written in.
pub struct Site {
    folder: StoragePath,
}

impl Site {
    /// Fails if that would overwrite anything but an earlier site.
    pub fn at(folder: StoragePath) -> Result<Self, Diagnostic> {
        let (site, signature) = (Self { folder }, SIGNATURE.as_bytes());
        let page = site.folder.join(PAGE);
        let is_ours = page.read(1024).is_ok_and(|start| start.windows(signature.len()).any(|own| own == signature));
        let taken = if site.folder.exists() && !site.folder.is_folder() {
            Some(site.folder.clone())
        } else if page.exists() {
            (!is_ours).then_some(page)
        } else {
            site.own_files().next()
        };
        match taken {
            Some(path) => Err(Diagnostic::error("the site would overwrite this file, which no tournament wrote")
                .in_file(path.display())
                .help("name another folder")),
            None => Ok(site),
        }
    }

    /// The files there that are named as its pictures and replays are.
    fn own_files(&self) -> impl Iterator<Item = StoragePath> {
        let listed =
            ["pictures", "replays"].into_iter().flat_map(|inner| self.folder.join(inner).list().unwrap_or_default());
        listed.filter(|path| {
            let stem = path.as_path().file_stem().and_then(|stem| stem.to_str()?.rsplit_once('-'));
            let Some(Ok(number)) = stem.map(|(_, number)| number.parse::<u32>()) else { return false };
            [picture_file(number as usize), replay_file(number)].iter().any(|file| self.folder.join(file) == *path)
        })
    }

    /// The tables alone, for results whose entries are not at hand.
    pub fn write_tables(&self, results: &Results) -> Result<(), Diagnostic> {
        self.write_page(results, None)?;
        // They are of an earlier tournament.
        for file in self.own_files() {
            file.discard();
        }
        Ok(())
    }

    /// The sample's matches are played again. If the workers are stopped first, the tables stand alone.
    pub async fn write(
        &self,
        tournament: &Tournament,
        results: &Results,
        workers: &Workers,
    ) -> Result<(), Diagnostics> {
        self.write_tables(results)?;
        let entries = tournament.entries.iter().zip(&results.plan.entries).enumerate();
        let draw = |(index, (entry, name)): (usize, (&Entry, &Name))| {
            write_atomically(&self.folder.join(picture_file(index)), &picture(entry, name, &tournament.workspace)?)
        };
        workers.try_for_each(entries, draw).await?;
        let sample = Sample::of(results);
        let seal = |number: u32| -> Result<(), Diagnostics> {
            Ok(Replay::sealed(&tournament.recorded_game(number)?)?.save(&self.folder.join(replay_file(number)))?)
        };
        workers.try_for_each(sample.matches.iter().copied(), seal).await?;
        if !workers.is_stopped() {
            self.write_page(results, Some((&tournament.entries, &sample)))?;
        }
        Ok(())
    }

    fn write_page(&self, results: &Results, extras: Option<(&[Entry], &Sample)>) -> Result<(), Diagnostic> {
        write_atomically(&self.page(), page::Page::new(results, extras).to_string().as_bytes())
    }

    pub fn page(&self) -> StoragePath {
        self.folder.join(PAGE)
    }
}

fn picture(entry: &Entry, name: &str, workspace: &Workspace) -> Result<Vec<u8>, Diagnostic> {
    let mut builds = Vec::new();
    // One of each design first, and then more of those that there are more of.
    for copy in 0..ROVERS_PICTURED as u32 {
        builds.extend(entry.rovers.iter().filter(|(_, count)| *count > copy).map(|(build, _)| build));
    }
    let mut rovers = Vec::new();
    for build in builds.into_iter().take(ROVERS_PICTURED) {
        rovers.push((&*build.rig, skin_of(build.brain.analysis.sources.root(), workspace)));
    }
    let mut bytes = Vec::new();
    portrait(&rovers, TeamStyle::of(name, None).colour, PICTURE_SIZE)
        .write_to(&mut Cursor::new(&mut bytes), image::ImageFormat::Png)
        .map_err(|error| Diagnostic::error(format!("the picture of `{name}` can't be made: {error}")))?;
    Ok(bytes)
}
