//! The menus that open on the canvas. They keep their size at any zoom.

use egui::{Key, Pos2, Sense, Ui, vec2};

use super::hit::PinAt;
use super::{CanvasFrame, snapped};
use crate::actions::layout::{HEADER_HEIGHT, PART_WIDTH};
use crate::app::{Framing, Selection};
use crate::base::Type;
use crate::catalog::{Component, Pin};
use crate::design::{PinRef, Side, check_name};
use crate::ui::panels::palette;
use crate::ui::{theme, widgets};
use crate::wiring::Role;

/// A list that is open on the canvas: of parts to add, of pins, or of parts to find.
pub(super) struct CanvasMenu {
    /// On the sheet.
    at: Pos2,
    /// The pin that a dropped wire came from.
    from: Option<PinAt>,
    /// The part whose pins are listed. Without one, parts to add are.
    part: Option<usize>,
    typed: String,
    is_new: bool,
    /// It lists the parts that the sheet has.
    finds: bool,
}

impl CanvasMenu {
    pub fn parts(at: Pos2, from: Option<PinAt>) -> Self {
        Self { at, from, part: None, typed: String::new(), is_new: true, finds: false }
    }

    pub fn find(at: Pos2) -> Self {
        Self { finds: true, ..Self::parts(at, None) }
    }

    pub fn pins(at: Pos2, from: PinAt, part: usize) -> Self {
        Self { part: Some(part), ..Self::parts(at, Some(from)) }
    }
}

pub(super) fn show(frame: &mut CanvasFrame) {
    let Some(mut menu) = frame.canvas.menu.take() else { return };
    let ctx = frame.ui.ctx().clone();
    let area = egui::Area::new(egui::Id::unique("canvas menu"))
        .order(egui::Order::Foreground)
        .fixed_pos(frame.canvas.transform(frame.rect) * menu.at)
        .sizing_pass(menu.is_new);
    let shown = area.show(&ctx, |ui| {
        let contents = theme::overlay().fill(theme::PANEL).inner_margin(8).show(ui, |ui| {
            ui.set_width(210.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            match menu.from.zip(menu.part) {
                Some((from, part)) => pins(ui, frame, &mut menu, from, part),
                None if menu.finds => find(ui, frame, &mut menu),
                None => parts(ui, frame, &mut menu),
            }
        });
        contents.inner
    });
    let pressed_outside =
        !menu.is_new && ctx.input(|input| input.pointer.any_pressed()) && !shown.response.contains_pointer();
    if !shown.inner && !pressed_outside {
        frame.canvas.menu = Some(CanvasMenu { is_new: false, ..menu });
    }
}

/// Returns whether Enter was pressed.
fn text_box(ui: &mut Ui, text: &mut String, hint: &str) -> bool {
    let entered = ui.input(|input| input.key_pressed(Key::Enter));
    ui.add(widgets::text_box(text).hint_text(hint).char_limit(60)).accessible_name(hint).request_focus();
    entered
}

/// Returns whether a choice was made.
fn pins(ui: &mut Ui, frame: &mut CanvasFrame, menu: &mut CanvasMenu, from: PinAt, part: usize) -> bool {
    let target = &frame.analysis.sheets[0].parts[part];
    let side = from.side.opposite();
    ui.label(widgets::prose(
        &format!("{} of `{}`", if side == Side::In { "Inputs" } else { "Outputs" }, target.name),
        theme::FAINT,
    ));
    let mut chosen = None;
    egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
        for pin in target.component.pins(side) {
            if widgets::pin_row(ui, &pin.name, pin.ty).on_hover_ui(|ui| widgets::describe_pin(ui, pin)).clicked() {
                chosen = Some((pin.name.clone(), pin.ty));
            }
        }
    });
    if target.role == Role::Interconnect {
        if text_box(ui, &mut menu.typed, "Another pin's name") && check_name(menu.typed.trim()).is_ok() {
            chosen = Some((menu.typed.trim().into(), Type::Any));
        }
    } else if target.component.pins(side).is_empty() {
        widgets::note(ui, "It has none.");
    }
    let Some((pin, ty)) = chosen else { return false };
    frame.connect(from, PinRef::new(&target.name, &pin), ty, false);
    true
}

/// The pin of `component` that best suits a wire from a pin of this side and type.
pub(super) fn best_pin(component: &Component, side: Side, ty: Type) -> Option<&Pin> {
    let pins = || component.pins(side.opposite()).iter();
    let converts = |pin: &&Pin| {
        let (gives, takes) = if side == Side::Out { (ty, pin.ty) } else { (pin.ty, ty) };
        gives.can_feed(takes) && (takes != Type::Trigger || matches!(gives, Type::Bool | Type::Any))
    };
    pins().find(|pin| pin.ty == ty).or_else(|| pins().find(converts))
}

fn parts(ui: &mut Ui, frame: &mut CanvasFrame, menu: &mut CanvasMenu) -> bool {
    let entered = text_box(ui, &mut menu.typed, "Add a part");
    let from = menu.from.map(|from| (from.side, from.pin(frame.analysis).ty));
    let offers = palette::offers(&frame.context, &menu.typed, |component| {
        from.is_none_or(|(side, ty)| best_pin(component, side, ty).is_some())
    });
    let mut chosen = if entered { offers.first() } else { None };
    egui::ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).auto_shrink(false).show(ui, |ui| {
        for component in &offers {
            if palette::entry(ui, component, Sense::click()).clicked() {
                chosen = Some(component);
            }
        }
    });
    let Some(component) = &chosen.copied().cloned() else { return false };
    let feeds_the_pin = from.is_some_and(|(side, _)| side == Side::In);
    let corner = snapped(
        menu.at
            - vec2(
                if feeds_the_pin { PART_WIDTH } else { 0.0 },
                if from.is_some() { HEADER_HEIGHT + 15.0 } else { 0.0 },
            ),
    );
    let name = frame.add_part(component, corner);
    if let (Some(name), Some(wired), Some(pin)) =
        (name, menu.from, from.and_then(|(side, ty)| best_pin(component, side, ty)))
    {
        frame.connect(wired, PinRef::new(&name, &pin.name), pin.ty, true);
    }
    true
}

/// Lists the parts whose name, kind, settings or frame holds what is typed.
fn find(ui: &mut Ui, frame: &mut CanvasFrame, menu: &mut CanvasMenu) -> bool {
    let entered = text_box(ui, &mut menu.typed, "Find a part");
    let sheet = &frame.analysis.design().sheet;
    let wanted = menu.typed.trim().to_lowercase();
    let holds = |text: &str| text.to_lowercase().contains(&wanted);
    let framed: Vec<_> =
        sheet.frames.iter().filter(|frame| holds(&frame.title)).flat_map(|frame| &frame.parts).collect();
    let all = sheet.parts.values().zip(&frame.analysis.sheets[0].parts);
    let matching = all.filter(|(part, resolved)| {
        holds(&resolved.name)
            || holds(&resolved.component.title)
            || part.set.values().any(|value| holds(&value.to_string()))
            || framed.contains(&&resolved.name)
    });
    let mut found: Vec<_> = matching.map(|(_, resolved)| resolved).collect();
    found.sort_by_key(|part| (*part.name != wanted, !part.name.starts_with(&wanted)));
    let mut chosen = if entered { found.first() } else { None };
    egui::ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).auto_shrink(false).show_rows(
        ui,
        24.0,
        found.len(),
        |ui, rows| {
            for part in &found[rows] {
                if widgets::row(
                    ui,
                    (&part.component.icon, theme::of_family(part.component.family)),
                    &part.name,
                    "",
                    Sense::click(),
                )
                .clicked()
                {
                    chosen = Some(part);
                }
            }
        },
    );
    let Some(part) = chosen else { return false };
    frame.context.editor.selection = Selection::parts([part.name.clone()]);
    frame.context.editor.framing = Framing::CloseUp;
    true
}
