//! Pairing one round: no two meet again, and the squares of the gaps in points have the least sum.
//!
//! Lots decide among equally good pairings, so one alone is the best, and it does not depend on the solver.
//! The lots of two contestants stay the same when others come or go, so a first round that is drawn again keeps most of its pairs.

use std::collections::BTreeSet;

/// The solver's time grows with the cube of the field. So a field of twice this size or more is cut, in the order
/// of points, into sections of at least this size.
const SECTION: usize = 128;

/// A cost is a gap's square times this, plus 32 bits of lot. No sum of lots reaches it.
const GAP_COST: i128 = 1 << 48;
/// No sum of the other costs reaches this, since a gap is under 2^27.
const REMATCH_COST: i128 = 1 << 120;

pub struct SwissPlayer {
    /// In the manifest.
    pub index: u16,
    pub points: i64,
    /// For this round.
    pub lot: u64,
    pub opponents: BTreeSet<u16>,
    pub had_bye: bool,
    pub builds: bool,
}

/// `order` has the most points first, and so have the pairs. The bye goes to the last in the order who has not had one,
/// and without whom the rest can be paired. An entry that does not build sits out only if nobody else can.
pub fn pair_off(order: &[&SwissPlayer]) -> Option<(Vec<[u16; 2]>, Option<u16>)> {
    if order.len().is_multiple_of(2) {
        return Some((pair_even_field(order)?, None));
    }
    let mut candidates = Vec::from_iter((0..order.len()).rev().filter(|&position| !order[position].had_bye));
    candidates.sort_by_key(|&position| !order[position].builds);
    candidates.into_iter().find_map(|position| {
        let rest = [&order[..position], &order[position + 1..]].concat();
        Some((pair_even_field(&rest)?, Some(order[position].index)))
    })
}

/// If a section cannot be paired within itself, larger ones are tried.
fn pair_even_field(order: &[&SwissPlayer]) -> Option<Vec<[u16; 2]>> {
    let first_try = (order.len() / SECTION).max(1);
    let mut section_counts =
        std::iter::successors(Some(first_try), |&count| (count > 1).then_some(count / 2));
    section_counts.find_map(|count| {
        let start = |section: usize| 2 * (order.len() / 2 * section / count);
        let mut pairs = Vec::new();
        for section in 0..count {
            pairs.extend(pair_section(&order[start(section)..start(section + 1)])?);
        }
        Some(pairs)
    })
}

fn pair_section(section: &[&SwissPlayer]) -> Option<Vec<[u16; 2]>> {
    let costs = Vec::from_iter(section.iter().flat_map(|one| section.iter().map(|other| cost(one, other))));
    let partners = integer_blossom::min_weight_perfect_matching(&costs, section.len());
    let pairs = partners.into_iter().enumerate().filter(|(position, partner)| position < partner);
    pairs
        .map(|(position, partner)| (section[position], section[partner]))
        .map(|(one, other)| (!one.opponents.contains(&other.index)).then_some([one.index, other.index]))
        .collect()
}

fn cost(one: &SwissPlayer, other: &SwissPlayer) -> i128 {
    if one.opponents.contains(&other.index) {
        return REMATCH_COST;
    }
    let lot = (one.lot | 1).wrapping_mul(other.lot | 1) >> 32;
    i128::from(one.points - other.points).pow(2) * GAP_COST + i128::from(lot)
}
