//! One line-up played to the end on each of some seeds.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::Diagnostic;
use crate::game::{Game, Setup, USUAL_TICK_LIMIT};
use crate::platform::Workers;

/// What `read` makes of each match, by seed. `None` if the workers were stopped first.
pub(super) async fn play_seeds<T: Send>(
    setup: &Arc<Setup>,
    seeds: Range<u64>,
    workers: &Workers,
    read: impl Fn(&Game) -> T + Sync,
) -> Result<Option<Vec<T>>, Diagnostic> {
    let results = Mutex::new(Vec::new());
    let play = |seed| {
        let mut game = Game::new(setup.clone(), seed)?;
        if game.play_out(USUAL_TICK_LIMIT, workers).is_some() {
            let result = read(&game);
            results.lock().unwrap_or_else(PoisonError::into_inner).push((seed, result));
        }
        Ok::<(), Diagnostic>(())
    };
    workers.try_for_each(seeds, play).await?;
    if workers.is_stopped() {
        return Ok(None);
    }
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_by_key(|(seed, _)| *seed);
    Ok(Some(results.into_iter().map(|(_, result)| result).collect()))
}
