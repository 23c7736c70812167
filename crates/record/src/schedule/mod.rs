//! Who meets whom. Playing, resuming, scoring and verifying all ask a [`Schedule`].

mod gauntlet;
pub(crate) mod knockout;
mod person_match;
mod round_robin;
mod rounds;
pub mod swiss;
pub mod tables;

use std::ops::RangeInclusive;

use serde::Serialize;

pub use rounds::Pairing;

use crate::index::GameIndex;
use crate::key::{GameKey, MatchKey};
use crate::manifest::Manifest;
use crate::schedule_kind::ScheduleKind;
use gauntlet::Gauntlet;
use knockout::Knockout;
use person_match::PersonMatch;
use round_robin::RoundRobin;
use swiss::Swiss;

/// Says, from the games so far, which matches a tournament has.
///
/// Its answers follow from the manifest and the games that it was last shown, so a resumed run and `verify` get
/// the same ones. A run plays the unfinished matches, shows it the games and asks again, until none is left.
/// Nothing of a schedule is recorded, so a change to one would change which games of an existing folder count.
pub trait Schedule: Send + Sync {
    /// Draws what these games have made due. They include all that it was shown before.
    fn follow(&mut self, _games: &GameIndex) {}

    /// The matches that are known so far, finished or not. Ratings depend on their order.
    fn matches(&self) -> Box<dyn Iterator<Item = MatchKey> + Send + '_>;

    /// The same matches, in the order in which they are played fastest.
    fn order_of_play(&self) -> Box<dyn Iterator<Item = MatchKey> + Send + '_> {
        self.matches()
    }

    /// How many [`Schedule::matches`] gives.
    fn match_count(&self) -> u64;

    /// The fewest and the most matches that the whole tournament can have.
    fn final_match_count(&self) -> RangeInclusive<u64> {
        self.match_count()..=self.match_count()
    }

    /// Whether [`Schedule::matches`] gives this match. The games of any other do not count.
    fn contains(&self, key: MatchKey) -> bool;

    /// Chooses who sits where, which never depends on results. By default it follows from the key.
    fn seating<'a>(&self, key: GameKey<'a>) -> GameKey<'a> {
        key
    }

    /// The pairings of each round that is known so far, if they depend on results.
    fn rounds(&self) -> &[Vec<Pairing>] {
        &[]
    }

    /// How far a contestant has come, if that decides the places and points do not.
    fn bracket_place(&self, _contestant: u16) -> Option<BracketPlace> {
        None
    }

    /// Whether only some of the possible tables play, so that another field of contestants has other ones.
    fn is_sample(&self) -> bool {
        false
    }

    /// Whether a match may be left unfinished for good.
    fn allows_leaving(&self) -> bool {
        false
    }
}

/// Both are 0 for a contestant who is not in the bracket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BracketPlace {
    /// From 1, which is the highest.
    pub seed: usize,
    /// The winner reaches the round after the final.
    pub round_reached: usize,
}

/// The schedule that a manifest names, before it has been shown any games.
pub fn of(manifest: &Manifest) -> Box<dyn Schedule> {
    match &manifest.schedule {
        ScheduleKind::RoundRobin => Box::new(RoundRobin::of(manifest)),
        ScheduleKind::Gauntlet => Box::new(Gauntlet::of(manifest)),
        ScheduleKind::Swiss => Box::new(Swiss::of(manifest)),
        ScheduleKind::Knockout(bracket) => Box::new(Knockout::of(manifest, bracket)),
        ScheduleKind::PersonMatch(openers) => {
            Box::new(PersonMatch { openers: openers.clone(), players: manifest.terms.game.players() })
        }
    }
}
