//! `roverwire run`

use std::path::PathBuf;
use std::sync::Arc;

use super::lineup::LineUp;
use super::net::NetFlags;
use super::playing::{PlayOptions, play, print_result, save_replay};
use super::{CliResult, Context, check_outputs, interrupt, report};
use crate::base::limits;
use crate::game::{Game, Progress, USUAL_TICK_LIMIT};

/// The arguments of `run`.
#[derive(clap::Args)]
pub struct RunArgs {
    /// A scenario's name or file
    scenario: PathBuf,
    #[command(flatten)]
    line_up: LineUp,
    /// Play on from your saved progress, and save it if the match is completed
    #[arg(long, conflicts_with = "solution")]
    progress: bool,
    /// Stop after this many ticks, at 30 a second
    #[arg(long, default_value_t = USUAL_TICK_LIMIT, value_name = "N")]
    ticks: u32,
    /// Threads to use; the result is the same on any number [default: all cores, for a large match]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::THREADS as i64))]
    threads: Option<u16>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write what Log parts receive to this file, as JSON lines
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write the match to this file, for `replay`, `render` and the window
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Write only what there was to see, so that the replay gives away no wiring
    #[arg(long, requires = "replay")]
    sealed: bool,
    #[command(flatten)]
    net: NetFlags,
}

impl RunArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let mut setup = self.line_up.prepare(context, &self.scenario)?;
        let mut progress = self.progress.then(|| {
            let (progress, problems) = Progress::load(&context.library.workspace);
            for problem in &problems {
                report(problem);
            }
            setup.terms.carry_over(&progress);
            progress
        });
        let setup = Arc::new(setup);
        let threads = self.threads.map_or_else(|| setup.suitable_threads(), usize::from);
        let mut game = Game::new(setup, self.line_up.seed)?;
        game.use_threads(threads)?;
        check_outputs(self.replay.iter().chain(&self.log), &[])?;
        if self.replay.is_some() {
            game.keep_replay();
        }
        let options = PlayOptions {
            log: self.log.as_deref(),
            network: self.net.network(game.setup())?,
            is_real_time: self.net.realtime,
        };
        interrupt::defer()?;
        let (game, spent) = play(game, self.ticks, options)?;
        // None of these is lost because another fails.
        let saved = self.replay.iter().try_for_each(|path| save_replay(&game, path, self.sealed));
        let recorded = progress.iter_mut().try_for_each(|progress| progress.record(&game, &context.library.workspace));
        let printed = print_result(context, &game, spent, self.json);
        saved.and(recorded)?;
        printed
    }
}
