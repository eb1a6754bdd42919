//! Bradley-Terry ratings on Elo's scale. They are fitted to the totals, so the order of the matches can't matter.

use super::Tally;

const AVERAGE: f64 = 1500.0;
/// A lead of this much means odds of ten to one.
const TENFOLD: f64 = 400.0;
const MOST_SWEEPS: usize = 10_000;
const SETTLED: f64 = 1e-10;

/// To a tenth of a point. Each pair is given one more draw, which keeps the unbeaten finite.
pub(super) fn ratings(head_to_head: &[&[Tally]]) -> Vec<f64> {
    let points = |own: usize, other: usize| head_to_head[own][other].points() + 0.5;
    let mut strengths = vec![1.0f64; head_to_head.len()];
    // Newman's iteration for the maximum likelihood, which settles in far fewer sweeps than Zermelo's.
    for _ in 0..MOST_SWEEPS {
        let mut largest_change = 0.0f64;
        for own in 0..strengths.len() {
            let (mut won, mut lost) = (0.0, 0.0);
            for other in (0..strengths.len()).filter(|&other| other != own) {
                let both = strengths[own] + strengths[other];
                won += points(own, other) * strengths[other] / both;
                lost += points(other, own) / both;
            }
            largest_change = largest_change.max((won / lost / strengths[own] - 1.0).abs());
            strengths[own] = won / lost;
        }
        if largest_change < SETTLED {
            break;
        }
    }
    let leads: Vec<f64> = strengths.into_iter().map(|strength| TENFOLD * libm::log10(strength)).collect();
    let mean = leads.iter().sum::<f64>() / leads.len() as f64;
    leads.into_iter().map(|lead| ((AVERAGE + lead - mean) * 10.0).round() / 10.0).collect()
}
