//! Winding a match back, and watching it.

use roverwire::base::{Random, Value};
use roverwire::design::DesignKind;
use roverwire::game::{CompiledScenario, ConsoleCommand, Game, History, Input, Tracer, Watched, scenarios};
use roverwire::parts::TraceView;
use roverwire::workspace::{Library, Location, Workspace};

use crate::support::{Folder, STOCK, assert_mentions};

fn solved(scenario: &Location) -> Game {
    let solution = CompiledScenario::load(&mut Library::default(), &STOCK, scenario).unwrap().solution;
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
                .map(|wire| TraceView { brain, trace: &trace }.activity(wire))
                .collect::<Vec<_>>()
        };
        assert!(
            passages(&mut aside) == passages(&mut live)
                && passages(&mut live).iter().any(|passage| passage.value().is_some())
        );
    }
}

fn command(history: &mut History, line: &str) {
    let ConsoleCommand::Give(input) = ConsoleCommand::parse(line, history.game()).unwrap() else { panic!("{line}") };
    history.give(input).unwrap();
}

#[test]
fn input_is_played_again_after_a_rewind_and_new_input_starts_another_future() {
    let mut history = History::new(stock("duel"));
    history.seek(40);
    command(&mut history, "spawn pike");
    history.seek(70);
    command(&mut history, "kill 0");
    history.seek(200);
    let (end, hash) = (history.tick(), history.game().state_hash());
    assert_eq!((end, history.marks().deaths.as_slice()), (71, &[(70, 0)][..]));
    history.seek(5);
    history.seek(200);
    assert_eq!((history.tick(), history.game().state_hash()), (end, hash));
    history.seek(50);
    command(&mut history, "kill Pike");
    command(&mut history, "kill Pike#2");
    history.seek(200);
    assert_eq!((history.tick(), history.game().tape().len(), history.game().diverged_at()), (51, 3, None));
    assert!(history.game().winner().is_some_and(|team| &**team == "Duellist") && !history.game().is_completed());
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
fn the_console_writes_text_to_a_text_input_as_it_was_typed() {
    let folder = Folder::new();
    folder.rover("it.rover", "join = splice");
    let command =
        roverwire::game::ConsoleCommand::parse("set 0 join.a 007", &folder.game("yard.scenario", &["it.rover"]));
    let typed = Input::Set { rover: 0, pin: "join.a".into(), value: "007".into() };
    assert_eq!(command, Ok(roverwire::game::ConsoleCommand::Give(typed)));
}
