//! Makes a replay of a match: whole, or sealed.

use std::collections::BTreeMap;

use super::{FORMAT, RULES, Replay, ReplayEntrant, spelled};
use crate::base::{Diagnostic, Name};
use crate::design::{Design, DesignBody, DesignKind, Document, Kind, Part, RoverSpec, Sheet};
use crate::game::input::HASH_TICKS;
use crate::game::{Entrant, Game, Setup};
use crate::sharing::components_used;
use crate::wiring::{Analysis, MountPlace};
use crate::workspace::Packer;

impl Replay {
    /// The match as far as it has got. It must have kept its hashes.
    pub fn of(game: &Game) -> Result<Self, Diagnostic> {
        Self::pack(game, false)
    }

    /// As `of`, with only what there was to see. It can be watched, and gives away no wiring.
    pub fn sealed(game: &Game) -> Result<Self, Diagnostic> {
        Self::pack(game, true)
    }

    fn pack(game: &Game, is_sealed: bool) -> Result<Self, Diagnostic> {
        if game.is_mid_tick() {
            return Err(Diagnostic::error("no replay can be made in the middle of a tick"));
        }
        let Some(recorder) = &game.record.recorder else {
            let cause = if game.is_recording() { "is shown from a replay's recording" } else { "was not recorded" };
            return Err(Diagnostic::error(format!("no replay can be made of this match, which {cause}")));
        };
        let setup = game.setup();
        let ticks = game.state().tick;
        let mut packer = Packer::default();
        let (scenario, mut designs) = add_design(&mut packer, &setup.referee.analysis, is_sealed);
        let mut own_components = BTreeMap::new();
        for build in &setup.builds {
            let (rover, used) = add_design(&mut packer, &build.brain.analysis, is_sealed);
            match &build.own_component_files {
                Some(files) => own_components.extend([(rover, add_components(&mut packer, files, &used)?)]),
                None => designs.extend(used),
            }
        }
        add_scenarios_files(&mut packer, setup)?;
        let line = |Entrant { location, team, count }: &Entrant| ReplayEntrant {
            rover: packer.mention(location),
            team: team.clone(),
            count: *count,
        };
        let entrants = setup.entrants.iter().map(line).collect();
        let components = vec![add_components(&mut packer, &setup.component_files, &designs)?];
        let mut recording = recorder.recording(game);
        let (mut inputs, mut hashes) = (Vec::new(), Vec::new());
        if is_sealed {
            recording.hide_sensors();
        } else {
            inputs.extend(game.tape().iter().take_while(|(tick, _)| *tick < ticks).cloned());
            hashes
                .extend(game.record.hashes.iter().flatten().take((ticks / HASH_TICKS) as usize).copied().map(spelled));
        }
        Ok(Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            rules: RULES,
            seed: game.seed(),
            strength: setup.strength,
            ticks,
            state_hash: spelled(game.state_hash()),
            scenario,
            entrants,
            components,
            own_components,
            terms: setup.terms.clone(),
            violations: Some(setup.violations()),
            is_sealed,
            inputs,
            hashes,
            files: packer.finish(),
            recording: Some(recording.store()?),
        })
    }
}

/// Returns its place in the pack, and the designs that went in for it.
fn add_design(packer: &mut Packer, analysis: &Analysis, is_sealed: bool) -> (usize, Vec<Design>) {
    let sources = &analysis.sources;
    if !is_sealed {
        return (packer.add_sources(sources), sources.files.iter().map(|file| Design::clone(&file.design)).collect());
    }
    let (location, looks) = (&sources.root().location, looks_of(analysis));
    packer.add_design(location, looks.kind(), &Document::new(looks.clone()).text());
    (packer.mention(location), vec![looks])
}

/// All that shows of a design. It is built up from nothing, so that no key of the original can slip through.
fn looks_of(analysis: &Analysis) -> Design {
    let design = analysis.design();
    let (Some(mounting), Some(rover)) = (&analysis.mounting, design.rover()) else {
        return Design { sheet: Sheet::default(), ..design.clone() };
    };
    let mut looks = Design::new_rover(&design.name, "");
    let (chassis, texture) = (rover.chassis.clone(), rover.texture.clone());
    looks.body = DesignBody::Rover(RoverSpec { chassis, texture, ..RoverSpec::default() });
    // Parts are mounted in the order of their names, and a recording knows them by that order.
    let name = |index: usize| Name::from(format!("part_{index:04}"));
    for (index, mounted) in mounting.parts.iter().enumerate() {
        let mut part = Part { facing: mounted.facing, ..Part::new(Kind::Builtin(mounted.component.kind.clone())) };
        match mounted.place {
            MountPlace::Deck(at) => part.at = Some(at),
            MountPlace::On { carrier, .. } => part.on = Some(name(carrier)),
        }
        looks.sheet.parts.insert(name(index), part);
    }
    looks
}

fn add_components(packer: &mut Packer, files: &[(Name, Name)], designs: &[Design]) -> Result<usize, Diagnostic> {
    Ok(packer.add_loose("components.toml", &components_used(files, designs.iter())?))
}

/// Links the scenario to the rovers that it names, and adds its images.
fn add_scenarios_files(packer: &mut Packer, setup: &Setup) -> Result<(), Diagnostic> {
    let (rules, location) = (setup.scenario(), setup.location());
    let squads = rules.starter.iter().chain(&rules.solution).map(|squad| &squad.rover);
    for (name, used) in rules.opponents.iter().map(|own| &own.rover).chain(squads).zip(&setup.cast) {
        packer.link(location, (DesignKind::Rover.folder(), name), used);
    }
    for (index, (name, image)) in setup.images.iter().enumerate() {
        // The heights decide the match. Stock textures only colour it, and any release has them.
        if index == 0 || !image.is_stock() {
            packer.add_bytes(image)?;
            packer.link(location, ("textures", name), image);
        }
    }
    Ok(())
}
