//! Flattening, pruning, making an LSI and unpacking one never change what a rover does.

use std::collections::BTreeMap;

use roverwire::actions::{PruneReason, Scope, make_lsi, prune, unpack};
use roverwire::base::{Diagnostics, Random, Value};
use roverwire::design::{Design, Document};

use super::nested::{Nested, ROVER, STEADY_KINDS};
use super::plan::{Part, Sheet};
use super::twin::{SLASH, flatten};
use crate::support::{Dice, Folder, play};

#[derive(Default)]
struct Trace {
    /// Tick, part and value.
    log: Vec<(u32, String, Value)>,
    /// Every body, sensor, turret and shot, tick by tick.
    world: Vec<String>,
    has_moved: bool,
}

impl Trace {
    fn of(folder: &Folder, rover: &str) -> Self {
        let (mut game, mut trace) = (folder.game("yard.scenario", &[rover, "dummy.rover"]), Self::default());
        for _ in 0..24 {
            trace.log.extend(play(&mut game, 1).into_iter().map(|it| (it.tick, it.part.replace('/', SLASH), it.value)));
            let state = game.state();
            let bodies: Vec<_> = state.world.bodies().iter().map(|it| (it.position, it.facing, it.health)).collect();
            trace
                .world
                .push(format!("{bodies:?} {:?} {}", state.rovers[0].hardware_state, state.rovers[0].record.shots));
            trace.has_moved |= state.world.body(0).velocity.length() > 0.0;
        }
        trace
    }

    /// Each Log part's lines stay together, and the parts are told apart only by what they wrote.
    fn without_paths(self) -> Self {
        let mut by_part: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for (tick, part, value) in self.log {
            by_part.entry(part).or_default().push((tick, String::new(), value));
        }
        let mut logs: Vec<_> = by_part.into_values().collect();
        logs.sort_by_cached_key(|log| format!("{log:?}"));
        Self { log: logs.concat(), ..self }
    }

    #[track_caller]
    fn assert_same(&self, other: &Self, case: &str) {
        for line in 0..self.log.len().max(other.log.len()) {
            assert_eq!(self.log.get(line), other.log.get(line), "{case}");
        }
        for (tick, (own, others)) in self.world.iter().zip(&other.world).enumerate() {
            assert_eq!(own, others, "{case}, tick {tick}");
        }
    }
}

#[test]
fn a_nested_design_and_its_flat_twin_do_the_same() {
    let (mut inner_lines, mut moved, mut mapped, mut unlinked) = (0, 0, 0, 0);
    for seed in 0..250 {
        let (design, folder) = Nested::saved(seed, &STEADY_KINDS);
        folder.write("twin.rover", flatten(&design).rover_file(&[]));
        let trace = Trace::of(&folder, ROVER);
        trace.assert_same(&Trace::of(&folder, "twin.rover"), &format!("seed {seed}"));
        inner_lines += trace.log.iter().filter(|(_, part, _)| part.matches(SLASH).count() > 1).count();
        moved += usize::from(trace.has_moved);
        mapped += design.links.iter().filter(|link| !link.pins.is_empty()).count();
        unlinked += design.parts().iter().filter(|(_, part)| part.hardware.is_some()).count() - design.links.len();
    }
    assert!(inner_lines > 2000 && moved > 100 && mapped > 100 && unlinked > 100, "{inner_lines} {moved} {mapped}");
}

#[test]
fn pruning_in_any_scope_changes_no_log_and_no_trajectory_and_a_second_time_removes_nothing() {
    let (kinds, mut reasons, mut forks) = ([&STEADY_KINDS[..], &["random"]].concat(), Vec::new(), 0);
    for seed in 1000..1300 {
        let (design, folder) = Nested::saved(seed, &kinds);
        let instances: Vec<_> = design.parts().into_iter().filter(|(_, part)| part.is_instance).collect();
        let (instance, _) = Random::new(seed).pick(&instances);
        let scope = [Scope::All, Scope::Top, Scope::Part(instance.as_str().into())][seed as usize % 3].clone();
        let (before, case) = (Trace::of(&folder, ROVER), format!("seed {seed}, {scope:?}"));

        let pruning = prune(&folder.analyse(ROVER), &scope, &folder.library()).unwrap();
        pruning.save_forks().unwrap();
        folder.edit(ROVER, |design| design.clone_from(&pruning.design));
        assert_eq!(folder.analyse(ROVER).errors(), Ok(()), "{case}");
        before.assert_same(&Trace::of(&folder, ROVER), &case);

        for path in pruning.removed.iter().map(|removal| &removal.path) {
            let is_in_scope = match scope {
                Scope::All => true,
                Scope::Top => !path.contains('/'),
                Scope::Part(_) => format!("{path}/").starts_with(&format!("{instance}/")),
            };
            assert!(is_in_scope, "{case}: {path}");
        }
        for (name, lsi) in &design.lsis {
            assert_eq!(folder.read(&format!("{name}.lsi")), lsi.lsi_file(), "{case}");
        }
        // An instance that has gone whole can't be a scope again.
        if !matches!(scope, Scope::Part(_)) || pruning.removed.iter().all(|removal| removal.path != instance) {
            let again = prune(&folder.analyse(ROVER), &scope, &folder.library()).unwrap();
            assert_eq!((again.removed, again.wires_removed, again.forks.len()), (Vec::new(), 0, 0), "{case}");
        }
        forks += pruning.forks.len();
        reasons.extend(pruning.removed.iter().map(|removal| removal.reason));
    }
    assert!(forks > 200, "{forks}");
    for reason in [PruneReason::Unlinked, PruneReason::NoEffect, PruneReason::NeverFires, PruneReason::NothingLeft] {
        assert!(reasons.iter().filter(|each| **each == reason).count() >= 5, "{reason:?}");
    }
}

/// The file to edit, with the parts that may move. In an LSI, Interconnects stay: the rover links them by path.
fn movable(design: &Nested, in_lsi: bool) -> (&'static str, Vec<(&str, &Part)>) {
    fn has_interconnects(design: &Nested, part: &Part) -> bool {
        let inner = |lsi: &Sheet| lsi.parts.values().any(|part| has_interconnects(design, part));
        part.hardware.is_some() || design.lsis.get(&part.kind).is_some_and(inner)
    }
    let (file, sheet) = if in_lsi { ("chip2.lsi", &design.lsis["chip2"]) } else { (ROVER, &design.rover) };
    let parts = sheet.parts.iter().filter(|(_, part)| !in_lsi || !has_interconnects(design, part));
    (file, parts.map(|(name, part)| (name.as_str(), part)).collect())
}

/// Whether `action` was carried out. Either way the rover does what it did, and a refusal changes no file.
fn is_harmless(folder: &Folder, file: &str, action: impl FnOnce(&mut Design) -> Result<(), Diagnostics>) -> bool {
    let (before, text) = (Trace::of(folder, ROVER).without_paths(), folder.read(file));
    folder.write(&format!("{file}.before"), &text);
    if let Err(refusal) = folder.edit(file, action) {
        assert!(refusal.0.len() == 1 && refusal.0[0].message.len() > 20, "{refusal}");
        assert_eq!(folder.read(file), text);
        return false;
    }
    assert_eq!(folder.analyse(ROVER).errors(), Ok(()));
    before.assert_same(&Trace::of(folder, ROVER).without_paths(), file);
    true
}

#[test]
fn making_an_lsi_of_any_selection_changes_nothing_or_is_refused_with_a_reason() {
    let mut made = [0; 2];
    for seed in 2000..2400 {
        let (design, folder) = Nested::saved(seed, &STEADY_KINDS);
        let (dice, in_lsi) = (&mut Random::new(seed), seed % 4 == 0);
        let (file, parts) = movable(&design, in_lsi);
        let chosen = parts.into_iter().filter(|_| dice.one_in(1 + seed as usize % 3));
        let (selection, analysis) = (chosen.map(|(name, _)| name.into()).collect(), folder.analyse(file));
        let action = |design: &mut Design| {
            let (_, lsi) = make_lsi(design, &analysis, &selection, "made", "Made")?;
            folder.write("made.lsi", Document::new(lsi).text());
            Ok(())
        };
        made[usize::from(in_lsi)] += usize::from(is_harmless(&folder, file, action));
    }
    assert!(made[0] > 150 && made[1] > 50, "only {made:?} were made");
}

#[test]
fn unpacking_any_instance_changes_nothing_or_is_refused_with_a_reason() {
    let mut unpacked = [0; 2];
    for seed in 3000..3900 {
        let (design, folder) = Nested::saved(seed, &STEADY_KINDS);
        let in_lsi = seed % 2 == 0;
        let (file, mut instances) = movable(&design, in_lsi);
        instances.retain(|(_, part)| part.is_instance);
        let Some((name, _)) = instances.get(Random::new(seed).below(instances.len())) else { continue };
        let analysis = folder.analyse(file);
        let action = |design: &mut Design| unpack(design, &analysis, &folder.library(), name).map(drop);
        unpacked[usize::from(in_lsi)] += usize::from(is_harmless(&folder, file, action));
    }
    assert!(unpacked[0] > 100 && unpacked[1] > 10, "only {unpacked:?} were unpacked");
}
