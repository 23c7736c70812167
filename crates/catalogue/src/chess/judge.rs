//! The judge of one game: it greets the engines, sets their options, and asks them for moves.

use std::collections::BTreeMap;

use cozy_chess::Color;
use referee_record::{Adjudication, SeatTerms};

use super::adjudication::adjudicate;
use super::game::{ChessEnding, ChessGame};
use super::scene;
use super::uci::{self, EngineSearch};
use crate::judge::{BySeat, GameSetting, Judge, OfferedChoice, SeatReply, ShippedAnswer, quote};

/// UCI has no word for it, but some engines give this as their move.
pub const RESIGN: &str = "resign";

pub struct ChessJudge {
    game: ChessGame,
    adjudication: Adjudication,
    stage: ChessStage,
    /// The rest are by seat.
    seats: [SeatTerms; 2],
    clocks_ms: [Option<u64>; 2],
    threads: [u64; 2],
    searches: [Vec<EngineSearch>; 2],
}

/// What the last answer asked for.
#[derive(Clone, Copy)]
enum ChessStage {
    Nothing,
    Greeting,
    Readiness,
    Move,
}

impl Judge for ChessJudge {
    fn answer(&mut self, replies: BySeat<SeatReply>) -> ShippedAnswer {
        for (&seat, reply) in &replies {
            self.clocks_ms[seat] = reply.clock;
        }
        match self.stage {
            ChessStage::Nothing => self.greet(),
            ChessStage::Greeting => self.set_options(&replies),
            ChessStage::Readiness => self.ask_for_move(),
            ChessStage::Move => self.take_move(&replies[&(self.mover() as usize)].response),
        }
    }
}

impl ChessJudge {
    pub fn new(GameSetting { initdata, seats, adjudication }: GameSetting) -> Result<ChessJudge, String> {
        Ok(ChessJudge {
            game: ChessGame::from_opening(&initdata)?,
            adjudication,
            stage: ChessStage::Nothing,
            seats,
            clocks_ms: [None; 2],
            threads: [1; 2],
            searches: Default::default(),
        })
    }

    fn mover(&self) -> Color {
        self.game.board.side_to_move()
    }

    fn greet(&mut self) -> ShippedAnswer {
        self.stage = ChessStage::Greeting;
        let mut answer = self.with_board(ShippedAnswer::default(), &self.turn_text());
        answer.setup = true;
        answer.initdata = Some(self.game.uci_position());
        for seat in [0, 1] {
            answer.ask(seat, "uci".into(), "uciok");
        }
        answer
    }

    fn set_options(&mut self, greetings: &BySeat<SeatReply>) -> ShippedAnswer {
        self.stage = ChessStage::Readiness;
        let mut answer = ShippedAnswer { setup: true, ..ShippedAnswer::default() };
        for (&seat, greeting) in greetings {
            let declared = uci::declared_options(&greeting.response);
            let mut threads = uci::find_option(&declared, "Threads").ok().map(|option| &option.default);
            let mut commands = Vec::new();
            for (name, option) in &self.seats[seat].options {
                let command =
                    uci::find_option(&declared, name).and_then(|declared| declared.command(&option.value));
                match refuse_large_hash(name, &option.value, &self.seats[seat]).and(command) {
                    Ok(command) => commands.push(command),
                    Err(reason) => {
                        _ = answer.bad_options.entry(seat).or_default().insert(name.clone(), reason)
                    }
                }
                if name.eq_ignore_ascii_case("Threads") {
                    threads = Some(&option.value);
                }
            }
            self.threads[seat] = threads.and_then(|count| count.parse().ok()).unwrap_or(1).max(1);
            commands.extend(["ucinewgame".into(), "isready".into()]);
            answer.ask(seat, commands.join("\n"), "readyok");
        }
        answer
    }

    fn ask_for_move(&mut self) -> ShippedAnswer {
        self.stage = ChessStage::Move;
        let mover = self.mover();
        let seat = mover as usize;
        let go = uci::go_command(&self.seats, self.clocks_ms, mover, self.threads[seat]);
        let choices = self.game.legal_moves().into_iter().map(|legal| {
            let written = self.game.write(legal);
            OfferedChoice {
                reply: written.uci,
                label: Some(written.san),
                from: Some(scene::cell(written.from, mover)),
                at: Some(scene::cell(written.to, mover)),
            }
        });
        let mut answer = self.with_board(ShippedAnswer::default(), &self.turn_text());
        answer.ask(seat, format!("position {}\n{go}", self.game.uci_position()), "bestmove");
        answer.choices.insert(seat, choices.collect());
        answer
    }

    fn take_move(&mut self, reply: &str) -> ShippedAnswer {
        let mover = self.mover();
        let seat = mover as usize;
        let search = EngineSearch::read(reply);
        let short_reply = search.to_string();
        let (mut answer, label) = match self.game.legal_move(&search.best) {
            Some(chosen) => {
                self.game.play(chosen);
                self.searches[seat].push(search);
                (self.after_move(), self.game.moves.last().map(|last| last.san.clone()))
            }
            None if search.best == RESIGN => (
                self.finish(ChessEnding { winner: Some(!mover), cause: "by resignation" }),
                Some("resigns".into()),
            ),
            None => {
                let forfeit =
                    ShippedAnswer::forfeit(BySeat::from([(seat, self.describe_foul(&search.best))]));
                (forfeit, Some(search.best).filter(|best| !best.is_empty()))
            }
        };
        answer.record_as.insert(seat, short_reply);
        answer.labels.extend(label.map(|label| (seat, label)));
        answer
    }

    fn describe_foul(&self, best: &str) -> String {
        let fen = &self.game.board;
        match best {
            "" => format!("gave no move after `bestmove`, in the position {fen}"),
            "(none)" | "0000" => {
                format!("gave `bestmove {best}`, but it has legal moves in the position {fen}")
            }
            _ => format!("played {}, which is not legal in the position {fen}", quote(best)),
        }
    }

    fn after_move(&mut self) -> ShippedAnswer {
        let searches = self.searches.each_ref().map(Vec::as_slice);
        let adjudicated = || adjudicate(self.adjudication, searches, self.game.board.fullmove_number());
        match self.game.ending().or_else(adjudicated) {
            Some(ending) => self.finish(ending),
            None => self.ask_for_move(),
        }
    }

    fn finish(&self, ending: ChessEnding) -> ShippedAnswer {
        let scores = Color::ALL.map(|color| ending.winner.map_or(0.5, |winner| f64::from(winner == color)));
        let stats = self.searches.iter().map(|searches| mean_effort(searches)).enumerate().collect();
        ShippedAnswer { stats, ..self.with_board(ShippedAnswer::finish(scores), &ending.describe()) }
    }

    fn turn_text(&self) -> String {
        let check = if self.game.board.checkers().is_empty() { "" } else { ", in check" };
        format!("{:?} to play{check}", self.mover())
    }

    /// A person who plays does not see the engines' scores.
    fn with_board(&self, mut answer: ShippedAnswer, status: &str) -> ShippedAnswer {
        let score_of =
            |color: Color| Some(format!("{color:?} {}", self.searches[color as usize].last()?.summary()?));
        let scores = Vec::from_iter(Color::ALL.into_iter().filter_map(score_of));
        let caption = match scores[..] {
            [] => status.into(),
            _ => format!("{status}\nOwn score/depth: {}", scores.join(", ")),
        };
        answer.display = Some(scene::draw(&self.game, Color::White, &caption));
        // Only a person needs a view, and only a person has no limits.
        for color in Color::ALL.into_iter().filter(|&color| self.seats[color as usize].is_empty()) {
            answer.views.insert(color as usize, scene::draw(&self.game, color, status));
        }
        answer
    }
}

/// The engine would forfeit every game for the organizer's choice.
fn refuse_large_hash(name: &str, value: &str, seat: &SeatTerms) -> Result<(), String> {
    match (value.parse::<u64>(), seat.memory_mib) {
        (Ok(hash_mib), Some(limit_mib)) if name.eq_ignore_ascii_case("Hash") && hash_mib >= limit_mib => {
            Err(format!(
                "a table of {hash_mib} MiB leaves nothing of the memory limit of {limit_mib} MiB; raise `memory`"
            ))
        }
        _ => Ok(()),
    }
}

/// The mean depth and nodes of the searches that gave them, to two decimals.
fn mean_effort(searches: &[EngineSearch]) -> BTreeMap<&'static str, f64> {
    let depths = Vec::from_iter(searches.iter().filter_map(|search| search.depth).map(f64::from));
    let nodes = Vec::from_iter(searches.iter().filter_map(|search| search.nodes).map(|nodes| nodes as f64));
    let mean = |values: Vec<f64>| (100.0 * values.iter().sum::<f64>() / values.len() as f64).round() / 100.0;
    let given = [("depth", depths), ("nodes", nodes)].into_iter().filter(|(_, values)| !values.is_empty());
    given.map(|(name, values)| (name, mean(values))).collect()
}
