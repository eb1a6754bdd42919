//! Stock files never change: the first edit moves a document to the player's workspace.

use crate::design::{DesignKind, Kind};
use crate::ui::app_state::AppState;
use crate::ui::lineup::copy_name;
use crate::workspace::Location;

impl AppState {
    pub(super) fn copy_if_stock(&mut self, index: usize) {
        if self.editors[index].file.location.is_stock() && self.editors[index].file.is_modified() {
            self.make_own(index);
        }
    }

    fn make_own(&mut self, index: usize) {
        let file = &self.editors[index].file;
        let kind = file.design().kind();
        let stock = file.location.clone();
        // An LSI keeps its name if it can, so that the rovers that use it get the change.
        let is_free = || self.library.find(kind, stock.stem(), None).as_ref() == Ok(&stock);
        let keeps_name = kind == DesignKind::Lsi && is_free();
        let name = if keeps_name { stock.stem().into() } else { self.unused_name(kind, &copy_name(&stock)) };
        let Ok(location) = self.library.workspace.place_for(kind, &name) else { return };
        stock.copy_own_folder(&location).unwrap_or_else(|problem| self.complain(problem));
        self.library.add_draft(location.clone(), self.editors[index].design().clone());
        self.editors[index].file.relocate(location);
        self.say(format!("That is a stock {}, so your changes go to your own copy, `{name}`.", kind.noun()));
        if let Some(user) = self.opened_from(index) {
            self.point_at(user, &stock, index);
        }
    }

    /// The design above an LSI on the trail.
    fn opened_from(&self, lsi: usize) -> Option<usize> {
        let depth = self.trail.iter().position(|crumb| crumb.editor == lsi && crumb.instance.is_some())?;
        let top = if self.is_trail_from_referee { self.mission? } else { self.rover() };
        Some(self.trail[..depth].last().map_or(top, |crumb| crumb.editor))
    }

    /// Makes `user` use the copy of an LSI. What belongs to a stock scenario sees only stock, so it is copied too.
    fn point_at(&mut self, user: usize, stock: &Location, copy: usize) {
        let copy = self.editors[copy].file.location.clone();
        // The player may have chosen another rover since the LSI was opened.
        let sources = &self.editors[user].analysis.sources;
        if sources.root().instances().all(|(_, used)| sources.files[used].location != *stock) {
            return;
        }
        let finds = |app_state: &Self, name: &str| {
            app_state.library.find(DesignKind::Lsi, name, Some(&app_state.editors[user].file.location)).as_ref()
                == Ok(&copy)
        };
        if !finds(self, stock.stem()) && self.editors[user].file.location.is_stock() {
            self.make_own(user);
        }
        if !finds(self, stock.stem()) && finds(self, copy.stem()) {
            self.editors[user].edit(|design| {
                let instances =
                    design.sheet.parts.values_mut().filter(|part| part.kind == Kind::Lsi(stock.stem().into()));
                for part in instances {
                    part.kind = Kind::Lsi(copy.stem().into());
                }
            });
        }
    }
}
