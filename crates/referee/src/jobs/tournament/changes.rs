//! Going on with an earlier run: the differences that are refused, and those that are announced.

use std::path::Path;

use referee_common::{Context, Result, refuse, text};
use referee_record::{
    Contestant, MAX_ROUNDS, Manifest, RejudgeReason, RescoringReason, Results, ScheduleKind, Scoring,
    ScoringBasis, Shard, Terms,
};

use crate::config::Settings;
use crate::jobs::manifest::SchedulePlan;

pub fn refuse_other_rules(
    folder: &Path,
    earlier: &Manifest,
    terms: &Terms,
    plan: &SchedulePlan,
    settings: &Settings,
) -> Result<()> {
    if earlier.duel.is_some() {
        refuse!(
            "{} holds a duel. Add --fresh to move it aside, or name another folder with --out",
            folder.display()
        );
    }
    // The ties of a knockout take more openings than it has rounds.
    let rounds =
        if earlier.schedule.depends_on_results() { MAX_ROUNDS / terms.best_of } else { earlier.rounds };
    let mut differences =
        Terms { scoring: terms.scoring, ..earlier.terms.clone() }.differences_after(rounds, terms);
    if earlier.shard != settings.shard {
        let show = |shard: Option<Shard>| shard.map_or("the whole".into(), |shard| format!("shard {shard}"));
        differences.push(format!("it is {} there and {} here", show(earlier.shard), show(settings.shard)));
    }
    if earlier.schedule.name() != plan.kind.name() {
        differences.push(format!(
            "it is {} there and {} here",
            earlier.schedule.describe(),
            plan.kind.describe()
        ));
    }
    if let Some(layout) = settings.intake().layout.filter(|&layout| layout != earlier.layout) {
        differences.push(format!("the layout is {} there and {layout} here", earlier.layout));
    }
    if settings.config.seed.as_ref().is_some_and(|seed| *seed != earlier.seed.0) {
        differences.push("the seed is different".into());
    }
    if earlier.schedule.name() == plan.kind.name() && plan.rounds < earlier.rounds.min(plan.most_rounds) {
        differences.push(format!(
            "rounds is {} there and {} here, and rounds can only be added",
            earlier.rounds, plan.rounds
        ));
    }
    if !differences.is_empty() {
        refuse!(
            "{} holds a run under other rules: {}. Add --fresh to move it aside and start again, or name another folder with --out",
            folder.display(),
            differences.join("; ")
        );
    }
    Ok(())
}

/// Says what has changed since the earlier run, before anything is played.
pub fn announce(earlier: &Manifest, results: &Results, context: &Context) {
    let now = &results.manifest;
    if earlier.framework != now.framework {
        context.note("The framework has changed, and with it every bot that uses it.");
    }
    for change in &now.rejudges[earlier.rejudges.len()..] {
        let (what, effect) = match change.reason {
            RejudgeReason::Added if earlier.rejudges.iter().any(|past| past.name == change.name) => {
                ("is back", "only the games that they lack are played")
            }
            RejudgeReason::Added => ("is new", "only their games are played"),
            RejudgeReason::Changed => {
                ("has changed", "only their games are played again, unless this version has played them")
            }
            RejudgeReason::Requested => ("is rejudged", "only their games are played again"),
            RejudgeReason::Withdrawn => ("is withdrawn", "their games no longer count"),
            RejudgeReason::Judge => continue,
        };
        let name = text::plain(&change.name);
        // Rounds that are drawn again may change anybody's games.
        let is_redrawn = now.schedule.depends_on_results();
        context.note(if is_redrawn {
            format!("{name} {what}.")
        } else {
            format!("{name} {what}: {effect}.")
        });
    }
    for change in &now.rescorings[earlier.rescorings.len()..] {
        let name = text::plain(&change.name);
        context.note(match change.reason {
            RescoringReason::Scoring => {
                let [before, after] = [earlier, now].map(|manifest| describe_scoring(manifest.terms.scoring));
                format!(
                    "The scoring has changed from {before} to {after}: the recorded games are counted again."
                )
            }
            RescoringReason::Tiebreaks => {
                let describe = |manifest: &Manifest| match text::list(&manifest.tiebreaks) {
                    none if none.is_empty() => "none".into(),
                    names => names,
                };
                format!(
                    "The tiebreaks have changed from {} to {}: places and scores may change.",
                    describe(earlier),
                    describe(now)
                )
            }
            RescoringReason::Grading => "The grading has changed, which changes no game.".into(),
            RescoringReason::Bracket => "The seeding or the length of the ties has changed.".into(),
            RescoringReason::Rules => "An entry that does not build no longer gets a bye.".into(),
            RescoringReason::Roster => "The roster has changed, which changes no game.".into(),
            RescoringReason::Disqualified => {
                format!("{name} is disqualified: their games stay recorded, and count for nobody.")
            }
            RescoringReason::Reinstated => {
                format!("{name} is no longer disqualified: their games count again.")
            }
            RescoringReason::NowHouse => format!("{name} is now a house bot, and takes no place."),
            RescoringReason::NoLongerHouse => format!("{name} is no longer a house bot, and takes a place."),
        });
    }
    if earlier.ratings && !now.ratings {
        context.note("The ratings are left out from now on; to keep them, add --ratings.");
    }
    let is_salted = |who: &&Contestant| {
        let before = earlier.contestant(&who.name).map(|before| &before.salt);
        let former = earlier.former_salts.get(&Manifest::submission_key(who));
        !who.salt.is_empty() && ![before, former].contains(&Some(&who.salt))
    };
    let salted = text::list(now.contestants.iter().filter(is_salted).map(|who| &who.name));
    if !salted.is_empty() {
        context.note(format!("Replays may have been seen, so the new games of {salted} get fresh seeds."));
    }
    let names = |manifest: &Manifest| {
        Vec::from_iter(
            manifest.contestants.iter().filter(|who| who.disqualified.is_none()).map(|who| who.name.clone()),
        )
    };
    if results.schedule.is_sample() && names(earlier) != names(now) {
        context.warn(
            "the sample of tables is drawn again for the new contestants, so most games are played anew",
        );
    }
    for (language, version) in &now.toolchains {
        if let Some(before) = earlier.toolchains.get(language).filter(|before| *before != version) {
            context.warn(format!("the earlier games used {before}, and new ones will use {version}"));
        }
    }
}

/// Says that the rounds of a Swiss tournament or a knockout are drawn again, if something has changed that they depend on.
pub fn announce_redraw(earlier: &Manifest, results: &Results, context: &Context) {
    let now = &results.manifest;
    if now.schedule == ScheduleKind::Swiss && now.rounds < earlier.rounds {
        context.warn(format!(
            "the field is now too small for {} rounds, so there are {}",
            earlier.rounds, now.rounds
        ));
    }
    let has_changed = now.rejudges.len() > earlier.rejudges.len()
        || now.rescorings[earlier.rescorings.len()..].iter().any(|change| change.reason.may_change_rounds());
    if has_changed && now.schedule.depends_on_results() {
        context.note("The rounds are drawn again from the first, so many games may be new, and anybody's place may change. \
             A game on file is kept if the same two meet in the same round.");
    }
}

fn describe_scoring(Scoring { win, draw, loss, by }: Scoring) -> String {
    match by {
        ScoringBasis::Result => format!("{win}/{draw}/{loss} for a win, a draw and a loss"),
        ScoringBasis::Score => "the judge's numbers".into(),
    }
}
