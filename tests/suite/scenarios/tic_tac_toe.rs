//! The stock tic-tac-toe referee keeps the real rules, and the solution never loses.

use std::path::Path;
use std::sync::Arc;

use roverwire::design::Strength;
use roverwire::game::{CompiledScenario, Entrant, Game, Setup, Verdict};
use roverwire::workspace::{Library, Location};

use crate::support::{Folder, STOCK};

const LINES: [[i32; 3]; 8] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const CROSSES_WIN: Verdict = Verdict::Won(Setup::PLAYER);
const NOUGHTS_WIN: Verdict = Verdict::Won(1);
/// In a script: stay where you are for this move.
const STAY: i32 = -1;

/// When move n is announced, the first rover of the team drives to the nth cell of `script`. The rest make room.
/// The noughts hear of each move by a number that is one less, so that the odd ones are theirs.
fn scripted(script: &[i32], first_move: u8) -> String {
    let cells: Vec<String> = script.iter().map(i32::to_string).collect();
    format!(
        r#"motor = engine; treads = treads; radar = radar_short; cell = waypoint_sensor; me = identity; called = latch
        radio = radio, set = {{ channel = 1 }}
        place = subtract, set = {{ b = {first_move} }}
        script = split_text, set = {{ in = "{}" }}
        go = expression, set = {{ formula = "index == 0 && announced && cell >= 0" }}
        pace = expression, set = {{ formula = "called * min(distance / 1.5, 1)" }}
        power = expression, set = {{ formula = "if(called, distance > 0.5, speed > 0.1)" }}
        avoid = @keep_apart; drive = @steer_to
        radio.a -> place.a; place.out -> script.index; script.out -> go.cell; radio.sender -> go.announced
        me.index -> go.index; go.is_true -> called.set; go.is_true -> choice.query
        choice = hold; script.out -> choice.in; choice.out -> cell.index
        called.out -> pace.called; cell.distance -> pace.distance; pace.out -> avoid.speed
        radar.contacts -> avoid.contacts; cell.bearing -> avoid.bearing
        avoid.bearing -> drive.bearing; avoid.speed -> drive.speed
        called.out -> power.called; cell.distance -> power.distance; avoid.speed -> power.speed
        power.out -> motor.throttle; drive.left -> treads.left; drive.right -> treads.right"#,
        cells.join(" ")
    )
}

struct Outcome {
    verdict: Verdict,
    messages: Vec<String>,
    /// The lit cells, in order.
    marked: Vec<usize>,
}

fn finish(mut game: Game) -> Outcome {
    let mut messages = Vec::new();
    while game.state().verdict.is_none() {
        assert!(game.state().tick < 9000, "the match has not ended in five minutes");
        game.step();
        messages.extend(game.messages().iter().map(|text| text.to_string()));
    }
    assert_eq!(game.fault_warnings().count(), 0);
    let state = game.state();
    Outcome { verdict: state.verdict.unwrap(), messages, marked: state.board.lights.keys().copied().collect() }
}

/// Plays two scripts before a copy of the stock scenario, in which only the normal opponent's design is replaced.
fn play_scripts(crosses: &[i32], noughts: &[i32]) -> Outcome {
    let (folder, stock) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios"));
    folder.write("game.scenario", std::fs::read(stock.join("tic_tac_toe.scenario")).unwrap());
    for file in std::fs::read_dir(stock.join("tic_tac_toe")).unwrap().map(Result::unwrap) {
        folder.write(&format!("game/{}", file.file_name().to_str().unwrap()), std::fs::read(file.path()).unwrap());
    }
    folder.rover_on("treaded_small", "crosses.rover", &scripted(crosses, 1));
    folder.rover_on("treaded_small", "game/blocker.rover", &scripted(noughts, 0));
    let setup = folder.setup(&folder.location("game.scenario"), &[Entrant::one(folder.location("crosses.rover"))]);
    finish(Game::new(setup, 1).unwrap())
}

/// The sides take these cells in turn.
fn play_moves(moves: &[i32]) -> Outcome {
    let side = |parity| -> Vec<i32> {
        moves.iter().enumerate().map(|(turn, &cell)| if turn % 2 == parity { cell } else { STAY }).collect()
    };
    play_scripts(&side(0), &side(1))
}

/// Three cells off `line` that are no line themselves.
fn idle_cells(line: [i32; 3]) -> [i32; 3] {
    let free: Vec<i32> = (0..9).filter(|cell| !line.contains(cell)).collect();
    free[2..].iter().map(|&last| [free[0], free[1], last]).find(|cells| !LINES.contains(cells)).unwrap()
}

#[test]
fn a_move_out_of_turn_is_rejected() {
    let twice = play_scripts(&[0, 4], &[STAY, STAY]);
    assert_eq!(twice.messages[0], "Move to cell 4 rejected: out of turn");
    assert_eq!((twice.marked, twice.verdict), (vec![0], Verdict::Failed));

    let too_soon = play_scripts(&[STAY], &[5]);
    assert_eq!(too_soon.messages, ["Move to cell 5 rejected: out of turn", "You did not move in time: you lose"]);
    assert_eq!((too_soon.marked, too_soon.verdict), (vec![], NOUGHTS_WIN));
}

#[test]
fn a_move_onto_a_taken_cell_is_rejected_and_the_turn_stays() {
    let theirs = play_moves(&[0, 4, 6, 2, 4]);
    assert_eq!(theirs.messages, ["Move to cell 4 rejected: it is taken", "You did not move in time: you lose"]);
    assert_eq!(theirs.marked, [0, 2, 4, 6]);

    let own = play_moves(&[0, 2, 6, 8, 7, 2]);
    assert_eq!(own.messages[0], "Move to cell 2 rejected: it is taken");
    assert_eq!((own.marked, own.verdict), (vec![0, 2, 6, 7, 8], Verdict::Failed));
}

#[test]
fn every_line_wins_for_the_crosses() {
    for line in LINES {
        let idle = idle_cells(line);
        let outcome = play_moves(&[line[0], idle[0], line[1], idle[1], line[2]]);
        assert_eq!(outcome.messages, ["Three crosses in a line: you win"], "{line:?}");
        assert_eq!((outcome.verdict, outcome.marked.len()), (CROSSES_WIN, 5), "{line:?}");
    }
}

#[test]
fn every_line_wins_for_the_noughts() {
    for line in LINES {
        let idle = idle_cells(line);
        let outcome = play_moves(&[idle[0], line[0], idle[1], line[1], idle[2], line[2]]);
        assert_eq!(outcome.messages, ["Three noughts in a line: you lose"], "{line:?}");
        assert_eq!((outcome.verdict, outcome.marked.len()), (NOUGHTS_WIN, 6), "{line:?}");
    }
}

#[test]
fn a_full_board_is_a_draw_unless_the_last_move_makes_a_line() {
    let drawn = play_moves(&[0, 1, 2, 4, 3, 5, 7, 6, 8]);
    assert_eq!(drawn.messages, ["The board is full: a draw"]);
    assert_eq!((drawn.verdict, drawn.marked.len()), (Verdict::Draw, 9));

    let won = play_moves(&[0, 1, 2, 4, 3, 5, 7, 8, 6]);
    assert_eq!((won.verdict, won.marked.len()), (CROSSES_WIN, 9));
}

#[test]
fn the_solution_never_loses() {
    let (mut library, scenario) = (Library::default(), Location::stock("scenarios", "tic_tac_toe.scenario").unwrap());
    let solution = CompiledScenario::load(&mut library, &STOCK, &scenario).unwrap().solution;
    for strength in [Strength::Easy, Strength::Normal, Strength::Hard] {
        let setup = Arc::new(Setup::prepare(&mut library, &STOCK, &scenario, &solution, strength).unwrap());
        for seed in 1..=5 {
            let Outcome { verdict, messages, .. } = finish(Game::new(setup.clone(), seed).unwrap());
            assert!([CROSSES_WIN, Verdict::Draw].contains(&verdict), "{strength:?}, seed {seed}: {messages:?}");
        }
    }
}
