//! Answers that are too slow to work out in every frame, such as a folder's files.

use egui::{Id, Ui};

use crate::app::POLL_SECONDS;

/// What `look` gave a moment ago, or else what it gives now.
pub fn recent<T: Clone + Send + Sync + 'static>(
    ui: &Ui,
    key: impl std::hash::Hash + std::fmt::Debug,
    look: impl FnOnce() -> T,
) -> T {
    let id = Id::unique(key);
    let now = ui.input(|input| input.time);
    let known = ui.data(|data| data.get_temp::<(f64, T)>(id)).filter(|(then, _)| now - then < POLL_SECONDS);
    known.map(|(_, answer)| answer).unwrap_or_else(|| {
        let answer = look();
        ui.data_mut(|data| data.insert_temp(id, (now, answer.clone())));
        answer
    })
}
