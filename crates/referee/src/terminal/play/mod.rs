//! A match in the terminal, a line at a time. The input may as well be a pipe.

mod text;

use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use referee_common::{CancelToken, Result};
use referee_games::words;

use crate::jobs::play::{Match, POLL};

pub fn play(game: &mut Match, cancel: &CancelToken) -> Result<()> {
    let mut terminal = Terminal::open(cancel.clone());
    terminal.say(&text::welcome(game));
    loop {
        if let Some(foul) = game.think()? {
            terminal.say(&text::foul(&foul));
        }
        terminal.say(&text::position(game));
        match game.game_outcome() {
            Some(result) => {
                terminal.say(&text::ending(game, result));
                if game.match_outcome().is_some() {
                    return Ok(());
                }
                game.next_game()?;
            }
            None if terminal.take_turn(game)? => {}
            None => {
                terminal.say(&format!("The match is left unfinished. {}\n", text::score(game)));
                return Ok(());
            }
        }
    }
}

struct Terminal {
    lines: Receiver<String>,
    /// Piped input is not echoed by a terminal, so the transcript repeats it.
    echo: bool,
    /// Whether the output has lost its reader, which ends the match as the end of input does.
    closed: bool,
    cancel: CancelToken,
}

impl Terminal {
    /// Input is read on a thread of its own, so that Ctrl-C is noticed while a line is awaited.
    fn open(cancel: CancelToken) -> Terminal {
        let (sender, lines) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            let lines = io::stdin().lock().split(b'\n').map_while(io::Result::ok);
            lines.map(|line| words::decode(&line)).try_for_each(|line| sender.send(line))
        });
        Terminal { lines, echo: !io::stdin().is_terminal(), closed: false, cancel }
    }

    fn say(&mut self, text: &str) {
        let mut out = io::stdout();
        self.closed |= out.write_all(text.as_bytes()).and_then(|()| out.flush()).is_err();
    }

    /// The next line. `None` when no more will come.
    fn ask(&mut self, prompt: &str) -> Option<String> {
        self.say(&format!("{prompt}> "));
        while !self.closed && !self.cancel.is_cancelled() {
            match self.lines.recv_timeout(POLL) {
                Ok(line) => {
                    if self.echo {
                        self.say(&format!("{}\n", referee_common::text::plain(line.trim())));
                    }
                    return Some(line.trim().into());
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.say("\n");
        None
    }

    /// Asks until the person has made a move, and gives false if they leave instead.
    fn take_turn(&mut self, game: &mut Match) -> Result<bool> {
        let view = game.view();
        // A move may take several lines, as a layout of planes does.
        let mut typed = String::new();
        loop {
            let Some(line) = self.ask(&view.prompt(&typed)) else { return Ok(false) };
            let reply = match line.to_lowercase().as_str() {
                "" => continue,
                _ if typed.is_empty() && view.is_listed_move(&line) => line,
                "quit" | "q" | "exit" => return Ok(false),
                "random" => match view.random_move(game.rng()) {
                    Some(chosen) => chosen,
                    None => {
                        self.say(&view.hint_text());
                        continue;
                    }
                },
                "help" | "?" => {
                    self.say(&text::help(game));
                    continue;
                }
                "hint" => {
                    self.say(&view.hint_text());
                    continue;
                }
                _ => view.with_line(&typed, &line),
            };
            if view.needs_more_lines(&reply) {
                typed = reply;
                continue;
            }
            match game.play(&reply)? {
                None => return Ok(true),
                Some(foul) => self.say(&text::foul(&foul)),
            }
            typed.clear();
        }
    }
}
