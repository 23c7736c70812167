//! Finding recorded games, and playing one again.

use referee_common::{Context, Result, refuse, text};
use referee_engine::RepeatedProgram;
use referee_exec::CallerThread;
use referee_record::{GameRecord, Results, ScheduleKind, Seat, Seed, journal};
use serde::Serialize;

use super::repeatability::{RepeatTrial, Repeatability};
use crate::arena::{Arena, BuiltBot, FolderPermissions, RebuildOptions};
use crate::phrases::outcome;

/// The game that counts under this id, or else the last superseded one.
pub fn find(results: &Results, id: &str) -> Result<Option<GameRecord>> {
    let mut found: Option<GameRecord> = None;
    journal::read(&results.folder, |_, game| {
        if game.id == id && found.as_ref().is_none_or(|found| results.manifest.players(found).is_none()) {
            found = Some(game);
        }
        Ok(())
    })?;
    Ok(found)
}

/// The name of the contestant who has this name or this id.
pub fn name_of<'a>(results: &'a Results, word: &str) -> Result<&'a str> {
    const MOST_LISTED: usize = 8;
    let contestants = &results.manifest.contestants;
    let by_id = || contestants.iter().find(|who| who.id.as_deref() == Some(word));
    if let Some(who) = results.manifest.contestant(word).or_else(by_id) {
        return Ok(&who.name);
    }
    let names = contestants.iter().map(|who| who.name.as_str());
    let advice = match text::nearest(word, names.clone()) {
        Some(nearest) if contestants.len() > MOST_LISTED => format!("the most similar name is {nearest:?}"),
        _ => format!("its contestants are {}", text::list(names)),
    };
    refuse!("{} has no game or contestant {word:?}; {advice}", text::shell_word(&results.folder))
}

/// The games of one contestant, or between two, in the schedule's order.
pub fn games_of(results: &Results, names: &[&str]) -> Result<Vec<GameRecord>> {
    let mut games = Vec::new();
    results.for_each_game(|game| {
        if names.iter().all(|name| game.names().contains(name)) {
            games.push(game);
        }
        Ok(())
    })?;
    games.sort_by_cached_key(|game| {
        (game.round, Vec::from_iter(game.key().table.into_iter().map(String::from)), game.leg, game.game)
    });
    Ok(games)
}

pub struct Rerun {
    pub game: GameRecord,
    /// Where it first departs from the record.
    pub difference: Option<String>,
    /// Why it does.
    pub cause: Option<RerunCause>,
}

#[derive(Serialize)]
pub struct RerunCause {
    /// The bot that departs first. `None` for the judge, or for the game's own rules.
    pub by: Option<String>,
    pub finding: Repeatability,
    pub explanation: String,
}

/// Plays a game again from the kept submissions.
pub fn rerun(
    results: &Results,
    game: &GameRecord,
    permissions: FolderPermissions,
    context: &Context,
) -> Result<Rerun> {
    if results.manifest.players(game).is_none() {
        refuse!(
            "{} was played by a submission that is superseded or disqualified, and cannot be played again",
            game.id
        );
    } else if matches!(results.manifest.schedule, ScheduleKind::PersonMatch(_)) {
        refuse!("{} was played by a person, and cannot be played again", game.id);
    } else if game.key().table.windows(2).any(|two| two[0] == two[1])
        || game.names().len() != results.manifest.terms.game.players()
    {
        refuse!("{} was not played by one bot in each of the game's seats", game.id);
    }
    let key = results.schedule.seating(game.key());
    let options = RebuildOptions { game: Some(game), ..RebuildOptions::default() };
    let arena = Arena::from_results_with(results, &key.table, permissions, options, context)?;
    // The game may be older than its players' salts, if a submission has come back.
    let salt = game.salt.clone();
    let again = arena.play_game(&results.manifest, key, salt, &mut arena.runner(CallerThread::Other));
    let again = again.map_err(|error| arena.explain_withheld(error))?;
    let difference = first_difference(game, &again);
    if let Some(difference) = &difference {
        arena.refuse_if_withheld(&format!("{} goes differently: {difference}", game.id))?;
    }
    let cause = difference.is_some().then(|| find_cause(game, &results.manifest.seed, &arena)).transpose()?;
    Ok(Rerun { difference, cause, game: again })
}

/// Runs each program by itself against the record, until one is seen not to repeat itself.
fn find_cause(record: &GameRecord, seed: &Seed, arena: &Arena) -> Result<RerunCause> {
    let seed = &seed.salted(&record.salt);
    let mut runner = arena.runner(CallerThread::Other);
    let mut programs = vec![(None, RepeatedProgram::Judge)];
    for (seat, name) in record.names().into_iter().enumerate() {
        let built = arena.contestant(name).expect("the arena has every player");
        programs.push((Some(built), RepeatedProgram::Bot(Seat(seat), &built.bot)));
    }
    let mut trials = Vec::new();
    for (built, program) in programs {
        let trial = RepeatTrial { arena, record, seed, program };
        let after_moves = trial.departure(&mut runner)?.map_or(usize::MAX, |departure| departure.after_moves);
        trials.push((after_moves, built, trial));
    }
    trials.sort_by_key(|(after_moves, ..)| *after_moves);
    for (after_moves, built, trial) in trials {
        let has_program = built.is_some() || arena.terms.game.runs_a_program();
        let finding = if has_program { trial.repeatability(&mut runner)? } else { Repeatability::Repeats };
        if finding != Repeatability::Repeats || after_moves != usize::MAX {
            let by = built.map(|built| built.name().into());
            return Ok(RerunCause { by, finding, explanation: explain(finding, built, record) });
        }
    }
    let explanation = "In further runs, each program played as recorded. So one of them plays differently, but only rarely.";
    Ok(RerunCause { by: None, finding: Repeatability::Varies, explanation: explanation.into() })
}

/// `built` is `None` for the judge.
fn explain(finding: Repeatability, built: Option<&BuiltBot>, record: &GameRecord) -> String {
    let who = built.map_or("The judge".into(), |built| text::plain(built.name()));
    let cause = match finding {
        Repeatability::Repeats if built.is_none() => {
            return "The record is false: the rules give the same game each time, and it is not the recorded one.".into();
        }
        Repeatability::Repeats => {
            return format!(
                "The record is false: {who} plays the same each time, and not as recorded. That holds if its compiler \
                 or runtime is the one that played."
            );
        }
        Repeatability::FollowsItsSpeed => {
            "it comes near its time limit, so its moves depend on the machine's speed"
        }
        _ if !record.seeded => {
            return format!(
                "{who} does not repeat itself without seeds for its moves, and the record says that it had none, as in \
                 an earlier release. So a rerun cannot check this game."
            );
        }
        Repeatability::FollowsTheClock => {
            "it takes its random numbers from the clock, in a way that cannot be seeded"
        }
        Repeatability::Varies => "it has threads, a deadline, or random numbers that cannot be seeded",
    };
    let is_prebuilt = built.is_some_and(|built| built.build.language == "executable");
    let cure = if is_prebuilt { " Only a program that is handed in as source can be seeded." } else { "" };
    format!(
        "{who} does not repeat itself, so this says nothing against the record. The likely cause: {cause}.{cure}"
    )
}

fn first_difference(game: &GameRecord, again: &GameRecord) -> Option<String> {
    for (index, (then, now)) in game.moves.iter().zip(&again.moves).enumerate() {
        // A reply that runs to a last line may tell of its search before that.
        let [before, after] = [then, now].map(|played| (played.text.lines().last(), played.shown()));
        if before != after {
            return Some(format!("move {} was {:?}, and is now {:?}", index + 1, then.shown(), now.shown()));
        }
    }
    let then = outcome(game);
    let now = outcome(again);
    (then != now || game.moves.len() != again.moves.len())
        .then(|| format!("the result was \"{then}\", and is now \"{now}\""))
}
