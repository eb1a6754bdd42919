//! The hardware, zones, doors, teams and designs that a scenario names, and whether there are such.

use indexmap::IndexSet;

use crate::base::{Diagnostic, LootKind, Name, NodeId, PinId};
use crate::catalog::{Catalog, NameKind};
use crate::design::{Feature, Opponent, Scenario};
use crate::parts::PLAYER_TEAM;
use crate::wiring::Analysis;
use crate::workspace::Location;

pub(super) fn unknown_kinds(rules: &Scenario, catalog: &Catalog, location: &Location) -> Vec<Diagnostic> {
    let known = || {
        let hardware = catalog.components().filter(|component| component.hardware.is_some());
        hardware.map(|component| &*component.kind).chain(catalog.all_chassis().map(|chassis| &*chassis.name))
    };
    let lists = [("allowed", rules.allowed.as_deref().unwrap_or_default()), ("unlocks", &rules.unlocks)];
    let named = lists
        .into_iter()
        .flat_map(|(key, kinds)| kinds.iter().enumerate().map(move |(index, kind)| (key, index, kind)));
    let problems = named.filter(|(.., kind)| known().all(|known| *known != ***kind)).map(|(key, index, kind)| {
        let problem = location.problem(format!("`{key}` names `{kind}`, which is no kind of hardware and no chassis"));
        problem.at_line(rules.line(&format!("{key}.{index}"))).suggest(kind, known())
    });
    problems.take(20).collect()
}

impl Scenario {
    /// What a referee's input may name, and a word for those. `None` if any name will do.
    pub fn choices(&self, names: NameKind) -> Option<(&'static str, IndexSet<Name>)> {
        let loot = LootKind::ALL.map(|kind| Name::from(kind.name()));
        let door = |(feature, _)| if let Feature::Door(name) = feature { Some(name.to_string().into()) } else { None };
        let teams = self.opponents.iter().map(|own| own.team.clone().unwrap_or_else(|| Opponent::USUAL_TEAM.into()));
        Some(match names {
            NameKind::Zone => ("zone", self.arena.zones.iter().map(|zone| zone.name.clone()).collect()),
            NameKind::Door => (
                "door",
                self.arena.buildings.iter().flat_map(|building| building.features()).filter_map(door).collect(),
            ),
            NameKind::Team if self.challenge => {
                let sides = self.sides().map(|(side, _)| side.clone());
                ("team", teams.chain([PLAYER_TEAM.into()]).chain(sides).collect())
            }
            NameKind::Team => return None,
            NameKind::Spawn => {
                ("opponent or type of loot", self.opponents.iter().map(|own| own.rover.clone()).chain(loot).collect())
            }
            NameKind::Thing => ("type of loot", loot.into_iter().chain(["rover".into()]).collect()),
        })
    }
}

/// The zones, doors, teams and designs that the referee's parts are set to, and that the scenario doesn't have.
pub(super) fn unknown_names(analysis: &Analysis, rules: &Scenario) -> Vec<Diagnostic> {
    let mut choices = std::collections::HashMap::new();
    let pins = NodeId::enumerate(&analysis.netlist.nodes).flat_map(|(id, node)| {
        PinId::enumerate(&node.component.inputs)
            .filter_map(move |(index, pin)| Some((id, pin.names?, node.start(index)?.to_string())))
    });
    let problems = pins.filter(|(.., name)| !name.is_empty()).filter_map(|(node, names, name)| {
        let choices = choices.entry(names as u8).or_insert_with(|| rules.choices(names));
        let (noun, known) = choices.as_ref().filter(|(_, known)| !known.contains(name.as_str()))?;
        let cause =
            format!("`{}` names the {noun} `{name}`, which the scenario doesn't have", analysis.netlist.path(node));
        Some(analysis.locate(node, Diagnostic::error(cause)).suggest(&name, known.iter().map(|name| &**name)))
    });
    problems.take(20).collect()
}
