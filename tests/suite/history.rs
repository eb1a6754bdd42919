//! Winding a match back, watching it, and replays.

use roverwire::base::{Random, Value};
use roverwire::design::DesignKind;
use roverwire::game::{Command, Entrant, Game, History, Input, Programme, Replay, Tracer, Watched, scenarios};
use roverwire::parts::Seen;
use roverwire::workspace::{Library, Location, Workspace};

use crate::support::{Folder, STOCK, assert_mentions};

fn solved(scenario: &Location) -> Game {
    let solution = Programme::load(&mut Library::default(), &STOCK, scenario).unwrap().solution;
    Game::new(Folder::new().setup(scenario, &solution), 2).unwrap()
}

fn stock(scenario: &str) -> Game {
    solved(&Workspace::stock_only().find(DesignKind::Scenario, scenario, None).unwrap())
}

#[test]
fn in_every_scenario_rewinding_and_watching_give_the_hashes_of_an_unbroken_run() {
    for (location, _) in scenarios(&mut Library::default()).0 {
        let mut unbroken = solved(&location);
        let hashes: Vec<u64> = (0..=330).map(|tick| (unbroken.run_until(tick), unbroken.state_hash()).1).collect();
        let (mut history, mut dice) = (History::new(solved(&location)), Random::new(1));
        history.seek(300);
        for turn in 0..12 {
            let (tick, rovers) = (dice.below(300) as u32, history.game().setup().members.len());
            history.watch(Some(if turn % 4 == 0 {
                Watched::Referee
            } else {
                Watched::Rover(dice.below(rovers) as u32)
            }));
            for tick in tick..tick + 30 {
                history.seek(tick);
                assert_eq!(history.game().state_hash(), hashes[tick as usize], "{location} at {tick}");
            }
        }
        assert_eq!(history.game().diverged_at(), None);
    }
}

#[test]
fn a_trace_made_aside_is_the_one_that_was_made_live() {
    let (mut history, mut live) = (History::new(stock("duel")), Tracer::new(Watched::Rover(0)));
    history.watch(Some(Watched::Rover(0)));
    for _ in 0..100 {
        history.step();
        live.note(history.game());
    }
    let (mut aside, brain) = (Tracer::new(Watched::Rover(0)), history.game().brain(Some(0)));
    for tick in [99, 3, 45] {
        let passages = |tracer: &mut Tracer| {
            let trace = tracer.at(&history, tick).unwrap();
            (0..brain.analysis.netlist.wires.len() as u32)
                .map(|wire| Seen { brain, trace: &trace }.passage(wire))
                .collect::<Vec<_>>()
        };
        assert!(
            passages(&mut aside) == passages(&mut live)
                && passages(&mut live).iter().any(|passage| passage.value().is_some())
        );
    }
}

fn command(history: &mut History, line: &str) {
    let Command::Give(input) = Command::parse(line, history.game()).unwrap() else { panic!("{line}") };
    history.give(input).unwrap();
}

#[test]
fn input_is_played_again_after_a_rewind_and_new_input_starts_another_future() {
    let mut history = History::new(stock("duel"));
    history.seek(40);
    command(&mut history, "spawn hunter");
    history.seek(70);
    command(&mut history, "kill 0");
    history.seek(200);
    let (end, hash) = (history.tick(), history.game().state_hash());
    assert_eq!((end, history.marks().deaths.as_slice()), (71, &[(70, 0)][..]));
    history.seek(5);
    history.seek(200);
    assert_eq!((history.tick(), history.game().state_hash()), (end, hash));
    history.seek(50);
    command(&mut history, "kill Hunter");
    command(&mut history, "kill Hunter#2");
    history.seek(200);
    assert_eq!((history.tick(), history.game().tape().len(), history.game().diverged_at()), (51, 3, None));
    assert!(history.game().winner().is_some_and(|team| &**team == "Brawler") && !history.game().is_completed());
}

#[test]
fn a_set_pin_beats_every_wire_for_one_tick_and_reaches_ports_and_the_insides_of_lsis() {
    let folder = Folder::new();
    folder.lsi("chip.lsi", "in x = number; out y = number; sum = add; in.x -> sum.a; sum.out -> out.y");
    folder.rover(
        "it.rover",
        "watch = stopwatch; chip = @chip; say = log; watch.seconds -> chip.x, priority = 99; chip.y -> say.in",
    );
    let mut game = folder.game("yard.scenario", &["it.rover"]);
    let mut after = |pin: &str, value: Value| {
        game.give(Input::Set { rover: 0, pin: pin.into(), value })?;
        game.step();
        Ok::<_, roverwire::base::Diagnostic>(game.log().map(|line| line.value.brief()).collect::<Vec<_>>())
    };
    assert_eq!(after("chip.x", "7".into()), Ok(vec!["7".into()]));
    assert_eq!(after("chip/sum.b", 10.0.into()), Ok(vec!["10.03".into()]));
    assert_eq!(after("say.in", "hi".into()), Ok(vec!["10.07".into(), "\"hi\"".into()]));
    assert_mentions(after("chip.x", "seven".into()).unwrap_err(), &["can't take"]);
    assert_mentions(after("chip/sum.c", 1.0.into()).unwrap_err(), &["has no input `c`"]);
}

#[test]
fn a_replay_stands_alone_and_prints_what_run_printed() {
    let folder = Folder::new();
    folder.write("components/own.toml", "[hardware.zapper]\nbehaviour = 'laser'\ntitle = ''\nhelp = ''\ncells = [1, 1]\nmass = 1\ncost = 1\nnumbers = { range = 30, damage = 9, reload = 0.3 }");
    folder.lsi("lsi/often.lsi", "out now = trigger; beat = clock; beat.tick -> out.now");
    folder.rover("zap.rover", "gun = zapper; often = @often; often.now -> gun.fire");
    for scenario in ["duel", "campaign_4", "tic_tac_toe"] {
        let ran = folder
            .run(&format!("run {scenario} --rover zap.rover --seed 18446744073709551615 --ticks 200 --replay a.replay"))
            .exits(0);
        let elsewhere = Folder::new();
        elsewhere.write("a.replay", folder.read("a.replay"));
        assert_eq!(elsewhere.run("replay a.replay").exits(0).out, ran.out);
        assert!(!folder.read("a.replay").contains(folder.root().to_str().unwrap()));
    }
    assert_mentions(folder.run("run duel --replay zap.rover").exits(1).err, &["named as a design"]);
}

#[test]
fn a_replay_that_diverges_is_damaged_or_is_of_other_rules_says_so() {
    let folder = Folder::new();
    folder.run("run duel --rover hunter --rover brawler --replay a.replay").exits(0);
    let whole = folder.read("a.replay");
    let cases = [
        (
            whole.replace("\"inputs\":[]", "\"inputs\":[[70,{\"kill\":{\"rover\":0}}]]"),
            1,
            "diverges from its recording between ticks 60 and 71",
        ),
        (
            whole.replace("\"seed\":1,", "\"seed\":2,").replace("\"rules\":1", "\"rules\":0"),
            1,
            "between ticks 0 and 30\n  help: this replay was made under rules 0",
        ),
        (whole.replace("\"rules\":1", "\"rules\":0"), 0, "made under rules 0"),
        (whole.replace("\"format\":1", "\"format\":2"), 1, "update Roverwire"),
        (whole.replace("\"scenario\":0", "\"scenario\":999"), 1, "a file that it doesn't hold"),
        (whole[..whole.len() / 2].to_owned(), 1, "not a whole replay"),
    ];
    for (text, status, message) in cases {
        folder.write("b.replay", text);
        assert_mentions(folder.run("replay b.replay").exits(status).err, &[message]);
    }
}

#[test]
fn a_replay_holds_the_designs_that_played_whatever_their_files_say_by_then() {
    let folder = Folder::new();
    folder.rover("it.rover", "motor = engine, set = { throttle = 0.3 }");
    let mut game =
        Game::new(folder.setup(&folder.location("yard.scenario"), &[Entrant::one(folder.location("it.rover"))]), 1)
            .unwrap();
    game.keep_hashes();
    game.run_until(75);
    folder.rover("it.rover", "");
    let replay = Replay::of(&game).unwrap();
    let mut again = replay.open().unwrap();
    again.run_until(replay.ticks);
    assert_eq!((replay.divergence(&again), again.state_hash()), (None, game.state_hash()));
}

#[test]
fn the_console_writes_text_to_a_text_input_as_it_was_typed() {
    let folder = Folder::new();
    folder.rover("it.rover", "join = splice");
    let command = roverwire::game::Command::parse("set 0 join.a 007", &folder.game("yard.scenario", &["it.rover"]));
    let typed = Input::Set { rover: 0, pin: "join.a".into(), value: "007".into() };
    assert_eq!(command, Ok(roverwire::game::Command::Give(typed)));
}
