//! What each column of the debrief says of a rover, and which moment it leads to.

use egui::Color32;

use crate::base::{TICK_SECONDS, counted};
use crate::design::Scenario;
use crate::game::{DamageSource, DebriefRow, Spells};
use crate::ui::theme;

/// One figure of one rover.
pub struct DebriefCell {
    pub text: String,
    pub colour: Color32,
    /// What there is to see after `tick` ticks.
    pub moment: String,
    pub tick: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum DebriefSubject {
    Damage(DamageSource),
    WorldDamage,
    Accuracy,
    Stuck,
    Overheated,
    Destruction,
}

/// One column of the debrief.
pub struct DebriefColumn {
    pub title: &'static str,
    pub help: &'static str,
    /// The columns share the panel's width in these proportions.
    pub width: f32,
    subject: DebriefSubject,
}

pub static COLUMNS: [DebriefColumn; 8] = [
    DebriefColumn {
        title: "By enemy",
        help: "The health that it lost to other teams",
        width: 66.0,
        subject: DebriefSubject::Damage(DamageSource::Enemy),
    },
    DebriefColumn {
        title: "By friend",
        help: "The health that it lost to its own team",
        width: 64.0,
        subject: DebriefSubject::Damage(DamageSource::Friend),
    },
    DebriefColumn {
        title: "By itself",
        help: "The health that it lost to its own blasts",
        width: 60.0,
        subject: DebriefSubject::Damage(DamageSource::Own),
    },
    DebriefColumn {
        title: "By world",
        help: "The health that it lost to the ring, the ceiling, water, falls and hazards",
        width: 64.0,
        subject: DebriefSubject::WorldDamage,
    },
    DebriefColumn {
        title: "Accuracy",
        help: "The share of its shots that hit an enemy",
        width: 98.0,
        subject: DebriefSubject::Accuracy,
    },
    DebriefColumn {
        title: "Stuck",
        help: "How long it drove against something without moving",
        width: 60.0,
        subject: DebriefSubject::Stuck,
    },
    DebriefColumn {
        title: "Overheated",
        help: "How long it was too hot to fire",
        width: 78.0,
        subject: DebriefSubject::Overheated,
    },
    DebriefColumn {
        title: "Destroyed by",
        help: "What struck the last blow",
        width: 136.0,
        subject: DebriefSubject::Destruction,
    },
];

impl DebriefColumn {
    pub fn applies_to(&self, rules: &Scenario) -> bool {
        self.subject != DebriefSubject::Overheated || rules.heat.is_some()
    }

    /// `None` if there is nothing to tell.
    pub fn cell(&self, row: &DebriefRow, is_fogged: bool) -> Option<DebriefCell> {
        match self.subject {
            DebriefSubject::Damage(wanted) => damage(row, |source| source == wanted),
            DebriefSubject::WorldDamage => damage(row, DamageSource::is_world),
            DebriefSubject::Accuracy => accuracy(row),
            DebriefSubject::Stuck => time(&row.figures.stuck),
            DebriefSubject::Overheated => time(&row.figures.overheated),
            DebriefSubject::Destruction => destruction(row, is_fogged),
        }
    }
}

fn colour_of(source: DamageSource) -> Color32 {
    if source == DamageSource::Enemy { theme::TEXT } else { theme::WARNING }
}

fn damage(row: &DebriefRow, counts: impl Fn(DamageSource) -> bool) -> Option<DebriefCell> {
    let tallies = row.figures.damage.iter().filter(|tally| counts(tally.source));
    let most = tallies.max_by(|a, b| a.health.total_cmp(&b.health))?;
    Some(DebriefCell {
        text: format!("{:.0}", row.figures.health_lost(counts).max(1.0)),
        colour: colour_of(most.source),
        moment: format!("{}: see the hardest hit", most.source.title()),
        // After the tick of the hit, its beam and its sparks show.
        tick: most.worst_at.saturating_add(1),
    })
}

fn accuracy(row: &DebriefRow) -> Option<DebriefCell> {
    let (hits, shots) = (row.figures.hits, row.shots);
    let tick = row.figures.shot_at?.saturating_add(1);
    let first = if hits > 0 { "hit" } else { "shot" };
    Some(DebriefCell {
        text: format!("{:.0}% of {shots}", 100.0 * f64::from(hits) / f64::from(shots.max(1))),
        colour: theme::TEXT,
        moment: format!("{hits} of {} hit an enemy: see the first {first}", counted(shots as usize, "shot")),
        tick,
    })
}

fn time(spells: &Spells) -> Option<DebriefCell> {
    let decimals = usize::from(spells.seconds() < 10.0);
    (spells.total > 0).then(|| DebriefCell {
        text: format!("{:.decimals$} s", spells.seconds()),
        colour: theme::WARNING,
        moment: format!("The longest time was {:.1} s: see it start", spells.longest as f32 * TICK_SECONDS),
        tick: spells.longest_from.saturating_add(1),
    })
}

fn destruction(row: &DebriefRow, is_fogged: bool) -> Option<DebriefCell> {
    let (tick, destroyer) = row.figures.destruction?;
    let what = match (destroyer.cause, &row.destroyer) {
        (DamageSource::Enemy, Some(name)) if !is_fogged => name.to_string(),
        (DamageSource::Friend, Some(name)) => format!("Friend {name}"),
        (cause, _) => cause.title().to_owned(),
    };
    Some(DebriefCell {
        text: if row.deaths > 1 { format!("{} times, last {what}", row.deaths) } else { what },
        colour: colour_of(destroyer.cause),
        moment: "See its last moment".to_owned(),
        // Before the tick of the blow, it can still be followed and its wiring opened.
        tick,
    })
}
