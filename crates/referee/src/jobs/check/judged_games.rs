//! A check under an organizer's judge: the bot plays itself, and then random movers if the judge lists `choices`.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use referee_common::units::{show_memory, show_time};
use referee_common::{Result, text};
use referee_engine::protocol::foul_at_the_end;
use referee_engine::{BotPlayer, Player, RandomPlayer, Runner};
use referee_record::{Forfeit, ForfeitKind, GameKey, GameRecord, MoveLimits, Seat, Seed, Usage};
use serde_json::{Value, json};

use super::report::merge;
use super::saved_inputs::SavedInput;
use super::{CheckResult, InputStore, SavedGame};
use crate::arena::{Arena, Runners};
use crate::jobs::TOO_LONG;
use crate::views::gates::{self, Gate};
use crate::views::picture::Picture;
use crate::views::replay;

struct SampleGame {
    record: GameRecord,
    /// The seats that the bot had, each with its last input there.
    inputs: BTreeMap<usize, String>,
}

/// One of the bot's forfeits.
struct Incident<'a> {
    forfeit: &'a Forfeit,
    game: &'a SampleGame,
    seat: usize,
}

pub(super) fn play(arena: &Arena, seed: &Seed, games: u32, store: &InputStore) -> Result<CheckResult> {
    let runners = Runners::new(arena);
    let players = arena.terms.game.players();
    let play_all = |only_seat: &(dyn Fn(u32) -> Option<usize> + Sync)| {
        let play_one =
            |round| runners.with(|runner| SampleGame::play(arena, round, only_seat(round), seed, runner));
        arena.pool.install(|| (1..=games).into_par_iter().map(play_one).collect::<Result<Vec<_>>>())
    };
    let alone = play_all(&|_| None)?;
    let first_answer = alone[0].record.first_answer.as_ref().and_then(|answer| answer.fields());
    let against_random =
        match first_answer.is_some_and(|fields| fields.contains_key("choices")) && players > 1 {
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
            "a random mover forfeited, which counts as no win; test the judge with no bot: {detail}"
        ));
    }
    let peak = all.iter().flat_map(|game| game.usage()).fold(Usage::default(), Usage::max);
    let random_wins =
        against_random.iter().filter(|game| game.is_won() && game.random_movers_forfeit().is_none()).count();
    let mut text = describe_games(games, (!against_random.is_empty()).then_some(random_wins));
    text += &describe_usage(peak, arena.contestants[0].bot.limits);

    let (mut counts, mut incidents, mut seen) =
        (BTreeMap::<ForfeitKind, usize>::new(), Vec::new(), BTreeSet::new());
    for incident in all.iter().flat_map(|game| game.incidents()) {
        let kind = incident.forfeit.kind;
        let count = counts.entry(incident.forfeit.kind).or_default();
        *count += 1;
        if seen.insert((kind, &incident.game.inputs[&incident.seat])) {
            let saved = incident.save(arena, seed, store)?;
            text += &if *count == 1 { incident.describe(&saved) } else { String::new() };
            incidents.push(merge([
                json!(incident.forfeit.reason()),
                json!({"stderr": incident.forfeit.stderr()}),
                json!(saved),
            ]));
        }
    }

    // A judge's display does not say whose foul it was, so games against random movers tell nothing.
    let fouled =
        Vec::from_iter(alone.iter().filter_map(|game| Some((&game.record, foul_at_the_end(&game.record)?))));
    let (which, shown) = fouled
        .first()
        .map_or(("The first game", &alone[0].record), |(game, _)| ("The first game with a foul", game));
    let display = shown.last_display().map(|display| Picture::of(display).text()).unwrap_or_default();
    text += &format!("\n{which} had {}.\n", text::count(shown.moves.len(), "move"));
    text += &replay::quoted("the judge's last display", &text::shorten(&display, 2000));

    let tally = text::list(counts.iter().map(|(kind, games)| format!("{games} {kind}")));
    let mut gates = vec![Gate::new(
        "no forfeits",
        counts.is_empty(),
        if counts.is_empty() { "none".into() } else { tally },
    )];
    if let Some((_, foul)) = fouled.first() {
        let games = text::count(fouled.len(), "game");
        let foul = text::plain(&text::shorten(foul, 200));
        gates.push(Gate::new(
            "no fouls",
            false,
            format!("the judge's display reports one in {games}: {foul}"),
        ));
    }
    let json = json!({
        "passed": gates::all_passed(&gates), "exhaustive": false, "forfeits": counts, "games": games, "fouls": fouled.len(),
        "random_games": against_random.len(), "random_wins": random_wins, "incidents": Value::Array(incidents),
        "slowest_ms": peak.time_ms, "peak_memory_kib": peak.memory_kib, "gates": gates,
    });
    Ok(CheckResult { text, gates, json })
}

impl SampleGame {
    /// The bot has every seat, or else the `only_seat` among random movers.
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
            _ if !is_bots(seat) => format!("a random mover in seat {seat}"),
            _ if seat == 0 || only_seat.is_some() => bot.name.clone(),
            1 => format!("{} again", bot.name),
            _ => format!("{} in seat {seat}", bot.name),
        };
        let names = Vec::from_iter((0..kind.players()).map(name_of));
        let key = GameKey { round, ..GameKey::first_of(&Vec::from_iter(names.iter().map(String::as_str))) };
        runner.whole_game(|runner| {
            let seeds = Seat::all(names.len()).map(|seat| seed.for_seat(key, seat));
            let both =
                |seed| (BotPlayer::new(bot.clone(), kind, seed), RandomPlayer::new(seed, kind.notation()));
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
            Ok(SampleGame { record: game.into_record(key), inputs: inputs.collect() })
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

    fn incidents(&self) -> impl Iterator<Item = Incident<'_>> {
        self.inputs.keys().filter_map(|&seat| {
            Some(Incident { forfeit: self.record.forfeit_by(self.record.names()[seat])?, game: self, seat })
        })
    }
}

impl Incident<'_> {
    fn save(&self, arena: &Arena, seed: &Seed, store: &InputStore) -> Result<SavedInput> {
        let record = self.game.record.clone();
        let input = self.game.inputs[&self.seat].clone();
        let game = SavedGame { input, seed: seed.clone(), seat: self.seat, record };
        store.save_forfeit(self.forfeit.kind, &arena.terms.game, game)
    }

    fn describe(&self, saved: &SavedInput) -> String {
        let Incident { forfeit, game, .. } = self;
        let refused = game.record.move_behind(forfeit);
        let request = refused.map_or(&forfeit.request, |played| &played.request);
        format!("\nThe first {} forfeit: {}\n", forfeit.kind, text::plain(&forfeit.detail))
            + &replay::quoted("request", request.as_deref().unwrap_or(""))
            + &replay::quoted("it wrote", refused.map_or("", |played| &played.text))
            + &replay::evidence(forfeit)
            + &format!("  run it again:\n    {}\n", saved.command)
    }
}

fn describe_games(games: u32, random_wins: Option<usize>) -> String {
    let random = random_wins.map(|wins| format!("Against random movers it won {wins} of {games}.\n"));
    let games = text::count(games, "game");
    format!(
        "It played {games} against itself, which is a sample and no proof.\n{}",
        random.unwrap_or_default()
    )
}

fn describe_usage(peak: Usage, limits: MoveLimits) -> String {
    let mut time_limit = show_time(limits.time_ms as f64);
    if limits.first_turn_ms != limits.time_ms {
        time_limit += &format!(" ({} on the first turn)", show_time(limits.first_turn_ms as f64));
    }
    format!(
        "Slowest move: {} of {time_limit}\nHighest memory: {} of {}\n",
        show_time(peak.time_ms),
        show_memory(peak.memory_kib),
        show_memory(limits.memory_mib << 10),
    )
}
