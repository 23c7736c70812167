//! What `check` found of a bot.

use std::collections::BTreeSet;

use referee_common::text::{self, count, plain, quoted};
use referee_common::units::{show_memory, show_time};
use referee_record::{MoveLimits, Usage};
use serde_json::{Value, json};

use super::assessment::Assessment;
use super::replay::evidence;
use crate::extras::Coverage;
use crate::extras::examiner::PeakUsage;
use crate::gates::all_passed;
use crate::jobs::check::{
    Check, CheckResult, Examination, SampleForfeit, SampleGames, SavedFailure, SingleMove,
};
use crate::jobs::move_again::MoveAgain;
use crate::phrases::{one_line, quoted_under};
use crate::picture::Picture;

/// How many forfeits are shown in full.
const SHOWN: usize = 3;

/// `place` is the game or the move at which the bot was checked.
pub fn assessment(check: &Check, place: &str) -> Assessment {
    let body = match &check.result {
        CheckResult::BuildFailed(why) => why.clone(),
        CheckResult::Examination(examination) => describe_examination(examination, check.limits),
        CheckResult::SampleGames(games) => describe_sample_games(games, check.limits),
        CheckResult::SingleMove(single) => describe_single_move(single, check.limits),
    };
    let title = format!("Check of {} at {place}", plain(&check.name));
    Assessment { title, body, gates: check.gates.clone(), json: document(check) }
}

pub fn of_move_again(&MoveAgain { game, number, mover, seed, ref check }: &MoveAgain) -> Assessment {
    let mut assessment = assessment(check, &format!("move {number} of {}", plain(&game.id)));
    let then = game.moves.get(number - 1).map(|played| played.text.as_str());
    let shown = then.map_or("forfeited".into(), |played| format!("played {}", one_line(played)));
    assessment.body += &format!("\nIn the game, {} {shown}. REFEREE_SEED is {seed}.\n", plain(mover));
    assessment.json["recorded_move"] = json!(then);
    assessment.json["move_seed"] = json!(seed.to_string());
    assessment
}

/// What `--json` prints.
fn document(Check { result, gates, limits, .. }: &Check) -> Value {
    let passed = all_passed(gates);
    match result {
        CheckResult::BuildFailed(why) => {
            json!({"passed": passed, "exhaustive": false, "forfeits": {"build": 1}, "build": why, "gates": gates})
        }
        CheckResult::SingleMove(single) => json!(single),
        CheckResult::Examination(examination) => {
            let coverage = examination.findings.coverage();
            let summary = json!({
                "passed": passed,
                "exhaustive": coverage.is_exhaustive(),
                "seeds": coverage.seeds,
                "repeatable": coverage.repeatable,
                "forfeits": examination.forfeits(),
            });
            let incidents = examination.failures.iter().map(|SavedFailure { failed, saved }| {
                merge([json!(failed.reason), json!({"stderr": failed.stderr}), json!(saved)])
            });
            let details = json!({"limits": limits, "incidents": Value::from_iter(incidents), "gates": gates});
            merge([summary, examination.findings.json(), json!(examination.usage), details])
        }
        CheckResult::SampleGames(sample) => {
            let incidents = sample.forfeits.iter().map(|SampleForfeit { forfeit, saved, .. }| {
                merge([json!(forfeit.reason()), json!({"stderr": forfeit.stderr()}), json!(saved)])
            });
            json!({
                "passed": passed,
                "exhaustive": false,
                "forfeits": sample.counts,
                "games": sample.games,
                "fouls": sample.fouls.len(),
                "random_games": sample.random_games,
                "random_wins": sample.random_wins,
                "incidents": Value::from_iter(incidents),
                "slowest_ms": sample.peak.time_ms,
                "peak_memory_kib": sample.peak.memory_kib,
                "gates": gates,
            })
        }
    }
}

fn describe_examination(examination: &Examination, limits: MoveLimits) -> String {
    let Examination { findings, failures, mistake, usage, .. } = examination;
    let mut paragraphs = findings.paragraphs(mistake.as_ref().map(|saved| saved.command.as_str()));
    paragraphs.push(describe_coverage(findings.coverage()) + &describe_usage(*usage, limits));
    // The first forfeit of each kind is shown before the second of any.
    let mut kinds_seen = BTreeSet::new();
    let (firsts, others): (Vec<_>, Vec<_>) =
        failures.iter().partition(|failure| kinds_seen.insert(failure.failed.reason.kind));
    paragraphs.extend(firsts.into_iter().chain(others).take(SHOWN).map(describe_failure));
    if let more @ 1.. = failures.len().saturating_sub(SHOWN) {
        paragraphs
            .push(format!("The inputs of {more} more are saved beside these; --json lists every one.\n"));
    }
    paragraphs.join("\n")
}

fn describe_sample_games(sample: &SampleGames, limits: MoveLimits) -> String {
    let games = count(sample.games, "game");
    let mut text = format!("It played {games} against itself, which is a sample and no proof.\n");
    if sample.random_games > 0 {
        text +=
            &format!("Against random players it won {} of {}.\n", sample.random_wins, sample.random_games);
    }
    text += &describe_peak(sample.peak, limits);
    let mut kinds_seen = BTreeSet::new();
    let firsts = sample.forfeits.iter().filter(|it| kinds_seen.insert(it.forfeit.kind));
    text.extend(firsts.map(describe_first_forfeit));

    let which = if sample.fouls.is_empty() { "The first game" } else { "The first game with a foul" };
    let display =
        sample.example.last_display().map(|display| Picture::of(display).text()).unwrap_or_default();
    text += &format!("\n{which} had {}.\n", count(sample.example.moves.len(), "move"));
    text + &quoted_under("the last display", &text::shorten(&display, 2000))
}

fn describe_first_forfeit(SampleForfeit { forfeit, refused, saved }: &SampleForfeit) -> String {
    let request = refused.as_ref().map_or(&forfeit.request, |played| &played.request);
    format!("\nThe first {} forfeit: {}\n", forfeit.kind, plain(&forfeit.detail))
        + &quoted_under("request", request.as_deref().unwrap_or(""))
        + &quoted_under("it wrote", refused.as_ref().map_or("", |played| &played.text))
        + &evidence(forfeit)
        + &format!("  run it again:\n    {}\n", saved.command)
}

fn describe_single_move(single: &SingleMove, limits: MoveLimits) -> String {
    let section = |(name, text): (&str, &String)| match text.as_str() {
        "" => format!("{name}: nothing\n"),
        text => format!("{name}:\n{}", quoted(text)),
    };
    let given = match &single.files {
        Some(files) => vec![(&*files.input, &single.input), (&*files.output, &single.output)],
        None => vec![("standard input", &single.input)],
    };
    let streams = [("standard output", &single.stdout), ("standard error", &single.stderr)];
    let sections = String::from_iter(given.into_iter().chain(streams).map(section));
    let mut text = format!("{sections}\n{}", describe_usage(single.usage, limits));
    if let Some(command) = &single.gdb {
        text += &format!(
            "This build is slower and larger than a tournament's, and may exceed those limits.\n\n\
             To open the move in gdb, outside the sandbox, paste this and type `run`:\n  {command}\n"
        );
    }
    text
}

fn describe_peak(peak: Usage, limits: MoveLimits) -> String {
    let mut time_limit = show_time(limits.time_ms as f64);
    if let Some(clock) = limits.pace.clock {
        time_limit = format!("a clock of {clock}");
    } else if limits.first_turn_ms != limits.time_ms {
        time_limit += &format!(" ({} on the first turn)", show_time(limits.first_turn_ms as f64));
    }
    format!(
        "Slowest move: {} of {time_limit}\nHighest memory: {} of {}\n",
        show_time(peak.time_ms),
        show_memory(peak.memory_kib),
        show_memory(limits.memory_mib << 10),
    )
}

fn describe_failure(SavedFailure { failed, saved }: &SavedFailure) -> String {
    let stderr = match failed.stderr.trim_end() {
        "" => String::new(),
        end => format!("  standard error:\n{}", quoted(end)),
    };
    let reason = &failed.reason;
    let input = quoted(&failed.input);
    format!("Forfeit, {reason}\n  game.in:\n{input}{stderr}  run it again:\n    {}\n", saved.command)
}

fn describe_coverage(coverage: Coverage) -> String {
    match coverage {
        Coverage { repeatable: false, .. } => {
            "Its answers change for the same input and seed, so all this is a sample, \
             not a proof.\nIt has threads, a deadline, or random numbers that cannot be seeded; see docs/reference/randomness.md.\n"
                .into()
        }
        Coverage { seeded: true, seeds, .. } => {
            format!(
                "Its answers change with the seed, so this holds for the {} checked (--seeds).\n",
                count(seeds, "seed")
            )
        }
        _ => "No legal answer changed with another seed, or with the time of day.\n".into(),
    }
}

fn describe_usage(usage: PeakUsage, limits: MoveLimits) -> String {
    format!(
        "Over {}: slowest move {:.1} ms of {}, highest memory {:.1} MiB of {} MiB.\n",
        count(usage.runs, "run"),
        usage.slowest_ms,
        limits.pace.clock.map_or(format!("{} ms", limits.time_ms), |clock| format!("a clock of {clock}")),
        usage.peak_memory_kib as f64 / 1024.0,
        limits.memory_mib
    )
}

/// One object with the fields of all these.
fn merge<const N: usize>(objects: [Value; N]) -> Value {
    Value::Object(objects.iter().filter_map(Value::as_object).flat_map(Clone::clone).collect())
}
