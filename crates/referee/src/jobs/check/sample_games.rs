//! A check of a game whose positions cannot be listed: the bot plays itself, and then random players if there are `choices`.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use referee_common::{Result, text};
use referee_engine::protocol::foul_at_the_end;
use referee_engine::{BotPlayer, Player, RandomPlayer, Runner};
use referee_record::{Forfeit, ForfeitKind, GameKey, GameRecord, Move, Seat, Seed, Usage};

use super::{InputStore, SavedGame, SavedInput};
use crate::arena::{Arena, Runners};
use crate::gates::Gate;
use crate::jobs::TOO_LONG;

pub struct SampleGames {
    /// How many it played against itself.
    pub games: u32,
    pub random_games: usize,
    pub random_wins: usize,
    pub peak: Usage,
    /// The games that it forfeited, by kind.
    pub counts: BTreeMap<ForfeitKind, usize>,
    /// One for each kind and input.
    pub forfeits: Vec<SampleForfeit>,
    /// For each game whose last display reports a foul, that foul.
    pub fouls: Vec<String>,
    /// The first game with a foul, or else the first of all.
    pub example: Box<GameRecord>,
}

pub struct SampleForfeit {
    pub forfeit: Forfeit,
    /// The reply that the judge refused.
    pub refused: Option<Move>,
    pub saved: SavedInput,
}

struct SampleGame {
    record: GameRecord,
    /// The seats that the bot had, each with its last input there.
    inputs: BTreeMap<usize, String>,
    has_choices: bool,
}

impl SampleGames {
    pub(super) fn play(arena: &Arena, seed: &Seed, games: u32, store: &InputStore) -> Result<SampleGames> {
        let runners = Runners::new(arena);
        let players = arena.terms.game.players();
        let play_all = |only_seat: &(dyn Fn(u32) -> Option<usize> + Sync)| {
            let play_one =
                |round| runners.with(|runner| SampleGame::play(arena, round, only_seat(round), seed, runner));
            arena.pool.install(|| (1..=games).into_par_iter().map(play_one).collect::<Result<Vec<_>>>())
        };
        let alone = play_all(&|_| None)?;
        let against_random = match alone[0].has_choices && players > 1 {
            true => play_all(&|round| Some((round as usize - 1) % players))?,
            false => Vec::new(),
        };
        let all = Vec::from_iter(alone.iter().chain(&against_random));
        if all.iter().any(|game| game.record.endless) {
            arena.context.warn(TOO_LONG);
        }

        if let Some(forfeit) = against_random.iter().find_map(SampleGame::random_movers_forfeit) {
            let detail = text::plain(&forfeit.detail);
            arena.context.warn(format!(
                "a random player forfeited, which counts as no win; test the judge with no bot: {detail}"
            ));
        }
        let peak = all.iter().flat_map(|game| game.usage()).fold(Usage::default(), Usage::max);
        let random_wins = against_random
            .iter()
            .filter(|game| game.is_won() && game.random_movers_forfeit().is_none())
            .count();

        let mut counts = BTreeMap::new();
        let mut forfeits = Vec::new();
        let mut seen = BTreeSet::new();
        for SampleGame { record, inputs, .. } in all {
            for (&seat, input) in inputs {
                let Some(forfeit) = record.forfeit_by(record.names()[seat]) else { continue };
                *counts.entry(forfeit.kind).or_default() += 1;
                if seen.insert((forfeit.kind, input)) {
                    let game =
                        SavedGame { input: input.clone(), seed: seed.clone(), seat, record: record.clone() };
                    forfeits.push(SampleForfeit {
                        forfeit: forfeit.clone(),
                        refused: record.move_behind(forfeit).cloned(),
                        saved: store.save_forfeit(forfeit.kind, &arena.terms, game)?,
                    });
                }
            }
        }

        // A judge's display does not say whose foul it was, so games against random players tell nothing.
        let fouls = alone.iter().filter_map(|game| foul_at_the_end(&game.record)).collect();
        let example = alone.iter().find(|game| foul_at_the_end(&game.record).is_some()).unwrap_or(&alone[0]);
        let example = Box::new(example.record.clone());
        Ok(SampleGames {
            games,
            random_games: against_random.len(),
            random_wins,
            peak,
            counts,
            forfeits,
            fouls,
            example,
        })
    }

    pub(super) fn gates(&self) -> Vec<Gate> {
        let tally = text::list(self.counts.iter().map(|(kind, games)| format!("{games} {kind}")));
        let has_none = self.counts.is_empty();
        let mut gates =
            vec![Gate::new("no forfeits", has_none, if has_none { "none".into() } else { tally })];
        if let Some(foul) = self.fouls.first() {
            let games = text::count(self.fouls.len(), "game");
            let foul = text::plain(&text::shorten(foul, 200));
            gates.push(Gate::new(
                "no fouls",
                false,
                format!("the judge's display reports one in {games}: {foul}"),
            ));
        }
        gates
    }
}

impl SampleGame {
    /// The bot has every seat, or else the `only_seat` among random players.
    fn play(
        arena: &Arena,
        round: u32,
        only_seat: Option<usize>,
        seed: &Seed,
        runner: &mut Runner,
    ) -> Result<SampleGame> {
        let bot = &arena.contestants[0].bot;
        let kind = &arena.terms.game;
        let is_bots = |seat: usize| only_seat.is_none_or(|only| only == seat);
        let name_of = |seat| match seat {
            _ if !is_bots(seat) => format!("a random player in seat {seat}"),
            _ if seat == 0 || only_seat.is_some() => bot.name.clone(),
            1 => format!("{} again", bot.name),
            _ => format!("{} in seat {seat}", bot.name),
        };
        let names = Vec::from_iter((0..kind.players()).map(name_of));
        let key = GameKey { round, ..GameKey::first_of(&Vec::from_iter(names.iter().map(String::as_str))) };
        runner.whole_game(|runner| {
            let seeds = Seat::all(names.len()).map(|seat| seed.for_seat(key, seat));
            let both = |seed| (BotPlayer::new(bot.clone(), kind, seed), RandomPlayer::new(seed));
            let mut candidates = Vec::from_iter(seeds.map(both));
            let mut players: Vec<&mut dyn Player> = Vec::new();
            for (seat, (bot, random)) in candidates.iter_mut().enumerate() {
                players.push(if is_bots(seat) { bot } else { random });
            }
            let mut game = arena.driver.new_game(&players, None, key, seed)?;
            game.run(&mut players, runner)?;
            let inputs = candidates
                .into_iter()
                .map(|(bot, _)| bot.input)
                .enumerate()
                .filter(|(seat, _)| is_bots(*seat));
            Ok(SampleGame {
                has_choices: game.has_had_choices,
                record: game.into_record(key),
                inputs: inputs.collect(),
            })
        })
    }

    fn usage(&self) -> impl Iterator<Item = Usage> {
        self.record.names().into_iter().flat_map(|name| self.record.usage_of(name))
    }

    fn random_movers_forfeit(&self) -> Option<&Forfeit> {
        let names = self.record.names();
        self.record.forfeits.iter().find(|forfeit| self.inputs.keys().all(|&seat| names[seat] != forfeit.by))
    }

    fn is_won(&self) -> bool {
        self.inputs.keys().any(|&seat| self.record.winner.as_deref() == Some(self.record.names()[seat]))
    }
}
