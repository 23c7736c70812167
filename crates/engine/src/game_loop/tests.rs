//! The loop under scripted rules and players. No program is run.

use std::path::PathBuf;
use std::sync::Arc;

use referee_exec::{
    BuildJob, CallerThread, ExecError, Executor, Isolation, Launcher, LiveLauncher, ProgramKind, RunLimits,
    RunReport,
};
use referee_games::Foul;
use serde_json::json;

use super::*;
use crate::player::PersonPlayer;
use crate::rules::{BuiltinRules, IllegalMove, JudgeFailure};

fn key() -> GameKey<'static> {
    GameKey::first_of(&["ada", "bo"])
}

struct NoExecutor;

impl Executor for NoExecutor {
    fn isolation(&self) -> Isolation {
        unreachable!()
    }
    fn launcher(&self, _: CallerThread) -> Result<Box<dyn Launcher>, ExecError> {
        unreachable!()
    }
    fn live_launcher(&self, _: CallerThread) -> Result<Box<dyn LiveLauncher>, ExecError> {
        unreachable!()
    }
    fn compile(&self, _: BuildJob) -> Result<RunReport, ExecError> {
        unreachable!()
    }
    fn readable(&self, _: ProgramKind, _: Vec<PathBuf>) -> Vec<PathBuf> {
        unreachable!()
    }
    fn shortfalls(&self, _: ProgramKind, _: RunLimits) -> Vec<String> {
        unreachable!()
    }
    fn this_executable(&self) -> PathBuf {
        unreachable!()
    }
}

fn runner() -> Runner {
    Runner::new(Arc::new(NoExecutor), CallerThread::Other, Arc::default())
}

/// Gives these turns, and accepts every response but "foul".
struct ScriptedRules(VecDeque<Turn>);

impl Rules for ScriptedRules {
    fn next_turn(&mut self, _: &mut Runner) -> Result<Turn> {
        Ok(self.0.pop_front().expect("the rules are not asked after the end"))
    }

    fn accept(&mut self, _: Seat, response: Json, _: ReplyCost) -> Result<Json, Foul> {
        if response.text() == "foul" { Err(Foul::Illegal("fouled".into())) } else { Ok(response) }
    }
}

/// Always replies with this text, except that "crash" crashes and "unbuilt" cannot play.
struct ScriptedPlayer(&'static str);

impl Player for ScriptedPlayer {
    fn cannot_play(&self) -> Option<ForfeitReason> {
        (self.0 == "unbuilt").then(|| ForfeitReason::new(ForfeitKind::Build, ""))
    }

    fn answer(&mut self, _: Prompt, _: &mut Runner) -> Result<PlayerAction> {
        Ok(match self.0 {
            "crash" => PlayerAction::Forfeit(PlayerForfeit {
                reason: ForfeitReason::new(ForfeitKind::Crash, ""),
                evidence: None,
            }),
            text => PlayerAction::Reply(Reply::unmeasured(Json::of(text))),
        })
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        Some(PlayerForfeit { reason: foul.into(), evidence: None })
    }
}

fn ask(seats: &[usize]) -> Turn {
    NextStep::Ask(
        seats.iter().map(|&seat| Request::new(Seat(seat), Json::of(&json!({"to": seat})))).collect(),
    )
    .into()
}

fn over(scores: &[f64]) -> Turn {
    NextStep::Over { scores: scores.iter().map(Json::of).collect() }.into()
}

fn play(turns: Vec<Turn>, replies: &[&'static str]) -> GameLoop {
    let mut players: Vec<ScriptedPlayer> = replies.iter().map(|&text| ScriptedPlayer(text)).collect();
    let mut players: Vec<&mut dyn Player> =
        players.iter_mut().map(|player| player as &mut dyn Player).collect();
    let names = &["ada", "bo", "cy"][..replies.len()];
    let mut game = GameLoop::new(Box::new(ScriptedRules(turns.into())), Notation::Text, names, &players);
    assert_eq!(game.run(&mut players, &mut runner()).unwrap(), LoopState::Over);
    game
}

fn forfeits(game: &GameLoop) -> Vec<String> {
    game.forfeits().iter().map(|forfeit| format!("{} {}", forfeit.by, forfeit.kind)).collect()
}

#[test]
fn the_record_holds_each_request_move_and_display() {
    let first = Turn { display: Some(Json::of("start")), initdata: Some(Json::of(&7)), ..ask(&[1]) };
    let last = Turn { display: Some(Json::of("end")), ..over(&[0.5, 2.0]) };
    let record = play(vec![first, ask(&[0]), last], &["a", "b"]).into_record(key());
    let expected = json!({
        "id": "ada.bo.r1m1g1", "round": 1, "match": 1, "game": 1, "first": "ada", "second": "bo",
        "seats": ["ada", "bo"], "scores": [0.5, 2.0], "winner": "bo", "forfeits": [], "versions": ["", ""], "initdata": 7, "display": "start",
        "prompts_hash": "9ab2c578eec0",
        "moves": [
            {"by": "bo", "move": "b", "time_ms": 0.0, "memory_kib": 0, "request": "{\"to\":1}"},
            {"by": "ada", "move": "a", "time_ms": 0.0, "memory_kib": 0, "request": "{\"to\":0}", "display": "end"},
        ],
    });
    assert_eq!(json!(record), expected);
}

#[test]
fn only_a_sole_highest_score_wins_among_any_number_of_seats() {
    let winner = |scores: &[f64]| play(vec![ask(&[0, 1, 2]), over(scores)], &["a", "b", "c"]).winner();
    assert_eq!(winner(&[1.0, 1.0, 3.0]), Some(Seat(2)));
    assert_eq!(winner(&[3.0, 1.0, 3.0]), None);
}

#[test]
fn a_forfeit_ends_the_game_after_the_other_seat_of_its_turn_has_answered() {
    let game = play(vec![ask(&[0, 1])], &["crash", "b"]);
    assert_eq!(
        (forfeits(&game), game.moves().len(), game.winner()),
        (vec!["ada crash".into()], 1, Some(Seat(1)))
    );

    let game = play(vec![ask(&[0, 1])], &["crash", "foul"]);
    assert_eq!((forfeits(&game), game.winner()), (vec!["ada crash".into(), "bo illegal-move".into()], None));
    assert_eq!(game.forfeits()[1].request.as_deref(), Some("{\"to\":1}"));
}

#[test]
fn a_player_with_no_program_loses_before_the_rules_are_asked() {
    let game = play(Vec::new(), &["a", "unbuilt"]);
    assert_eq!((forfeits(&game), game.winner()), (vec!["bo build".into()], Some(Seat(0))));
}

#[test]
fn the_rules_can_end_a_game_by_a_forfeit_or_by_its_length() {
    let illegal = vec![IllegalMove { seat: Seat(0), reason: "cheated".into() }];
    let game = play(vec![ask(&[0]), Turn { illegal, ..over(&[9.0, 0.0]) }], &["a", "b"]);
    assert_eq!((forfeits(&game), game.winner()), (vec!["ada illegal-move".into()], Some(Seat(1))));

    let failure = JudgeFailure {
        stderr: String::new(),
        goes_on: false,
        seats: vec![Seat(1)],
        reason: "crashed".into(),
        input: "log".into(),
    };
    let game = play(vec![ask(&[1]), NextStep::JudgeFailed(failure).into()], &["a", "b"]);
    assert_eq!(forfeits(&game), ["bo broke-judge"]);
    assert_eq!(game.forfeits()[0].judge_input.as_deref(), Some("log"));

    let record =
        play(vec![ask(&[0]), NextStep::TooLong(LengthBound::Turns).into()], &["a", "b"]).into_record(key());
    assert_eq!((record.endless, record.winner), (true, None));
}

#[test]
fn the_game_waits_for_a_person_and_asks_again_after_a_foul() {
    let mut bot = ScriptedPlayer("+05");
    let mut person = PersonPlayer::default();
    let rules = BuiltinRules::new(referee_games::pick15::GAME, ["ada", "bo"], Some(Seat(1)));
    let mut game =
        GameLoop::new(Box::new(rules), Notation::MovesOnly, &key().seats(), &[&mut bot, &mut person]);
    let mut resume = |person: &mut PersonPlayer| game.run(&mut [&mut bot, person], &mut runner()).unwrap();

    assert_eq!(resume(&mut person), LoopState::Waiting);
    person.give_move(Json::of("5"));
    assert_eq!(resume(&mut person), LoopState::Waiting);
    assert_eq!(person.take_foul(), Some(Foul::Illegal("took 5, which the computer holds".into())));
    person.give_move(Json::of("1"));
    assert_eq!(resume(&mut person), LoopState::Over);

    let record = game.into_record(key());
    assert_eq!(Vec::from_iter(record.moves.iter().map(|played| played.text.as_str())), ["5", "1"]);
    assert_eq!(
        (record.forfeits[0].detail.as_str(), record.winner),
        ("took 5, which ada holds", Some("bo".into()))
    );
}
