//! One scenario in the list: its picture, what it is, and whether it has been checked off.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::standing::spelled_par;
use crate::app::ModelView;
use crate::base::{Diagnostic, Diagnostics, Name, Random};
use crate::design::{Design, DesignKind, Par, Strength};
use crate::game::CompiledScenario;
use crate::league::Medal;
use crate::ui::arena::arena_map;
use crate::ui::theme;
use crate::ui::widgets::{self, icons, medals};
use crate::workspace::Location;
use crate::world::Terrain;

const HEIGHT: f32 = 84.0;
/// What a par or a medal adds to it.
const FOOT_HEIGHT: f32 = 16.0;

/// A scenario as the list shows it.
pub struct ScenarioCard {
    pub location: Location,
    pub design: Arc<Design>,
    /// The mission that it follows.
    earlier: Option<Location>,
    /// Or why it can't be played.
    pub picture: Result<Terrain, Diagnostic>,
}

impl ScenarioCard {
    pub fn new(model: &mut ModelView, location: Location, design: Arc<Design>) -> Self {
        let picture = CompiledScenario::load(model.library, model.catalog, &location).map(|compiled_scenario| {
            let rules = compiled_scenario.scenario();
            let area = rules.arena.area_per_rover * 24.0 * f32::from(rules.starts.is_empty());
            rules.arena.terrain(compiled_scenario.ground.clone(), area, &rules.starts, &mut Random::new(1))
        });
        let follows = design.scenario().and_then(|rules| rules.follows.as_ref());
        let earlier = follows.and_then(|name| model.library.find(DesignKind::Scenario, name, Some(&location)).ok());
        Self {
            location,
            design,
            earlier,
            picture: picture.map_err(|Diagnostics(mut problems)| problems.swap_remove(0)),
        }
    }

    pub fn group(&self) -> Name {
        self.design
            .scenario()
            .map(|rules| rules.group.clone())
            .filter(|group| !group.is_empty())
            .unwrap_or_else(|| "Your own".into())
    }

    /// Returns whether it was clicked.
    pub fn show(&self, ui: &mut Ui, model: &ModelView) -> bool {
        let Some(rules) = self.design.scenario() else { return false };
        let key = model.progress.key_of(&self.location, &model.library.workspace);
        let results = Strength::ALL.into_iter().filter_map(|strength| model.progress.best(&key, strength));
        let medal = results.map(Medal::of).max();
        let height = if medal.is_some() || rules.par.is_some() { HEIGHT + FOOT_HEIGHT } else { HEIGHT };
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &*self.design.name));
        let painter = ui.painter();
        let chosen = self.location == model.scenario.location;
        let hardest_of = |scenario| model.progress.hardest(&model.progress.key_of(scenario, &model.library.workspace));
        let hardest = model.progress.hardest(&key);
        let is_locked = rules.follows.is_some() && self.earlier.as_ref().and_then(hardest_of).is_none();
        if rules.follows.is_some() {
            // The campaign's path, from the card above.
            let colour = if is_locked { theme::LINE } else { theme::GOOD };
            painter.vline(rect.left() + 42.0, rect.top() - 7.0..=rect.top(), Stroke::new(6.0, colour));
        }
        let stroke = if chosen { Stroke::new(2.0, theme::ACCENT) } else { Stroke::NONE };
        painter.rect(
            rect,
            8.0,
            if response.hovered() || chosen { theme::RAISED } else { theme::CARD },
            stroke,
            StrokeKind::Inside,
        );
        let frame = Rect::from_min_size(rect.min + Vec2::splat(8.0), Vec2::splat(HEIGHT - 16.0));
        match &self.picture {
            Ok(terrain) => {
                let starts = rules
                    .starts
                    .iter()
                    .zip(0..)
                    .map(|(start, team)| (start.at, theme::of_team(&format!("Sentry#{team}"))));
                arena_map::paint(painter, frame, terrain, &rules.arena.zones, None, starts);
            }
            Err(_) => icons::paint(painter, frame.shrink(18.0), "error", theme::ERROR),
        }
        let text = rect.min + vec2(HEIGHT + 2.0, 7.0);
        let width = rect.width() - HEIGHT - 10.0;
        let ink = if is_locked { theme::FAINT } else { Color32::WHITE };
        widgets::clipped_text(painter, text, Align2::LEFT_TOP, &self.design.name, 16.5, ink, width - 22.0);
        let mut description = widgets::sized_prose(&self.design.description, 12.5, theme::FAINT);
        description.wrap.max_width = width;
        description.wrap.max_rows = 3;
        painter.galley(text + vec2(0.0, 24.0), painter.layout_job(description), theme::FAINT);
        let badge = Rect::from_center_size(rect.right_top() + vec2(-16.0, 17.0), Vec2::splat(17.0));
        let mark = match hardest {
            Some(Strength::Hard) if rules.has_strengths() => Some(("trophy", theme::VALUE, "completed")),
            Some(_) => Some(("tick", theme::GOOD, "completed")),
            None => is_locked.then_some(("lock", theme::FAINT, "locked")),
        };
        if let Some((icon, colour, state)) = mark {
            icons::paint(painter, badge, icon, colour);
            widgets::name_area(ui, badge, Role::Image, || format!("{} is {state}", self.design.name));
        }
        let foot = Rect::from_min_max(rect.left_top() + vec2(9.0, HEIGHT - 5.0), rect.max - vec2(9.0, 4.0));
        self.show_foot(ui, foot, rules.par, medal);
        response.clicked()
    }

    /// The par at the left, and the best medal at any strength at the right.
    fn show_foot(&self, ui: &Ui, mut rect: Rect, par: Option<Par>, medal: Option<Medal>) {
        let painter = ui.painter();
        if let Some(medal) = medal {
            let colour = medals::colour(medal);
            let font = FontId::proportional(12.0);
            let title = painter.text(rect.right_center(), Align2::RIGHT_CENTER, medal.title(), font, colour);
            let icon = Rect::from_center_size(title.left_center() - vec2(9.0, 0.0), Vec2::splat(15.0));
            icons::paint(painter, icon, "medal", colour);
            widgets::name_area(ui, icon, Role::Image, || format!("{} in {}", medal.title(), self.design.name));
            rect.max.x = icon.left();
        }
        if let Some(par) = par {
            let text = format!("Par: {}", spelled_par(par));
            let at = rect.left_center();
            let drawn =
                widgets::clipped_text(painter, at, Align2::LEFT_CENTER, &text, 11.5, theme::FAINT, rect.width());
            widgets::name_area(ui, drawn, Role::Label, || format!("{text}, in {}", self.design.name));
        }
    }
}
