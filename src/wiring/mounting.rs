//! Places a rover's hardware on its chassis grid and on its turrets.

use std::sync::Arc;

use glam::Vec2;

use super::{DiagnosticSink, Resolved, Role};
use crate::base::{Diagnostic, Name, Subject, counted};
use crate::catalog::{Catalog, Chassis, Component, Hardware};
use crate::design::{Design, Facing};

/// Where a [`Mounted`] part sits: on the deck, or on a turret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MountPlace {
    /// The rear right cell that it covers.
    Deck([i32; 2]),
    /// On another of [`Mounting::parts`], as the `seat`th thing there.
    On { carrier: usize, seat: usize },
}

/// One piece of hardware that has found its place in a [`Mounting`].
#[derive(Clone, Debug)]
pub struct Mounted {
    pub name: Name,
    pub component: Arc<Component>,
    pub facing: Facing,
    pub place: MountPlace,
}

impl Mounted {
    pub fn hardware(&self) -> &Hardware {
        self.component.hardware.as_ref().expect("only hardware is mounted")
    }

    pub fn footprint(&self) -> [i32; 2] {
        self.facing.footprint(self.hardware().cells)
    }
}

/// The hardware that found a place. A carrier comes before what it carries.
#[derive(Clone, Debug)]
pub struct Mounting {
    pub chassis: Arc<Chassis>,
    pub parts: Vec<Mounted>,
}

impl Mounting {
    /// Degrees that a turret can point down before the deck is in its way.
    pub const DIP_OVER_DECK: f32 = 10.0;

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.parts.iter().position(|part| &*part.name == name)
    }

    /// The newtons with which its hardware can push straight up. `None` if none of it points up or down.
    pub fn lift(&self) -> Option<f32> {
        let vertical =
            self.parts.iter().filter(|part| part.facing.vector().z != 0.0 && part.hardware().thrust != [0.0; 2]);
        vertical
            .map(|part| {
                part.hardware().thrust.map(|force| force * part.facing.vector().z).into_iter().fold(0.0, f32::max)
            })
            .reduce(|a, b| a + b)
    }

    /// In newtons, with no cargo.
    pub fn weight(&self) -> f32 {
        (self.chassis.mass + self.parts.iter().map(|part| part.hardware().mass).sum::<f32>()) * crate::base::GRAVITY
    }

    /// Whether the deck is out of a part's way, so that it can aim up and down. Any edge will do for a turret.
    pub fn is_at_edge(&self, part: &Mounted) -> bool {
        let MountPlace::Deck(at) = part.place else { return false };
        let faces_out = |facing: Facing| {
            !self.on_grid([0, 1].map(|axis| at[axis] + facing.vector()[axis] as i32), part.footprint())
        };
        if part.hardware().carries > 0 { Facing::ALL.into_iter().any(faces_out) } else { faces_out(part.facing) }
    }

    pub fn cost(&self) -> u64 {
        self.parts.iter().map(|part| u64::from(part.hardware().cost)).sum::<u64>() + u64::from(self.chassis.cost)
    }

    /// Metres forward and left of the middle of the chassis. What a turret carries is at the turret.
    pub fn position(&self, part: &Mounted) -> Vec2 {
        match part.place {
            MountPlace::Deck(at) => self.chassis.position_of(at, part.footprint()),
            MountPlace::On { carrier, .. } => self.position(&self.parts[carrier]),
        }
    }

    pub fn carried_by(&self, carrier: usize) -> impl Iterator<Item = &Mounted> {
        self.parts.iter().filter(move |part| matches!(part.place, MountPlace::On { carrier: on, .. } if on == carrier))
    }

    /// Whether the part at this index can carry one more.
    pub fn has_free_seat(&self, carrier: usize) -> bool {
        self.carried_by(carrier).count() < self.parts[carrier].hardware().carries
    }

    pub fn on_grid(&self, at: [i32; 2], footprint: [i32; 2]) -> bool {
        (0..2).all(|axis| (0..=i32::from(self.chassis.grid[axis]) - footprint[axis]).contains(&at[axis]))
    }

    /// The parts on the deck that a footprint would overlap.
    pub fn in_the_way(&self, at: [i32; 2], footprint: [i32; 2]) -> impl Iterator<Item = &Mounted> {
        self.parts.iter().filter(move |part| match part.place {
            MountPlace::Deck(other) => (0..2).all(|axis| {
                at[axis] < other[axis] + part.footprint()[axis] && other[axis] < at[axis] + footprint[axis]
            }),
            MountPlace::On { .. } => false,
        })
    }

    pub fn fits(&self, at: [i32; 2], footprint: [i32; 2]) -> bool {
        self.on_grid(at, footprint) && self.in_the_way(at, footprint).next().is_none()
    }

    /// The deck with one part lifted off it, to see where that part could go.
    #[must_use]
    pub fn without(&self, name: &str) -> Self {
        let stays = |part: &&Mounted| &*part.name != name && matches!(part.place, MountPlace::Deck(_));
        Self { chassis: self.chassis.clone(), parts: self.parts.iter().filter(stays).cloned().collect() }
    }

    /// Every place where a footprint fits, row by row from the rear right.
    pub fn free_cells(&self, footprint: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
        let [rows, columns] = self.chassis.grid.map(i32::from);
        let cells = (0..rows).flat_map(move |forward| (0..columns).map(move |left| [forward, left]));
        cells.filter(move |&at| self.fits(at, footprint))
    }

    fn seat_on(&self, design: &Design, name: &str, on: &str) -> Result<MountPlace, Diagnostic> {
        let carriers = || {
            self.parts.iter().filter(|part| part.hardware().carries > 0 && matches!(part.place, MountPlace::Deck(_)))
        };
        let Some(carrier) = carriers().find(|part| &*part.name == on).and_then(|_| self.index_of(on)) else {
            let cause = if design.sheet.parts.contains_key(on) {
                "it is not a turret on the deck"
            } else {
                "there is no such part"
            };
            return Err(Diagnostic::error(format!("`{name}` can't be mounted on `{on}`: {cause}"))
                .suggest(on, carriers().map(|part| &*part.name)));
        };
        let seat = self.carried_by(carrier).count();
        if !self.has_free_seat(carrier) {
            let carries = counted(seat, "part");
            return Err(Diagnostic::error(format!(
                "`{name}` can't be mounted on `{on}`, which carries only {carries}"
            )));
        }
        Ok(MountPlace::On { carrier, seat })
    }

    fn cells_at(&self, name: &str, at: Option<[i32; 2]>, footprint: [i32; 2]) -> Result<MountPlace, Diagnostic> {
        let [along, across] = footprint;
        let [rows, columns] = self.chassis.grid;
        let Some(at) = at else {
            let full =
                || Diagnostic::error(format!("there is no room for `{name}`, which needs {along}×{across} free cells"));
            return self
                .free_cells(footprint)
                .next()
                .map(MountPlace::Deck)
                .ok_or_else(|| full().help("remove a part, or take a larger chassis"));
        };
        if !self.on_grid(at, footprint) {
            let message =
                format!("`{name}` covers {along}×{across} cells, so at {at:?} it is off the {rows}×{columns} grid");
            return Err(Diagnostic::error(message).help("cells count from [0, 0], at the rear right"));
        }
        match self.in_the_way(at, footprint).next() {
            Some(other) => Err(Diagnostic::error(format!("`{name}` at {at:?} overlaps `{}`", other.name))),
            None => Ok(MountPlace::Deck(at)),
        }
    }
}

/// `None` unless the design is a rover on a known chassis.
pub(super) fn mount(
    design: &Design,
    resolved: &Resolved,
    catalog: &Catalog,
    report: &mut DiagnosticSink,
) -> Option<Mounting> {
    let rover = design.rover()?;
    let Some(chassis) = catalog.chassis(&rover.chassis) else {
        let problem = if rover.chassis.is_empty() {
            "a rover needs a `chassis`".to_owned()
        } else {
            format!("there is no chassis called `{}`", rover.chassis)
        };
        let problem =
            Diagnostic::error(problem).suggest(&rover.chassis, catalog.all_chassis().map(|chassis| &*chassis.name));
        report.add(0, Subject::File, problem.at_line(rover.chassis_origin.line));
        return None;
    };
    let mut mounting = Mounting { chassis: chassis.clone(), parts: Vec::new() };
    let parts = design.sheet.parts.values().zip(&resolved.parts).filter(|(_, resolved)| resolved.role == Role::Part);
    let mut hardware: Vec<_> =
        parts.filter_map(|(part, resolved)| Some((part, resolved, resolved.component.hardware.as_ref()?))).collect();
    hardware
        .sort_by_key(|(part, resolved, _)| (part.on.is_some(), part.on.is_none() && part.at.is_none(), &resolved.name));
    for (part, resolved, hardware) in hardware {
        let name = &resolved.name;
        let place = match &part.on {
            Some(on) if hardware.carries > 0 => {
                Err(Diagnostic::error(format!("`{name}` carries parts itself, so it can't be mounted on `{on}`")))
            }
            Some(on) => mounting.seat_on(design, name, on),
            None => mounting.cells_at(name, part.at, part.facing.footprint(hardware.cells)),
        };
        match place {
            Ok(place) => mounting.parts.push(Mounted {
                name: name.clone(),
                component: resolved.component.clone(),
                facing: part.facing,
                place,
            }),
            Err(problem) => report.add(0, Subject::Part(name.clone()), problem),
        }
        if part.on.is_some() && part.at.is_some() {
            report.add(
                0,
                Subject::Part(name.clone()),
                Diagnostic::warning(format!("`{name}` is on a turret, so its `at` is not used")),
            );
        }
        if report.is_full() {
            break;
        }
    }
    Some(mounting)
}
