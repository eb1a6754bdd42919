//! Results as CSV.

use super::{Results, Standings};

/// With each entry's points against each other at the right. A record such as 7-1-2 would be taken for a date.
pub fn standings_csv(Standings(standings): &Standings) -> Vec<u8> {
    let columns = ["rank", "name", "rating", "wins", "draws", "losses", "win_rate", "win_rate_low", "win_rate_high"];
    let rivals = standings.iter().map(|rival| as_text(&format!("points against {}", rival.name)));
    let rows = standings.iter().enumerate().map(|(place, own)| {
        let mut row = vec![own.rank.to_string(), as_text(&own.name), own.rating.to_string()];
        row.extend([own.tally.wins, own.tally.draws, own.tally.losses].map(|count| count.to_string()));
        row.extend([own.win_rate, own.interval[0], own.interval[1]].map(|share| format!("{share:.4}")));
        let against = own.head_to_head.iter().enumerate();
        row.extend(
            against.map(|(rival, tally)| if rival == place { String::new() } else { tally.points().to_string() }),
        );
        row
    });
    table(columns.map(String::from).into_iter().chain(rivals).collect(), rows)
}

pub fn matches_csv(results: &Results) -> Vec<u8> {
    let rows = results.played().map(|played| {
        let names = [&*played.first, &*played.second, played.winner.as_deref().unwrap_or_default()].map(as_text);
        [&[played.number.to_string(), played.seed.to_string()][..], &names, &[played.ticks.to_string()]].concat()
    });
    table(["match", "seed", "first", "second", "winner", "ticks"].map(String::from).into(), rows)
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
