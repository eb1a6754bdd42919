//! Which submissions play, under what names, and what the organiser should know about them.

use std::collections::{BTreeMap, HashSet};
use std::path::Component;

use indexmap::IndexMap;

use super::{Entry, RefusedEntry, Submission};
use crate::base::{Diagnostic, Diagnostics, Name, printable};
use crate::design::{DesignKind, Scenario};
use crate::parts::PLAYER_TEAM;
use crate::workspace::{Library, Location};

const NAME_LENGTH: usize = 60;
const NEEDS_SERVER: &str = "it has a Net Socket, and no server answers in a tournament";

/// The submissions so far, sorted into those that play and those that don't.
#[derive(Default)]
pub(super) struct Admission {
    /// Each with the rules that it breaks, which only an open tournament lets pass.
    admitted: Vec<(Submission, Entry, Vec<String>)>,
    pub refused: Vec<RefusedEntry>,
    pub warnings: Vec<Diagnostic>,
}

/// The entries that play.
pub(super) struct Field {
    pub entries: IndexMap<Name, Entry>,
    pub illegal: BTreeMap<Name, Vec<String>>,
}

impl Admission {
    pub fn consider(&mut self, submission: Submission, entry: Entry, mut violations: Vec<String>, is_open: bool) {
        violations.extend(entry.has_net_socket().then(|| NEEDS_SERVER.to_owned()));
        if violations.is_empty() || is_open {
            return self.admitted.push((submission, entry, violations));
        }
        let cause = violations.join("; ");
        let warning = Diagnostic::warning(format!("`{}` is left out: {cause}", submission.asked));
        self.warnings.push(warning.help("an open tournament, as with `--open`, admits it and marks it"));
        self.refused.push(RefusedEntry { entry: submission.label(), cause });
    }

    /// For one that can't play at all.
    pub fn refuse(&mut self, submission: &Submission, Diagnostics(problems): Diagnostics) {
        let Some(problem) = problems.into_iter().next() else { return };
        self.warnings.push(Diagnostic::warning(format!("`{}` is left out: {problem}", submission.asked)));
        // Results are passed round, and the organiser's folders are nobody else's business.
        let file = problem.file.as_deref().and_then(|file| file.rsplit(['/', '\\']).next()).map(Name::from);
        let cause = Diagnostic { file, ..problem }.to_string();
        self.refused.push(RefusedEntry { entry: submission.label(), cause });
    }

    /// Names those that play, and adds what there is to say about them to `warnings`.
    pub fn finish(&mut self, library: &mut Library, rules: &Scenario) -> Field {
        let names = self.distinct_names(rules);
        let mut field = Field { entries: IndexMap::new(), illegal: BTreeMap::new() };
        for (name, (_, entry, violations)) in names.into_iter().zip(std::mem::take(&mut self.admitted)) {
            if !violations.is_empty() {
                let causes = violations.join("; ");
                self.warnings.push(Diagnostic::warning(format!("`{name}` plays outside the limits: {causes}")));
                field.illegal.insert(name.clone(), violations);
            }
            if entry.reads_keys() {
                let cause = format!("`{name}` reads the keyboard, and nobody presses a key in a tournament");
                self.warnings.push(Diagnostic::warning(cause));
            }
            field.entries.insert(name, entry);
        }
        self.warnings.extend(hidden_stock_lsis(library, &field));
        field
    }

    /// Namesakes get their folders' names. Any that are still alike get their files', but for the first.
    fn distinct_names(&self, rules: &Scenario) -> Vec<Name> {
        let files: Vec<Option<&Location>> = self.admitted.iter().map(|(own, ..)| own.first_file()).collect();
        let stem = |index: usize| plain(files[index].map_or("", Location::stem));
        let mut titles = Vec::new();
        for (index, (submission, entry, _)) in self.admitted.iter().enumerate() {
            let title = plain(submission.team.as_ref().unwrap_or(&entry.rovers[0].0.design().name));
            titles.push(if title.is_empty() { stem(index) } else { title });
        }
        // An entry plays as a team of its name, and a referee would take these for its own.
        let mut taken: HashSet<Name> =
            rules.opponents.iter().filter_map(|own| own.team_in(rules)).map(Name::from).collect();
        taken.insert(PLAYER_TEAM.into());
        let mut names = Vec::new();
        for (index, title) in titles.iter().enumerate() {
            let namesakes =
                titles.iter().zip(&files).filter(|(other, _)| *other == title).filter_map(|(_, file)| *file);
            let folder = files[index].and_then(|file| telling_folder(file, namesakes));
            let (mut name, within) = match folder {
                Some(folder) => (format!("{title} ({folder})"), format!("{folder}, ")),
                None => (title.clone(), String::new()),
            };
            let stem = stem(index);
            let mut number = 1;
            while taken.contains(name.as_str()) {
                let numbered = if number == 1 { String::new() } else { format!(", {number}") };
                name = format!("{title} ({within}{stem}{numbered})");
                number += 1;
            }
            taken.insert(name.as_str().into());
            names.push(name.into());
        }
        names
    }
}

fn plain(text: &str) -> String {
    printable(text).trim().chars().take(NAME_LENGTH).collect()
}

/// The folders that hold a file, the innermost first.
fn folders(file: &Location) -> Option<Vec<String>> {
    let path = file.path()?.absolute();
    let names = path.as_path().parent()?.components().filter(|part| matches!(part, Component::Normal(_)));
    Some(names.rev().map(|name| plain(&name.as_os_str().to_string_lossy())).collect())
}

/// The innermost of a file's folders that not all of its namesakes share.
fn telling_folder<'a>(file: &Location, namesakes: impl Iterator<Item = &'a Location>) -> Option<String> {
    let others: Vec<Vec<String>> = namesakes.filter_map(folders).collect();
    let mut own = folders(file)?.into_iter().enumerate();
    let (_, folder) = own.find(|(level, folder)| others.iter().any(|other| other.get(*level) != Some(folder)))?;
    Some(folder)
}

/// A loose rover finds its LSIs beside it first, so one entrant's file can change another's rover.
fn hidden_stock_lsis(library: &mut Library, field: &Field) -> Vec<Diagnostic> {
    let mut users: IndexMap<&Location, Vec<String>> = IndexMap::new();
    for (name, entry) in &field.entries {
        let sources = entry.rovers.iter().flat_map(|(build, _)| &build.brain.analysis.sources.files[1..]);
        for lsi in sources.filter(|lsi| lsi.location.path().is_some()) {
            let stock = Location::stock(DesignKind::Lsi.folder(), lsi.location.file_name());
            let stock = stock.and_then(|stock| library.load(&stock, DesignKind::Lsi).ok());
            if stock.is_some_and(|stock| !stock.same_as(&lsi.design)) {
                users.entry(&lsi.location).or_default().push(format!("`{name}`"));
            }
        }
    }
    let warning = |(file, mut users): (&Location, Vec<String>)| {
        users.dedup();
        let cause = format!("`{}` hides the stock LSI `{}` from {}", file.file_name(), file.stem(), users.join(", "));
        Diagnostic::warning(cause).in_file(file).help("a bundle, from `export`, sees only its own files")
    };
    users.into_iter().map(warning).collect()
}
