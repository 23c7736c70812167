//! Finding out, by a trial before the first game, in which of Botzone's forms each bot reads and writes,
//! and which programs stay alive. On Botzone the author says so on upload.

use rayon::prelude::*;
use referee_common::Result;
use referee_engine::{Bot, GameDriver, Runner, TrialGame};
use referee_exec::CallerThread;
use referee_record::{BotzoneForm, Forfeit, ForfeitKind};

use super::trials::{seed, trial};
use super::{Arena, BuiltBot, Runners};

/// Gives each bot the form that its trial shows.
pub fn find_forms(arena: &mut Arena) -> Result<()> {
    let runners = Runners::new(arena);
    let find = |built: &BuiltBot| match built.build.failure() {
        Some(_) => Ok(built.bot.form),
        None => runners.with(|runner| find_form(arena, &built.bot, runner)),
    };
    let forms: Vec<BotzoneForm> =
        arena.pool.install(|| arena.contestants.par_iter().map(find).collect::<Result<_>>())?;
    for (built, form) in arena.contestants.iter_mut().zip(forms) {
        let before = built.bot.form;
        let findings = [
            (form.simple && !before.simple, "it uses the simple form"),
            (form.no_empty_data, "it fails on an empty `data`, which is left out"),
            (form.live, "it stays alive between turns"),
        ];
        let found = findings.into_iter().filter(|(is_found, _)| *is_found);
        built.build.notes.extend(found.map(|(_, words)| format!("a trial shows that {words}")));
        set_form(built, form);
    }
    Ok(())
}

/// A judge that asks to stay alive does, unless it then waits for the end of its input.
pub fn find_judges_form(arena: &mut Arena) -> Result<()> {
    let (seed, mut runner) = (seed(), arena.runner(CallerThread::Other));
    let asks = arena.driver.try_judge(&seed, &mut runner)?.is_some_and(|trial| trial.asks_to_stay_alive);
    let Some(judge) = arena.judge.as_mut().filter(|_| asks) else { return Ok(()) };
    let form = BotzoneForm { live: true, ..judge.bot.form };
    let driver = GameDriver::new(arena.terms.clone(), Some(judge.bot.with_form(form)));
    if driver.try_judge(&seed, &mut runner)?.is_some_and(|trial| trial.has_answered) {
        set_form(judge, form);
        arena.driver = driver;
    }
    Ok(())
}

fn set_form(built: &mut BuiltBot, form: BotzoneForm) {
    (built.build.submission.form, built.bot) = (form, built.bot.with_form(form));
}

/// Crashing, or running out of time or memory, says nothing against a form in which moves were taken.
fn ends_in_a_failed_run(game: &TrialGame) -> bool {
    let is_failed_run = |forfeit: &Forfeit| {
        matches!(forfeit.kind, ForfeitKind::Time | ForfeitKind::Memory | ForfeitKind::Crash)
    };
    !game.record.forfeits.is_empty() && game.record.forfeits.iter().all(is_failed_run)
}

/// The form that it is taken to have, unless it fails in that one twice and plays in another.
fn find_form(arena: &Arena, bot: &Bot, runner: &mut Runner) -> Result<BotzoneForm> {
    // Each form is tried with an input that ends, and again with an open one if the bot asks to stay alive.
    let mut play = |form: BotzoneForm| -> Result<(BotzoneForm, TrialGame)> {
        let (ended, live) = (trial(arena, bot.with_form(form), runner)?, BotzoneForm { live: true, ..form });
        if !ended.habits.asks_to_stay_alive {
            return Ok((form, ended));
        }
        let open = trial(arena, bot.with_form(live), runner)?;
        Ok(if ended.is_clean() && !open.is_clean() { (form, ended) } else { (live, open) })
    };
    let (given_form, as_given) = play(bot.form)?;
    if as_given.is_clean() {
        return Ok(given_form);
    }
    let simple = BotzoneForm { simple: true, ..BotzoneForm::default() };
    let has_fields = arena.terms.game.judge().is_some_and(|judge| !judge.simple_fields.is_empty());
    let mut others = vec![BotzoneForm { no_empty_data: !bot.form.simple, ..bot.form }];
    if !as_given.habits.writes_objects {
        others.extend([BotzoneForm { usual_shapes: !has_fields, ..simple }, simple]);
    }
    others.dedup();
    for other in others.into_iter().filter(|&form| form != bot.form) {
        let (form, game) = play(other)?;
        let gets_further = form.simple && game.record.moves.len() > as_given.record.moves.len();
        let plays = game.is_clean() || (gets_further && ends_in_a_failed_run(&game));
        if plays && !(form.simple && game.habits.writes_objects) && !play(bot.form)?.1.is_clean() {
            return Ok(form);
        }
    }
    Ok(given_form)
}
