//! Where each part of a sheet is on the canvas.

use glam::Vec2;

use crate::actions::layout::{self, Rows};
use crate::wiring::Analysis;

/// The place and the rows of each part, in the sheet's order. An [`Editor`](super::Editor) keeps one with its analysis.
pub struct SheetLayout {
    pub rows: Vec<Rows>,
    /// Of the top left corners.
    pub places: Vec<Vec2>,
}

impl SheetLayout {
    /// Parts with no `pos` stay where `before` had them, so that wiring them up doesn't shuffle the sheet.
    pub fn new(analysis: &Analysis, before: Option<(&Analysis, &Self)>) -> Self {
        let sheet = &analysis.design().sheet;
        let earlier = |name: &str| {
            let (analysis, layout) = before?;
            Some(layout.places[analysis.design().sheet.parts.get_index_of(name)?].to_array())
        };
        let mut known: Vec<Option<[f32; 2]>> =
            sheet.parts.iter().map(|(name, part)| part.pos.or_else(|| earlier(name))).collect();
        // With nothing placed by hand, new parts join the layout instead of going below it.
        if known.contains(&None) && sheet.parts.values().all(|part| part.pos.is_none()) {
            known.fill(None);
        }
        let rows = layout::rows(analysis);
        Self { places: layout::places(analysis, &rows, &known), rows }
    }
}
