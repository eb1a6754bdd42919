//! What surrounds the screens: the window, its frame loop, the top bar, dialogs, notices and lessons.

pub mod activity;
pub mod app;
pub mod closing;
pub mod dialogs;
pub mod lesson;
pub mod notices;
pub mod top_bar;
pub mod window;
