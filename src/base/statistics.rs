//! How sure a rate is.

/// The 95% Wilson score interval of a share, from `wins` in `games`.
pub fn interval(wins: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    if games <= 0.0 {
        return [0.0, 1.0];
    }
    let middle = (wins + Z * Z / 2.0) / (games + Z * Z);
    let half = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt() / (games + Z * Z);
    [(middle - half).max(0.0), (middle + half).min(1.0)]
}

/// Such as "62% (55 to 68)".
pub fn spelled_rate(wins: f64, games: f64) -> String {
    let [low, high] = interval(wins, games).map(|share| 100.0 * share);
    format!("{:.0}% ({low:.0} to {high:.0})", 100.0 * wins / games.max(1.0))
}
