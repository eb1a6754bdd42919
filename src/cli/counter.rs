//! `roverwire counter`

use super::{CliResult, Context};

/// The arguments of `counter`.
#[derive(clap::Args)]
pub struct CounterArgs {}

impl CounterArgs {
    pub(super) fn execute(self, _: &mut Context) -> CliResult {
        Err(crate::base::Diagnostic::error("there is no search yet").into())
    }
}
