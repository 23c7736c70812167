//! Checking a results folder against the rules. No bot is run.

use referee_common::{Context, Result, text};
use referee_engine::RecordedStart;
use referee_exec::CallerThread;
use referee_record::folder::{STANDINGS_CSV, STANDINGS_JSON};
use referee_record::{ForfeitKind, RescoringReason, Results, Standings, journal};
use referee_toolchain::kept;
use serde::Serialize;
use serde_json::Value;

use crate::arena::{Arena, FolderPermissions};

const MOST_NAMED: usize = 1000;

#[derive(Default, Serialize)]
pub struct Verification {
    pub passed: bool,
    pub games: u64,
    /// How many problems there are; only the first thousand are named.
    pub problem_count: u64,
    pub problems: Vec<String>,
}

impl Verification {
    fn add(&mut self, problem: String) {
        self.problem_count += 1;
        if self.problems.len() < MOST_NAMED {
            self.problems.push(text::plain(&problem));
        }
    }
}

pub fn verify(results: &Results, permissions: FolderPermissions, context: &Context) -> Result<Verification> {
    let mut verification = Verification::default();
    verify_games(results, &Arena::from_results(results, &[], permissions, context)?, &mut verification)?;
    verify_matches(results, &mut verification);
    standings_files(results, &mut verification);
    kept_submissions(results, &mut verification);
    Ok(Verification { passed: verification.problem_count == 0, ..verification })
}

fn verify_games(results: &Results, arena: &Arena, verification: &mut Verification) -> Result<()> {
    let (manifest, mut runner) = (&results.manifest, arena.runner(CallerThread::Other));
    journal::read(&results.folder, |_, game| {
        arena.context.cancel.check()?;
        let Some(players) = manifest.players(&game) else { return Ok(()) };
        verification.games += 1;
        let key = results.schedule.seating(game.key());
        let lost_by_build =
            game.names().into_iter().map(|name| game.forfeit_kind(name) == Some(ForfeitKind::Build));
        let unbuilt =
            players.into_iter().map(|index| manifest.contestants[usize::from(index)].failure.is_some());
        let problem = if game.id != key.id() || key.seats() != game.names() {
            Some(format!("its id or its seating does not fit its place, {}", key.id()))
        } else if !lost_by_build.eq(unbuilt) {
            Some("its build forfeits are not those of the recorded builds".into())
        } else {
            let found = arena.driver.find_mismatch(&game, &manifest.seed, RecordedStart::Taken, &mut runner);
            let mismatch = found.map_err(|error| arena.explain_withheld(error))?;
            if let Some(mismatch) = mismatch.as_ref().filter(|_| arena.judge.is_some()) {
                arena.refuse_if_withheld(&text::plain(&format!("{}: {mismatch}", game.id)))?;
            }
            mismatch
        };
        if let Some(problem) = problem {
            verification.add(format!("{}: {problem}", game.id));
        }
        Ok(())
    })?;
    Ok(())
}

fn verify_matches(results: &Results, verification: &mut Verification) {
    let Results { manifest, index, schedule, .. } = results;
    for key in results.own_matches() {
        let progress = index.match_games(key).progress;
        let has_gap = index.summaries_of(key).iter().any(|line| line.game > progress.played());
        if !progress.is_over() && (has_gap || !schedule.allows_leaving()) {
            verification.add(format!("{}: it is missing", results.game_key(key, progress.played() + 1).id()));
        }
    }
    // Games stay on file when a change takes them off the schedule.
    let has_other_scoring =
        manifest.rescorings.iter().any(|change| change.reason == RescoringReason::Scoring);
    let may_have_ended_sooner = !manifest.overruled.is_empty() || has_other_scoring;
    let is_drawn = schedule.is_sample() || manifest.schedule.depends_on_results();
    let may_have_been_redrawn = (is_drawn && !manifest.rejudges.is_empty())
        || manifest.rescorings.iter().any(|change| change.reason.may_change_rounds());
    // A smaller field has fewer rounds.
    let last_round = if manifest.schedule.depends_on_results() { u32::MAX } else { manifest.rounds };
    for lines in index.summaries().chunk_by(|a, b| (a.match_key, a.game) == (b.match_key, b.game)) {
        let (key, game) = (lines[0].match_key, lines[0].game);
        let (progress, id) = (index.match_games(key).progress, || results.game_key(key, game).id());
        let after_the_end = game > progress.played() && progress.is_over() && !may_have_ended_sooner;
        let is_former = may_have_been_redrawn && (1..=last_round).contains(&key.round);
        if lines.len() > 1 {
            verification.add(format!("{}: it is doubled ({} lines)", id(), lines.len()));
        } else if after_the_end || game == 0 || !(schedule.contains(key) || is_former) {
            verification.add(format!("{}: the schedule has no such game", id()));
        }
    }
}

fn kept_submissions(results: &Results, verification: &mut Verification) {
    for who in &results.manifest.contestants {
        if let Err(error) = kept::verify(who, &results.folder) {
            verification.add(error.to_string());
        }
    }
}

fn standings_files(results: &Results, verification: &mut Verification) {
    let standings = Standings::of(results);
    let read = |name| std::fs::read(results.folder.join(name)).unwrap_or_default();
    let (due, written) =
        (serde_json::json!(standings), serde_json::from_slice(&read(STANDINGS_JSON)).unwrap_or(Value::Null));
    let before = verification.problem_count;
    for (index, row) in standings.standings.iter().enumerate().filter(|_| !written.is_null()) {
        if written["standings"][index] != due["standings"][index] {
            verification.add(format!(
                "standings.json: the row of {} does not follow; the games give {}",
                row.name, due["standings"][index]
            ));
        }
    }
    if verification.problem_count == before && written != due {
        verification.add("standings.json: it is missing, or its totals do not follow from the games".into());
    }
    if text::with_line_ends(&read(STANDINGS_CSV), b"\n") != standings.csv_file() {
        verification.add("standings.csv: it is missing, or does not follow from the games".into());
    }
}
