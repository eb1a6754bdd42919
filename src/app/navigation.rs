//! Where the player is, and the way back from there.

use super::documents::EditorId;
use super::screen::Screen;
use crate::base::Name;

/// An LSI open in LSI Design, and the instance that it was opened through.
pub struct Breadcrumb {
    pub editor: EditorId,
    pub instance: Option<Name>,
}

/// The [`Screen`] on show, and which documents the screens have been turned to.
#[derive(Default)]
pub struct Navigation {
    pub screen: Screen,
    /// The way in to the LSI in LSI Design. With none, that lists them all.
    pub breadcrumbs: Vec<Breadcrumb>,
    /// The breadcrumbs start at the referee, and not at the rover.
    pub starts_at_referee: bool,
    /// The scenario on the Editor screen.
    pub edited_scenario: Option<EditorId>,
}

impl Navigation {
    /// The editor that Undo and the canvas apply to. `rover` is the line-up's.
    pub fn active_editor(&self, rover: EditorId) -> EditorId {
        match self.screen {
            Screen::LsiDesign => self.breadcrumbs.last().map_or(rover, |breadcrumb| breadcrumb.editor),
            Screen::Editor => self.edited_scenario.unwrap_or(rover),
            _ => rover,
        }
    }

    /// Whether the sheet on screen is a referee, or an LSI that was opened from one.
    pub fn is_on_referee(&self) -> bool {
        let is_nested = self.breadcrumbs.first().is_some_and(|breadcrumb| breadcrumb.instance.is_some());
        self.screen == Screen::Editor || (self.screen == Screen::LsiDesign && is_nested && self.starts_at_referee)
    }

    /// The design through which an LSI among the breadcrumbs was opened.
    pub(super) fn opened_from(&self, lsi: EditorId, rover: EditorId) -> Option<EditorId> {
        let depth =
            self.breadcrumbs.iter().position(|breadcrumb| breadcrumb.editor == lsi && breadcrumb.instance.is_some())?;
        let top = if self.starts_at_referee { self.edited_scenario? } else { rover };
        Some(self.breadcrumbs[..depth].last().map_or(top, |breadcrumb| breadcrumb.editor))
    }

    pub(super) fn enter_instance(&mut self, lsi: EditorId, instance: Name) {
        if self.screen != Screen::LsiDesign {
            self.breadcrumbs.clear();
            self.starts_at_referee = self.screen == Screen::Editor;
        }
        self.breadcrumbs.push(Breadcrumb { editor: lsi, instance: Some(instance) });
        self.screen = Screen::LsiDesign;
    }

    pub(super) fn show_lsi(&mut self, lsi: EditorId) {
        self.breadcrumbs = vec![Breadcrumb { editor: lsi, instance: None }];
        self.screen = Screen::LsiDesign;
    }

    pub(super) fn show_scenario(&mut self, scenario: EditorId) {
        self.edited_scenario = Some(scenario);
        self.screen = Screen::Editor;
    }
}
