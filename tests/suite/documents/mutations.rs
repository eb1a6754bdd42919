//! Damaged files give errors, never panics.

use std::sync::Arc;

use roverwire::actions::{Scope, layout, prune};
use roverwire::base::Random;
use roverwire::design::{DesignKind, Document, Strength, read_design};
use roverwire::game::{Bench, Entrant, Game, Setup};
use roverwire::wiring::Analysis;
use roverwire::workspace::{Library, Location};

use crate::support::{Dice, STOCK};

const NUMBERS: [&str; 9] = ["0", "-1", "0.001", "99", "1e308", "nan", "-inf", "2147483647", "9223372036854775807"];
const SCRAPS: [&str; 12] = ["\"", "[", "]", "{", "}", ",", ".", "\n", "#", "é", "=", "\r"];

fn mutate(bytes: &mut Vec<u8>, dice: &mut Random) {
    let at = dice.below(bytes.len());
    let run = |belongs: fn(&u8) -> bool, from: usize| {
        let start = (from..bytes.len()).find(|&at| belongs(&bytes[at])).unwrap_or(from);
        start..(start..bytes.len()).find(|&at| !belongs(&bytes[at])).unwrap_or(bytes.len())
    };
    let word = |from| run(|byte| byte.is_ascii_alphabetic() || *byte == b'_', from);
    let line = |from| run(|byte| *byte != b'\n', run(|byte| *byte == b'\n', from).end);
    let (gone, new) = match dice.below(8) {
        0 => (at..at + 1, vec![dice.bits() as u8]),
        1 => (at..at + dice.below(2), dice.pick(&SCRAPS).into()),
        2 | 3 => (run(|byte| byte.is_ascii_digit(), at), dice.pick(&NUMBERS).into()),
        4 | 5 => (word(at), bytes[word(dice.below(bytes.len()))].to_vec()),
        6 => (line(at), Vec::new()),
        _ => (line(at), bytes[line(dice.below(bytes.len()))].to_vec()),
    };
    bytes.splice(gone, new);
}

/// How far a text gets: 0 if it can't be read, 1 if it has errors, 2 if it runs.
fn exercise(library: &mut Library, location: &Location, text: &str) -> usize {
    let kind = location.kind().unwrap();
    let Ok(mut document) = Document::parse(text, kind, "it") else { return 0 };
    library.set_drafts([(location.clone(), document.design().clone())]);
    let analysis = Arc::new(Analysis::new(library.sources(location, kind).unwrap(), &STOCK).with_lints());
    assert!(analysis.diagnostics.iter().all(|problem| problem.file.is_some() && !problem.message.is_empty()));
    let known: Vec<_> = analysis.design().sheet.parts.values().map(|part| part.pos).collect();
    assert!(layout::places(&analysis, &layout::rows(&analysis), &known).iter().all(|place| place.is_finite()));
    assert_eq!(prune(&analysis, &Scope::Top, library).is_ok(), analysis.errors().is_ok());
    document.edit(|design| layout::tidy(design, &analysis));
    assert!(read_design(&document.text(), kind, "it").unwrap().same_as(document.design()));

    if kind == DesignKind::Lsi {
        let Ok(mut bench) = Bench::new(analysis) else { return 1 };
        let inputs: Vec<_> = bench.inlets().map(|(name, ty)| (name.clone(), ty.blank())).collect();
        (0..3).for_each(|_| _ = bench.step(inputs.iter().map(|(name, value)| (name, value))).unwrap());
        return 2;
    }
    // The memory limit would allow a million rovers, which is no fault but takes minutes.
    let crowded = analysis.design().scenario().is_some_and(|rules| rules.opponents.iter().any(|it| it.count > 100));
    let (scenario, entrants) = match kind {
        DesignKind::Rover => {
            (Location::stock("scenarios", "sandbox.scenario").unwrap(), vec![Entrant::one(location.clone()); 2])
        }
        _ => (location.clone(), Vec::new()),
    };
    let setup = (!crowded).then(|| Setup::prepare(library, &STOCK, &scenario, &entrants, Strength::Normal).ok());
    let Some(mut game) = setup.flatten().and_then(|setup| Game::new(Arc::new(setup), 1).ok()) else { return 1 };
    game.run_until(3);
    assert!(game.state().world.bodies().iter().all(|body| body.position.is_finite()));
    2
}

#[test]
fn mutated_stock_files_never_panic_in_reading_analysis_layout_saving_or_play() {
    let mut library = Library::default();
    for kind in DesignKind::ALL {
        let (files, mut reached) = (Location::all_stock(kind.folder(), kind.extension()), [0; 3]);
        for (seed, location) in (0..900).zip(files.iter().cycle()) {
            let (dice, mut bytes) = (&mut Random::new(seed), location.read_bytes().unwrap().into_owned());
            (0..1 + dice.below(3)).for_each(|_| mutate(&mut bytes, dice));
            let text = String::from_utf8_lossy(&bytes);
            let outcome =
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| exercise(&mut library, location, &text)));
            reached[outcome.unwrap_or_else(|_| panic!("seed {seed} of {location}:\n{text}"))] += 1;
        }
        assert!(reached.iter().all(|count| *count >= 20), "{kind:?}: {reached:?}");
    }
}
