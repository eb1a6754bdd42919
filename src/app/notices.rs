//! News and problems, shown for a few seconds.

use crate::base::{Diagnostic, Diagnostics};

const MOST_SHOWN: usize = 3;
const NEWS_SECONDS: f64 = 5.0;
const PROBLEM_SECONDS: f64 = 10.0;

/// One entry of the [`Notices`].
pub struct Notice {
    pub text: String,
    /// `None` for plain news.
    pub problem: Option<Diagnostic>,
    shown_since: Option<f64>,
}

/// What the player has lately been told, oldest first.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

/// A problem's message, after its file and its line.
pub fn located_message(problem: &Diagnostic) -> String {
    let line = problem.line.map(|line| format!(", line {line}")).unwrap_or_default();
    format!("{}{}", problem.file.as_ref().map(|file| format!("{file}{line}: ")).unwrap_or_default(), problem.message)
}

impl Notices {
    pub fn all(&self) -> &[Notice] {
        &self.0
    }

    pub(super) fn inform(&mut self, text: impl Into<String>) {
        self.0.push(Notice { text: text.into(), problem: None, shown_since: None });
    }

    /// Shows the first of the problems, and logs the others.
    pub(super) fn report(&mut self, problems: impl Into<Diagnostics>) {
        let mut problems = problems.into().0.into_iter();
        if let Some(problem) = problems.next() {
            self.0.push(Notice { text: located_message(&problem), problem: Some(problem), shown_since: None });
        }
        for problem in problems {
            log::debug!("{problem}");
        }
    }

    pub(super) fn report_each(&mut self, problems: impl IntoIterator<Item = Diagnostic>) {
        for problem in problems {
            self.report(problem);
        }
    }

    pub(super) fn report_failure(&mut self, result: Result<(), impl Into<Diagnostics>>) {
        if let Err(problems) = result {
            self.report(problems);
        }
    }

    /// A control that is dragged is refused in every frame, which is said once.
    pub(super) fn refuse(&mut self, cause: &str) {
        const OPENING: &str = "That can't be done: ";
        self.0.retain(|notice| !notice.text.starts_with(OPENING));
        self.report(Diagnostic::error(format!("{OPENING}{cause}")));
    }

    /// Starts the clock of each new one, and drops those that have had their time.
    pub(super) fn expire(&mut self, now: f64) {
        self.0.retain_mut(|notice| {
            let seconds = if notice.problem.is_some() { PROBLEM_SECONDS } else { NEWS_SECONDS };
            now - *notice.shown_since.get_or_insert(now) < seconds
        });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }
}
