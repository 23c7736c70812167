//! All that the race needs to know of a hunt: when it finds each kind of placement.

use std::array::from_fn;

use referee_games::Side;
use referee_games::planes::Answer;

use crate::hunts::ShotGains;
use crate::placements::{ALL, AllPlacements, COUNT, KINDS, PlacementSet, members};
use referee_bots::planes::ace::table::HuntTree;

/// No hunt of a table is longer.
pub const MOST_SHOTS: usize = 12;
/// What a shot costs besides the race. It makes a hunt quick where the race does not care.
const SHOT_COST: f64 = 1e-6;

/// A number for each shot, from the first, and each way in which it can find the head, as in [`ShotGains`].
/// It is the chance of that, or else what that is worth.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Finds {
    lucky: [f64; MOST_SHOTS],
    certain: [f64; MOST_SHOTS],
    last: [f64; MOST_SHOTS],
}

/// By the kind of the placement that is hunted.
pub type Profile = [Finds; KINDS];

impl Finds {
    pub fn add(&mut self, other: &Finds, factor: f64) {
        for shot in 0..MOST_SHOTS {
            self.lucky[shot] += factor * other.lucky[shot];
            self.certain[shot] += factor * other.certain[shot];
            self.last[shot] += factor * other.last[shot];
        }
    }

    /// What these chances are worth.
    pub fn worth(&self, gains: &Finds) -> f64 {
        let of_shot = |shot: usize| {
            self.lucky[shot] * gains.lucky[shot]
                + self.certain[shot] * gains.certain[shot]
                + self.last[shot] * gains.last[shot]
        };
        (0..MOST_SHOTS).map(of_shot).sum()
    }

    /// The chance of winning that each find gives the opponent of a table in `seat` that has these chances.
    pub fn gains_of_opponent(&self, seat: Side) -> Finds {
        let alive =
            |fired: usize| (fired..MOST_SHOTS).map(|shot| self.lucky[shot] + self.certain[shot]).sum::<f64>();
        let fired_before = |shot: usize| shot + 1 - seat.index();
        let after_last_shot =
            |fired: usize| fired.checked_sub(1).map_or(1.0, |usual| alive(usual) - self.last[usual]);
        Finds {
            lucky: from_fn(|shot| alive(fired_before(shot))),
            certain: from_fn(|shot| after_last_shot(fired_before(shot))),
            last: [0.0; MOST_SHOTS],
        }
    }

    /// The chance of winning that each find gives a table in `seat`, if its opponent has these chances.
    pub fn gains_of_table(&self, seat: Side) -> Finds {
        let from = |chances: &[f64; MOST_SHOTS], shot: usize| chances.iter().skip(shot).sum::<f64>();
        let reply = |shot: usize| shot + seat.index();
        let usual = from_fn(|shot| from(&self.lucky, reply(shot)) + from(&self.certain, reply(shot) + 1));
        let last = from_fn(|shot| self.certain.get(reply(shot)).copied().unwrap_or(0.0));
        Finds { lucky: usual, certain: usual, last }
    }
}

pub fn of_hunt(hunt: &HuntTree, placements: &AllPlacements) -> Profile {
    fn walk(
        hunt: &HuntTree,
        set: PlacementSet,
        shot: usize,
        placements: &AllPlacements,
        profile: &mut Profile,
    ) {
        let [misses, hits, heads] = Answer::ALL.map(|answer| set & placements.answering(hunt.cell, answer));
        let last = set & placements.answering(hunt.last_cell, Answer::Head);
        for (&kind, finds) in placements.kinds.iter().zip(&mut *profile) {
            let share =
                |found: PlacementSet| f64::from((found & kind).count_ones()) / f64::from(kind.count_ones());
            let usual = if heads == set { &mut finds.certain } else { &mut finds.lucky };
            usual[shot] += share(heads);
            finds.last[shot] += share(last);
        }
        for (rest, left) in [(&hunt.after_miss, misses), (&hunt.after_hit, hits)] {
            if let Some(rest) = rest {
                walk(rest, left, shot + 1, placements, profile);
            }
        }
    }
    let mut profile = Profile::default();
    walk(hunt, ALL, 0, placements, &mut profile);
    profile
}

/// Shares what it is worth to find each kind among the placements of that kind.
pub fn gains_by_shot(gains: &Profile, placements: &AllPlacements) -> [ShotGains; MOST_SHOTS] {
    let shared = |besides: f64, of_kind: &dyn Fn(&Finds) -> f64| {
        let mut each = [besides; COUNT];
        for (&kind, gains) in placements.kinds.iter().zip(gains) {
            members(kind).for_each(|number| each[number] += of_kind(gains) / f64::from(kind.count_ones()));
        }
        each
    };
    from_fn(|shot| ShotGains {
        lucky: shared(-SHOT_COST * shot as f64, &|gains| gains.lucky[shot]),
        certain: shared(-SHOT_COST * shot as f64, &|gains| gains.certain[shot]),
        last: shared(SHOT_COST, &|gains| gains.last[shot]),
    })
}
