//! Writing a scenario's own keys.

use glam::{Vec2, ivec2, vec2};
use roverwire::base::{Random, Tint};
use roverwire::design::{
    BuildingPlan, DecorationKind, Design, DesignKind, Document, Feature, GroundPlan, Scenario, Squad, Thing, Tile,
    Zone, read_design,
};
use roverwire::workspace::Workspace;

use crate::support::Dice;

/// Headers under rows, dotted keys, defaults that are spelled out, and Windows line ends.
const ODD: &str = "starter = [{ rover = 'sentry', count = 1 }]\r
arena.size = [30, 30]\r
arena.zones = []\r
[[starts]]\r
at = [1, 1]\r
heading = 0\r
[[arena.buildings]]\r
plan = '''\r
  +-+\r
  |a|'''\r
[arena.buildings.tiles.a]\r
top = 1\r
[[arena.buildings]]\r
plan = \"+\\n b\"\r
[arena.buildings.tiles]\r
b = {}\r
[[arena.buildings]]\r
plan = \"+\\n c\"\r
tiles.c.colour = 'GRAY'\r
";

fn texts() -> Vec<String> {
    let stock = Workspace::stock_only().list_designs(DesignKind::Scenario, None);
    let odd = [ODD, "arena = { size = [20.0, 20.0], waypoints = [[1, 1]] }"].map(str::to_owned);
    stock.iter().map(|file| file.read_text().unwrap()).chain(odd).collect()
}

fn read(text: &str) -> Design {
    read_design(text, DesignKind::Scenario, "it").unwrap_or_else(|problem| panic!("{problem}\n{text}"))
}

#[test]
fn a_new_file_has_its_keys_in_the_order_and_the_form_that_files_always_had() {
    let text = include_str!("every_key.scenario");
    assert_eq!(Document::new(read(text)).text(), text);
}

#[test]
fn every_key_of_every_shipped_scenario_is_written_afresh() {
    for design in texts().iter().map(|text| read(text)) {
        assert_eq!(read(&Document::new(design.clone()).text()), design);
    }
}

fn change(rules: &mut Scenario, rng: &mut Random) {
    let things: Vec<Thing> = rules.things().collect();
    let thing = things.get(rng.below(things.len())).copied();
    let mut point = || Vec2::new(rng.spread(2.0), rng.spread(2.0));
    let (a, b) = (point(), point());
    let building = rng.below(rules.arena.buildings.len());
    match (rng.below(12), thing, rules.arena.buildings.get_mut(building)) {
        (0, Some(thing), _) => rules.shift(thing, a),
        (1, Some(thing), _) => _ = rules.turn(thing),
        (2, Some(thing), _) => _ = rules.duplicate(thing),
        (3, Some(thing), _) => _ = rules.remove(thing),
        (4, _, Some(_)) => _ = rules.remove(Thing::Building(building)),
        (5, _, Some(plan)) => plan.draw_ramp([plan.at + a, plan.at + b * 3.0], [0.0, 0.7]).unwrap(),
        (6, _, Some(plan)) => {
            let at = plan.at + a;
            plan.draw_edges(plan.edges_between(at, at), Feature::Wall).unwrap();
            plan.decorate(at, DecorationKind::Vent, Some(Tint([1, 2, 3]))).unwrap();
        }
        (7, ..) => rules.arena.buildings.push(BuildingPlan::room(a, ivec2(2, 1), Tile::default())),
        (8, ..) => {
            _ = rules.add_zone(Zone { name: "z".into(), at: a, size: vec2(0.3, 1.0), round: true, colour: None })
        }
        (9, ..) => {
            let ground = GroundPlan { heights: "h".into(), range: [0.0, 0.1], layers: Vec::new() };
            rules.arena.ground = rules.arena.ground.take().xor(Some(ground));
        }
        (10, ..) => rules.starter = vec![Squad { rover: "scout".into(), count: 1 }; rng.below(3)],
        _ => {
            rules.hints.push("a \"hint\"\nof two lines".into());
            (rules.allowed, rules.budget) = (rng.one_in(2).then(Vec::new), Some(5));
            rules.lesson.pop();
        }
    }
}

#[test]
fn random_edits_read_back_the_same_and_undoing_them_restores_the_bytes() {
    for (seed, text) in (0..).zip(texts().iter().chain([&ODD.to_owned(); 12])) {
        let (mut document, mut rng) = (Document::parse(text, DesignKind::Scenario, "it").unwrap(), Random::new(seed));
        for _ in 0..16 {
            document.edit(|design| change(design.scenario_mut().unwrap(), &mut rng));
            assert!(read(&document.text()) == **document.design(), "seed {seed}:\n{}", document.text());
        }
        (0..16).for_each(|_| document.undo());
        assert_eq!(document.text(), *text);
    }
}

#[test]
fn moving_one_thing_changes_one_line_and_keeps_its_comment() {
    let text = include_str!("../../../scenarios/campaign_2.scenario");
    let mut document = Document::parse(text, DesignKind::Scenario, "it").unwrap();
    for thing in [Thing::Waypoint(1), Thing::Block(3)] {
        document.edit(|design| design.scenario_mut().unwrap().shift(thing, vec2(0.1, 0.0)));
    }
    let wanted = text.replace("[-14.0, -12.0], # 1", "[-13.9, -12.0], # 1").replace("[30.0, -4.0]", "[30.1, -4.0]");
    assert_eq!(document.text(), wanted);
}

#[test]
fn a_saved_building_that_is_nowhere_is_refused() {
    let text = include_str!("../../formats/1/buildings/shed.building").replace("[0.0, 0.0]", "[0.0, nan]");
    crate::support::assert_mentions(BuildingPlan::read(&text).unwrap_err(), &["`at`", "not NaN"]);
}
