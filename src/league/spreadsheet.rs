//! Results as CSV.

use super::{Played, Results, Standing, Standings, TournamentFormat};

/// A heading, and how to fill the cell under it.
type Column = (&'static str, fn(&Standing) -> String);

fn optional(number: Option<f64>) -> String {
    number.map(|number| format!("{number:.4}")).unwrap_or_default()
}

/// With each entry's points against each other at the right. A record such as 7-1-2 would be taken for a date.
pub fn standings_csv(results: &Results) -> Vec<u8> {
    let Standings(standings) = results.standings();
    let mut columns: Vec<Column> = vec![
        ("rank", |own| own.rank.to_string()),
        ("name", |own| as_text(&own.name)),
        ("rating", |own| own.rating.to_string()),
        ("wins", |own| own.tally.wins.to_string()),
        ("draws", |own| own.tally.draws.to_string()),
        ("losses", |own| own.tally.losses.to_string()),
        ("win_rate", |own| format!("{:.4}", own.win_rate)),
        ("win_rate_low", |own| format!("{:.4}", own.interval[0])),
        ("win_rate_high", |own| format!("{:.4}", own.interval[1])),
    ];
    match results.plan.rounds.format {
        TournamentFormat::HeadToHead => {}
        TournamentFormat::FreeForAll => columns.push(("mean_place", |own| optional(own.mean_place))),
        TournamentFormat::Scores => {
            columns.push(("mean_score", |own| optional(own.mean_score)));
            columns.push(("mean_seconds", |own| optional(own.mean_seconds)));
        }
    }
    if results.plan.rounds.is_open {
        columns.push(("legal", |own| own.is_legal.to_string()));
        columns.push(("violations", |own| as_text(&own.violations.join(", and "))));
    }
    let rivals = standings.iter().map(|rival| as_text(&format!("points against {}", rival.name)));
    let rows = standings.iter().enumerate().map(|(place, own)| {
        let mut row: Vec<String> = columns.iter().map(|(_, cell)| cell(own)).collect();
        for (rival, tally) in own.head_to_head.iter().enumerate() {
            row.push(if rival == place { String::new() } else { tally.points().to_string() });
        }
        row
    });
    table(columns.iter().map(|(name, _)| (*name).to_owned()).chain(rivals).collect(), rows)
}

/// Head to head, a row for each match. In the other formats, a row for each entry in each match.
pub fn matches_csv(results: &Results) -> Vec<u8> {
    let rounds = results.plan.rounds;
    let middle = match rounds.format {
        TournamentFormat::HeadToHead => ["first", "second"],
        TournamentFormat::FreeForAll => ["entry", "place"],
        TournamentFormat::Scores => ["entry", "score"],
    };
    let mut header = vec!["match", "seed", middle[0], middle[1], "winner", "ticks"];
    header.extend(rounds.is_open.then_some("illegal"));
    let rows = results.played().flat_map(|played| match_rows(&played, rounds.is_open));
    table(header.into_iter().map(String::from).collect(), rows)
}

fn match_rows(played: &Played, is_open: bool) -> Vec<Vec<String>> {
    let row = |middle: [String; 2], illegal: String| {
        let mut row = vec![played.number.to_string(), played.seed.to_string()];
        row.extend(middle);
        row.extend([as_text(played.winner.as_deref().unwrap_or_default()), played.ticks.to_string()]);
        row.extend(is_open.then(|| as_text(&illegal)));
        row
    };
    if let Some((first, second)) = played.first.as_ref().zip(played.second.as_ref()) {
        return vec![row([as_text(first), as_text(second)], played.illegal.join(", and "))];
    }
    let mut rows = Vec::new();
    for (side, name) in played.entries.iter().enumerate() {
        let figure = played.places.get(side).map(|&place| f64::from(place)).or(played.score);
        let illegal = if played.illegal.contains(name) { name.to_string() } else { String::new() };
        rows.push(row([as_text(name), figure.map(|figure| figure.to_string()).unwrap_or_default()], illegal));
    }
    rows
}

fn table(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in std::iter::once(header).chain(rows) {
        writer.write_record(row).expect("the rows are of one length, and go to memory");
    }
    let bytes = writer.into_inner().expect("the rows go to memory");
    // Excel reads a file as UTF-8 only if it has a byte-order mark.
    if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() }
}

/// With an apostrophe before whatever a spreadsheet would take for a formula, a number or a truth value.
fn as_text(name: &str) -> String {
    let guarded = |cell: &str| {
        let word = cell.trim();
        let is_truth = ["true", "false"].iter().any(|truth| word.eq_ignore_ascii_case(truth));
        if is_truth || word.starts_with(|mark: char| !mark.is_alphabetic()) { format!("'{cell}") } else { cell.into() }
    };
    // In much of the world a spreadsheet starts a new cell at a semicolon.
    name.split(';').map(guarded).collect::<Vec<_>>().join(";")
}
