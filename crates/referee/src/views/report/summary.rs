//! What the page says of the tournament and its contestants, apart from the games.

use std::cmp::Reverse;

use referee_games::planes::Board;
use referee_record::history::{self, HistoryEntry, PastPlace};
use referee_record::{
    GameRecord, Manifest, MoveLimits, NamedPairing, Results, ScheduleKind, Standings, StandingsRow, Usage,
    advice_on_luck, warnings,
};
use serde::Serialize;
use serde_json::{Value, json};

use super::edition::{Audience, Edition, alias_of};
use crate::views::pages::board_json;

/// What one contestant's moves took, forfeited ones included.
#[derive(Clone, Default, Serialize)]
pub struct UsageTotals {
    moves: u64,
    total_ms: f64,
    /// Among its first moves of a game, which may have a limit of their own.
    first_peak_ms: f64,
    /// Among the others.
    later_peak_ms: f64,
    peak_kib: u64,
}

impl UsageTotals {
    pub fn add(&mut self, game: &GameRecord, name: &str) {
        // A person's moves are not measured.
        let measured = game.usage_of(name).enumerate().filter(|&(_, usage)| usage != Usage::default());
        for (number, Usage { time_ms, memory_kib }) in measured {
            let peak_ms = if number == 0 { &mut self.first_peak_ms } else { &mut self.later_peak_ms };
            *peak_ms = peak_ms.max(time_ms);
            self.moves += 1;
            self.total_ms += time_ms;
            self.peak_kib = self.peak_kib.max(memory_kib);
        }
    }
}

/// A contestant or a house bot, as the page lists it.
pub struct Listed<'a> {
    /// In the manifest.
    pub index: usize,
    row: &'a StandingsRow,
}

/// In the order of the standings, with the house bots last. A contestant is not shown the others' order.
pub fn listed<'a>(standings: &'a Standings, edition: &Edition) -> Vec<Listed<'a>> {
    let rows = standings.standings.iter().chain(&standings.house);
    let mut all = Vec::from_iter(
        rows.filter_map(|row| Some(Listed { index: edition.manifest.index_of(&row.name)?, row })),
    );
    all.sort_by_key(|&Listed { index, row }| {
        let place = (
            edition.manifest.contestants[index].house,
            row.rank,
            row.disqualified.is_some(),
            // It orders the house bots, which have no rank.
            row.is_house.then_some(Reverse(row.points)),
        );
        (Some(place).filter(|_| !matches!(edition.audience, Audience::Contestant(_))), &edition.names[index])
    });
    all
}

/// `usage` is in the order of the manifest.
pub fn summary(
    results: &Results,
    standings: &Standings,
    edition: &Edition,
    listed: &[Listed],
    usage: &[UsageTotals],
) -> Value {
    let manifest = &results.manifest;
    let terms = &results.manifest.terms;
    let board = terms.game.builtin().and_then(Board::of).map(board_json);
    let history = history::read(&results.folder);
    let contestants =
        listed.iter().map(|entry| contestant(results, edition, entry, &usage[entry.index], &history));
    let owner = match edition.audience {
        Audience::Contestant(index) => Some(&edition.names[index]),
        _ => None,
    };
    let extra_pairs = match &manifest.schedule {
        ScheduleKind::Knockout(bracket) => bracket.extra_pairs,
        _ => 0,
    };
    json!({
        "name": manifest.name,
        "game": manifest.game_title(),
        "board": board,
        "has_scenes": !terms.game.records_only_moves(),
        "players": terms.game.players(),
        "sampled": results.schedule.is_sample(),
        "complete": standings.complete,
        "games": standings.games,
        "moves": standings.moves,
        "schedule": standings.schedule,
        "rounds": manifest.rounds,
        "drawn_rounds": results.schedule.rounds().len(),
        "pairings": owner.is_none().then(|| NamedPairing::rounds(results, |index| edition.names[index].clone())),
        "extra_pairs": extra_pairs,
        "tiebreaks": manifest.tiebreaks,
        "rated": manifest.ratings,
        "best_of": terms.best_of,
        "io": terms.io,
        "scoring": terms.scoring,
        "limits": limits(terms.limits),
        "ranked": standings.standings.len(),
        "contestants": Vec::from_iter(contestants),
        "owner": owner,
        "organizers": (edition.audience == Audience::Organizer).then(|| for_the_organizer(results, standings)),
    })
}

fn for_the_organizer(results: &Results, standings: &Standings) -> Value {
    let manifest = &results.manifest;
    let rejudges =
        manifest.rejudges.iter().map(|it| json!({"name": it.name, "time": it.time, "reason": it.reason}));
    let mut changes = Vec::from_iter(rejudges.chain(manifest.rescorings.iter().map(|it| json!(it))));
    changes.sort_by_cached_key(|change| change["time"].to_string());
    json!({
        "sandbox": sandbox(manifest),
        "toolchains": Vec::from_iter(&manifest.toolchains),
        "changes": changes,
        "warnings": warnings(results),
        "advice_on_luck": advice_on_luck(manifest, &standings.standings),
        "absent": standings.absent,
    })
}

fn contestant(
    results: &Results,
    edition: &Edition,
    entry: &Listed,
    usage: &UsageTotals,
    history: &[HistoryEntry],
) -> Value {
    let &Listed { index, row } = entry;
    let manifest = &results.manifest;
    let who = &manifest.contestants[index];
    let name = &edition.names[index];
    if edition.audience != Audience::Public && !edition.shows_private(index) {
        return json!({"name": name, "house": who.house});
    }
    let shows_alias = !who.house && (edition.audience != Audience::Organizer || manifest.roster.is_some());
    let details = edition.shows_private(index).then(|| {
        json!({
            // A team's id may be that of one of its members.
            "id": row.id.as_ref().filter(|_| edition.audience == Audience::Organizer || !manifest.is_team(who)),
            "reason": who.disqualified.as_ref().map(|reason| edition.private.masked(reason)),
            "alias": shows_alias.then(|| alias_of(manifest, who)),
            "language": Some(&who.language).filter(|language| !language.is_empty()),
            "source": who.source,
            "version": who.version,
            "build_log": who.read_log(&results.folder).unwrap_or_default(),
            "notes": Vec::from_iter(who.failure.iter().chain(&who.notes)),
            "limits": limits(who.limits(&manifest.terms)),
            "usage": usage,
        })
    });
    let StandingsRow { rank, points, score, wins, draws, losses, forfeits, .. } = row;
    json!({
        "name": name, "house": who.house, "disqualified": who.disqualified.is_some(), "rank": rank, "points": points,
        "score": score, "wins": wins, "draws": draws, "losses": losses, "forfeits": forfeits,
        "bye": row.bye, "bracket": row.bracket, "tiebreaks": row.tiebreaks, "rating": row.rating,
        "history": places_over_time(history, &who.name), "details": details,
    })
}

/// An entry for each time that a contestant's place or submission changed.
fn places_over_time(history: &[HistoryEntry], name: &str) -> Vec<Value> {
    let mut places = Vec::new();
    let mut latest = None::<&PastPlace>;
    for HistoryEntry { time, places: all } in history {
        if let Some(place) = all.get(name).filter(|&place| latest != Some(place)) {
            let is_new = latest.is_none_or(|latest| latest.hash != place.hash);
            places.push(json!({"time": time, "rank": place.rank, "of": all.len(), "is_new": is_new}));
            latest = Some(place);
        }
    }
    places
}

fn limits(limits: MoveLimits) -> Value {
    let MoveLimits { time_ms, first_turn_ms, bank_ms, memory_mib, .. } = limits;
    json!({"time_ms": time_ms, "first_turn_ms": first_turn_ms, "bank_ms": bank_ms, "memory_kib": memory_mib << 10})
}

fn sandbox(manifest: &Manifest) -> Vec<String> {
    manifest.landlock.map_or(Vec::new(), |version| vec![format!("Landlock {version}"), "seccomp".into()])
}
