//! Small controls that every screen uses.

pub mod chart;
pub mod control_ids;
pub mod form;
pub mod icons;
pub mod medals;
pub mod modal;
pub mod problems;
pub mod recent;
pub mod values;

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId, Rect, Response, RichText, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

use crate::base::{Type, limits};
use crate::catalog::{Component, Pin};
use crate::ui::theme;

const ICON: f32 = 16.0;
const TEXT_MARGIN: Vec2 = vec2(6.0, 4.0);

/// A button with an icon. Its label is also its name for screen readers and tests, shown or not.
pub struct Button<'a> {
    icon: &'a str,
    label: &'a str,
    id: Option<&'a str>,
    shows_label: bool,
    fill: Color32,
    selected: bool,
}

impl<'a> Button<'a> {
    pub fn new(icon: &'a str, label: &'a str) -> Self {
        Self { icon, label, id: None, shows_label: true, fill: theme::RAISED, selected: false }
    }

    pub fn icon_only(icon: &'a str, label: &'a str) -> Self {
        Self::new(icon, label).labelled(false).flat()
    }

    pub fn labelled(self, shows_label: bool) -> Self {
        Self { shows_label, ..self }
    }

    /// See [`control_ids`].
    pub fn id(self, id: &'a str) -> Self {
        Self { id: Some(id), ..self }
    }

    pub fn flat(self) -> Self {
        Self { fill: Color32::TRANSPARENT, ..self }
    }

    pub fn primary(self) -> Self {
        Self { fill: theme::ACCENT, ..self }
    }

    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }
}

impl egui::Widget for Button<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let ink = if self.fill == theme::ACCENT { theme::VOID } else { theme::TEXT };
        let text = self
            .shows_label
            .then(|| ui.painter().layout_no_wrap(self.label.to_owned(), FontId::proportional(14.0), ink));
        let (rect, response) = ui.allocate_exact_size(
            vec2(text.as_ref().map_or(26.0, |text| text.size().x + ICON + 22.0), 26.0),
            Sense::click(),
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.label));
        if let Some(id) = self.id {
            control_ids::set(ui, response.id, id);
        }
        let fill = if self.selected { theme::mix(theme::PANEL, theme::ACCENT, 0.28) } else { self.fill };
        let lit = response.hovered() || response.has_focus();
        ui.painter().rect_filled(rect, 5.0, if lit { theme::mix(fill, theme::TEXT, 0.14) } else { fill });
        let icon = if text.is_some() { rect.left_center() + vec2(8.0 + ICON / 2.0, 0.0) } else { rect.center() };
        icons::paint(
            ui.painter(),
            Rect::from_center_size(icon, Vec2::splat(ICON)),
            self.icon,
            if self.selected { theme::ACCENT } else { ink },
        );
        match text {
            Some(text) => {
                ui.painter().galley(icon + vec2(ICON / 2.0 + 6.0, -text.size().y / 2.0), text, ink);
                response
            }
            None => response.on_hover_text(self.label),
        }
    }
}

pub fn icon(ui: &mut Ui, name: &str, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(ICON + 4.0), Sense::hover());
    icons::paint(ui.painter(), rect.shrink(2.0), name, colour);
}

/// A full-width row in a list, with an icon, a name, and a note at its right.
pub fn row(ui: &mut Ui, icon: (&str, Color32), name: &str, note: &str, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    if ui.is_rect_visible(rect) {
        let painter = ui.painter();
        if response.hovered() || response.has_focus() {
            painter.rect_filled(rect, 4.0, theme::RAISED);
        }
        icons::paint(
            painter,
            Rect::from_center_size(rect.left_center() + vec2(13.0, 0.0), Vec2::splat(ICON)),
            icon.0,
            icon.1,
        );
        let note = painter.text(
            rect.right_center() - vec2(8.0, 0.0),
            egui::Align2::RIGHT_CENTER,
            note,
            FontId::proportional(12.0),
            theme::FAINT,
        );
        clipped_text(
            painter,
            rect.left_center() + vec2(29.0, 0.0),
            egui::Align2::LEFT_CENTER,
            name,
            14.0,
            theme::TEXT,
            note.left() - rect.left() - 31.0,
        );
    }
    response
}

/// A row for a pin or a port, with its type's shape and name.
pub fn pin_row(ui: &mut Ui, name: &str, ty: Type) -> Response {
    let response = row(ui, ("", theme::TEXT), name, ty.name(), Sense::click());
    icons::pin(ui.painter(), response.rect.left_center() + vec2(13.0, 0.0), 5.0, ty, true);
    response
}

/// A reminder of the gestures, at the foot of the area that takes them.
pub fn gesture_hint(painter: &egui::Painter, area: Rect, hint: &str) {
    let at = area.left_bottom() + vec2(10.0, -6.0);
    let colour = theme::FAINT.gamma_multiply(0.7);
    clipped_text(painter, at, egui::Align2::LEFT_BOTTOM, hint, 12.0, colour, area.width() - 20.0);
}

/// One line of text, cut short with an ellipsis at `width`.
pub fn clipped_text(
    painter: &egui::Painter,
    at: egui::Pos2,
    anchor: egui::Align2,
    text: &str,
    size: f32,
    colour: Color32,
    width: f32,
) -> Rect {
    let galley = fitted_text(painter, text, size, colour, width, 1);
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, colour);
    rect
}

/// Wrapped at `width`, and cut short after so many `rows`.
pub fn fitted_text(
    painter: &egui::Painter,
    text: &str,
    size: f32,
    colour: Color32,
    width: f32,
    rows: usize,
) -> std::sync::Arc<egui::Galley> {
    // Sizes come in half points, so that zooming doesn't fill the font atlas.
    let mut job = LayoutJob::simple_singleline(
        text.chars().take(120).collect(),
        FontId::proportional((size * 2.0).round() / 2.0),
        colour,
    );
    job.wrap.max_width = width.round();
    job.wrap.max_rows = rows;
    job.wrap.break_anywhere = rows == 1;
    painter.layout_job(job)
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).size(11.5).extra_letter_spacing(1.0).color(theme::FAINT));
}

/// Text in which what stands between backticks is set as code, and what stands between `**` stands out.
pub fn prose(text: &str, colour: Color32) -> LayoutJob {
    sized_prose(text, 13.5, colour)
}

pub fn sized_prose(text: &str, size: f32, colour: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut add = |text: &str, font: FontId, colour| {
        job.append(text, 0.0, TextFormat { valign: egui::Align::Center, ..TextFormat::simple(font, colour) })
    };
    for (piece, is_code) in text.split('`').zip([false, true].into_iter().cycle()) {
        if is_code {
            add(piece, FontId::monospace(size - 1.5), theme::mix(colour, theme::ACCENT, 0.6));
            continue;
        }
        for (words, colour) in piece.split("**").zip([colour, theme::VALUE].into_iter().cycle()) {
            add(words, FontId::proportional(size), colour);
        }
    }
    job
}

pub fn note(ui: &mut Ui, text: &str) -> Response {
    ui.add(egui::Label::new(prose(text, theme::FAINT)).wrap())
}

pub fn describe_pin(ui: &mut Ui, pin: &Pin) {
    ui.label(prose(&format!("`{}`  {}", pin.name, pin.summary()), theme::TEXT));
    if !pin.help.is_empty() {
        note(ui, &pin.help);
    }
}

pub fn describe_component(ui: &mut Ui, component: &Component) {
    ui.strong(&*component.title);
    note(ui, &component.help);
    if let Some(hardware) = &component.hardware {
        ui.small(hardware.summary());
    }
}

/// A text box of one line, with the usual margin.
pub fn text_box(text: &mut String) -> egui::TextEdit<'_> {
    egui::TextEdit::singleline(text).margin(TEXT_MARGIN)
}

/// A text box of several lines.
pub fn text_area(text: &mut String, lines: usize) -> egui::TextEdit<'_> {
    egui::TextEdit::multiline(text).desired_rows(lines).margin(TEXT_MARGIN)
}

/// The current text is in the id, so a draft never carries over to another part.
fn text_field_id(ui: &Ui, name: &str, current: &str) -> egui::Id {
    ui.make_persistent_id((name, current))
}

/// A text box that reports its text once, when the player has finished changing it.
pub fn text_field(ui: &mut Ui, name: &str, current: &str, lines: usize) -> Option<String> {
    let id = text_field_id(ui, name, current);
    let mut draft = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.to_owned());
    let edit = if lines > 1 { text_area(&mut draft, lines) } else { text_box(&mut draft) };
    let response =
        ui.add(edit.id(id).desired_width(f32::INFINITY).char_limit(limits::TEXT_BYTES * lines)).accessible_name(name);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
        return None;
    }
    (draft != current && !ui.input(|input| input.key_pressed(egui::Key::Escape))).then_some(draft)
}

/// A pull-down. Returns what was picked, if it is not what was chosen already.
pub fn choose<T: PartialEq, L: AsRef<str>>(
    ui: &mut Ui,
    name: &str,
    chosen: &T,
    shown: &str,
    options: impl IntoIterator<Item = (T, L)>,
) -> Option<T> {
    let mut picked = None;
    let combo =
        egui::ComboBox::from_id_salt(name).selected_text(shown).width(ui.available_width().min(170.0)).truncate();
    let list = combo.show_ui(ui, |ui| {
        for (option, label) in options {
            if ui.selectable_label(option == *chosen, label.as_ref()).clicked() && option != *chosen {
                picked = Some(option);
            }
        }
    });
    list.response.accessible_name(name);
    picked
}

/// A name at the left, and a control that takes the rest of the line.
pub fn field<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> (R, Response) {
    let line = ui.horizontal(|ui| {
        let (rect, response) =
            ui.allocate_exact_size(vec2((ui.available_width() * 0.4).min(104.0), 24.0), Sense::hover());
        clipped_text(
            ui.painter(),
            rect.left_center(),
            egui::Align2::LEFT_CENTER,
            label,
            13.5,
            theme::FAINT,
            rect.width(),
        );
        (control(ui), response)
    });
    line.inner
}

/// A bar filled to `share`.
pub fn meter(painter: &egui::Painter, rect: Rect, share: f32, colour: Color32) {
    painter.rect(rect, 2.0, theme::VOID.gamma_multiply(0.8), Stroke::new(1.0, theme::VOID), egui::StrokeKind::Outside);
    painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0)), 2.0, colour);
}

/// A meter of a win rate, with its interval as a line across it.
pub fn rate_meter(painter: &egui::Painter, bar: Rect, wins: f64, games: f64) {
    let [low, high] =
        crate::base::statistics::interval(wins, games).map(|share| bar.left() + bar.width() * share as f32);
    meter(painter, bar, (wins / games.max(1.0)) as f32, theme::GOOD);
    painter.rect_filled(Rect::from_x_y_ranges(low..=high, bar.y_range().shrink(3.0)), 0.0, theme::TEXT);
}

/// Gives something painted a name, so that screen readers and tests can find it.
pub fn name_area(ui: &Ui, rect: Rect, role: Role, name: impl FnOnce() -> String) {
    if is_named_for_readers(ui) {
        add_named_area(ui, rect, role, &name());
    }
}

/// As [`name_area`], for a part or a pin, which lessons can point at. `kind` is one of [`control_ids::PART_AND_PIN_KINDS`].
pub fn name_part_or_pin<N: std::fmt::Display>(ui: &Ui, rect: Rect, kind: &str, name: impl FnOnce() -> N) {
    if is_named_for_readers(ui) {
        let name = name();
        let widget = add_named_area(ui, rect, Role::GraphicsObject, &format!("{kind} {name}"));
        control_ids::set(ui, widget, format_args!("{kind}.{name}"));
    }
}

fn is_named_for_readers(ui: &Ui) -> bool {
    ui.ctx().has_accesskit_node(ui.unique_id())
}

fn add_named_area(ui: &Ui, rect: Rect, role: Role, name: &str) -> egui::Id {
    let response = ui.interact(rect, ui.unique_id().with(name), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    response.id
}

/// A layer over part of the screen, which takes the pointer from what is under it.
pub fn float<R>(ui: &Ui, name: &str, within: Rect, anchor: egui::Align2, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let area = egui::Area::new(egui::Id::unique(name))
        .pivot(anchor)
        .fixed_pos(anchor.pos_in_rect(&within.shrink(14.0)))
        .constrain_to(within)
        .fade_in(false);
    area.show(ui.ctx(), contents).inner
}
