//! Opening, making, changing and test-playing the scenario in the editor.

use crate::base::{Diagnostic, Diagnostics};
use crate::design::{Design, DesignKind, Document, Scenario, Screen};
use crate::ui::app_state::AppState;
use crate::ui::lineup::MatchSource;
use crate::workspace::Location;

impl AppState {
    pub fn edit_scenario(&mut self, location: Location) -> Result<(), Diagnostic> {
        self.mission = Some(self.open(location, DesignKind::Scenario)?);
        self.screen = Screen::Editor;
        Ok(())
    }

    /// With `is_sequel` it follows the scenario that is being edited.
    pub fn new_scenario(&mut self, name: &str, is_sequel: bool) -> Result<(), Diagnostic> {
        let mut rules = Scenario::blank();
        if let Some(earlier) = self.mission.filter(|_| is_sequel).map(|index| &self.editors[index]) {
            rules.follows = Some(earlier.file.location.stem().into());
            if let Some(earlier) = earlier.design().scenario() {
                rules.group = earlier.group.clone();
                rules.order = earlier.order.saturating_add(1);
            }
        }
        self.mission = Some(self.create(Document::new(Design::new_scenario(name, rules)))?);
        self.screen = Screen::Editor;
        Ok(())
    }

    /// Takes in what a form has changed. What a file could not hold is refused.
    /// All that is typed in one field is one step of undo.
    pub fn revise(&mut self, ui: &egui::Ui, mut design: Design) {
        if design.same_as(self.editor().design()) {
            return;
        }
        let typed_in = ui.memory(|memory| memory.focused()).filter(|_| ui.ctx().text_edit_focused());
        match (design.scenario_mut().map_or(Ok(()), Scenario::finish_edit), typed_in) {
            (Ok(()), Some(field)) => self.editor().file.document.edit_during(field.value(), |old| *old = design),
            (Ok(()), None) => self.editor().adjust(ui, |old| *old = design),
            (Err(cause), _) => self.refuse(&cause),
        }
    }

    /// As `revise`, for a change that has yet to be made.
    pub fn revise_rules(&mut self, ui: &egui::Ui, change: impl FnOnce(&mut Scenario)) {
        let mut design = Design::clone(self.editor().design());
        if let Some(rules) = design.scenario_mut() {
            change(rules);
        }
        self.revise(ui, design);
    }

    /// A control that is dragged is refused in every frame, which is said once.
    pub fn refuse(&mut self, cause: &str) {
        const OPENING: &str = "That can't be done: ";
        self.notices.retain(|notice| !notice.text.starts_with(OPENING));
        self.complain(Diagnostic::error(format!("{OPENING}{cause}")));
    }

    /// Plays the scenario in the editor as it stands, saved or not.
    pub fn test_play(&mut self, match_source: MatchSource) -> Result<(), Diagnostics> {
        let Some(mission) = self.mission else { return Ok(()) };
        self.choose_scenario(self.editors[mission].file.location.clone())?;
        self.present(match_source);
        Ok(())
    }
}
