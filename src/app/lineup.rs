//! The rovers that the player enters in a match.

use std::collections::{BTreeMap, HashMap};

use super::documents::{Documents, EditorId};
use crate::base::{Diagnostic, Name};
use crate::game::{CompiledScenario, Entrant};
use crate::net::NetDirectory;
use crate::workspace::{Location, NetSettings};

/// One line of the [`PlayerLineUp`].
#[derive(Clone, Debug, PartialEq)]
pub struct LineUpRow {
    pub editor: EditorId,
    pub count: u32,
    pub team: String,
    /// In place of the one that has the team's name.
    pub team_texture: Option<Name>,
    pub net: NetSettings,
}

impl LineUpRow {
    pub(super) fn of(editor: EditorId) -> Self {
        Self { editor, count: 1, team: String::new(), team_texture: None, net: NetSettings::default() }
    }

    /// `None` if each of its rovers fights for itself.
    pub fn team_name(&self) -> Option<Name> {
        Some(self.team.trim()).filter(|team| !team.is_empty()).map(Name::from)
    }
}

/// The name that the player's own copy of a stock rover gets.
pub fn copy_name(stock: &Location) -> String {
    stock
        .inner_folder()
        .map_or_else(|| format!("my_{}", stock.stem()), |scenario| format!("{scenario}_{}", stock.stem()))
}

/// The player's rovers, in [`LineUpRow`]s, and which of them is being edited.
///
/// A challenge has a line-up of its own, which begins as its starter. So has a scenario whose starter builds.
/// The others share one.
pub struct PlayerLineUp {
    /// Never empty.
    rows: Vec<LineUpRow>,
    current: usize,
    /// Overrides of the options' Net Socket settings, by team.
    pub team_net: BTreeMap<Name, NetSettings>,
    /// The scenario that the rows are for, or `None` if they are the shared ones.
    owner: Option<Location>,
    /// The rows of the owners that have been left.
    put_aside: HashMap<Option<Location>, Vec<LineUpRow>>,
    /// What each scenario's starter was when it was last chosen.
    known_starters: HashMap<Location, Vec<Entrant>>,
}

impl PlayerLineUp {
    pub(super) fn new(rover: EditorId) -> Self {
        Self {
            rows: vec![LineUpRow::of(rover)],
            current: 0,
            team_net: BTreeMap::new(),
            owner: None,
            put_aside: HashMap::new(),
            known_starters: HashMap::new(),
        }
    }

    pub fn rows(&self) -> &[LineUpRow] {
        &self.rows
    }

    /// The index of the row whose rover is being edited.
    pub fn current(&self) -> usize {
        self.current
    }

    pub fn current_row(&self) -> &LineUpRow {
        &self.rows[self.current]
    }

    /// The rover being edited.
    pub fn rover(&self) -> EditorId {
        self.current_row().editor
    }

    pub fn is_one_rover(&self) -> bool {
        matches!(self.rows[..], [LineUpRow { count: 1, .. }])
    }

    /// With at most `most` rovers from each row.
    pub fn entrants(&self, documents: &Documents, most: u32) -> Vec<Entrant> {
        let entrant = |row: &LineUpRow| Entrant {
            location: documents[row.editor].file.location.clone(),
            team: row.team_name(),
            count: row.count.min(most),
        };
        self.rows.iter().map(entrant).collect()
    }

    /// By row.
    pub fn team_textures(&self) -> Vec<Option<Name>> {
        self.rows.iter().map(|row| row.team_texture.clone()).collect()
    }

    /// Which server each rover calls.
    pub(super) fn net_directory(&self, defaults: &NetSettings) -> NetDirectory {
        let vehicles = self.rows.iter().map(|row| row.net.clone()).collect();
        NetDirectory { defaults: defaults.clone(), teams: self.team_net.clone(), vehicles }
    }

    /// Adds a rover, and makes it the one being edited.
    pub(super) fn add(&mut self, rover: EditorId) {
        self.rows.push(LineUpRow::of(rover));
        self.current = self.rows.len() - 1;
    }

    /// Puts a rover in the place of the one being edited.
    pub(super) fn swap_in(&mut self, rover: EditorId) {
        self.rows[self.current].editor = rover;
    }

    pub(super) fn select(&mut self, index: usize) {
        self.current = index.min(self.rows.len() - 1);
    }

    pub(super) fn change_row(&mut self, index: usize, change: impl FnOnce(&mut LineUpRow)) {
        if let Some(row) = self.rows.get_mut(index) {
            change(row);
        }
    }

    /// The last row stays.
    pub(super) fn remove(&mut self, index: usize) {
        if self.rows.len() > 1 && index < self.rows.len() {
            self.rows.remove(index);
            self.select(self.current - usize::from(self.current > index));
        }
    }

    /// For the current row, and the others of its team.
    pub(super) fn set_team_texture(&mut self, texture: Option<Name>) {
        let team = self.current_row().team.clone();
        for (index, row) in self.rows.iter_mut().enumerate() {
            if index == self.current || (!team.is_empty() && row.team == team) {
                row.team_texture.clone_from(&texture);
            }
        }
    }

    pub(super) fn set_team_net(&mut self, team: Name, settings: NetSettings) {
        if settings.is_blank() {
            self.team_net.remove(&team);
        } else {
            self.team_net.insert(team, settings);
        }
    }

    /// Changes to the rows that go with a scenario, and returns whether those are others than before.
    pub(super) fn switch_to(
        &mut self,
        location: &Location,
        scenario: &CompiledScenario,
        starter_rows: impl FnOnce() -> Result<Vec<LineUpRow>, Diagnostic>,
    ) -> Result<bool, Diagnostic> {
        let rules = scenario.scenario();
        let builds = scenario.starter.iter().any(|entrant| entrant.count == 0)
            || rules.opponents.iter().any(|own| own.count == 0 && own.team.is_none());
        let owner = ((builds || rules.challenge) && !scenario.starter.is_empty()).then(|| location.clone());
        let known = self.known_starters.insert(location.clone(), scenario.starter.clone());
        let has_new_starter = owner.is_some() && known.is_some_and(|known| known != scenario.starter);
        if owner == self.owner && !has_new_starter {
            return Ok(false);
        }
        let starts_afresh = owner.is_some() && (has_new_starter || !rules.lesson.is_empty());
        let rows = match self.put_aside.get(&owner) {
            Some(rows) if !starts_afresh => rows.clone(),
            _ => starter_rows()?,
        };
        self.put_aside.insert(std::mem::replace(&mut self.owner, owner), std::mem::replace(&mut self.rows, rows));
        self.current = 0;
        Ok(true)
    }
}
