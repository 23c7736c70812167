//! `tournament.json`: the rules, the seed, and who plays with which submission.

use std::collections::BTreeMap;
use std::path::PathBuf;

use referee_common::{file_names, text};
use serde::{Deserialize, Serialize};

use crate::changes::{Rejudge, RejudgeReason, Rescoring};
use crate::contestant::{Contestant, Skipped};
use crate::duel::DuelTerms;
use crate::framework::FrameworkTerms;
use crate::game::GameRecord;
use crate::grading::Grading;
use crate::intake::{BuildSettings, LayoutKind};
use crate::is_default;
use crate::key::{GameKey, MatchKey, PerPlayer};
use crate::language::Language;
use crate::roster::Roster;
use crate::schedule_kind::ScheduleKind;
use crate::seed::Seed;
use crate::shard::Shard;
use crate::stated::StatedPairing;
use crate::terms::Terms;
use crate::tiebreak::Tiebreak;

#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub name: String,
    /// What a judge's game is called. [`Manifest::game_title`] has a name for any game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Option<String>,
    /// The version of the referee that last ran it.
    pub referee: String,
    #[serde(rename = "rules")]
    pub terms: Terms,
    /// The key `rounds`. It is [`Manifest::repeats`], [`Manifest::swiss_rounds`] or [`Manifest::pairs_in_a_tie`].
    pub rounds: u32,
    pub seed: Seed,
    /// Only in a folder that holds one share of the pairs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shard: Option<Shard>,
    /// The Landlock version in force, if there was a sandbox.
    pub landlock: Option<u32>,
    /// Each language's compiler or runtime.
    pub toolchains: BTreeMap<String, String>,
    /// The rows that the tournament file changed or added.
    #[serde(default, skip_serializing_if = "is_default")]
    pub languages: Vec<Language>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub build: BuildSettings,
    #[serde(default, skip_serializing_if = "is_default")]
    pub framework: Option<FrameworkTerms>,
    /// The virtual or conda environment that the tournament file names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub python_environment: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: LayoutKind,
    /// The regular expression that the entries' names were read with, in a layout that has none of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout_pattern: Option<String>,
    /// The one problem of each entry that was looked at.
    #[serde(default, skip_serializing_if = "is_default")]
    pub problem: Option<String>,
    /// Sorted by name.
    pub contestants: Vec<Contestant>,
    pub skipped: Vec<Skipped>,
    /// The entries that the machine could not build under `--watch`. They have played no game, and have no place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub held_out: Vec<Skipped>,
    pub rejudges: Vec<Rejudge>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rescorings: Vec<Rescoring>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roster: Option<Roster>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judge: Option<Contestant>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub judge_revision: u32,
    /// The games that a changed judge judges differently, by versioned id. Each counts only if it was
    /// played under the given revision or a later one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overruled: BTreeMap<String, u32>,
    #[serde(flatten)]
    pub schedule: ScheduleKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tiebreaks: Vec<Tiebreak>,
    /// Whether the standings have ratings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ratings: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub grading: Option<Grading>,
    /// The salts of submissions that were replaced or withdrawn, by [`Manifest::submission_key`]. One that comes back
    /// gets its salt again, so that its games count again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub former_salts: BTreeMap<String, String>,
    /// The first rounds of a Swiss, taken as they stand here. A resume drops them, and pairs those rounds again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stated_rounds: Vec<Vec<StatedPairing>>,
    /// Whether a game counts whatever salt it was played with, until a resume.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ignores_salts: bool,
    /// Whether its results were counted by rules that have been fixed since. Only [`migrate`](crate::migrate) reads it,
    /// and a resume clears it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub older_rules: bool,
    /// If `referee duel` wrote the folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duel: Option<DuelTerms>,
}

impl Manifest {
    /// Marks the contestants whose files Windows could not keep under their names: one called `aux`, say, or `ann` beside `Ann`.
    /// Those of the `earlier` run keep their place, so a newcomer is the one to be marked.
    #[must_use]
    pub fn with_portable_names(mut self, earlier: Option<&Manifest>) -> Manifest {
        let before = earlier.into_iter().flat_map(|earlier| earlier.contestants.iter().chain(&earlier.judge));
        let in_order = before.filter(|who| !who.hashed_name).chain(&self.contestants).chain(&self.judge);
        let folded = |who: &Contestant| text::slug(&who.name).to_lowercase();
        let mut owners = BTreeMap::new();
        for who in in_order {
            owners.entry(folded(who)).or_insert_with(|| who.name.clone());
        }
        for who in self.contestants.iter_mut().chain(&mut self.judge) {
            who.hashed_name = file_names::is_reserved(&folded(who)) || owners[&folded(who)] != who.name;
        }
        self
    }

    /// In a round robin or a gauntlet: how often each table plays its matches.
    pub fn repeats(&self) -> u32 {
        self.rounds
    }

    pub fn swiss_rounds(&self) -> u32 {
        self.rounds
    }

    /// In a knockout: the pairs of matches that two contestants play, before any extra ones.
    pub fn pairs_in_a_tie(&self) -> u32 {
        self.rounds
    }

    /// What pages and messages call the game.
    pub fn game_title(&self) -> String {
        match (&self.title, &self.judge) {
            (Some(title), _) => title.clone(),
            (None, Some(judge)) if self.terms.game.shipped_name().is_none() => {
                format!("the game of {}", judge.source)
            }
            (None, _) => self.terms.game.name(),
        }
    }

    /// The names of a match's contestants, sorted.
    pub fn names(&self, key: MatchKey) -> PerPlayer<&str> {
        key.table.iter().map(|&index| self.contestants[usize::from(index)].name.as_str()).collect()
    }

    /// The indices of the contestants and house bots who are not disqualified, in order.
    pub fn playing(&self) -> Vec<u16> {
        let all = (0..).zip(&self.contestants);
        all.filter(|(_, who)| who.disqualified.is_none()).map(|(index, _)| index).collect()
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.contestants.binary_search_by(|contestant| contestant.name.as_str().cmp(name)).ok()
    }

    pub fn contestant(&self, name: &str) -> Option<&Contestant> {
        self.index_of(name).map(|index| &self.contestants[index])
    }

    /// What goes into the seeds of a game between these contestants.
    pub fn salt_for(&self, key: GameKey) -> String {
        key.sorted_names().into_iter().filter_map(|name| Some(self.contestant(name)?.salt.as_str())).collect()
    }

    pub fn submission_key(who: &Contestant) -> String {
        format!("{} {}", who.name, who.hash)
    }

    /// The indices of a game's players, by seat, unless the game is superseded or one of them is disqualified.
    pub fn players(&self, game: &GameRecord) -> Option<PerPlayer<u16>> {
        let current = |(seat, name): (usize, &str)| {
            let index =
                self.index_of(name).filter(|&index| self.contestants[index].disqualified.is_none())?;
            (game.versions.get(seat) == Some(&self.contestants[index].version))
                .then_some(u16::try_from(index).ok()?)
        };
        let players: Option<PerPlayer<u16>> = game.names().into_iter().enumerate().map(current).collect();
        players.filter(|&players| self.has_current_salt(game, players) && !self.is_overruled(game))
    }

    fn has_current_salt(&self, game: &GameRecord, mut players: PerPlayer<u16>) -> bool {
        players.sort_unstable();
        let salts = players.into_iter().flat_map(|index| self.contestants[usize::from(index)].salt.bytes());
        salts.eq(game.salt.bytes()) || self.ignores_salts
    }

    /// How often `--rejudge` was given for this contestant.
    pub fn requested_rejudges(&self, name: &str) -> usize {
        self.rejudges
            .iter()
            .filter(|past| past.reason == RejudgeReason::Requested && past.name == name)
            .count()
    }

    pub fn is_overruled(&self, game: &GameRecord) -> bool {
        !self.overruled.is_empty()
            && self.overruled.get(&game.versioned_id()).is_some_and(|&from| game.judge_revision < from)
    }

    /// Marks a game as played by the current submissions, under the current judge.
    pub fn set_versions(&self, game: &mut GameRecord) {
        let version = |name: &str| self.contestant(name).map(|who| who.version.clone()).unwrap_or_default();
        game.versions = game.names().into_iter().map(version).collect();
        game.judge_revision = self.judge_revision;
    }
}
