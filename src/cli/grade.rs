//! `roverwire grade`

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::lineup::LineUp;
use super::tournament::Threads;
use super::{CliResult, Context, printable, progress_bar, report};
use crate::base::Diagnostic;
use crate::game::Progress;
use crate::league::{Grade, Medal};
use crate::platform::{Workers, run_to_end};

/// The arguments of `grade`.
#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.hide(true)))]
pub struct GradeArgs {
    /// A scenario's name or file
    scenario: PathBuf,
    #[command(flatten)]
    line_up: LineUp,
    /// Play on from your saved progress, and save the medal and the figures
    #[arg(long, conflicts_with = "solution")]
    progress: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl GradeArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        if self.line_up.seed != 1 {
            let problem = Diagnostic::error(format!("a grade is always of the seeds 1 to {}", Grade::SEEDS));
            return Err(problem.help("`run --seed` plays one seed").into());
        }
        let mut setup = self.line_up.prepare(context, &self.scenario)?;
        let mut progress = None;
        if self.progress {
            let (saved, problems) = Progress::load(&context.library.workspace);
            problems.iter().for_each(report);
            setup.terms.carry_over(&saved);
            progress = Some(saved);
        }
        let setup = Arc::new(setup);
        // Each thread holds a whole match, so large ones are played one at a time.
        let usual_threads = (setup.suitable_threads() > 1).then_some(1);
        let workers = Workers::new(self.threads.asked().or(usual_threads))?;
        let bar = progress_bar(Grade::SEEDS.into(), "seed");
        let Some(grade) = run_to_end(Grade::play(&setup, &workers, || bar.inc(1)))? else { return Ok(()) };
        drop(bar);
        // The result is printed even if it can't be saved.
        let recorded = match (&mut progress, grade.first_win) {
            (Some(progress), Some(win)) => {
                progress.record_best(&setup, grade.added_to(win), &context.library.workspace)
            }
            _ => Ok(()),
        };
        let printed = if self.json { context.print_json(&grade) } else { print_grade(&mut context.out, &grade) };
        recorded?;
        Ok(printed?)
    }
}

fn print_grade(out: &mut impl Write, grade: &Grade) -> io::Result<()> {
    let title = grade.medal.map_or("No medal", Medal::title);
    writeln!(out, "{title}: {} of {} seeds completed.", grade.wins, grade.seeds)?;
    for cause in &grade.not_counted {
        writeln!(out, "No win counts: {}.", printable(cause))?;
    }
    if let Some(next) = grade.medal.and_then(Medal::next) {
        writeln!(out, "{} takes {}.", next.title(), next.wins_needed())?;
    }
    writeln!(out, "\n{:<8} {:>8} {:>8}", "", "entered", "par")?;
    let rows = [
        ("cost", Some(grade.cost as f64), grade.par.map(|par| par.cost)),
        ("parts", Some(grade.parts as f64), grade.par.map(|par| par.parts)),
        ("seconds", grade.seconds, grade.par.map(|par| par.seconds)),
    ];
    for (name, own, par) in rows {
        let remark = match own.zip(par) {
            Some((own, par)) if own > f64::from(par) => "  over par",
            Some(_) => "  within par",
            None => "",
        };
        let own = own.map_or("-".to_owned(), |own| own.to_string());
        let par = par.map_or("-".to_owned(), |par| par.to_string());
        writeln!(out, "{name:<8} {own:>8} {par:>8}{remark}")?;
    }
    Ok(())
}
