//! One game between random players, in which every answer of the judge is looked at.

use referee_common::{Result, text};
use referee_engine::protocol::foul_at_the_end;
use referee_engine::{
    Choice, GameLoop, JudgeFailure, LoopState, Player, PlayerAction, PlayerForfeit, Prompt, RandomPlayer,
    Reply, Runner, TRIAL_SEATS, as_players,
};
use referee_games::Foul;
use referee_record::{ForfeitKind, ForfeitReason, GameKey, GameRecord, Json, Notation, Seat, Seed};

use super::junk::Junk;
use crate::arena::Arena;
use crate::picture::Picture;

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
    /// Whether a seat that gave junk beat one that did not.
    pub is_won_by_junk: bool,
    /// False if a seat was asked without choices.
    pub is_over: bool,
}

#[derive(Default)]
pub struct AnswerFindings {
    pub answers: Vec<Json>,
    pub has_scenes: bool,
    pub has_views: bool,
    /// Whether a display looks like a scene that lacks its key.
    pub has_bare_scene: bool,
    /// The first of each.
    pub wrong_scene: Option<String>,
    pub wrong_choices: Option<String>,
}

struct SamplePlayer<'a> {
    random: RandomPlayer,
    junk: Option<(usize, &'a Junk)>,
    /// Once it has given junk, it gives nothing else.
    gives_junk: bool,
}

impl Player for SamplePlayer<'_> {
    fn answer(&mut self, prompt: Prompt, runner: &mut Runner) -> Result<PlayerAction> {
        if let Some(reply) = prompt.reply_to_setup() {
            return Ok(reply);
        }
        // Without choices, junk is the only reply that the other seats of a turn can give.
        let is_due = |(at, _): (usize, &Junk)| at == prompt.move_number || prompt.choices.is_none();
        self.gives_junk |= self.junk.is_some_and(is_due);
        Ok(match self.junk.filter(|_| self.gives_junk).map(|(_, junk)| junk.reply.clone()) {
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
        let kind = &arena.terms.game;
        let notation = arena.terms.game.notation();
        let key = GameKey { round: plan.round, ..GameKey::first_of(&TRIAL_SEATS[..kind.players()]) };
        let player = |seat| SamplePlayer {
            random: RandomPlayer::new(seed.for_seat(key, seat)),
            junk: plan.junk,
            gives_junk: false,
        };
        runner.whole_game(|runner| {
            let mut seated = Vec::from_iter(Seat::all(kind.players()).map(player));
            let mut players = as_players(&mut seated);
            let mut game = arena.driver.new_game(&players, None, key, seed)?;
            let mut findings = AnswerFindings::default();
            let mut state = LoopState::Running;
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
            let failure = game.judge_failure().cloned();
            let record = game.into_record(key);
            let winner = record.names().iter().position(|&name| record.winner.as_deref() == Some(name));
            Ok(JudgeSample {
                is_won_by_junk: winner.is_some_and(|seat| seated[seat].gives_junk)
                    && seated.iter().any(|player| !player.gives_junk),
                seed: kind.seed_for(key, seed),
                failure,
                record,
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
            || Some(format!("it reports a foul after one of its own choices: {}", foul_at_the_end(record)?));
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
        let fields = answer.fields().unwrap_or_default();
        if let Some(display) = fields.get("display") {
            self.add_picture(&Picture::of(display), format!("the display of answer {turn}"));
            let keys = display.fields().unwrap_or_default();
            self.has_bare_scene |= ["grid", "svg"].iter().any(|&key| keys.contains_key(key));
        }
        if fields.get("views").is_some_and(|views| views.fields().is_none()) {
            self.has_scenes = true;
            self.wrong_scene.get_or_insert(format!(
                "the views of answer {turn} are not an object with a key for each seat"
            ));
        }
        let mut requests = Seat::all(players).filter_map(|seat| game.request_to(seat));
        if fields.contains_key("choices")
            && let Some(request) = requests.find(|request| request.choices.is_none())
        {
            let problem =
                format!("answer {turn} asks seat {0}, but its choices have no key \"{0}\"", request.seat.0);
            self.wrong_choices.get_or_insert(problem);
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
