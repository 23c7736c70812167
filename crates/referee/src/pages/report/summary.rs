//! Filling the summary with what an audience may see.

use std::cmp::Reverse;

use referee_record::history::{self, HistoryEntry, PastPlace};
use referee_record::{
    Contestant, EarnedGrade, GameRecord, GradeBasis, Grading, Manifest, MoveLimits, NamedPairing, Results,
    ScheduleKind, Standings, StandingsRow, Usage, advice_on_luck, warnings,
};

use super::edition::{Audience, Edition, alias_of};
use super::summary_data::{
    ChangeReason, ListedContestant, OrganizerNotes, PlaceAtTime, PrivateDetails, ShownChange,
    ShownContestant, ShownLimits, Summary, UsageTotals,
};
use crate::extras;
use crate::extras::page_data::ReplayDrawing;

impl UsageTotals {
    pub fn add(&mut self, game: &GameRecord, name: &str) {
        let begins_with_setup = game.setups_of(name).next().is_some_and(|setup| setup.after_moves == 0);
        // A person's moves are not measured.
        let measured = game.usage_of(name).enumerate().filter(|&(_, usage)| usage != Usage::default());
        for (number, Usage { time_ms, memory_kib }) in measured {
            let peak_ms = if number == 0 && !begins_with_setup {
                &mut self.first_peak_ms
            } else {
                &mut self.later_peak_ms
            };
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
pub fn summary<'a>(
    results: &'a Results,
    standings: &'a Standings,
    edition: &'a Edition,
    listed: &[Listed<'a>],
    usage: &[UsageTotals],
) -> Summary<'a> {
    let manifest = &results.manifest;
    let terms = &manifest.terms;
    let history = history::read(&results.folder);
    let contestant = |entry: &Listed<'a>| contestant(results, edition, entry, usage[entry.index], &history);
    let owner = match edition.audience {
        Audience::Contestant(index) => Some(edition.names[index].as_str()),
        _ => None,
    };
    Summary {
        name: &manifest.name,
        game: manifest.game_title(),
        drawing: extras::of(&terms.game).map_or(ReplayDrawing::Scenes, |extras| extras.replay_drawing()),
        person: matches!(manifest.schedule, ScheduleKind::PersonMatch(_)).then_some(Contestant::PERSON),
        players: terms.game.players(),
        sampled: results.schedule.is_sample(),
        complete: standings.complete,
        games: standings.games,
        moves: standings.moves,
        schedule: standings.schedule,
        rounds: manifest.rounds,
        drawn_rounds: results.schedule.rounds().len(),
        pairings: owner
            .is_none()
            .then(|| NamedPairing::rounds(results, |index| edition.names[index].clone())),
        extra_pairs: match &manifest.schedule {
            ScheduleKind::Knockout(bracket) => bracket.extra_pairs,
            _ => 0,
        },
        tiebreaks: &manifest.tiebreaks,
        rated: manifest.ratings,
        full_marks: manifest.grading.as_ref().map(Grading::full_marks),
        best_of: terms.best_of,
        io: terms.io,
        files: terms.files.names(),
        scoring: terms.scoring,
        limits: limits(terms.limits),
        ranked: standings.standings.len(),
        contestants: listed.iter().map(contestant).collect(),
        owner,
        duel: None,
        organizers: (edition.audience == Audience::Organizer).then(|| for_the_organizer(results, standings)),
    }
}

fn for_the_organizer<'a>(results: &'a Results, standings: &'a Standings) -> OrganizerNotes<'a> {
    let manifest = &results.manifest;
    let mut changes = Vec::new();
    for it in &manifest.rejudges {
        changes.push(ShownChange {
            name: &it.name,
            time: &it.time,
            reason: ChangeReason::Rejudge(it.reason),
        });
    }
    for it in &manifest.rescorings {
        changes.push(ShownChange {
            name: &it.name,
            time: &it.time,
            reason: ChangeReason::Rescoring(it.reason),
        });
    }
    changes.sort_by_key(|change| change.time);
    OrganizerNotes {
        sandbox: sandbox(manifest),
        toolchains: manifest
            .toolchains
            .iter()
            .map(|(language, version)| [language.as_str(), version])
            .collect(),
        changes,
        warnings: warnings(results),
        advice_on_luck: advice_on_luck(manifest, &standings.standings),
        absent: &standings.absent,
    }
}

fn contestant<'a>(
    results: &'a Results,
    edition: &'a Edition,
    &Listed { index, row }: &Listed<'a>,
    usage: UsageTotals,
    history: &[HistoryEntry],
) -> ListedContestant<'a> {
    let manifest = &results.manifest;
    let who = &manifest.contestants[index];
    let name = &edition.names[index];
    if edition.audience != Audience::Public && !edition.shows_private(index) {
        return ListedContestant::Named { name, house: who.house };
    }
    let shows_alias = !who.house && (edition.audience != Audience::Organizer || manifest.roster.is_some());
    let details = || PrivateDetails {
        // A team's id may be that of one of its members.
        id: row.id.as_deref().filter(|_| edition.audience == Audience::Organizer || !manifest.is_team(who)),
        reason: who.disqualified.as_ref().map(|reason| edition.private.masked(reason)),
        grade: row.grade.clone().map(|grade| with_masked_reasons(grade, edition)),
        alias: shows_alias.then(|| alias_of(manifest, who)),
        language: Some(who.language.as_str()).filter(|language| !language.is_empty()),
        source: &who.source,
        version: &who.version,
        build_log: who.read_log(&results.folder).unwrap_or_default(),
        notes: who.failure.iter().chain(&who.notes).collect(),
        limits: limits(who.limits(&manifest.terms)),
        usage,
        stats: row.stats.means(),
    };
    ListedContestant::Shown(Box::new(ShownContestant {
        name,
        house: who.house,
        disqualified: who.disqualified.is_some(),
        rank: row.rank,
        points: row.points,
        score: row.score,
        wins: row.wins,
        draws: row.draws,
        losses: row.losses,
        forfeits: &row.forfeits,
        bye: row.bye,
        bracket: row.bracket,
        tiebreaks: &row.tiebreaks,
        rating: row.rating,
        history: places_over_time(history, &who.name),
        details: edition.shows_private(index).then(details),
    }))
}

/// The reason for an adjustment may name another student.
fn with_masked_reasons(mut grade: EarnedGrade, edition: &Edition) -> EarnedGrade {
    for part in &mut grade.grade_parts {
        if let GradeBasis::Adjust { reason } = &mut part.basis {
            *reason = edition.private.masked(reason);
        }
    }
    grade
}

/// An entry for each time that a contestant's place or submission changed.
fn places_over_time(history: &[HistoryEntry], name: &str) -> Vec<PlaceAtTime> {
    let mut places = Vec::new();
    let mut latest = None::<&PastPlace>;
    for HistoryEntry { time, places: all } in history {
        if let Some(place) = all.get(name).filter(|&place| latest != Some(place)) {
            let is_new = latest.is_none_or(|latest| latest.hash != place.hash);
            places.push(PlaceAtTime { time: time.clone(), rank: place.rank, of: all.len(), is_new });
            latest = Some(place);
        }
    }
    places
}

fn limits(limits: MoveLimits) -> ShownLimits {
    let MoveLimits { time_ms, first_turn_ms, bank_ms, memory_mib, pace, .. } = limits;
    let clock = pace.clock.map(|clock| clock.to_string());
    ShownLimits {
        time_ms,
        first_turn_ms,
        bank_ms,
        memory_kib: memory_mib << 10,
        clock,
        nodes: pace.nodes,
        depth: pace.depth,
    }
}

fn sandbox(manifest: &Manifest) -> Vec<String> {
    manifest.landlock.map_or(Vec::new(), |version| vec![format!("Landlock {version}"), "seccomp".into()])
}
