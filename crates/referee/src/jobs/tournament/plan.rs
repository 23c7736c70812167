//! From the settings and the field to a schedule that can be played. What cannot is refused here, before any build.

use std::collections::HashSet;

use referee_common::{Context, Error, Result, refuse, text};
use referee_record::schedule::{swiss, tables};
use referee_record::{Manifest, ScheduleKind, ScheduleName, ScoringBasis, Tiebreak, refuse_too_many_to_rate};
use referee_toolchain::Submissions;

use super::bracket;
use super::options::RunOptions;
use crate::arena::Arena;
use crate::config::Settings;
use crate::jobs::manifest::SchedulePlan;

/// Refuses what does not go together, whoever has entered.
pub fn refuse_unfit_settings(options: &RunOptions) -> Result<()> {
    let settings = &options.settings;
    let config = &settings.config;
    let schedule = settings.schedule();
    let players = settings.players();
    let name = schedule.describe();
    let has_bracket = config.seeding.is_some() || config.top.is_some() || config.extra_pairs.is_some();
    if has_bracket && schedule != ScheduleName::Knockout {
        refuse!(
            "seeding, top and extra_pairs are for a knockout, and this is {name}; add --schedule knockout"
        );
    } else if players == 1 && schedule != ScheduleName::RoundRobin {
        refuse!("{name} needs opponents, and this game has one player");
    } else if players == 1 && !settings.config.tiebreaks.is_empty() {
        refuse!("tiebreaks go by the matches against opponents, and this game has one player");
    } else if let Some(twice) = repeated(&settings.config.tiebreaks) {
        refuse!("the tiebreak {twice} is listed twice");
    } else if !schedule.depends_on_results() {
        return Ok(());
    }

    if players != 2 {
        refuse!(
            "{name} pairs contestants, and this game has {players} players; play a round robin, or a gauntlet"
        );
    } else if config.scoring.by == Some(ScoringBasis::Score) {
        refuse!("{name} goes by matches won, and a bye has no judge's number; remove by = \"score\"");
    } else if !settings.house.is_empty() {
        refuse!(
            "a house bot meets every contestant, which nobody does in {name}; enter it under [bots], or play a gauntlet"
        );
    } else if options.is_watched {
        refuse!(
            "--watch cannot follow {name}: each new submission would draw the rounds again; play a gauntlet for practice"
        );
    } else if settings.shard.is_some() || options.slurm.is_some() {
        refuse!(
            "--shard and --slurm cannot share out {name}: each round needs all the results of the one before"
        );
    }
    Ok(())
}

fn repeated(tiebreaks: &[Tiebreak]) -> Option<&Tiebreak> {
    let mut seen = HashSet::new();
    tiebreaks.iter().find(|&tiebreak| !seen.insert(tiebreak))
}

/// `earlier` is the run that this one continues.
pub fn plan(
    options: &RunOptions,
    submissions: &Submissions,
    earlier: Option<&Manifest>,
    context: &Context,
) -> Result<SchedulePlan> {
    let settings = &options.settings;
    if settings.config.ratings {
        refuse_too_many_to_rate(submissions.contestants.len())?;
    }
    let earlier = earlier.filter(|earlier| earlier.schedule.name() == Some(settings.schedule()));
    let playing = Vec::from_iter(submissions.contestants.iter().filter(|it| it.disqualified.is_none()));
    let stated_rounds = settings.config.rounds.map(|rounds| rounds.0);
    let mut plan = SchedulePlan {
        kind: ScheduleKind::RoundRobin,
        rounds: stated_rounds.or(earlier.map(|earlier| earlier.rounds)).unwrap_or(1),
        most_rounds: u32::MAX,
        tiebreaks: settings.config.tiebreaks.clone(),
    };
    match settings.schedule() {
        ScheduleName::RoundRobin => {}
        ScheduleName::Gauntlet => {
            refuse_unfit_house(settings, playing.iter().filter(|it| it.is_house).count())?;
            plan.kind = ScheduleKind::Gauntlet;
        }
        ScheduleName::Swiss => {
            plan.kind = ScheduleKind::Swiss;
            plan.rounds = swiss_rounds(stated_rounds, playing.len(), earlier)?;
            plan.most_rounds = swiss::most_rounds(playing.len());
        }
        ScheduleName::Knockout => {
            plan.kind = ScheduleKind::Knockout(bracket::terms(options, submissions, earlier, context)?);
            if !std::mem::take(&mut plan.tiebreaks).is_empty() {
                context.note(
                    "The tiebreaks are not used: in a knockout, those who go out together share places.",
                );
            }
        }
    }
    Ok(plan)
}

/// The entries that are held out may leave too few to play.
pub fn refuse_too_few_left(arena: &Arena, settings: &Settings) -> Result<()> {
    let submissions = arena.contestants.iter().map(|built| &built.build.submission);
    let playing = Vec::from_iter(submissions.filter(|submission| submission.disqualified.is_none()));
    if playing.len() < settings.players() || playing.iter().all(|submission| submission.is_house) {
        let lacks =
            arena.held_out.iter().map(|entry| format!("cannot build {}: {}", entry.name, entry.reason));
        return Err(Error::Machine(text::plain(&format!("too few are left to play; {}", text::list(lacks)))));
    }
    Ok(())
}

fn refuse_unfit_house(settings: &Settings, house_bots: usize) -> Result<()> {
    let opponents = settings.players() - 1;
    let most = settings.judge_terms().most_tables();
    let tables = tables::count(house_bots, opponents);
    if house_bots == 0 {
        refuse!(
            "in a gauntlet each contestant meets the house bots, and there is none; add one with --house BOT"
        );
    } else if tables == 0 {
        refuse!(
            "in a gauntlet the house bots fill the other {opponents} seats, and there is only {}; add more with --house BOT",
            text::count(house_bots, "house bot")
        );
    } else if opponents > 1 && tables > most.into() {
        refuse!(
            "{house_bots} house bots make {tables} tables for each contestant, and the most is {most}; \
             enter fewer, or raise `tables` under [judge]"
        );
    }
    Ok(())
}

/// Unless they are stated, an earlier run's rounds stay, as far as the field allows. If they were the usual number, they grow with the field.
fn swiss_rounds(stated: Option<u32>, contestants: usize, earlier: Option<&Manifest>) -> Result<u32> {
    let usual = swiss::usual_rounds(contestants);
    let most = swiss::most_rounds(contestants);
    Ok(match (stated, earlier) {
        (Some(stated), _) if stated > most => refuse!(
            "a Swiss tournament of {contestants} contestants has at most {}, since a later one may have no pairing \
             without a rematch; ask for {most} or fewer in place of {stated}, or play a round robin",
            text::count(most, "round")
        ),
        (Some(stated), _) => stated,
        (None, None) => usual,
        (None, Some(earlier)) if earlier.rounds == swiss::usual_rounds(earlier.playing().len()) => {
            earlier.rounds.max(usual).min(most)
        }
        (None, Some(earlier)) => earlier.rounds.min(most),
    })
}
