//! A canvas that only looks: two versions of a sheet at once, with what differs in colour.

use std::collections::HashMap;

use egui::{Color32, Rect, Role, Sense, Ui, WidgetInfo};

use super::{Canvas, Geometry, paint};
use crate::base::Subject;
use crate::design::{Change, ChangeKind};
use crate::ui::{theme, widgets};
use crate::wiring::Analysis;

pub fn colour_of_fate(fate: ChangeKind) -> Color32 {
    match fate {
        ChangeKind::Added => theme::GOOD,
        ChangeKind::Removed => theme::ERROR,
        ChangeKind::Changed => theme::WARNING,
    }
}

/// The icon that tells a fate without its colour.
pub fn icon_of_fate(fate: ChangeKind) -> &'static str {
    match fate {
        ChangeKind::Added => "add",
        ChangeKind::Removed => "close",
        ChangeKind::Changed => "wrench",
    }
}

/// By index on the sheet.
#[derive(Default)]
pub(super) struct Fates {
    pub parts: HashMap<usize, ChangeKind>,
    pub wires: HashMap<usize, ChangeKind>,
    pub links: HashMap<usize, ChangeKind>,
}

pub struct ComparedCanvas {
    view: Canvas,
    both: Analysis,
    geometry: Geometry,
    fates: Fates,
    wanted: Option<Rect>,
}

impl ComparedCanvas {
    pub fn new(mut both: Analysis, changes: &[Change]) -> Self {
        // Two versions at once are no design, so their problems mean nothing.
        both.diagnostics.clear();
        let mut fates = Fates::default();
        for Change { kind: fate, subject, .. } in changes {
            match subject {
                Subject::Part(name) => {
                    fates.parts.extend(both.design().sheet.parts.get_index_of(name).zip(Some(*fate)))
                }
                Subject::Wire(index) => _ = fates.wires.insert(*index, *fate),
                Subject::Link(index) => _ = fates.links.insert(*index, *fate),
                Subject::File => {}
            }
        }
        let geometry = Geometry::new(&both, None);
        Self { view: Canvas::default(), wanted: Some(geometry.bounds()), both, geometry, fates }
    }

    pub fn reveal(&mut self, subject: &Subject) {
        let span = |strands: &[super::geometry::Strand], index: usize| {
            let strand = strands.iter().find(|strand| strand.index == index)?;
            Some(Rect::from_two_pos(strand.ends[0].at, strand.ends[1].at))
        };
        let found = match subject {
            Subject::Part(name) => {
                self.both.design().sheet.parts.get_index_of(name).map(|part| self.geometry.parts[part].rect)
            }
            Subject::Wire(index) => span(&self.geometry.wires, *index),
            Subject::Link(index) => span(&self.geometry.links, *index),
            Subject::File => None,
        };
        self.wanted = Some(found.map_or(self.geometry.bounds(), |rect| rect.expand(200.0)));
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Compared canvas"));
        if let Some(wanted) = self.wanted.take() {
            self.view.show_all_of(wanted, rect, 1.0);
        }
        self.view.pan_and_zoom(ui, &response, response.dragged());
        let still = paint::CanvasScene::still(rect, self.view.transform(rect), &self.both, &self.geometry);
        paint::sheet(ui, &paint::CanvasScene { fates: Some(&self.fates), ..still });
        widgets::gesture_hint(&ui.painter_at(rect), rect, "Drag to pan  ·  scroll to zoom");
    }
}
