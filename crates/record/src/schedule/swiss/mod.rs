//! A Swiss tournament. In each round those with like points play a pair of matches, and nobody meets twice.
//! Of an odd number, one has a bye, which is worth a won pair.

mod matching;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::Schedule;
use super::rounds::{Pairing, Rounds};
use crate::index::GameIndex;
use crate::key::MatchKey;
use crate::manifest::Manifest;
use crate::seed::Seed;
use crate::stated::StatedPairing;
use crate::terms::Scoring;
use matching::SwissPlayer;

/// Until this many rounds are drawn, everybody has yet to meet half of the field, counting the bye as one of it.
/// By Dirac's theorem a pairing then exists, whatever the results were.
pub fn most_rounds(contestants: usize) -> u32 {
    contestants.div_ceil(2) as u32
}

pub fn usual_rounds(contestants: usize) -> u32 {
    (contestants.next_power_of_two().ilog2() + 2).min(most_rounds(contestants))
}

/// An entry that does not build would have lost the pair that it sits out.
pub(crate) fn bye_points(scoring: Scoring, builds: bool) -> i64 {
    2 * if builds { scoring.win } else { scoring.loss }
}

/// The rounds that the manifest states, up to the first that does not seat everybody once.
fn stated_rounds(manifest: &Manifest) -> Vec<Vec<Pairing>> {
    let index = |name: &String| manifest.index_of(name).map(|index| index as u16);
    let pairing = |StatedPairing { names: (one, other) }: &StatedPairing| match other {
        Some(other) => Some(pairing_of([index(one)?, index(other)?])),
        None => index(one).map(Pairing::bye),
    };
    let seats_everybody = |round: &Vec<Pairing>| {
        let mut seated = Vec::from_iter(round.iter().flat_map(|pairing| pairing.sides).flatten());
        seated.sort_unstable();
        seated == manifest.playing()
    };
    manifest
        .stated_rounds
        .iter()
        .map_while(|round| round.iter().map(pairing).collect::<Option<_>>().filter(seats_everybody))
        .collect()
}

fn pairing_of(pair: [u16; 2]) -> Pairing {
    Pairing { sides: pair.map(Some), matches: 2, ..Pairing::default() }
}

pub(super) struct Swiss {
    /// Those who are not disqualified, in order, as they stand after the last finished round.
    players: Vec<SwissPlayer>,
    names: Vec<String>,
    rounds: Rounds,
    /// These are taken as they are, and not drawn.
    stated_rounds: Vec<Vec<Pairing>>,
    last_round: usize,
    scoring: Scoring,
    seed: Seed,
}

impl Swiss {
    pub fn of(manifest: &Manifest) -> Swiss {
        let player = |index: u16| SwissPlayer {
            index,
            points: 0,
            lot: 0,
            opponents: BTreeSet::new(),
            had_bye: false,
            builds: manifest.contestants[usize::from(index)].failure.is_none(),
        };
        let players = Vec::from_iter(manifest.playing().into_iter().map(player));
        Swiss {
            last_round: manifest.swiss_rounds().min(most_rounds(players.len())) as usize,
            players,
            names: manifest.contestants.iter().map(|who| who.name.clone()).collect(),
            rounds: Rounds::default(),
            stated_rounds: stated_rounds(manifest),
            scoring: manifest.terms.scoring,
            seed: manifest.seed.clone(),
        }
    }

    /// Takes the latest round's results from the games, and says whether it is over.
    fn count_latest_round(&mut self, games: &GameIndex) -> bool {
        let round = self.rounds.pairings.len() as u32;
        let Some(pairings) = self.rounds.pairings.last_mut() else { return true };
        let mut is_over = true;
        for pairing in pairings.iter_mut().filter(|pairing| !pairing.is_bye) {
            pairing.count(round, games, self.scoring);
            is_over &= pairing.is_over;
        }
        if let Some(bye) = pairings.iter_mut().find(|pairing| pairing.is_bye && is_over) {
            let builds =
                self.players.iter().any(|player| Some(player.index) == bye.sides[0] && player.builds);
            bye.points[0] = bye_points(self.scoring, builds);
            bye.is_over = true;
        }
        is_over
    }

    fn add_latest_round_to_players(&mut self) {
        for pairing in self.rounds.pairings.last().into_iter().flatten() {
            for side in 0..2 {
                let Some(index) = pairing.sides[side] else { continue };
                let position = self.players.partition_point(|player| player.index < index);
                let player = &mut self.players[position];
                player.points += pairing.points[side];
                player.opponents.extend(pairing.sides[1 - side]);
                player.had_bye |= pairing.is_bye;
            }
        }
    }

    fn draw_next_round(&mut self) {
        if let Some(stated) = self.stated_rounds.get(self.rounds.pairings.len()) {
            return self.rounds.push(stated.clone());
        }
        let round = self.rounds.pairings.len() as u32 + 1;
        for player in &mut self.players {
            player.lot = self.seed.lot(&self.names[usize::from(player.index)], round);
        }
        let mut order = Vec::from_iter(&self.players);
        order.sort_by_key(|player| (Reverse(player.points), player.lot));
        let (pairs, bye) = matching::pair_off(&order).expect("`most_rounds` leaves a pairing");
        self.rounds.push(pairs.into_iter().map(pairing_of).chain(bye.map(Pairing::bye)).collect());
    }
}

impl Schedule for Swiss {
    fn follow(&mut self, games: &GameIndex) {
        while self.count_latest_round(games) && self.rounds.pairings.len() < self.last_round {
            self.add_latest_round_to_players();
            self.draw_next_round();
        }
    }

    fn matches(&self) -> Box<dyn Iterator<Item = MatchKey> + Send + '_> {
        self.rounds.matches()
    }

    fn match_count(&self) -> u64 {
        self.rounds.match_count()
    }

    fn final_match_count(&self) -> RangeInclusive<u64> {
        let count = (self.last_round * (self.players.len() / 2) * 2) as u64;
        count..=count
    }

    fn contains(&self, key: MatchKey) -> bool {
        self.rounds.contains(key)
    }

    fn rounds(&self) -> &[Vec<Pairing>] {
        &self.rounds.pairings
    }
}
