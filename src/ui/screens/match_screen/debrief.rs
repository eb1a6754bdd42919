//! The debrief: a row of figures for each rover, each of which winds the match to its moment.

use egui::{Align, Align2, Color32, Layout, Panel, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use super::debrief_cells::{COLUMNS, DebriefCell, DebriefColumn};
use super::result;
use crate::base::{RoverId, counted};
use crate::game::{Debrief, DebriefRow, Game, Setup};
use crate::render::MatchScene;
use crate::runner::Playback;
use crate::ui::arena::hud;
use crate::ui::arena::view::ArenaView;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

const ROW_HEIGHT: f32 = 22.0;
const ROW_GAP: f32 = 2.0;
const HEADING_HEIGHT: f32 = 16.0;
/// The title, the headings and the margins.
const HEIGHT_WITHOUT_ROWS: f32 = 60.0;
/// The share of the screen's height that the panel may take.
const MOST_HEIGHT: f32 = 0.36;
/// The width of the names, in the units of the columns' widths.
const NAME_WIDTH: f32 = 140.0;
const SCROLL_BAR_ROOM: f32 = 10.0;

/// Takes the place of the console and the result card. It stays as the match is wound back to one moment after another.
#[derive(Default)]
pub struct DebriefPanel {
    pub is_open: bool,
    debrief: Option<Debrief>,
    /// The rover and the column that were clicked last.
    chosen: Option<(RoverId, &'static str)>,
}

impl DebriefPanel {
    /// Takes the figures as the match ends, and drops them if it takes another course.
    pub fn update(&mut self, playback: &Playback) {
        if self.debrief.as_ref().is_some_and(|debrief| debrief.ticks != playback.history().end()) {
            *self = Self::default();
        }
        let game = playback.game();
        if self.debrief.is_none() && game.state().verdict.is_some() {
            self.debrief = game.debrief(side_name(game));
        }
    }

    pub fn debrief(&self) -> Option<&Debrief> {
        self.debrief.as_ref()
    }

    pub fn show(&mut self, ui: &mut Ui, playback: &mut Playback, scene: &MatchScene, view: &mut ArenaView) {
        let Some(debrief) = &self.debrief else { return };
        let rows: Vec<&DebriefRow> = debrief.rows.iter().filter(|row| playback.reveals(row.id)).collect();
        let lines = rows.len() + usize::from(debrief.left_out > 0);
        let height = HEIGHT_WITHOUT_ROWS + lines as f32 * (ROW_HEIGHT + ROW_GAP);
        let height = height.min(MOST_HEIGHT * ui.available_height());
        let table = DebriefTable {
            columns: COLUMNS.iter().filter(|column| column.applies_to(playback.game().setup().scenario())).collect(),
            scene,
            is_fogged: playback.fog().is_some(),
            followed: view.selected,
            chosen: self.chosen,
        };
        let mut clicked = None;
        Panel::bottom("debrief").frame(theme::bar()).resizable(false).exact_size(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = ROW_GAP;
            self.is_open = title(ui, debrief);
            table.headings(ui);
            let list = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(ROW_HEIGHT);
            list.show_rows(ui, ROW_HEIGHT, lines, |ui, range| {
                for line in range {
                    match rows.get(line) {
                        Some(row) => clicked = table.row(ui, row).or(clicked),
                        None => {
                            ui.weak(format!("and {} that lost no more health", counted(debrief.left_out, "rover")));
                        }
                    }
                }
            });
        });
        if let Some(DebriefClick { rover, column, tick }) = clicked {
            self.chosen = Some((rover, column));
            playback.pause_at(tick);
            view.selected = Some(rover);
            // A camera that has been moved by hand follows nobody.
            view.look_from(view.viewpoint());
        }
        if !self.is_open {
            // The result card is only shown at the end.
            playback.play_to(debrief.ticks);
        }
    }
}

fn side_name(game: &Game) -> &str {
    if result::has_opponents(game.setup()) { "your side" } else { &game.setup().teams[Setup::PLAYER as usize] }
}

/// Returns whether the panel stays open.
fn title(ui: &mut Ui, debrief: &Debrief) -> bool {
    let line = ui.horizontal(|ui| {
        ui.strong("Debrief");
        let rest = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_closed = ui.add(Button::icon_only("close", "Back to the result")).clicked();
            ui.label(RichText::new("Click a figure to see it happen").size(12.0).color(theme::FAINT));
            if let Some(sentence) = &debrief.sentence {
                let sentence = egui::Label::new(RichText::new(sentence).color(theme::VALUE)).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(sentence));
            }
            !is_closed
        });
        rest.inner
    });
    line.inner
}

#[derive(Clone, Copy)]
struct DebriefClick {
    rover: RoverId,
    column: &'static str,
    tick: u32,
}

struct DebriefTable<'a> {
    columns: Vec<&'static DebriefColumn>,
    scene: &'a MatchScene,
    is_fogged: bool,
    followed: Option<RoverId>,
    chosen: Option<(RoverId, &'static str)>,
}

impl DebriefTable<'_> {
    /// Takes the next line. Returns the name's part of it, and each column's.
    fn next_line(&self, ui: &mut Ui, height: f32) -> (Rect, Vec<Rect>) {
        let (line, _) = ui.allocate_exact_size(vec2(ui.available_width() - SCROLL_BAR_ROOM, height), Sense::hover());
        let scale = line.width() / (NAME_WIDTH + self.columns.iter().map(|column| column.width).sum::<f32>());
        let mut left = line.left();
        let mut next = |width: f32| {
            let cell = Rect::from_min_size(egui::pos2(left, line.top()), vec2(width * scale - ROW_GAP, height));
            left += width * scale;
            cell
        };
        (next(NAME_WIDTH), self.columns.iter().map(|column| next(column.width)).collect())
    }

    fn headings(&self, ui: &mut Ui) {
        let (name, cells) = self.next_line(ui, HEADING_HEIGHT);
        paint_text(ui, name, "Place and rover", 12.0, theme::FAINT);
        for (column, rect) in self.columns.iter().zip(cells) {
            paint_text(ui, rect, column.title, 12.0, theme::FAINT);
            ui.interact(rect, ui.unique_id().with(column.title), Sense::hover()).on_hover_text(column.help);
        }
    }

    fn row(&self, ui: &mut Ui, row: &DebriefRow) -> Option<DebriefClick> {
        let (name, cells) = self.next_line(ui, ROW_HEIGHT);
        let fill = if self.followed == Some(row.id) { theme::RAISED } else { theme::CARD };
        ui.painter().rect_filled(name, 3.0, fill);
        ui.painter().rect_filled(name.with_max_x(name.left() + 3.0), 1.0, theme::of_rgb(self.scene.colour(row.team)));
        paint_text(ui, name.with_min_x(name.left() + 3.0), &format!("{}   {}", row.place, row.name), 13.5, theme::TEXT);
        let mut clicked = None;
        for (column, rect) in self.columns.iter().zip(cells) {
            ui.painter().rect_filled(rect, 3.0, fill);
            match column.cell(row, self.is_fogged) {
                Some(cell) if self.figure(ui, rect, row, column, &cell) => {
                    clicked = Some(DebriefClick { rover: row.id, column: column.title, tick: cell.tick });
                }
                Some(_) => {}
                None => paint_text(ui, rect, "–", 13.5, theme::LINE),
            }
        }
        clicked
    }

    /// Returns whether it was clicked.
    fn figure(&self, ui: &Ui, rect: Rect, row: &DebriefRow, column: &DebriefColumn, cell: &DebriefCell) -> bool {
        let response = ui.interact(rect, ui.unique_id().with((row.id, column.title)), Sense::click());
        let name = || format!("{}, {}: {}", row.name, column.title.to_lowercase(), cell.text);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name()));
        if self.chosen == Some((row.id, column.title)) {
            ui.painter().rect_filled(rect, 3.0, theme::mix(theme::CARD, theme::ACCENT, 0.35));
        } else if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, 3.0, theme::LINE);
        }
        paint_text(ui, rect, &cell.text, 13.5, cell.colour);
        let help = format!("{}, at {}", cell.moment, hud::clock(cell.tick));
        response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(help).clicked()
    }
}

fn paint_text(ui: &Ui, cell: Rect, text: &str, size: f32, colour: Color32) {
    let at = cell.left_center() + vec2(6.0, 0.0);
    widgets::clipped_text(ui.painter(), at, Align2::LEFT_CENTER, text, size, colour, cell.width() - 8.0);
}
