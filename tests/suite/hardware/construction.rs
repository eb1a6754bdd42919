//! The Constructor, rule by rule, and the balance of resources.

use roverwire::game::{Game, LogLine};
use roverwire::world::{BuildRefusal, Hit};

use super::{HOVER, Scene, TANK, body, is_whole, last, of_rover, on, play_until, rotor, scene, size, stat, watching};
use crate::support::{assert_mentions, assert_near, numbers_of, play, ticks_of, total_resources};

const SMALL: &str = "treaded_small";
/// It would drive, heal itself and log, if its systems were on.
const PUP: &str = "motor = engine_small, set = { throttle = 0.3 }; mend = self_healer
    go = startup; born = log; go.start -> born.in";

/// Loads whenever it can. The healer is off until `nurse.on` is written.
fn builder(design: &str, triggers: &str) -> String {
    format!(
        "yard = constructor, at = [0, 0], set = {{ design = '{design}' }}; tank = resource_accumulator, at = [0, 3]
        nurse = heal_other, at = [7, 2]; beat = clock; beat.tick -> tank.load{triggers}{}",
        watching("yard", "cost ready started finished failed")
    )
}

fn builds(design: &str) -> String {
    builder(design, &on(2, "yard.build"))
}

fn heals(tick: u32, is_on: bool) -> String {
    on(tick, &format!("nurse.on, value = {is_on}"))
}

fn pup_cost() -> u64 {
    scene().rover(SMALL, "at = [0, 0]", PUP).start().setup().builds[0].cost
}

/// A rover on a pile, whose team can build `pup`.
fn site(amount: u64, statements: &str) -> Scene {
    scene().pile(0.0, 0.0, amount).hero(statements).design("pup", SMALL, PUP).enter("pup", Some("team0"), 0)
}

/// Where a builder at the origin starts a pup.
fn spot() -> f32 {
    body(&site(pup_cost(), &builds("pup")).after(3), 1).position.x
}

/// The ticks of `started`, `finished` and `failed`.
fn news(log: &[LogLine]) -> [Vec<u32>; 3] {
    ["say_started", "say_finished", "say_failed"].map(|part| ticks_of(log, part))
}

#[track_caller]
fn starts(scene: &Scene) -> bool {
    let mut game = scene.start();
    let before = game.state().rovers.len();
    let [started, _, failed] = news(&play(&mut game, 5));
    assert_eq!((started.len(), failed.len()), (game.state().rovers.len() - before, 1 - started.len()));
    !started.is_empty()
}

#[test]
fn a_constructor_needs_the_whole_cost_and_takes_exactly_that() {
    let cost = pup_cost();
    for (amount, is_enough) in [(cost - 1, false), (cost, true), (cost + 7, true)] {
        let mut game = site(amount, &builds("pup")).start();
        let log = play(&mut game, 5);
        let ready = f64::from(is_enough);
        assert_eq!(numbers_of(&log, "say_cost"), [cost as f64; 5]);
        assert_eq!(numbers_of(&log, "say_ready"), [0.0, ready, ready, 0.0, 0.0]);
        assert_eq!(news(&log), if is_enough { [vec![3], vec![], vec![]] } else { [vec![], vec![], vec![3]] });
        assert_eq!(u64::from(body(&game, 0).cargo), if is_enough { amount - cost } else { amount });
    }
}

#[test]
fn a_constructor_builds_only_at_rest() {
    for treads in ["left = 1, right = 1", "left = -1, right = 1"] {
        let drives = format!("; motor = engine, set = {{ throttle = 0.3 }}; treads = treads, set = {{ {treads} }}");
        let triggers = [drives, on(10, "yard.build"), on(15, "motor.throttle, value = 0"), on(30, "yard.build")];
        let log = site(pup_cost(), &builder("pup", &triggers.concat())).log(35);
        assert_eq!(news(&log), [vec![31], vec![], vec![11]], "{treads}");
        assert_eq!([10, 30].map(|tick| numbers_of(&log, "say_ready")[tick]), [0.0, 1.0]);
    }
    // Hanging still in the air is not rest.
    let parts = builds("pup").replace("[0, 0]", "[3, 0]").replace("[7, 2]", "[4, 2]").replace("[0, 3]", "[3, 3]");
    let flyer = scene().pile(0.0, 0.0, pup_cost()).rover(HOVER, "at = [0, 0], z = 0.3", &rotor(1.0, "", &parts));
    assert!(!starts(&flyer.design("pup", SMALL, PUP).enter("pup", Some("team0"), 0)));
}

#[test]
fn a_design_is_named_by_its_file_by_its_own_name_or_by_a_splice_and_never_by_a_path() {
    let named = |statements: &str| {
        let scene = site(pup_cost(), statements).design("stray", SMALL, PUP);
        scene.folder.write("pup.rover", format!("name = 'Pup 2'\n{}", scene.folder.read("pup.rover")));
        scene
    };
    assert!(starts(&named(&builds("pup"))) && starts(&named(&builds("Pup 2"))));
    let splice =
        format!("; words = splice, set = {{ a = 'Pup ' }}; words.out -> yard.design{}", on(2, "words.b, value = 2"));
    assert!(starts(&named(&(builds("") + &splice))));
    for name in ["", "pup.rover", "./pup", "../pup", "stray", "stray.rover", "dummy", "brawler"] {
        let scene = named(&builds(name));
        assert!(!starts(&scene) && ticks_of(&scene.log(3), "say_cost").is_empty(), "{name}");
    }
    let scene = named("");
    let path = scene.folder.path("pup.rover");
    assert!(!starts(&scene.design("r0", TANK, &builds(path.to_str().unwrap()))));
}

/// Which of the player's two teams and the scenario's opponent can build a pup.
fn who_builds(is_challenge: bool, opponents: &str, enter: impl Fn(Scene) -> Scene) -> Vec<bool> {
    let rules = format!("challenge = {is_challenge}\nopponents = [{{ rover = 'rival', team = 'them' }}, {opponents}]");
    let mut scene = scene().rule(&rules).design("pup", SMALL, PUP).design("rival", TANK, &builds("pup"));
    // Outside a challenge, opponents step in only against one team.
    for team in 0..if is_challenge { 2 } else { 1 } {
        scene = scene.rover(TANK, &format!("at = [0, {}]", 5 * team), &builds("pup"));
    }
    let mut game = enter(scene).start();
    let log = play(&mut game, 1);
    let builders = (0..).zip(&game.state().rovers).filter(|(_, rover)| !rover.member.name.starts_with("pup"));
    builders.map(|(id, _)| !ticks_of(&of_rover(&log, id), "say_cost").is_empty()).collect()
}

#[test]
fn a_team_builds_the_designs_entered_for_it_and_never_another_teams() {
    assert_eq!(who_builds(true, "", |scene| scene), [false, false, false]);
    assert_eq!(who_builds(true, "", |scene| scene.enter("pup", Some("team1"), 0)), [false, true, false]);
    assert_eq!(who_builds(true, "", |scene| scene.enter("pup", Some("team0"), 1)), [true, false, false]);
    assert_eq!(who_builds(true, "", |scene| scene.enter("pup", Some("nobody"), 0)), [false, false, false]);
    assert_eq!(who_builds(true, "{ rover = 'pup', team = 'them', count = 0 }", |scene| scene), [false, false, true]);
}

#[test]
fn a_design_entered_with_no_rovers_and_no_team_is_for_all_the_players_teams() {
    assert_eq!(who_builds(false, "", |scene| scene.enter("pup", None, 0)), [true, false]);
    assert_eq!(who_builds(true, "", |scene| scene.enter("pup", None, 0)), [true, true, false]);
    assert_eq!(who_builds(false, "{ rover = 'pup', count = 0 }", |scene| scene), [true, false]);
    assert_eq!(who_builds(true, "{ rover = 'pup', count = 0 }", |scene| scene), [true, true, false]);
}

#[test]
fn a_design_for_building_only_is_held_to_the_scenarios_allowed_parts() {
    let allowed = "allowed = ['constructor', 'resource_accumulator', 'heal_other', 'engine_small']";
    let game = site(1, &builds("pup")).rule(allowed).start();
    assert_mentions(game.setup().broken_rules().concat(), &["`self_healer` is not allowed"]);
    let theirs = scene().rule(allowed).hero(&builds("pup")).dummy(5.0, 0.0).design("pup", SMALL, PUP);
    assert_eq!(
        theirs.enter("pup", Some("team1"), 0).start().setup().broken_rules(),
        ["a challenge is for one team of yours", "team1: `self_healer` is not allowed here"]
    );
}

#[test]
fn a_new_rover_stands_in_front_at_one_health_with_all_systems_off() {
    for heading in [0.0, 90.0, -135.0] {
        let placed = scene().pile(3.0, 2.0, pup_cost()).rover(
            TANK,
            &format!("at = [3, 2], heading = {heading}"),
            &builds("pup"),
        );
        let mut game = placed.design("pup", SMALL, PUP).enter("pup", Some("team0"), 0).start();
        assert_eq!(of_rover(&play(&mut game, 60), 1), []);
        let (maker, made) = (body(&game, 0), body(&game, 1));
        let offset = maker.to_own(made.position - maker.position);
        assert_near(offset.x - (size(TANK).x + size(SMALL).x) / 2.0, 0.2, 0.19);
        assert_near(offset.y, 0.0, 0.001);
        assert_near(made.heading(), heading, 0.01);
        assert_eq!((made.health, made.team, made.velocity.length(), made.is_finished()), (1.0, maker.team, 0.0, false));
    }
}

#[test]
fn full_health_starts_a_new_rover_which_is_then_in_the_summary() {
    let mut game = site(pup_cost(), &(builds("pup") + &heals(0, true))).after(3);
    play_until(&mut game, 300, |game| {
        assert_eq!((body(game, 1).is_finished(), body(game, 1).velocity.x), (is_whole(game, 1), 0.0));
        is_whole(game, 1)
    });
    let tick = game.state().tick;
    // Any sooner, and its own healer has been helping.
    assert_near(tick - 3, f64::from(body(&game, 1).rig.health - 1.0) / stat("heal_other", "rate") * 30.0, 1.01);
    let log = play(&mut game, 120);
    assert_eq!((ticks_of(&log, "born"), news(&log)), (vec![tick], [vec![], vec![tick], vec![]]));
    let made = &game.summary().rovers[1];
    assert!(made.alive && made.x > 4.0 && made.name.starts_with("pup") && &*made.team == "team0", "{made:?}");
}

#[test]
fn while_one_is_unfinished_build_is_dropped_and_afterwards_another_can_follow() {
    let wiring = builder("pup", &format!("; beat.tick -> yard.build{}", heals(0, true)));
    let mut game = site(2 * pup_cost(), &wiring).start();
    let log = play(&mut game, 450);
    let [started, finished, failed] = news(&log);
    assert_eq!((started.len(), finished.len(), game.state().team_sizes[0]), (2, 2, 3));
    assert!(!failed.iter().any(|tick| (started[0]..=finished[0]).contains(tick)) && started[1] > finished[0]);
    assert_ne!(game.summary().rovers[1].name, game.summary().rovers[2].name);
}

#[test]
fn two_seconds_unhealed_starts_a_decay_that_healing_stops() {
    let triggers = [heals(0, true), heals(60, false), heals(150, true), heals(151, false)].concat();
    let mut game = site(pup_cost(), &(builds("pup") + &triggers)).after(60);
    let mut health_at = |tick: u32| {
        game.run_until(tick);
        body(&game, 1).health
    };
    let [healed, waited, decaying, decayed, nursed, waited_again, decaying_again] =
        [60, 119, 121, 150, 151, 210, 212].map(&mut health_at);
    assert!(healed > 50.0 && waited == healed && decaying < waited && decayed < decaying - 5.0);
    assert!(nursed > decayed && waited_again == nursed && decaying_again < nursed);
}

#[test]
fn an_abandoned_rover_collapses_into_resources_that_are_picked_up_again_and_is_never_respawned() {
    let fetches = format!("; motor = engine{}", on(90, "motor.throttle, value = 0.3"));
    let mut game = site(pup_cost(), &(builds("pup") + &fetches)).respawning(0.1).start();
    let log = play(&mut game, 90);
    assert!(matches!(news(&log).each_ref().map(Vec::as_slice), [[3], [], [62..=68]]), "{:?}", news(&log));
    let [pile] = game.state().world.loot() else { panic!("{:?}", game.state().world.loot()) };
    assert_eq!((u64::from(pile.amount), pile.position.x), (pup_cost(), spot()));
    play(&mut game, 60);
    assert_eq!((u64::from(body(&game, 0).cargo), game.state().world.loot()), (pup_cost(), &[][..]));
    assert!(!game.summary().rovers[1].alive);
}

#[test]
fn nothing_is_built_in_a_wall_behind_one_outside_the_fence_or_on_a_rover() {
    let (x, half, open) = (spot(), size(SMALL) / 2.0, || site(pup_cost(), &builds("pup")));
    let post = format!("at = [{}, {}], size = [0.04, 0.04], top = 1", x + half.x - 0.005, half.y - 0.005);
    let thin = format!("at = [{}, 0], size = [0.02, 4], top = 1", size(TANK).x / 2.0 + 0.03);
    let fenced = scene().pile(19.0, 0.0, pup_cost()).rover(TANK, "at = [19, 0]", &builds("pup"));
    let blocked = [
        open().wall(x, 1.0),
        open().wall(x + half.x, 1.0),
        open().block(&thin),
        open().dummy(x + 1.0, 0.5),
        fenced.design("pup", SMALL, PUP).enter("pup", Some("team0"), 0),
        open().block(&post),
    ];
    for (index, scene) in blocked.iter().enumerate() {
        assert!(!starts(scene), "in scene {index}");
        assert_eq!(u64::from(body(&scene.after(5), 0).cargo), pup_cost());
    }
    assert!(starts(&open().wall(x + 1.0, 1.0)) && starts(&open().dummy(x + 1.6, 0.0)));
}

#[test]
fn a_rover_is_built_on_the_raised_floor_that_its_builder_stands_on() {
    let stage = scene().block("at = [0, 0], size = [8, 8], top = 1").pile(0.0, 0.0, pup_cost());
    let stage = stage.rover(TANK, "at = [0, 0], z = 1", &builds("pup")).design("pup", SMALL, PUP);
    let game = stage.enter("pup", Some("team0"), 0).after(30);
    assert_eq!((body(&game, 1).position.z, body(&game, 1).health), (1.0, 1.0));
}

#[test]
fn of_two_builders_at_one_spot_one_builds_and_neither_is_favoured() {
    let (x, cost) = (2.0 * spot(), pup_cost());
    let facing = site(cost, &builds("pup")).pile(x, 0.0, cost).rover(
        TANK,
        &format!("at = [{x}, 0], heading = 180"),
        &builds("pup"),
    );
    let setup = facing.enter("pup", Some("team1"), 0).start().setup().clone();
    let mut firsts = 0;
    for seed in 0..100 {
        let mut game = Game::new(setup.clone(), seed).unwrap();
        game.keep_log(true);
        assert_eq!(news(&play(&mut game, 5)), [vec![3], vec![], vec![3]]);
        let winner = body(&game, 2).team;
        assert_eq!((game.state().rovers.len(), u64::from(body(&game, 1 - winner).cargo)), (3, cost));
        firsts += u32::from(winner == 0);
    }
    assert!((35..=65).contains(&firsts), "the first entered built {firsts} times");
}

#[test]
fn a_respawned_builder_hears_nothing_of_what_it_started_in_its_last_life() {
    let wiring = builder("pup", "; yard.ready -> yard.build");
    let mut game = site(pup_cost(), &wiring).sniper("killer", 0.0, &[10]).respawning(0.2).start();
    let log = play(&mut game, 90);
    assert!(is_whole(&game, 0) && game.state().rovers[0].record.deaths == 1 && !body(&game, 2).is_alive());
    assert_eq!((news(&log), last(&log, "ready")), ([vec![2], vec![], vec![]], 0.0));
}

/// Builders of two teams in a small pen full of resources. They drive, build, heal, give up and shoot by turns.
pub fn boom_town(salvage: f32) -> Scene {
    let wiring = builder(
        "pup",
        "; motor = engine; treads = treads, set = { left = 1 }; gun = rocket_launcher, at = [5, 2]
        mood = clock, set = { seconds = 3 }; die = random; mood.tick -> die.roll; yard.ready -> yard.build
        roams = expression, set = { formula = 'x < 0.3' }; die.out -> roams.x; roams.out -> motor.throttle
        cares = expression, set = { formula = 'x > 0.45' }; die.out -> cares.x; cares.out -> nurse.on
        rages = expression, set = { formula = 'x < 0.2' }; die.out -> rages.x; rages.out -> gun.fire
        die.out -> treads.right",
    );
    let mut town = scene().rule(&format!("salvage = {salvage}")).respawning(1.0).design("pup", SMALL, PUP);
    for cell in 0..400u16 {
        town = town.pile(f32::from(cell % 20) * 2.0 - 19.0, f32::from(cell / 20) * 2.0 - 19.0, 150 + u64::from(cell));
    }
    let reaper = "motor = engine, set = { throttle = 0.2 }; treads = treads, set = { left = 1, right = -0.5 }
        gun = killer; beat = clock, set = { seconds = 0.7 }; beat.tick -> gun.fire";
    let town = town.crowd("red", 12, TANK, &wiring).crowd("blue", 12, TANK, &wiring).crowd("grim", 2, TANK, reaper);
    town.enter("pup", Some("red"), 0).enter("pup", Some("blue"), 0)
}

#[test]
fn the_total_of_resources_never_changes_through_building_decay_death_and_respawn() {
    for salvage in [0.0, 0.5] {
        let mut game = boom_town(salvage).start();
        game.keep_log(false);
        let (total, entered) = (total_resources(&game), game.state().rovers.len());
        let lying: u64 = game.state().world.loot().iter().map(|loot| u64::from(loot.amount)).sum();
        assert_eq!(total > lying, salvage > 0.0);
        let [mut shot, mut decayed, mut builders] = [0; 3];
        for _ in 0..1500 {
            play(&mut game, 1);
            assert_eq!(total_resources(&game), total, "on tick {}", game.state().tick);
            for &Hit { target: victim, by, .. } in game.kills() {
                let wreck = body(&game, victim);
                assert_eq!((wreck.cargo, wreck.worth), (0, 0));
                shot += u32::from(!wreck.is_finished() && by != victim);
                decayed += u32::from(!wreck.is_finished() && by == victim);
                builders += u32::from(wreck.rig.capacity > 0);
            }
        }
        let finished = game.state().world.bodies()[entered..].iter().filter(|body| body.is_finished()).count() as u32;
        let respawned = game.state().rovers[..entered].iter().filter(|rover| rover.started_at > 0).count() as u32;
        let counts = [shot, decayed, builders, finished, respawned];
        assert!(counts.iter().all(|count| *count >= 3), "{counts:?}");
    }
}

#[test]
fn salvage_is_left_by_the_first_death_only() {
    let mut game = scene().rule("salvage = 0.5").hero("").sniper("killer", 0.0, &[1]).respawning(0.1).after(30);
    let half = game.setup().builds[0].cost / 2;
    assert_eq!(game.state().world.loot().iter().map(|loot| u64::from(loot.amount)).collect::<Vec<_>>(), [half]);
    play(&mut game, 1);
    assert_eq!((is_whole(&game, 0), body(&game, 0).worth), (true, 0));
}

#[test]
fn a_build_that_fails_says_why() {
    let drives = format!("{}; motor = engine, set = {{ throttle = 1 }}", builds("pup"));
    let cases = [
        (site(pup_cost(), &builds("kitten")), BuildRefusal::NoSuchDesign),
        (site(pup_cost(), &drives), BuildRefusal::NotAtRest),
        (site(pup_cost() - 1, &builds("pup")), BuildRefusal::TooFewResources),
        (site(pup_cost(), &builds("pup")).wall(spot(), 1.0), BuildRefusal::Blocked),
    ];
    for (scene, why) in cases {
        assert_eq!(scene.after(3).refusals(), [(0, why)]);
    }
}
