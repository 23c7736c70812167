//! Who meets whom. Playing, resuming, scoring and verifying all ask a [`Schedule`].

mod person_match;
mod round_robin;
mod tables;

use crate::index::GameIndex;
use crate::key::{GameKey, MatchKey};
use crate::manifest::{Manifest, ScheduleKind};
use person_match::PersonMatch;
use round_robin::RoundRobin;

/// Says, from the games so far, which matches a tournament has.
///
/// A schedule keeps no state: its answers follow from the manifest and the index alone, so a resumed run
/// and `verify` get the same ones. A run plays the unfinished matches and asks again, until none is left.
pub trait Schedule: Send + Sync {
    /// The matches that are known so far, finished or not, in the order in which to play them.
    fn matches<'a>(&'a self, games: &'a GameIndex) -> Box<dyn Iterator<Item = MatchKey> + Send + 'a>;

    /// How many [`Schedule::matches`] gives.
    fn match_count(&self, games: &GameIndex) -> u64;

    /// Whether [`Schedule::matches`] gives this match. The games of any other do not count.
    fn contains(&self, games: &GameIndex, key: MatchKey) -> bool;

    /// Chooses who sits where. By default that follows from the key.
    fn seating<'a>(&self, key: GameKey<'a>) -> GameKey<'a> {
        key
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

/// The schedule that a manifest names.
pub fn of(manifest: &Manifest) -> Box<dyn Schedule> {
    match &manifest.schedule {
        ScheduleKind::RoundRobin => Box::new(RoundRobin::of(manifest)),
        ScheduleKind::PersonMatch(openers) => {
            Box::new(PersonMatch { openers: openers.clone(), players: manifest.terms.game.players() })
        }
    }
}
