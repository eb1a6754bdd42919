//! Colours, fonts and spacing.

use egui::{Color32, CornerRadius, FontFamily, FontId, Margin, Stroke, TextStyle, vec2};

use crate::base::{Diagnostic, Type};
use crate::catalog::Family;

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const VOID: Color32 = rgb(0x0C1018);
pub const PANEL: Color32 = rgb(0x151B27);
pub const CARD: Color32 = rgb(0x1F2838);
pub const RAISED: Color32 = rgb(0x2B374C);
pub const LINE: Color32 = rgb(0x3A4862);
pub const TEXT: Color32 = rgb(0xE8EDF5);
pub const FAINT: Color32 = rgb(0x9AA8BF);
pub const ACCENT: Color32 = rgb(0x4CC2FF);
pub const SELECTED: Color32 = Color32::WHITE;
/// For values that the player has set.
pub const VALUE: Color32 = rgb(0xFFD479);
pub const GOOD: Color32 = rgb(0x5FD98A);
pub const WARNING: Color32 = rgb(0xFFB547);
pub const ERROR: Color32 = rgb(0xFF6B6B);
pub const LINK: Color32 = rgb(0xB48CFF);

pub fn of_type(ty: Type) -> Color32 {
    match ty {
        Type::Number => rgb(0x62B8FF),
        Type::Bool => rgb(0x6FE0A0),
        Type::Text => rgb(0xFF9ECB),
        Type::Contacts => rgb(0xFF9A52),
        Type::Trigger => rgb(0xF7E463),
        Type::Any => rgb(0xC4CCDA),
    }
}

pub fn of_family(family: Family) -> Color32 {
    match family {
        Family::Drive => rgb(0xE3A33B),
        Family::Sensors => rgb(0x3FC380),
        Family::Weapons => rgb(0xF0625D),
        Family::Body => rgb(0x9AA8BF),
        Family::Signals => rgb(0x4FD1C5),
        Family::Resources => rgb(0xB5D957),
        Family::Logic | Family::Routing => rgb(0x5B9DF5),
        Family::Maths | Family::Control => rgb(0x45C4D6),
        Family::Memory | Family::Time => rgb(0x8E97F7),
        Family::Text | Family::Contacts => rgb(0xE58AB8),
        Family::Chips => LINK,
        Family::Referee => rgb(0xD9D06A),
    }
}

pub fn of_problem(problem: &Diagnostic) -> (Color32, &'static str) {
    if problem.is_error() { (ERROR, "error") } else { (WARNING, "warning") }
}

pub fn of_team(name: &str) -> Color32 {
    of_rgb(crate::render::TeamStyle::of(name, None).colour)
}

pub fn of_rgb([red, green, blue]: crate::render::Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// `base` with a share of `tint` in it.
pub fn mix(base: Color32, tint: Color32, share: f32) -> Color32 {
    base.lerp_to_gamma(tint, share)
}

pub fn panel() -> egui::Frame {
    egui::Frame::new().fill(PANEL).inner_margin(10)
}

pub fn bar() -> egui::Frame {
    panel().inner_margin(Margin::symmetric(10, 6))
}

pub fn card() -> egui::Frame {
    egui::Frame::new().fill(CARD).inner_margin(10).corner_radius(8)
}

/// A card that floats over the arena.
pub fn overlay() -> egui::Frame {
    card().fill(PANEL.gamma_multiply(0.93)).inner_margin(14).stroke(Stroke::new(1.0, LINE))
}

/// The font of ordinary text.
pub enum FontChoice {
    Sans,
    Mono,
    Own(Vec<u8>),
}

pub fn set_font(ctx: &egui::Context, font: FontChoice) {
    let mut fonts = egui::FontDefinitions::default();
    let monospaced = fonts.families[&FontFamily::Monospace].clone();
    let first = match font {
        FontChoice::Sans => None,
        FontChoice::Mono => monospaced.first().cloned(),
        FontChoice::Own(bytes) => {
            fonts.font_data.insert("own".to_owned(), egui::FontData::from_owned(bytes).into());
            fonts.families.entry(FontFamily::Monospace).or_default().push("own".to_owned());
            Some("own".to_owned())
        }
    };
    let family = fonts.families.entry(FontFamily::Proportional).or_default();
    family.splice(..0, first);
    // The monospaced font has the arrows and the mathematical signs.
    family.extend(monospaced);
    ctx.set_fonts(fonts);
}

pub fn apply(ctx: &egui::Context) {
    set_font(ctx, FontChoice::Sans);
    crate::ui::text::fonts::install(ctx, None);
    ctx.add_plugin(crate::ui::text::right_to_left::RightToLeft);
    // The options decide the scale.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(|style| {
        let sizes =
            [(TextStyle::Small, 12.0), (TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Heading, 20.0)];
        style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.5));
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.tooltip_width = 340.0;
        style.spacing.combo_height = 360.0;
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = VOID;
        visuals.faint_bg_color = CARD;
        visuals.warn_fg_color = WARNING;
        visuals.error_fg_color = ERROR;
        visuals.hyperlink_color = ACCENT;
        visuals.weak_text_color = Some(FAINT);
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.selection.bg_fill = mix(PANEL, ACCENT, 0.35);
        visuals.selection.stroke = Stroke::new(1.0, TEXT);
        let widgets = &mut visuals.widgets;
        let states = [
            (&mut widgets.noninteractive, CARD),
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, LINE),
            (&mut widgets.active, LINE),
            (&mut widgets.open, LINE),
        ];
        for (state, fill) in states {
            state.bg_fill = fill;
            state.weak_bg_fill = fill;
            state.fg_stroke.color = TEXT;
            state.corner_radius = CornerRadius::same(5);
            state.expansion = 0.0;
        }
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
        widgets.hovered.bg_stroke = Stroke::new(1.0, ACCENT);
    });
}
