//! A check under an organizer's judge: the bot plays itself.

use std::collections::BTreeMap;

use rayon::prelude::*;
use referee_common::units::{show_memory, show_time};
use referee_common::{Result, text};
use referee_record::{Forfeit, ForfeitKind, GameKey, GameRecord, Json, MoveLimits, Seed, Usage};
use serde_json::json;

use super::CheckResult;
use crate::arena::{Arena, Runners};
use crate::jobs::TOO_LONG;
use crate::views::gates::Gate;
use crate::views::replay;

pub(super) fn play(arena: &Arena, seed: &str, games: u32) -> Result<CheckResult> {
    let (bot, runners, seed) = (&arena.contestants[0].bot, Runners::new(arena), Seed(seed.into()));
    let name_of = |seat| match seat {
        0 => bot.name.clone(),
        1 => format!("{} again", bot.name),
        _ => format!("{} in seat {seat}", bot.name),
    };
    let names = Vec::from_iter((0..arena.terms.game.players()).map(name_of));
    let first = GameKey::first_of(&Vec::from_iter(names.iter().map(String::as_str)));
    let play_one = |round| {
        runners.with(|runner| {
            arena.driver.play(&vec![bot; names.len()], GameKey { round, ..first }, &seed, runner)
        })
    };
    let played: Vec<GameRecord> =
        arena.pool.install(|| (1..=games).into_par_iter().map(play_one).collect::<Result<_>>())?;
    if played.iter().any(|game| game.endless) {
        arena.context.warn(TOO_LONG);
    }

    let mut by_kind: BTreeMap<ForfeitKind, Vec<&Forfeit>> = BTreeMap::new();
    for forfeit in played.iter().flat_map(|game| &game.forfeits) {
        by_kind.entry(forfeit.kind).or_default().push(forfeit);
    }
    let usage =
        played.iter().flat_map(|game| game.names().into_iter().map(|name| game.usage_of(name))).flatten();
    let peak = usage.fold(Usage::default(), Usage::max);
    let mut text = describe_games(games, peak, bot.limits);
    for first in by_kind.values().map(|forfeits| forfeits[0]) {
        text += &format!("\nThe first {} forfeit: {}\n", first.kind, text::plain(&first.detail));
        text += &replay::quoted("request", first.request.as_deref().unwrap_or(""));
        text += &replay::evidence(first);
    }

    let fouled: Vec<(&GameRecord, String)> =
        played.iter().filter_map(|game| Some((game, game.displayed_foul()?))).collect();
    let (which, shown) = fouled
        .first()
        .map_or(("The first game", &played[0]), |(game, _)| ("The first game with a foul", game));
    text += &format!("\n{which} had {}.\n", text::count(shown.moves.len(), "move"));
    text += &replay::quoted(
        "the judge's last display",
        &text::shorten(&shown.last_display().map(Json::text).unwrap_or_default(), 2000),
    );

    let counts: BTreeMap<ForfeitKind, usize> =
        by_kind.iter().map(|(&kind, forfeits)| (kind, forfeits.len())).collect();
    let passed = counts.is_empty() && fouled.is_empty();
    let tally = text::list(counts.iter().map(|(kind, games)| format!("{games} {kind}")));
    let mut gates = vec![Gate::new(
        "no forfeits",
        counts.is_empty(),
        if counts.is_empty() { "none".into() } else { tally },
    )];
    if let Some((_, foul)) = fouled.first() {
        let detail = format!(
            "the judge's display reports one in {}: {}",
            text::count(fouled.len(), "game"),
            text::shorten(foul, 200)
        );
        gates.push(Gate::new("no fouls", false, text::plain(&detail)));
    }
    let json = json!({
        "passed": passed, "exhaustive": false, "forfeits": counts, "games": games, "fouls": fouled.len(),
        "slowest_ms": peak.time_ms, "peak_memory_kib": peak.memory_kib, "gates": gates,
    });
    Ok(CheckResult { text, gates, json })
}

fn describe_games(games: u32, peak: Usage, limits: MoveLimits) -> String {
    let mut time_limit = show_time(limits.time_ms as f64);
    if limits.first_turn_ms != limits.time_ms {
        time_limit += &format!(" ({} on the first turn)", show_time(limits.first_turn_ms as f64));
    }
    format!(
        "It played {} against itself, which is a sample and no proof.\n\
         Slowest move: {} of {time_limit}\nHighest memory: {} of {}\n",
        text::count(games, "game"),
        show_time(peak.time_ms),
        show_memory(peak.memory_kib),
        show_memory(limits.memory_mib << 10),
    )
}
