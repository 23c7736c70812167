//! One game between random movers, in which every answer of the judge is looked at.

use referee_common::{Result, text};
use referee_engine::{
    Choice, GameLoop, JudgeFailure, LoopState, Player, PlayerAction, PlayerForfeit, Prompt, RandomPlayer,
    Reply, Runner, TRIAL_SEATS, as_players,
};
use referee_games::Foul;
use referee_record::{ForfeitKind, ForfeitReason, GameKey, GameRecord, Json, Notation, Seat, Seed};

use super::junk::Junk;
use crate::arena::Arena;
use crate::views::picture::Picture;

#[derive(Clone, Copy)]
pub struct SamplePlan<'a> {
    /// Chooses the seeds.
    pub round: u32,
    /// The number of a move, from 1, and what is given in its place.
    pub junk: Option<(usize, &'a Junk)>,
}

pub struct JudgeSample {
    pub record: GameRecord,
    /// The judge's `REFEREE_SEED`.
    pub seed: u64,
    pub failure: Option<JudgeFailure>,
    pub findings: AnswerFindings,
    /// False if a seat was asked without choices.
    pub is_over: bool,
}

#[derive(Default)]
pub struct AnswerFindings {
    pub answers: Vec<Json>,
    pub has_scenes: bool,
    pub has_views: bool,
    /// The first of each.
    pub wrong_scene: Option<String>,
    pub wrong_choices: Option<String>,
}

struct SamplePlayer<'a> {
    random: RandomPlayer,
    junk: Option<(usize, &'a Junk)>,
    has_moved: bool,
}

impl Player for SamplePlayer<'_> {
    fn answer(&mut self, prompt: Prompt, runner: &mut Runner) -> Result<PlayerAction> {
        let is_first_move = !std::mem::replace(&mut self.has_moved, true);
        // Without choices, junk is the only reply that the other seats of a turn can give.
        let is_due = |(at, _): &(usize, &Junk)| {
            *at == prompt.move_number || (prompt.choices.is_none() && is_first_move)
        };
        Ok(match self.junk.take_if(|junk| is_due(junk)).map(|(_, junk)| junk.reply.clone()) {
            Some(Ok(response)) => PlayerAction::Reply(Reply::unmeasured(response)),
            Some(Err(kind)) => {
                PlayerAction::Forfeit(PlayerForfeit { reason: ForfeitReason::new(kind, ""), evidence: None })
            }
            None if prompt.choices.is_none() => PlayerAction::Wait,
            None => self.random.answer(prompt, runner)?,
        })
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        self.random.on_foul(foul)
    }
}

impl JudgeSample {
    pub fn play(arena: &Arena, plan: SamplePlan, seed: &Seed, runner: &mut Runner) -> Result<JudgeSample> {
        let (kind, notation) = (&arena.terms.game, Notation::of(&arena.terms.game));
        let key = GameKey { round: plan.round, ..GameKey::first_of(&TRIAL_SEATS[..kind.players()]) };
        let player = |seat| SamplePlayer {
            random: RandomPlayer::new(seed.for_seat(key, seat), notation),
            junk: plan.junk,
            has_moved: false,
        };
        runner.whole_game(|runner| {
            let mut players = Vec::from_iter(Seat::all(kind.players()).map(player));
            let mut players = as_players(&mut players);
            let mut game = arena.driver.new_game(&players, None, key, seed)?;
            let (mut findings, mut state) = (AnswerFindings::default(), LoopState::Running);
            while state == LoopState::Running {
                arena.context.cancel.check()?;
                let prepared = game.prepare(runner).map(drop);
                if game.judge_failure().is_some() {
                    break;
                }
                prepared?;
                findings.add(&game, kind.players(), notation);
                state = game.step(&mut players, runner)?;
            }
            Ok(JudgeSample {
                seed: seed.for_judge(key, kind.judge().is_some_and(|judge| judge.same_deal)),
                failure: game.judge_failure().cloned(),
                record: game.into_record(key),
                findings,
                is_over: state == LoopState::Over,
            })
        })
    }

    /// What is wrong with the choices in a game without junk.
    pub fn wrong_choices(&self) -> Option<String> {
        let record = &self.record;
        let refused =
            record.forfeits.iter().find(|forfeit| forfeit.kind == ForfeitKind::IllegalMove).map(|forfeit| {
                let choice = record.move_behind(forfeit).map_or("", |played| &played.text);
                format!(
                    "it calls its own choice {:?} illegal: {}",
                    text::shorten(choice, 100),
                    forfeit.detail
                )
            });
        let foul =
            || Some(format!("it reports a foul after one of its own choices: {}", record.displayed_foul()?));
        let has_stopped = !self.is_over && self.failure.is_none() && !record.moves.is_empty();
        let missing = || has_stopped.then(|| format!("it lists none for move {}", record.moves.len() + 1));
        self.findings.wrong_choices.clone().or(refused).or_else(foul).or_else(missing)
    }
}

impl AnswerFindings {
    /// Looks at the judge's latest answer, unless that has been done.
    fn add(&mut self, game: &GameLoop, players: usize, notation: Notation) {
        let Some(answer) = game.latest_answer().filter(|&answer| self.answers.last() != Some(answer)) else {
            return;
        };
        self.answers.push(answer.clone());
        let turn = self.answers.len();
        if let Some(display) = answer.fields().and_then(|mut fields| fields.swap_remove("display")) {
            self.add_picture(&Picture::of(&display), format!("the display of answer {turn}"));
        }
        for seat in Seat::all(players) {
            let view = game.view_of(seat).map(Picture::of);
            if let Some(view) = &view {
                self.has_views = true;
                self.add_picture(view, format!("seat {}'s view in answer {turn}", seat.0));
            }
            let listed = game.request_to(seat).and_then(|request| request.choices.as_ref());
            if let Some(problem) = listed.and_then(|listed| choices_problem(listed, view.as_ref(), notation))
            {
                self.wrong_choices
                    .get_or_insert(format!("seat {}'s choices in answer {turn} {problem}", seat.0));
            }
        }
    }

    fn add_picture(&mut self, picture: &Picture, place: String) {
        self.has_scenes |= !matches!(picture, Picture::Text(_));
        if let Picture::Refused(reason) = picture {
            self.wrong_scene.get_or_insert(format!("{place} is not drawn: {reason}"));
        }
    }
}

fn choices_problem(listed: &Json, view: Option<&Picture>, notation: Notation) -> Option<String> {
    let choices = match Choice::list(listed, notation) {
        Ok(choices) if choices.is_empty() => return Some("are empty".into()),
        Ok(choices) => choices,
        Err(problem) => return Some(problem.into()),
    };
    let view = view.filter(|view| view.has_cell([0, 0]))?;
    let outside = choices.iter().flat_map(|choice| &choice.cells).find(|&&cell| !view.has_cell(cell))?;
    Some(format!(
        "have one at {outside:?}, which is no cell; give [column, row], from [0, 0] at the top left"
    ))
}
