//! The site's one page. It has no script, and all that players wrote goes in as text.

use std::fmt::{self, Display, Formatter};

use super::{PICTURE_SIZE, SIGNATURE, Sample, picture_file, replay_file};
use crate::base::{counted, printable};
use crate::league::{Entry, Results, Standing, Standings, TournamentFormat};

/// Text that can't be taken for markup, in an element or in an attribute.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for mark in printable(self.0).chars() {
            match mark {
                '&' => f.write_str("&amp;")?,
                '<' => f.write_str("&lt;")?,
                '>' => f.write_str("&gt;")?,
                '"' => f.write_str("&quot;")?,
                '\'' => f.write_str("&#39;")?,
                _ => write!(f, "{mark}")?,
            }
        }
        Ok(())
    }
}

/// An entry's name, marked if it is illegal. One that is written from right to left turns nothing round it.
struct EntryName<'a>(&'a Standing);

impl Display for EntryName<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mark = if self.0.is_legal { "" } else { r#" <span class="illegal">illegal</span>"# };
        write!(f, "<bdi>{}</bdi>{mark}", Escaped(&self.0.name))
    }
}

pub(super) struct Page<'a> {
    results: &'a Results,
    standings: Standings,
    /// With these it has pictures and replays.
    extras: Option<(&'a [Entry], &'a Sample)>,
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let plan = &self.results.plan;
        let title = Escaped(&plan.scenario);
        writeln!(f, r#"<!doctype html><html lang="en"><head><meta charset="utf-8">{SIGNATURE}"#)?;
        writeln!(f, r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#)?;
        writeln!(f, "<title>{title}: standings</title><style>{}</style></head><body>", include_str!("style.css"))?;
        writeln!(f, r#"<header><h1><bdi>{title}</bdi></h1><p class="faint">{}</p>"#, self.results.outline())?;
        if plan.rounds.is_open {
            writeln!(f, "<p>This tournament is open: entries that break the limits play, and are marked.</p>")?;
        }
        writeln!(f, "</header><main>")?;
        self.standings(f)?;
        self.notes(f)?;
        self.head_to_head(f)?;
        if let Some((entries, sample)) = self.extras {
            self.entries(f, entries, sample)?;
        }
        writeln!(f, r#"</main><footer class="faint">Results hash {}</footer></body></html>"#, self.results.hash())
    }
}

impl<'a> Page<'a> {
    pub fn new(results: &'a Results, extras: Option<(&'a [Entry], &'a Sample)>) -> Self {
        Self { results, standings: results.standings(), extras }
    }

    fn standings(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (heading, figures) = self.standings.figures(self.results.plan.rounds.format);
        writeln!(f, r#"<h2>Standings</h2><div class="wide"><table class="standings"><tr><th></th><th>Entry</th>"#)?;
        writeln!(f, "<th>{heading}</th><th>Won</th><th>Drawn</th><th>Lost</th><th>Win rate (95% interval)</th></tr>")?;
        for (own, figure) in self.standings.0.iter().zip(figures) {
            write!(f, "<tr><td>{}</td><td>", own.rank)?;
            match self.extras {
                Some(_) => {
                    let (entry, picture) = (own.entry, picture_file(own.entry));
                    write!(f, r##"<a href="#entry-{entry}"><img src="{picture}" alt="">{}</a>"##, EntryName(own))?;
                }
                None => write!(f, "{}", EntryName(own))?,
            }
            let tally = own.tally;
            write!(
                f,
                "</td><td>{figure}</td><td>{}</td><td>{}</td><td>{}</td>",
                tally.wins, tally.draws, tally.losses
            )?;
            writeln!(f, r#"<td><meter value="{:.3}"></meter> {}</td></tr>"#, own.win_rate, tally.spelled_rate())?;
        }
        writeln!(f, "</table></div>")
    }

    fn notes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let notes = &self.results.notes;
        if !notes.refused.is_empty() {
            writeln!(f, r#"<h2>Left out</h2><ul class="notes">"#)?;
            for refusal in &notes.refused {
                writeln!(f, "<li><b><bdi>{}</bdi></b>", Escaped(&refusal.entry))?;
                for line in refusal.cause.lines() {
                    writeln!(f, "<br>{}", Escaped(line))?;
                }
            }
            writeln!(f, "</ul>")?;
        }
        if !notes.warnings.is_empty() {
            writeln!(f, r#"<h2>Warnings</h2><ul class="notes">"#)?;
            for warning in &notes.warnings {
                writeln!(f, "<li>{}", Escaped(warning))?;
            }
            writeln!(f, "</ul>")?;
        }
        Ok(())
    }

    fn head_to_head(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Standings(rows) = &self.standings;
        let help = self.results.plan.rounds.format.head_to_head_help();
        writeln!(
            f,
            r#"<h2>Head to head</h2><p class="faint">{help}.</p><div class="wide"><table class="grid"><tr><th>"#
        )?;
        for (column, rival) in rows.iter().enumerate() {
            write!(f, r#"<th title="{}">{}"#, Escaped(&rival.name), column + 1)?;
        }
        for (row, own) in rows.iter().enumerate() {
            write!(f, r#"<tr><th><span class="faint">{}</span> {}"#, row + 1, EntryName(own))?;
            for (column, tally) in own.head_to_head.iter().enumerate() {
                let lead = (f64::from(tally.wins) - f64::from(tally.losses)) / f64::from(tally.games().max(1));
                let (colour, alpha) = (if lead > 0.0 { "70 200 120" } else { "235 90 90" }, 0.45 * lead.abs());
                match column == row {
                    true => write!(f, "<td>")?,
                    false => write!(f, r#"<td style="background:rgb({colour}/{alpha:.2})">{tally}"#)?,
                }
            }
            writeln!(f)?;
        }
        writeln!(f, "</table></div>")
    }

    fn entries(&self, f: &mut Formatter<'_>, entries: &[Entry], sample: &Sample) -> fmt::Result {
        writeln!(
            f,
            r#"<h2>Entries and replays</h2><p class="faint">Save a replay and drop it on Roverwire's window."#
        )?;
        let cut = if sample.is_cut { " Only entries that are near in the standings have one." } else { "" };
        writeln!(
            f,
            r#"The replays are sealed: they show the match, and nobody's wiring.{cut}</p><div class="cards">"#
        )?;
        for own in &self.standings.0 {
            let ([width, height], picture) = (PICTURE_SIZE, picture_file(own.entry));
            writeln!(f, r#"<section id="entry-{}">"#, own.entry)?;
            writeln!(f, r#"<img src="{picture}" width="{width}" height="{height}" alt="{}">"#, Escaped(&own.name))?;
            writeln!(f, "<h3>{}. {}</h3>", own.rank, EntryName(own))?;
            for (build, count) in &entries[own.entry].rovers {
                let (chassis, cost, mass) = (Escaped(&build.rig.chassis.title), build.cost, build.rig.mass);
                let count = if *count == 0 { "To build".to_owned() } else { counted(*count as usize, "rover") };
                writeln!(f, r#"<p class="faint">{count}: {chassis}, cost {cost}, {mass} kg</p>"#)?;
            }
            for violation in &own.violations {
                writeln!(f, r#"<p class="broken">{}</p>"#, Escaped(violation))?;
            }
            self.replays(f, own, sample)?;
            writeln!(f, "</section>")?;
        }
        writeln!(f, "</div>")
    }

    fn replays(&self, f: &mut Formatter<'_>, own: &Standing, sample: &Sample) -> fmt::Result {
        let plan = &self.results.plan;
        let link = |f: &mut Formatter<'_>, number: u32| {
            let caption = self.results.caption(number, own.entry).unwrap_or_default();
            write!(f, r#" <a href="{}" download>{caption}</a>"#, replay_file(number))
        };
        writeln!(f, "<ul>")?;
        if plan.rounds.format == TournamentFormat::HeadToHead {
            for rival in &self.standings.0 {
                let matches = sample.between([own.entry, rival.entry]);
                if !matches.is_empty() {
                    write!(f, "<li><span>{}</span>", EntryName(rival))?;
                    matches.iter().try_for_each(|&number| link(f, number))?;
                }
            }
        } else {
            for &number in &sample.matches {
                let fixture = plan.fixture(number);
                if fixture.sides.contains(&own.entry) {
                    write!(f, "<li><span>Match {number}, seed {}</span>", fixture.seed)?;
                    link(f, number)?;
                }
            }
        }
        writeln!(f, "</ul>")
    }
}
