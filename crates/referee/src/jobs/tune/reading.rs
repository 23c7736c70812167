//! What is found out before the first step: how the bot takes each parameter, and whether it reads it at all.

use rayon::prelude::*;
use referee_common::{Error, Result, files, refuse, text};
use referee_engine::Runner;
use referee_exec::CallerThread;
use referee_record::{BotSettings, GameRecord};

use super::parameter::Parameter;
use super::table::{TuningForfeit, TuningTable};
use crate::arena::Runners;
use crate::config::Settings;

/// A parameter seems not to be read if neither end of its range changes a move in so many games.
const GAMES: u32 = 10;

/// Makes options of the parameters that the bot lists as such, and refuses a name or a range that it cannot take.
pub fn find_options(table: &mut TuningTable, settings: &Settings) -> Result<()> {
    let mut runner = table.arena.runner(CallerThread::Other);
    let listed = match &settings.shipped {
        Some(shipped) => {
            shipped.game.family.options_listed_in(&table.greet(&BotSettings::default(), &mut runner)?)
        }
        None => Vec::new(),
    };
    for (Parameter { name, .. }, is_option) in
        table.delivery.parameters.iter().zip(&mut table.delivery.is_option)
    {
        *is_option = listed.iter().any(|option| option.eq_ignore_ascii_case(name));
        if let (false, Err(problem)) = (*is_option, BotSettings::check_variable(name)) {
            let nearest = text::nearest(name, listed.iter().map(String::as_str));
            let hint = nearest
                .map(|nearest| format!(". Nor is it an option of the engine; did you mean {nearest:?}?"));
            refuse!("--param: {problem}{}", hint.unwrap_or_default());
        }
    }
    let parameters = &table.delivery.parameters;
    let lows = Vec::from_iter(parameters.iter().map(Parameter::low));
    let highs = Vec::from_iter(parameters.iter().map(Parameter::high));
    let fraction_above =
        |it: &Parameter| it.low() + if it.is_whole() { 0.0 } else { (it.high() - it.low()).min(1.0) / 2.0 };
    if table.delivery.is_option.contains(&true) {
        for values in [lows, highs, parameters.iter().map(fraction_above).collect()] {
            table.greet(&table.delivery.settings(&values), &mut runner)?;
        }
    }
    Ok(())
}

/// The names of the parameters that the bot seems not to read.
pub fn find_unread(table: &TuningTable) -> Result<Vec<String>> {
    let arena = table.arena;
    let runners = Runners::new(arena);
    let start = table.delivery.start();
    let play = |step, values: &[f64], runner: &mut Runner| table.play(step, values, values, runner);
    let with_start = |step| runners.with(|runner| play(step, &start, runner));
    let games: Vec<GameRecord> =
        arena.pool.install(|| (0..GAMES).into_par_iter().map(with_start).collect::<Result<_>>())?;
    refuse_constant_forfeits(table, &games)?;
    let is_repeatable = is_same_game(&with_start(0)?, &games[0]);

    let is_read = |index: usize| -> Result<bool> {
        let parameter = &table.delivery.parameters[index];
        if !is_repeatable {
            return Ok(table.delivery.is_option[index] || is_named_in_its_files(&parameter.name, table)?);
        }
        for (step, game) in (0..).zip(&games) {
            for end in [parameter.low(), parameter.high()] {
                let mut values = start.clone();
                values[index] = end;
                if !is_same_game(&runners.with(|runner| play(step, &values, runner))?, game) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    };
    let found: Vec<bool> =
        arena.pool.install(|| (0..start.len()).into_par_iter().map(is_read).collect::<Result<_>>())?;
    let unread = table.delivery.parameters.iter().zip(found).filter(|(_, is_read)| !is_read);
    Ok(unread.map(|(parameter, _)| parameter.name.clone()).collect())
}

/// `games` are the first steps', with the start values. Nothing can be learned if one party forfeits all of them.
fn refuse_constant_forfeits(table: &TuningTable, games: &[GameRecord]) -> Result<()> {
    let forfeits = Vec::from_iter((0..).zip(games).map(|(step, game)| table.forfeits(step, game, 0)));
    let of_opponents = |game: &[TuningForfeit]| game.iter().filter(|forfeit| forfeit.side.is_none()).count();
    let Some(first) = forfeits[0].first() else { return Ok(()) };
    let first = text::plain(&format!("{}: {}", first.kind, first.detail));
    if forfeits.iter().all(|game| game.len() > of_opponents(game)) {
        refuse!("with the start values, the bot forfeits each of {GAMES} games. The first: {first}");
    } else if forfeits.iter().all(|game| of_opponents(game) >= (games[0].names().len() - 1).max(1)) {
        refuse!(
            "the opponents forfeit each of {GAMES} games, so there is nothing to learn. The first: {first}"
        );
    }
    Ok(())
}

fn is_same_game(one: &GameRecord, other: &GameRecord) -> bool {
    let [moves, other_moves] = [one, other].map(|game| game.moves.iter().map(|played| &played.text));
    moves.eq(other_moves) && one.forfeits.len() == other.forfeits.len()
}

/// The games of a bot that does not repeat itself show nothing, but its source or its executable would hold the name.
fn is_named_in_its_files(name: &str, table: &TuningTable) -> Result<bool> {
    let Some(folder) = table.tuned().build.submission.folder() else { return Ok(false) };
    for file in files::walk(folder).map_err(Error::machine_io("read", folder))? {
        let bytes = std::fs::read(folder.join(file)).map_err(Error::machine_io("read", folder))?;
        if String::from_utf8_lossy(&bytes).contains(name) {
            return Ok(true);
        }
    }
    Ok(false)
}
