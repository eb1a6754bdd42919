//! A canvas that only looks: two versions of a sheet at once, with what differs in colour.

use egui::{Rect, Role, Sense, Ui, WidgetInfo};

use super::change_marks::ChangeMarks;
use super::{Canvas, Geometry, paint};
use crate::base::Subject;
use crate::design::Change;
use crate::ui::widgets;
use crate::wiring::Analysis;

/// Two versions of a sheet on one canvas, with each [`Change`] marked.
pub struct ComparedCanvas {
    view: Canvas,
    both: Analysis,
    geometry: Geometry,
    change_marks: ChangeMarks,
    wanted: Option<Rect>,
}

impl ComparedCanvas {
    pub fn new(mut both: Analysis, changes: &[Change]) -> Self {
        // Two versions at once are no design, so their problems mean nothing.
        both.diagnostics.clear();
        let mut change_marks = ChangeMarks::default();
        for Change { kind, subject, .. } in changes {
            let (marks, index) = match subject {
                Subject::Part(name) => (&mut change_marks.parts, both.design().sheet.parts.get_index_of(name)),
                Subject::Wire(index) => (&mut change_marks.wires, Some(*index)),
                Subject::Link(index) => (&mut change_marks.links, Some(*index)),
                Subject::File => continue,
            };
            if let Some(index) = index {
                marks.insert(index, *kind);
            }
        }
        let geometry = Geometry::of(&both);
        Self { view: Canvas::default(), wanted: Some(geometry.bounds()), both, geometry, change_marks }
    }

    pub fn reveal(&mut self, subject: &Subject) {
        let span = |paths: &[super::geometry::WirePath], index: usize| {
            let path = paths.iter().find(|path| path.index == index)?;
            Some(Rect::from_two_pos(path.ends[0].at, path.ends[1].at))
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
        paint::sheet(ui, &paint::CanvasScene { change_marks: Some(&self.change_marks), ..still });
        widgets::gesture_hint(&ui.painter_at(rect), rect, "Drag to pan  ·  scroll to zoom");
    }
}
