//! Takes untrusted text as far as it goes. The seeded tests and the fuzzers in `fuzz/` share this.
//!
//! Each function tells how far that was: 0 if the text can't be read, 1 if it has errors, 2 if it runs.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use roverwire::actions::{Scope, layout, prune};
use roverwire::catalog::Catalog;
use roverwire::design::{DesignKind, Document, Strength, read_design};
use roverwire::game::{Bench, ConsoleCommand, Entrant, Game, Input, Replay, Setup};
use roverwire::net::Reply;
use roverwire::parts::{catalog, load_components};
use roverwire::sharing::{Bundle, Import, OnClash};
use roverwire::wiring::Analysis;
use roverwire::workspace::{Library, Location, Packed, Packer, Workspace};

static STOCK: LazyLock<Catalog> = LazyLock::new(|| catalog(&Workspace::stock_only()).0);

pub fn design(library: &mut Library, location: &Location, text: &str) -> usize {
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

/// It runs if its inputs include `a`.
pub fn formula(text: &str) -> usize {
    let chip = format!(
        "wires = [{{ from = 'in.a', to = 'sum.a' }}, {{ from = 'sum.out', to = 'out.sum' }}]
         inputs.a.type = 'number'
         outputs.sum.type = 'number'
         parts.sum = {{ kind = 'expression', set.formula = {} }}",
        toml::Value::from(text)
    );
    design(&mut Library::default(), &Location::at("it.lsi"), &chip)
}

pub fn components(text: &str) -> usize {
    let mut packer = Packer::default();
    let index = packer.add_loose("it.toml", text);
    let file = Packed::locate(&packer.finish(), index).unwrap();
    2 * usize::from(load_components(&file, &mut Catalog::default()).is_ok())
}

/// Plans an import, which writes nothing, into a workspace that is not there.
pub fn bundle(text: &str) -> usize {
    let Ok(bundle) = Bundle::parse(text) else { return 0 };
    let root = Path::new("no such workspace");
    let Ok(import) = Import::plan(&bundle, &Library::new(Workspace::at(root)), OnClash::KeepBoth) else { return 1 };
    for (path, _) in import.files().unwrap() {
        let path = path.as_path();
        let steps: Vec<_> = path.strip_prefix(root).unwrap().iter().map(|step| step.to_str().unwrap()).collect();
        assert!(["components", "lsi", "rovers", "scenarios", "textures"].contains(&steps[0]), "{steps:?}");
        assert!((2..=3).contains(&steps.len()) && steps.iter().all(|step| !step.starts_with('.')), "{steps:?}");
    }
    2
}

pub fn replay(text: &str) -> usize {
    let Ok(replay) = Replay::parse(text) else { return 0 };
    // Thousands of rovers are no fault, but take long.
    let is_large = |rest: &str| {
        let number = rest.trim_start_matches(['"', '\\', ':', '=', ' ', '+', '\t', '\n', '\r']);
        number.bytes().take_while(u8::is_ascii_alphanumeric).count() > 2
    };
    let opened = (!text.split("count").skip(1).any(is_large)).then(|| replay.open().ok());
    let Some(mut game) = opened.flatten() else { return 1 };
    game.run_until(replay.ticks.min(8));
    replay.divergence(&game);
    2
}

/// Gives a match each line as a server's, and as the console's.
pub fn lines(bytes: &[u8]) -> usize {
    static SETUP: LazyLock<Arc<Setup>> = LazyLock::new(|| {
        let entrants =
            ["remote.rover", "brawler.rover"].map(|file| Entrant::one(Location::stock("rovers", file).unwrap()));
        let scenario = Location::stock("scenarios", "sandbox.scenario").unwrap();
        Arc::new(Setup::prepare(&mut Library::default(), &STOCK, &scenario, &entrants, Strength::Normal).unwrap())
    });
    let (mut game, mut reached) = (Game::new(SETUP.clone(), 1).unwrap(), 0);
    for line in bytes.split(|byte| *byte == b'\n').take(16) {
        let input = match (Reply::parse(line), ConsoleCommand::parse(&String::from_utf8_lossy(line), &game)) {
            (Ok(Reply::Event { part, input, value }), _) => {
                Input::Remote { rover: 0, pin: format!("{part}.{input}").into(), text: value.into() }
            }
            (_, Ok(ConsoleCommand::Give(input))) => input,
            _ => continue,
        };
        reached = reached.max(1 + usize::from(game.give(input).is_ok()));
        game.step();
    }
    assert!(game.state().world.bodies().iter().all(|body| body.position.is_finite()));
    reached
}
