//! What the test of a judge found.

use referee_common::Result;
use referee_common::text::{self, count};
use referee_record::Json;
use serde::Serialize;

use super::sample::JudgeSample;
use crate::gates::Gate;
use crate::jobs::check::InputStore;

#[derive(Default)]
pub struct JudgeFindings {
    /// The random games that were played to an end.
    pub games: usize,
    pub endless: usize,
    pub moves: usize,
    /// By seat: the games in which it came first alone.
    pub wins: Vec<usize>,
    pub junk_games: usize,
    pub junk_wins: usize,
    /// The junk after which a game did not end.
    endless_junk: Option<String>,
    repeats: usize,
    pub has_bare_scene: bool,
    pub has_scenes: bool,
    pub has_views: bool,
    pub failures: Vec<SavedJudgeFailure>,
    /// The first of each.
    pub change: Option<String>,
    wrong_scene: Option<String>,
    wrong_choices: Option<String>,
}

#[derive(Serialize)]
pub struct SavedJudgeFailure {
    /// Follows "on".
    pub cause: String,
    pub detail: String,
    pub stderr: String,
    pub input: String,
    pub file: String,
    pub judge_seed: String,
}

impl JudgeFindings {
    pub fn new(players: usize) -> JudgeFindings {
        JudgeFindings { wins: vec![0; players], ..JudgeFindings::default() }
    }

    pub fn add_random_game(&mut self, sample: &JudgeSample, store: &InputStore) -> Result<()> {
        let record = &sample.record;
        self.wrong_choices = self.wrong_choices.take().or_else(|| sample.wrong_choices());
        self.endless += usize::from(record.endless);
        if sample.is_over && !record.endless {
            self.games += 1;
            self.moves += record.moves.len();
            for (wins, name) in self.wins.iter_mut().zip(record.names()) {
                *wins += usize::from(record.winner.as_deref() == Some(name));
            }
        }
        self.add_findings(sample);
        self.add_failure(
            if record.moves.is_empty() { "its first input" } else { "its own choices" },
            sample,
            store,
        )
    }

    /// Each of the games had this junk at another move.
    pub fn add_junk_games(&mut self, label: &str, samples: &[JudgeSample], store: &InputStore) -> Result<()> {
        self.junk_games += samples.len();
        for sample in samples {
            self.junk_wins += usize::from(sample.is_won_by_junk);
            if sample.record.endless {
                self.endless += 1;
                self.endless_junk = Some(label.into());
            }
            self.add_findings(sample);
            self.add_failure(label, sample, store)?;
        }
        Ok(())
    }

    pub fn add_repeat(&mut self, first: &JudgeSample, second: &JudgeSample) {
        self.repeats += 1;
        let mut pairs = first.findings.answers.iter().zip(&second.findings.answers).enumerate();
        if let Some((index, (one, other))) = pairs.find(|(_, (one, other))| one != other) {
            let [one, other] = around_difference([one, other]);
            self.change.get_or_insert(format!("answer {} had {one} and then {other}", index + 1));
        }
    }

    fn add_findings(&mut self, JudgeSample { findings, .. }: &JudgeSample) {
        self.has_scenes |= findings.has_scenes;
        self.has_bare_scene |= findings.has_bare_scene;
        self.has_views |= findings.has_views;
        self.wrong_scene = self.wrong_scene.take().or_else(|| findings.wrong_scene.clone());
    }

    /// Keeps one failure for each cause and reason.
    fn add_failure(&mut self, cause: &str, sample: &JudgeSample, store: &InputStore) -> Result<()> {
        let Some(failure) = &sample.failure else { return Ok(()) };
        if !self.failures.iter().any(|known| known.cause == cause && known.detail == failure.reason) {
            self.failures.push(SavedJudgeFailure {
                cause: cause.into(),
                detail: failure.reason.clone(),
                stderr: failure.stderr.clone(),
                input: failure.input.clone(),
                file: text::file_name(store.write("judge", &failure.input)?),
                judge_seed: sample.seed.to_string(),
            });
        }
        Ok(())
    }

    /// Whether no random game could be played, although nothing went wrong.
    pub fn lacks_choices(&self) -> bool {
        self.games + self.endless == 0 && self.failures.is_empty() && self.wrong_choices.is_none()
    }

    pub fn gates(&self) -> Vec<Gate> {
        let gate = |name, problem: Option<String>, otherwise: String| {
            Gate::new(name, problem.is_none(), text::plain(&problem.unwrap_or(otherwise)))
        };
        let mut causes = Vec::from_iter(self.failures.iter().map(|failure| &failure.cause));
        causes.dedup();
        let crashes = (!causes.is_empty()).then(|| format!("it fails on {}", text::list(causes)));
        let change = self
            .change
            .as_ref()
            .map(|change| format!("{change}; seed its random numbers with REFEREE_MOVE_SEED"));
        let mut gates = vec![
            gate("no crashes", crashes, format!("none, with junk in {}", count(self.junk_games, "game"))),
            gate("repeatable", change, format!("the same answers in {}", count(self.repeats, "repeat"))),
        ];
        if self.games + self.endless > 0 || self.wrong_choices.is_some() {
            let cause = self.endless_junk.as_ref().map_or(String::new(), |junk| format!("on {junk}, "));
            let endless = cause
                + &format!(
                    "{} passed the limit on turns, or on the judge's output",
                    count(self.endless, "game")
                );
            gates.push(gate(
                "games end",
                (self.endless > 0).then_some(endless),
                format!("all {}", self.games),
            ));
            gates.push(gate(
                "choices",
                self.wrong_choices.clone(),
                "it took each one that was played".into(),
            ));
        }
        if self.has_scenes {
            gates.push(gate("scenes", self.wrong_scene.clone(), "all can be drawn".into()));
        }
        gates
    }
}

/// Of each answer, a few words around the first place at which they differ.
fn around_difference(answers: [&Json; 2]) -> [String; 2] {
    let same =
        answers[0].as_str().chars().zip(answers[1].as_str().chars()).take_while(|(one, other)| one == other);
    let start = same.count().saturating_sub(20);
    answers.map(|answer| format!("`{}`", String::from_iter(answer.as_str().chars().skip(start).take(45))))
}
