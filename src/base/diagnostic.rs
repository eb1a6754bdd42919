//! Problems in players' files, worded for players.

use std::fmt;

use super::Name;

/// Whether a [`Diagnostic`] stops a design from running, or only advises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

/// What on the opened sheet a [`Diagnostic`] is about, so that the editor can show it in place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    #[default]
    File,
    Part(Name),
    Wire(usize),
    Link(usize),
}

/// The warnings that the editor may be able to mend, with a [`Fix`](crate::actions::Fix).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lint {
    NoMover,
    TooHeavy,
    RotorFacing,
    NeverSet,
    Useless,
    Unlinked,
    RestartsTimer,
    MissedEvent,
    Tied,
}

/// A problem worded for the player, with its place in a file and what may mend it. It is the error type of whatever
/// reads or checks players' files.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    pub file: Option<Name>,
    pub line: Option<u32>,
    /// The LSI instances that lead to the file, such as `gunner/volley`.
    pub within: Option<Name>,
    pub subject: Subject,
    pub lint: Option<Lint>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            help: None,
            file: None,
            line: None,
            within: None,
            subject: Subject::File,
            lint: None,
        }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds a "did you mean", or lists the choices if they are few and none is close.
    #[must_use]
    pub fn suggest<'a>(self, typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Self {
        // Bounded, so that a large file full of mistakes is still checked quickly.
        let choices: Vec<&str> = choices.into_iter().take(500).collect();
        match closest(typed, &choices) {
            Some(choice) if choice != typed && choice.to_lowercase() == typed.to_lowercase() => {
                self.help(format!("letter case counts: did you mean `{choice}`?"))
            }
            Some(choice) => self.help(format!("did you mean `{choice}`?")),
            None if (1..=12).contains(&choices.len()) => self.help(format!("choose from `{}`", choices.join("`, `"))),
            None => self,
        }
    }

    #[must_use]
    pub fn in_file(self, file: impl fmt::Display) -> Self {
        Self { file: Some(file.to_string().into()), ..self }
    }

    /// Line 0 stands for something made in the editor, which has no line yet.
    #[must_use]
    pub fn at_line(self, line: u32) -> Self {
        Self { line: (line > 0).then_some(line), ..self }
    }

    #[must_use]
    pub fn lint(self, lint: Lint) -> Self {
        Self { lint: Some(lint), ..self }
    }

    #[must_use]
    pub fn about(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_deref().map(printable), self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        write!(f, "{}: {}", if self.is_error() { "error" } else { "warning" }, printable(&self.message))?;
        if let Some(within) = &self.within {
            write!(f, "\n  inside: {}", printable(within))?;
        }
        if let Some(help) = &self.help {
            write!(f, "\n  help: {}", printable(help))?;
        }
        Ok(())
    }
}

/// Why something could not be done: one [`Diagnostic`] or more.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    /// `Err` with the errors among `all`, if there are any.
    pub fn errors_in(all: &[Diagnostic]) -> Result<(), Self> {
        let errors: Vec<_> = all.iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect();
        if errors.is_empty() { Ok(()) } else { Err(Self(errors)) }
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Diagnostics {}

/// The choice that `typed` is most likely a slip for.
pub fn closest<'a>(typed: &str, choices: &[&'a str]) -> Option<&'a str> {
    let typed = typed.trim().to_lowercase();
    let allowed = typed.chars().count().div_ceil(3).min(3);
    choices
        .iter()
        .filter(|choice| choice.len().abs_diff(typed.len()) <= 2 * allowed && choice.len() <= 100)
        .map(|choice| (strsim::osa_distance(&typed, &choice.to_lowercase()), *choice))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, choice)| choice)
}

/// "1 rover", "2 rovers".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A player's text on one line, with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
