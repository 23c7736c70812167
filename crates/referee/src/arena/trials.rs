//! Finding each program's [`LaunchProfile`] before the first game, by short games against itself.
//! On Botzone the author says the same on upload.

use rayon::prelude::*;
use referee_common::Result;
use referee_engine::{Bot, GameDriver, Runner, TrialGame, TrialLength};
use referee_exec::CallerThread;
use referee_record::{Contestant, DataUse, Forfeit, ForfeitKind, LaunchProfile, Manifest, MessageForm, Seed};
use serde_json::json;

use super::leftovers::{find_leftovers, note_on_leftover};
use super::{Arena, BuiltBot, Runners, version};

/// The run that is being continued. What its trials found is kept, as long as they would be the same trials.
#[derive(Clone, Copy)]
pub struct EarlierTrials<'a> {
    pub manifest: &'a Manifest,
    /// These contestants are tried again in any case.
    pub rejudged: &'a [String],
}

struct FoundProfile {
    profile: LaunchProfile,
    /// See [`Contestant::leftovers`].
    leftovers: Vec<String>,
    /// See [`Contestant::trial_hash`].
    trial_hash: Option<String>,
}

pub fn find_profiles(arena: &mut Arena, earlier: Option<EarlierTrials>) -> Result<()> {
    find_judges_profile(arena, earlier)?;
    let judge = arena.judge.as_ref().map(|judge| version::contestant(judge, 0, arena)).transpose()?;
    let runners = Runners::new(arena);
    let find = |built: &BuiltBot| -> Result<FoundProfile> {
        let has_data = built.build.program.as_ref().is_ok_and(|program| !program.data.is_empty());
        if built.build.failure().is_some() || !(has_data || arena.terms.protocol().has_forms) {
            return Ok(FoundProfile { profile: built.bot.profile, leftovers: Vec::new(), trial_hash: None });
        }
        let as_declared = version::contestant(built, 0, arena)?;
        let trial_hash = Some(trial_hash(&as_declared, judge.as_ref(), arena));
        let earlier = earlier.filter(|earlier| !earlier.rejudged.contains(&as_declared.name));
        if let Some(before) = earlier.and_then(|earlier| earlier.manifest.contestant(built.name()))
            && before.trial_hash == trial_hash
        {
            return Ok(FoundProfile {
                profile: before.profile,
                leftovers: before.leftovers.clone(),
                trial_hash,
            });
        }
        runners.with(|runner| {
            let leftovers = find_leftovers(&built.bot, arena, runner)?;
            let bot = &built.bot.without_data_files(&leftovers);
            let (profile, plays) = Trials { arena, bot, runner }.find_profile(has_data)?;
            Ok(FoundProfile { profile, leftovers, trial_hash: trial_hash.filter(|_| plays) })
        })
    };
    let findings: Vec<FoundProfile> =
        arena.pool.install(|| arena.contestants.par_iter().map(find).collect::<Result<_>>())?;
    for (built, finding) in arena.contestants.iter_mut().zip(findings) {
        built.build.notes.extend(notes(built.bot.profile, finding.profile));
        built.set_profile(finding.profile);
        built.build.notes.extend(finding.leftovers.iter().map(|name| note_on_leftover(name)));
        built.set_leftovers(finding.leftovers);
        built.trial_hash = finding.trial_hash;
    }
    Ok(())
}

/// The terms of play are not in it, since a run under other terms is never continued.
fn trial_hash(as_declared: &Contestant, judge: Option<&Contestant>, arena: &Arena) -> String {
    let judge = judge.map(|judge| &judge.version);
    let parts = json!([env!("CARGO_PKG_VERSION"), as_declared.version, judge, arena.options.build]);
    blake3::hash(parts.to_string().as_bytes()).to_hex()[..12].into()
}

fn notes(declared: LaunchProfile, found: LaunchProfile) -> impl Iterator<Item = String> {
    let findings = [
        (found.form.is_simple() && !declared.form.is_simple(), "it uses the simple form"),
        (found.form == MessageForm::JsonWithoutEmptyData, "it fails on an empty `data`, which is left out"),
        (found.stays_alive, "it stays alive between turns"),
        (
            found.data == DataUse::NotWritten,
            "it plays only without the large files that it seems to write, so it gets none of them",
        ),
        (found.data == DataUse::None, "it plays only without its data files, so it gets none of them"),
    ];
    findings
        .into_iter()
        .filter(|(is_found, _)| *is_found)
        .map(|(_, what)| format!("a trial shows that {what}"))
}

fn find_judges_profile(arena: &mut Arena, earlier: Option<EarlierTrials>) -> Result<()> {
    let Some(judge) = &arena.judge else { return Ok(()) };
    let trial_hash = Some(trial_hash(&version::contestant(judge, 0, arena)?, None, arena));
    let before = earlier.and_then(|earlier| earlier.manifest.judge.as_ref());
    let found = match before.filter(|before| before.trial_hash == trial_hash) {
        Some(before) => Some(before.profile),
        None => try_judge(judge, arena)?,
    };
    if let (Some(judge), Some(profile)) = (&mut arena.judge, found) {
        judge.set_profile(profile);
        judge.trial_hash = trial_hash;
        arena.driver = GameDriver::new(arena.terms.clone(), Some(judge.bot.clone()));
    }
    Ok(())
}

/// A judge that asks to stay alive does, unless it then waits for the end of its input. `None` if it gives no answer.
fn try_judge(judge: &BuiltBot, arena: &Arena) -> Result<Option<LaunchProfile>> {
    let mut runner = arena.runner(CallerThread::Other);
    let mut try_in = |profile| {
        let driver = GameDriver::new(arena.terms.clone(), Some(judge.bot.with_profile(profile)));
        driver.try_judge(&Seed::of_trials(), &mut runner)
    };
    let declared = judge.bot.profile;
    let Some(trial) = try_in(declared)? else { return Ok(None) };
    let alive = LaunchProfile { stays_alive: true, ..declared };
    if trial.asks_to_stay_alive && try_in(alive)?.is_some_and(|trial| trial.has_answered) {
        return Ok(Some(alive));
    }
    Ok(trial.has_answered.then_some(declared))
}

/// The trials of one bot.
struct Trials<'a> {
    arena: &'a Arena,
    bot: &'a Bot,
    runner: &'a mut Runner,
}

/// A profile, and how the bot played in it.
struct TriedProfile {
    profile: LaunchProfile,
    game: TrialGame,
}

impl Trials<'_> {
    /// Also says whether the bot played without a fault in that profile.
    fn find_profile(&mut self, has_data: bool) -> Result<(LaunchProfile, bool)> {
        let mut best = match self.arena.terms.protocol().has_forms {
            true => self.find_form()?,
            false => self.play(self.bot.profile)?,
        };
        if has_data && !best.game.is_clean() {
            best = self.without_data(best.profile)?.unwrap_or(best);
        }
        Ok((best.profile, best.game.is_clean()))
    }

    fn play(&mut self, profile: LaunchProfile) -> Result<TriedProfile> {
        let bot = self.bot.with_profile(profile);
        let game =
            self.arena.driver.trial(&[&bot], TrialLength::MovesEach(3), &Seed::of_trials(), self.runner)?;
        Ok(TriedProfile { profile, game })
    }

    /// It is tried with an input that ends, and again with an open one if it asks to stay alive.
    fn play_in(&mut self, form: MessageForm) -> Result<TriedProfile> {
        let ended = self.play(LaunchProfile { form, ..self.bot.profile })?;
        if !ended.game.habits.asks_to_stay_alive {
            return Ok(ended);
        }
        let open = self.play(LaunchProfile { stays_alive: true, ..ended.profile })?;
        Ok(if ended.game.is_clean() && !open.game.is_clean() { ended } else { open })
    }

    /// The declared form, unless the bot fails in that one twice and plays in another.
    fn find_form(&mut self) -> Result<TriedProfile> {
        let declared = self.bot.profile.form;
        let as_declared = self.play_in(declared)?;
        if as_declared.game.is_clean() {
            return Ok(as_declared);
        }
        let has_fields = self.arena.terms.game.judge().is_some_and(|judge| !judge.simple_fields.is_empty());
        let may_be_simple = !as_declared.game.habits.writes_objects;
        let others = [
            (MessageForm::JsonWithoutEmptyData, !declared.is_simple()),
            (MessageForm::SimpleWithDefaultFields, may_be_simple && !has_fields),
            (MessageForm::Simple, may_be_simple && !declared.is_simple()),
        ];
        for (form, _) in others.into_iter().filter(|(_, is_possible)| *is_possible) {
            let attempt = self.play_in(form)?;
            let game = &attempt.game;
            let gets_further =
                form.is_simple() && game.record.moves.len() > as_declared.game.record.moves.len();
            let plays = game.is_clean() || (gets_further && ends_in_a_failed_run(game));
            let contradicts = form.is_simple() && game.habits.writes_objects;
            if plays && !contradicts && !self.play_in(declared)?.game.is_clean() {
                return Ok(attempt);
            }
        }
        Ok(as_declared)
    }

    /// A bot may play only without its data files: it reads a leftover test input, or writes a file that would be read-only.
    fn without_data(&mut self, with_all: LaunchProfile) -> Result<Option<TriedProfile>> {
        for data in [DataUse::NotWritten, DataUse::None] {
            let attempt = self.play(LaunchProfile { data, ..with_all })?;
            if attempt.game.is_clean() && !self.play(with_all)?.game.is_clean() {
                return Ok(Some(attempt));
            }
        }
        Ok(None)
    }
}

/// Crashing, or running out of time or memory, says nothing against a form in which moves were taken.
fn ends_in_a_failed_run(game: &TrialGame) -> bool {
    let is_failed_run = |forfeit: &Forfeit| {
        matches!(forfeit.kind, ForfeitKind::Time | ForfeitKind::Memory | ForfeitKind::Crash)
    };
    !game.record.forfeits.is_empty() && game.record.forfeits.iter().all(is_failed_run)
}
