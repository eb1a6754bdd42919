//! `roverwire eval` and `roverwire test`

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::{CliResult, Context, Failure, report};
use crate::base::{Diagnostic, Name, Value, limits};
use crate::design::DesignKind;
use crate::game::{Bench, run_test};

/// The arguments of `eval`.
#[derive(clap::Args)]
pub struct EvalArgs {
    #[arg(value_name = "FILE.lsi")]
    file: PathBuf,
    /// Also print what reaches Interconnects, as `laser.fire`
    #[arg(long)]
    interconnects: bool,
}

impl EvalArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let mut bench = Bench::new(Arc::new(context.analyse(DesignKind::Lsi, &self.file)?))?;
        let mut input = BufReader::new(std::io::stdin().lock());
        let mut line = String::new();
        for number in 1u32.. {
            // A program on the other end may be waiting for this answer before it asks again.
            if input.buffer().is_empty() {
                context.out.flush()?;
            }
            let on_line = |problem: Diagnostic| problem.in_file("stdin").at_line(number);
            line.clear();
            let read = input.by_ref().take(limits::FILE_BYTES + 1).read_line(&mut line);
            if read.map_err(|error| on_line(Diagnostic::error(format!("the line can't be read: {error}"))))? == 0 {
                break;
            } else if line.len() as u64 > limits::FILE_BYTES {
                let cause = format!("the line is over the limit of {} MB", limits::FILE_BYTES >> 20);
                return Err(on_line(Diagnostic::error(cause)).into());
            }
            let inputs = parse_inputs(&line).map_err(on_line)?;
            for fault in bench.step(&inputs).map_err(on_line)? {
                report(Diagnostic { message: format!("tick {}: {}", number - 1, fault.message), ..fault });
            }
            context.print_json(&bench.fired(self.interconnects).collect::<IndexMap<_, _>>())?;
        }
        Ok(())
    }
}

/// An empty line is a tick with no inputs.
fn parse_inputs(line: &str) -> Result<IndexMap<Name, Value>, Diagnostic> {
    match line.trim_start_matches('\u{feff}').trim() {
        "" => Ok(IndexMap::new()),
        text => serde_json::from_str(text).map_err(|error| {
            let cause = error.to_string().replace("at line 1 column", "at column");
            Diagnostic::error(format!("this is not a JSON object of inputs: {cause}"))
                .help(r#"write one object a line, such as {"a": 1, "go": true}"#)
        }),
    }
}

/// The arguments of `test`.
#[derive(clap::Args)]
pub struct TestArgs {
    #[arg(required = true, value_name = "FILE.lsi")]
    files: Vec<PathBuf>,
}

impl TestArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let (mut passed, mut failed) = (0, 0);
        for file in &self.files {
            match test_file(context, file) {
                Ok(results) => {
                    for ok in results {
                        *if ok { &mut passed } else { &mut failed } += 1;
                    }
                }
                Err(Failure::Problems(problems)) => {
                    report(problems);
                    failed += 1;
                }
                Err(other) => return Err(other),
            }
        }
        context.tell(&format!("{passed} passed, {failed} failed"))?;
        if failed > 0 { Err(Failure::Reported) } else { Ok(()) }
    }
}

fn test_file(context: &mut Context, file: &Path) -> Result<Vec<bool>, Failure> {
    let analysis = Arc::new(context.analyse(DesignKind::Lsi, file)?);
    let mut bench = Bench::new(analysis.clone())?;
    let location = &analysis.sources.root().location;
    let tests = analysis.design().lsi().map_or(&[][..], |lsi| &lsi.tests);
    if tests.is_empty() {
        report(Diagnostic::warning("this LSI has no tests").in_file(location));
    }
    let mut results = Vec::new();
    for test in tests {
        let result = run_test(&mut bench, test);
        context.tell(&format!("{} {location}: {}", if result.is_ok() { "ok  " } else { "FAIL" }, test.name))?;
        if let Err(failure) = &result {
            report(location.problem(format!("the test `{}` fails: {failure}", test.name)).at_line(test.origin.line));
        }
        results.push(result.is_ok());
    }
    Ok(results)
}
