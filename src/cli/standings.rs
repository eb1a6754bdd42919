//! A tournament's results as tables in a terminal.

use std::io::{self, Write};

use super::printable;
use crate::league::{Results, Standings};

/// More columns than this would wrap in a terminal.
const HEAD_TO_HEAD_ENTRIES: usize = 12;

pub(super) fn print_tables(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let plan = &results.plan;
    writeln!(out, "{}: {}. Results hash {}.", printable(&plan.scenario), results.outline(), results.hash())?;
    for refusal in &results.notes.refused {
        let cause = refusal.cause.lines().next().unwrap_or_default();
        writeln!(out, "Left out: {}: {}.", printable(&refusal.entry), printable(cause))?;
    }
    for (name, violations) in &plan.illegal {
        writeln!(out, "Illegal: {}: {}.", printable(name), printable(&violations.join("; ")))?;
    }
    let standings = results.standings();
    let (heading, figures) = standings.figures(plan.rounds.format);
    let Standings(standings) = standings;
    let names: Vec<String> = standings.iter().map(|own| printable(&own.marked_name()).to_string()).collect();
    let width = names.iter().map(|name| name.chars().count()).fold("entry".len(), usize::max);
    let heading = heading.to_lowercase();
    writeln!(out, "\nrank  {:<width$}  {heading}     won   drawn    lost  win rate (95% interval)", "entry")?;
    for ((own, name), figure) in standings.iter().zip(&names).zip(figures) {
        let tally = own.tally;
        write!(out, "{:>4}  {name:<width$}  {figure:>room$}", own.rank, room = heading.len())?;
        writeln!(out, "{:>8}{:>8}{:>8}  {}", tally.wins, tally.draws, tally.losses, tally.spelled_rate())?;
    }
    if standings.len() > HEAD_TO_HEAD_ENTRIES {
        return writeln!(out, "\nThe head-to-head table is too wide to print; --csv and --json have it.");
    }
    let tallies = standings.iter().flat_map(|own| &own.head_to_head);
    let cell = 2 + tallies.map(|tally| tally.to_string().len()).max().unwrap_or(0);
    write!(out, "\n{}:\n{:6}{:width$}", plan.rounds.format.head_to_head_help(), "", "")?;
    (1..=standings.len()).try_for_each(|column| write!(out, "{column:>cell$}"))?;
    for (row, (own, name)) in standings.iter().zip(&names).enumerate() {
        write!(out, "\n{:>4}  {name:<width$}", row + 1)?;
        for (column, tally) in own.head_to_head.iter().enumerate() {
            if column == row { write!(out, "{:>cell$}", ".") } else { write!(out, "{tally:>cell$}") }?;
        }
    }
    writeln!(out)
}
