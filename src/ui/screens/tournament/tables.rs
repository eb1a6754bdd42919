//! The standings, the head-to-head table, and one pair's matches.

use egui::{Align2, Color32, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::league::{Results, Standing, Standings, Tally, TournamentFormat};
use crate::ui::theme;
use crate::ui::widgets::{self, Button, clipped_text};

const ROW: f32 = 26.0;
const TEXT_SIZE: f32 = 13.5;
/// Where each column of the standings ends, as a share of the width.
const COLUMN_ENDS: [f32; 6] = [0.06, 0.35, 0.52, 0.66, 0.88, 1.0];
const WIDEST_STANDINGS: f32 = 900.0;
const NAME_WIDTH: f32 = 130.0;
const CELL_WIDTHS: [f32; 2] = [68.0, 110.0];

fn write(ui: &Ui, cell: Rect, anchor: Align2, text: &str, colour: Color32) {
    let inner = cell.shrink2(vec2(6.0, 0.0));
    if ui.is_rect_visible(cell) {
        clipped_text(ui.painter(), anchor.pos_in_rect(&inner), anchor, text, TEXT_SIZE, colour, inner.width());
    }
}

pub fn standings(ui: &mut Ui, standings: &Standings, format: TournamentFormat) {
    let (heading, figures) = standings.figures(format);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        line(ui, ["", "Entry", heading, "Record", "Win rate (95%)"], theme::FAINT, Color32::TRANSPARENT);
        for (own, figure) in standings.0.iter().zip(figures) {
            let tally = own.tally;
            let cells = [own.rank.to_string(), own.marked_name(), figure, tally.to_string(), tally.spelled_rate()];
            let ink = if own.is_legal { theme::TEXT } else { theme::WARNING };
            let (row, last) = line(ui, cells.each_ref().map(String::as_str), ink, theme::CARD);
            widgets::name_area(ui, row, Role::Label, || cells.join(", "));
            widgets::rate_meter(ui.painter(), last.shrink2(vec2(8.0, 9.0)), tally.wins.into(), tally.games().into());
        }
    });
}

/// Returns the row, and its last cell, which is left empty.
fn line(ui: &mut Ui, texts: [&str; 5], ink: Color32, fill: Color32) -> (Rect, Rect) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width().min(WIDEST_STANDINGS), ROW), Sense::hover());
    ui.painter().rect_filled(row, 4.0, fill);
    let mut rest = row;
    for (text, end) in texts.into_iter().zip(COLUMN_ENDS) {
        let (cell, right) = rest.split_left_right_at_x(row.left() + row.width() * end);
        rest = right;
        write(ui, cell, Align2::LEFT_CENTER, text, ink);
    }
    (row, rest)
}

/// Returns the pair of entries that was clicked.
pub fn head_to_head(ui: &mut Ui, Standings(standings): &Standings, chosen: Option<[usize; 2]>) -> Option<[usize; 2]> {
    let count = standings.len() as f32;
    let width = ((ui.available_width() - NAME_WIDTH) / count).floor().clamp(CELL_WIDTHS[0], CELL_WIDTHS[1]);
    let mut clicked = None;
    egui::ScrollArea::horizontal().id_salt("head to head").show(ui, |ui| {
        let (table, _) = ui.allocate_exact_size(vec2(NAME_WIDTH + width * count, ROW * (count + 1.0)), Sense::hover());
        let cell_at = |row: usize, column: usize| {
            Rect::from_min_size(
                table.min + vec2(NAME_WIDTH + width * column as f32, ROW * row as f32),
                vec2(width, ROW),
            )
        };
        for (place, own) in standings.iter().enumerate() {
            write(ui, cell_at(0, place), Align2::CENTER_CENTER, &own.name, theme::FAINT);
            let name = Rect::from_min_size(table.min + vec2(0.0, ROW * (place + 1) as f32), vec2(NAME_WIDTH, ROW));
            write(ui, name, Align2::LEFT_CENTER, &own.marked_name(), theme::TEXT);
            for (column, rival) in standings.iter().enumerate().filter(|(column, _)| *column != place) {
                let rect = cell_at(place + 1, column).shrink(1.0);
                let pair = [own.entry, rival.entry];
                if ui.is_rect_visible(rect)
                    && cell(ui, rect, [own, rival], own.head_to_head[column], chosen == Some(pair))
                {
                    clicked = Some(pair);
                }
            }
        }
    });
    clicked
}

fn cell(ui: &Ui, rect: Rect, [own, rival]: [&Standing; 2], tally: Tally, is_chosen: bool) -> bool {
    let response = ui.interact(rect, ui.unique_id().with((own.entry, rival.entry)), Sense::click());
    let label = || format!("{} against {}", own.name, rival.name);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label()));
    let lead = (tally.wins as f32 - tally.losses as f32) / tally.games().max(1) as f32;
    let fill = theme::mix(theme::CARD, if lead > 0.0 { theme::GOOD } else { theme::ERROR }, 0.4 * lead.abs());
    let is_lit = is_chosen || response.hovered() || response.has_focus();
    ui.painter().rect(
        rect,
        4.0,
        fill,
        Stroke::new(1.5, if is_lit { theme::SELECTED } else { fill }),
        StrokeKind::Inside,
    );
    write(ui, rect.expand2(vec2(4.0, 0.0)), Align2::CENTER_CENTER, &tally.to_string(), theme::TEXT);
    response
        .on_hover_ui(|ui| {
            ui.label(format!("{}: {tally}", label()));
        })
        .clicked()
}

/// A row for each seed, as the first of the pair saw it. Returns the number of the match to watch.
pub fn matches(ui: &mut Ui, results: &Results, [own, rival]: [usize; 2]) -> Option<u32> {
    let plan = &results.plan;
    let mut clicked = None;
    let width = if plan.rounds.format == TournamentFormat::HeadToHead { 210.0 } else { 270.0 };
    let title = format!("{} against {}", plan.entries[own], plan.entries[rival]);
    ui.add(egui::Label::new(egui::RichText::new(title).strong()).truncate());
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, plan.rounds.seeds as usize, |ui, rounds| {
        for round in rounds {
            let seed = plan.rounds.first_seed + round as u64;
            widgets::field(ui, &format!("Seed {seed}"), |ui| {
                ui.set_min_height(ROW);
                for number in plan.meetings(round as u32, [own, rival]) {
                    let Some(caption) = results.caption(number, own) else { continue };
                    ui.allocate_ui(vec2((ui.available_width() - 4.0).min(width), ROW), |ui| {
                        ui.take_available_width();
                        if ui.add(Button::new("play", &format!("Match {number}: {caption}")).flat()).clicked() {
                            clicked = Some(number);
                        }
                    });
                }
            });
        }
    });
    clicked
}
