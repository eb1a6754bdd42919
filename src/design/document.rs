//! A design being edited: its history, and the text that it came from.

use std::collections::VecDeque;
use std::sync::Arc;

use toml::Table;

use super::{BuildingPlan, Design, DesignKind, GreyMap, Sheet, canonical, merge, read_design};
use crate::base::Diagnostic;

/// The oldest steps are forgotten once the history holds this many parts, wires and things in all.
const HISTORY_ITEMS: usize = 1_000_000;
/// A step may hold a whole painted map, of which this many points count as one item.
const POINTS_PER_ITEM: usize = 100;

/// A [`Design`] being edited: its undo history, and the text that it came from, into which saving writes only what
/// changed.
#[derive(Clone, Debug)]
pub struct Document {
    /// Saving always starts from the text as opened, so that undoing everything restores its very bytes.
    opened: Option<(Arc<str>, Arc<Design>)>,
    current: Arc<Design>,
    undo: VecDeque<Arc<Design>>,
    redo: Vec<Arc<Design>>,
    gesture: Option<u64>,
}

impl Document {
    pub fn new(design: Design) -> Self {
        Self { opened: None, current: Arc::new(design), undo: VecDeque::new(), redo: Vec::new(), gesture: None }
    }

    pub fn parse(text: &str, kind: DesignKind, default_name: &str) -> Result<Self, Diagnostic> {
        let document = Self::new(read_design(text, kind, default_name)?);
        Ok(Self { opened: Some((text.into(), document.current.clone())), ..document })
    }

    pub fn design(&self) -> &Arc<Design> {
        &self.current
    }

    /// Makes one undoable step of whatever `change` does. A change that changes nothing leaves no step.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Design) -> T) -> T {
        self.gesture = None;
        self.apply(true, change).0
    }

    /// As `edit`, but changes made in a row under one `gesture`, such as a drag or typing, are one step.
    pub fn edit_during(&mut self, gesture: u64, change: impl FnOnce(&mut Design)) {
        if self.apply(self.gesture != Some(gesture), change).1 {
            self.gesture = Some(gesture);
        }
    }

    /// As `edit`, but the change joins the last step.
    pub fn amend(&mut self, change: impl FnOnce(&mut Design)) {
        self.apply(self.undo.is_empty(), change);
    }

    /// Gives a scenario a map that it names already. That is no edit.
    pub fn supply_map(&mut self, map: GreyMap) {
        if let Some(rules) = Arc::make_mut(&mut self.current).scenario_mut() {
            rules.keep_map(map);
        }
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    fn apply<T>(&mut self, new_step: bool, change: impl FnOnce(&mut Design) -> T) -> (T, bool) {
        let mut design = Design::clone(&self.current);
        let result = change(&mut design);
        if design.same_as(&self.current) {
            return (result, false);
        }
        let before = std::mem::replace(&mut self.current, Arc::new(design));
        self.redo.clear();
        if new_step {
            let steps = HISTORY_ITEMS / (before.items() + 50);
            self.undo.push_back(before);
            self.undo.drain(..self.undo.len().saturating_sub(steps.max(20)));
        }
        (result, true)
    }

    /// Every version of the design that Undo and Redo can reach.
    pub fn history(&self) -> impl Iterator<Item = &Arc<Design>> {
        self.undo.iter().chain([&self.current]).chain(&self.redo)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.gesture = None;
        if let Some(design) = self.undo.pop_back() {
            self.redo.push(std::mem::replace(&mut self.current, design));
        }
    }

    /// As `undo`, for a step that was called off, and so can't be redone.
    pub fn retract(&mut self) {
        self.undo();
        self.redo.clear();
    }

    pub fn redo(&mut self) {
        if let Some(design) = self.redo.pop() {
            self.undo.push_back(std::mem::replace(&mut self.current, design));
        }
    }

    /// The file's text for the design as it stands.
    pub fn text(&self) -> String {
        self.text_of(&self.current)
    }

    /// The text of `design`, as a version of this document's file.
    pub fn text_of(&self, design: &Design) -> String {
        match &self.opened {
            Some((text, opened)) if opened.same_as(design) => text.to_string(),
            Some((text, opened)) => merged(text, &canonical::design(opened), &canonical::design(design)),
            None => merged("", &Table::new(), &canonical::design(design)),
        }
    }
}

impl Design {
    fn items(&self) -> usize {
        let in_arena = self.scenario().map_or(0, |rules| {
            let points = rules.painted_maps().iter().map(|painted| painted.map().points().element_product() as usize);
            rules.things().count() + points.max().unwrap_or(0) / POINTS_PER_ITEM
        });
        self.sheet.parts.len() + self.sheet.wires.len() + in_arena
    }

    /// Equal, down to the order of the ports, which `==` on maps overlooks.
    pub fn same_as(&self, other: &Self) -> bool {
        let in_order = |(a, b): (&super::Lsi, &super::Lsi)| {
            a.inputs.keys().eq(b.inputs.keys()) && a.outputs.keys().eq(b.outputs.keys())
        };
        self == other && self.lsi().zip(other.lsi()).is_none_or(in_order)
    }
}

impl Sheet {
    /// The sheet alone, as it is copied to the clipboard.
    pub fn to_text(&self) -> String {
        merged("", &Table::new(), &canonical::sheet(self))
    }
}

impl BuildingPlan {
    /// The text of a file that holds it alone.
    pub fn to_text(&self) -> String {
        merge::fresh(&canonical::building_file(self))
    }
}

fn merged(text: &str, old: &Table, new: &Table) -> String {
    merge::merge(text, old, new).expect("the same parser has read this text before")
}
