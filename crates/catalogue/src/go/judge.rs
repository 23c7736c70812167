//! The judge of one game: it sets up the engines, passes moves between them, and settles the dead stones.
//!
//! After two passes, both engines are asked for the dead stones. If they name the same, the game is counted without those.
//! Otherwise it goes on until two more passes, so that each can capture what it takes for dead. Then all stones count.

use std::collections::{BTreeSet, VecDeque};

use referee_record::SeatTerms;

use super::board::{GoBoard, GoGame, KOMI, Point, Stone};
use super::gtp::{self, GoMove, GtpResponse};
use super::scene;
use crate::judge::{BySeat, Judge, OfferedChoice, SeatReply, ShippedAnswer, quote};

/// A game is counted as it stands after this many moves for each point of the board.
const MOVES_PER_POINT: usize = 4;
/// How many paragraphs of a banner may come before an engine's first response.
const MAX_BANNER_PARAGRAPHS: u32 = 20;
/// As `genmove`, but the engine does not pass while dead stones are on the board.
const CLEANUP: &str = "kgs-genmove_cleanup";

pub struct GoJudge {
    game: GoGame,
    moves: Vec<GoMove>,
    /// In a row.
    passes: u32,
    /// Whether the engines have failed to agree on the dead stones.
    is_disputed: bool,
    asked: Option<GtpTurn>,
    queue: VecDeque<GtpTurn>,
    /// These two are by seat.
    clocks_ms: [Option<u64>; 2],
    knows_cleanup: [bool; 2],
}

/// GTP has one response for each command, so each command is a turn of its own.
struct GtpTurn {
    commands: BySeat<String>,
    purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// With the number of paragraphs that have been passed over.
    Greeting(u32),
    /// An engine that refuses it forfeits.
    Required,
    /// An engine need not know it.
    Optional,
    KnowsCleanup,
    DeadStones,
    Move,
}

impl GtpTurn {
    fn for_both(command: &str, purpose: Purpose) -> GtpTurn {
        GtpTurn { commands: BySeat::from([0, 1].map(|seat| (seat, command.into()))), purpose }
    }

    fn for_one(stone: Stone, command: String, purpose: Purpose) -> GtpTurn {
        GtpTurn { commands: BySeat::from([(stone as usize, command)]), purpose }
    }
}

impl Judge for GoJudge {
    fn answer(&mut self, replies: BySeat<SeatReply>) -> ShippedAnswer {
        for (&seat, reply) in &replies {
            self.clocks_ms[seat] = reply.clock;
        }
        match self.asked.take() {
            None => {
                let greeting = self.ask_next();
                self.with_board(greeting)
            }
            Some(GtpTurn { purpose: Purpose::Move, .. }) => {
                self.take_move(&replies[&(self.mover() as usize)].response)
            }
            Some(question) => self.take_setup(question, &replies).unwrap_or_else(|| self.ask_next()),
        }
    }
}

impl GoJudge {
    pub fn new(size: usize, seats: [SeatTerms; 2], seed: u64) -> GoJudge {
        let mut queue = VecDeque::from([
            GtpTurn::for_both("protocol_version", Purpose::Greeting(0)),
            GtpTurn::for_both(&format!("boardsize {size}"), Purpose::Required),
            GtpTurn::for_both("clear_board", Purpose::Required),
            GtpTurn::for_both(&format!("komi {KOMI}"), Purpose::Required),
            // GNU Go would take its seed from the clock.
            GtpTurn::for_both(&format!("set_random_seed {}", 1 + seed % 1_000_000_000), Purpose::Optional),
        ]);
        for (stone, seat) in Stone::BOTH.into_iter().zip(&seats) {
            queue.extend(
                gtp::time_settings(seat).map(|command| GtpTurn::for_one(stone, command, Purpose::Optional)),
            );
        }
        GoJudge {
            game: GoGame::new(size),
            moves: Vec::new(),
            passes: 0,
            is_disputed: false,
            asked: None,
            queue,
            clocks_ms: [None; 2],
            knows_cleanup: [false; 2],
        }
    }

    fn mover(&self) -> Stone {
        Stone::BOTH[self.moves.len() % 2]
    }

    fn ask_next(&mut self) -> ShippedAnswer {
        if self.queue.is_empty() {
            self.queue_move();
        }
        let question = self.queue.pop_front().expect("a move has just been queued");
        let mut answer =
            ShippedAnswer { setup: question.purpose != Purpose::Move, ..ShippedAnswer::default() };
        let only = |reply: &str| vec![OfferedChoice { reply: reply.into(), ..OfferedChoice::default() }];
        for (&seat, command) in &question.commands {
            answer.ask(seat, command.clone(), "");
            let choices = match question.purpose {
                Purpose::Move => self.legal_moves(),
                // A person has no way to mark stones.
                Purpose::DeadStones => only("?"),
                _ => only("="),
            };
            answer.choices.insert(seat, choices);
        }
        let is_move = !answer.setup;
        self.asked = Some(question);
        if is_move { self.with_board(answer) } else { answer }
    }

    fn queue_move(&mut self) {
        let mover = self.mover();
        let color = mover.letter();
        if let Some(left_ms) = self.clocks_ms[mover as usize] {
            let command = format!("time_left {color} {} 0", left_ms / 1000);
            self.queue.push_back(GtpTurn::for_one(mover, command, Purpose::Optional));
        }
        let command = if self.knows_cleanup[mover as usize] { CLEANUP } else { "genmove" };
        self.queue.push_back(GtpTurn::for_one(mover, format!("{command} {color}"), Purpose::Move));
    }

    fn legal_moves(&self) -> Vec<OfferedChoice> {
        let board = &self.game.board;
        let points = board.points().filter(|&point| self.game.after(self.mover(), point).is_ok());
        let choices = points.map(|point| OfferedChoice {
            reply: board.vertex(point),
            at: Some([point.column, point.row]),
            ..OfferedChoice::default()
        });
        choices.chain([OfferedChoice { reply: "pass".into(), ..OfferedChoice::default() }]).collect()
    }

    /// Gives the end of the game, if the replies lead to that.
    fn take_setup(&mut self, question: GtpTurn, replies: &BySeat<SeatReply>) -> Option<ShippedAnswer> {
        let mut illegal = BySeat::new();
        let mut still_in_banner = BySeat::new();
        let mut texts = BySeat::new();
        for (&seat, SeatReply { response, .. }) in replies {
            let command = &question.commands[&seat];
            match (GtpResponse::read(response), question.purpose) {
                (Some(GtpResponse::Success(text)), _) => _ = texts.insert(seat, text),
                (Some(GtpResponse::Failure(text)), Purpose::Required) => {
                    illegal.insert(seat, format!("refused the command `{command}`: {}", quote(&text)));
                }
                (Some(GtpResponse::Failure(_)), _) => {}
                // GTP has an engine pass over an empty line, so this only waits for more of its output.
                (None, Purpose::Greeting(..MAX_BANNER_PARAGRAPHS)) => {
                    _ = still_in_banner.insert(seat, String::new())
                }
                (None, _) => _ = illegal.insert(seat, no_response(command, response)),
            }
        }
        match question.purpose {
            _ if !illegal.is_empty() => return Some(ShippedAnswer::forfeit(illegal)),
            Purpose::Greeting(paragraphs) if !still_in_banner.is_empty() => {
                self.queue.push_front(GtpTurn {
                    commands: still_in_banner,
                    purpose: Purpose::Greeting(paragraphs + 1),
                });
            }
            Purpose::KnowsCleanup => {
                self.knows_cleanup = [0, 1].map(|seat| texts.get(&seat).is_some_and(|text| text == "true"));
            }
            Purpose::DeadStones => return self.settle_dead_stones(&texts),
            _ => {}
        }
        None
    }

    fn settle_dead_stones(&mut self, lists: &BySeat<String>) -> Option<ShippedAnswer> {
        let board = &self.game.board;
        let stone_at = |vertex: &str| board.read_vertex(vertex).filter(|&point| board.at(point).is_some());
        let read =
            |seat| lists.get(&seat)?.split_whitespace().map(stone_at).collect::<Option<BTreeSet<Point>>>();
        if let [Some(blacks), Some(whites)] = [0, 1].map(read)
            && blacks == whites
        {
            return Some(count(&board.without(&blacks)));
        }
        self.is_disputed = true;
        self.passes = 0;
        self.queue.push_back(GtpTurn::for_both(&format!("known_command {CLEANUP}"), Purpose::KnowsCleanup));
        None
    }

    fn take_move(&mut self, reply: &str) -> ShippedAnswer {
        let mover = self.mover();
        let chosen = match self.play(reply) {
            Ok(chosen) => chosen,
            Err(foul) => return ShippedAnswer::forfeit(BySeat::from([(mover as usize, foul)])),
        };
        let board = &self.game.board;
        let vertex = chosen.text(board);
        let is_too_long = self.moves.len() >= MOVES_PER_POINT * board.size * board.size;
        let mut answer = if chosen == GoMove::Resign {
            let scores = Stone::BOTH.map(|stone| f64::from(stone != mover));
            let caption = format!("{:?} wins by resignation", mover.other());
            ShippedAnswer {
                display: Some(scene::draw(board, None, false, &caption)),
                ..ShippedAnswer::finish(scores)
            }
        } else if is_too_long || (self.passes == 2 && self.is_disputed) {
            count(board)
        } else {
            // Some engines do not take a pass, and play on without it.
            let purpose = if chosen == GoMove::Pass { Purpose::Optional } else { Purpose::Required };
            self.queue.push_back(GtpTurn::for_one(
                mover.other(),
                format!("play {} {vertex}", mover.letter()),
                purpose,
            ));
            if self.passes == 2 {
                self.queue.push_back(GtpTurn::for_both("final_status_list dead", Purpose::DeadStones));
            }
            let next = self.ask_next();
            self.with_board(next)
        };
        answer.labels.insert(mover as usize, vertex);
        answer
    }

    /// The error says what was wrong with the reply.
    fn play(&mut self, reply: &str) -> Result<GoMove, String> {
        let chosen = read_move(reply, &self.game.board)?;
        if let GoMove::At(point) = chosen {
            let vertex = self.game.board.vertex(point);
            self.game.play(self.mover(), point).map_err(|why| format!("played {vertex}, which {why}"))?;
        }
        self.passes = if chosen == GoMove::Pass { self.passes + 1 } else { 0 };
        self.moves.push(chosen);
        Ok(chosen)
    }

    fn with_board(&self, answer: ShippedAnswer) -> ShippedAnswer {
        let mover = self.mover();
        let mut caption = format!("{mover:?} to play");
        if self.is_disputed {
            caption +=
                "\nThe dead stones are not agreed. Capture them: after two more passes, all stones count.";
        }
        let last = match self.moves.last() {
            Some(&GoMove::At(point)) => Some(point),
            Some(_) => {
                caption = format!("{:?} has passed. {caption}", mover.other());
                None
            }
            None => None,
        };
        let scene = scene::draw(&self.game.board, last, false, &caption);
        ShippedAnswer {
            views: BySeat::from([0, 1].map(|seat| (seat, scene.clone()))),
            display: Some(scene),
            ..answer
        }
    }
}

/// Reads a reply to `genmove`. A person and `builtin:random` reply with the move alone.
pub fn read_move(reply: &str, board: &GoBoard) -> Result<GoMove, String> {
    match GtpResponse::read(reply) {
        Some(GtpResponse::Success(text)) => GoMove::read(&text, board).ok_or_else(|| {
            format!("played {}, which is no point of the board, `pass` or `resign`", quote(&text))
        }),
        Some(GtpResponse::Failure(text)) => Err(format!("refused to move: {}", quote(&text))),
        None => GoMove::read(reply.trim(), board).ok_or_else(|| no_response("genmove", reply)),
    }
}

fn no_response(command: &str, reply: &str) -> String {
    format!(
        "answered `{command}` with {}; a response of GTP starts with = or ?, and ends with one empty line",
        quote(reply)
    )
}

fn count(board: &GoBoard) -> ShippedAnswer {
    let [black, white] = board.scores();
    let winner = if black > white { Stone::Black } else { Stone::White };
    let caption = format!(
        "{winner:?} wins by {}: Black has {black}, and White {white} with komi",
        (black - white).abs()
    );
    ShippedAnswer {
        display: Some(scene::draw(board, None, true, &caption)),
        ..ShippedAnswer::finish([black, white])
    }
}
