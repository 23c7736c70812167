//! What the page may ask for. An action that changes the match answers with the whole new state.
//! It answers before the bots have moved, and the page then asks for `think`.

use hyper::StatusCode;
use referee_common::Error;
use referee_games::Foul;
use referee_record::Seed;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Refusal;
use super::state::{self, MenuChoice};
use crate::jobs::play::{Match, MatchFactory, MatchOptions};

/// What any request that changes the match may say.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Conditions {
    /// The `at` of the state in which the person chose. The request is refused if the match has moved on.
    at: Option<String>,
}

#[derive(Deserialize)]
struct MoveBody {
    text: String,
}

pub struct Api {
    matches: MatchFactory,
    options: MatchOptions,
    current: Option<Match>,
    /// Names the current match, so that the page can tell whether a sketch it kept belongs to it.
    id: String,
}

impl Api {
    pub fn new(matches: MatchFactory, options: MatchOptions) -> Api {
        Api { matches, options, current: None, id: String::new() }
    }

    pub fn handle(&mut self, method: &str, action: &str, body: &[u8]) -> Result<Value, Refusal> {
        match (method, action) {
            ("GET", "state") => {}
            ("GET", "hint") => return Ok(json!(self.game()?.view().hint())),
            ("GET", "random") => return self.random_layout(),
            ("POST", "start" | "next" | "move" | "think") => self.change(action, body)?,
            _ => {
                return Err(Refusal::new(
                    StatusCode::NOT_FOUND,
                    format!("There is no action {method} {action}."),
                ));
            }
        }
        Ok(json!(state::whole(&self.matches, self.options, self.current.as_ref(), &self.id)))
    }

    fn change(&mut self, action: &str, body: &[u8]) -> Result<(), Refusal> {
        let Conditions { at } = if body.is_empty() { Conditions::default() } else { parse(body)? };
        if at.is_some_and(|at| at != state::moment(self.current.as_ref(), &self.id)) {
            return Err(Refusal::new(StatusCode::CONFLICT, "The match has moved on in another tab.".into()));
        }
        match action {
            "start" => self.start(parse(body)?),
            "next" => self.game()?.next_game().map_err(failure),
            "move" => refuse_foul(self.game()?.play(&parse::<MoveBody>(body)?.text)),
            _ => refuse_foul(self.game()?.think()),
        }
    }

    /// Leaves the current match.
    pub fn close(&mut self) {
        if let Some(current) = self.current.take() {
            current.close();
        }
    }

    fn game(&mut self) -> Result<&mut Match, Refusal> {
        self.current.as_mut().ok_or(Refusal::new(StatusCode::CONFLICT, "No match has been started.".into()))
    }

    fn start(&mut self, MenuChoice { game, level, first, seat }: MenuChoice) -> Result<(), Refusal> {
        // Only a game with levels can be changed for another.
        let game = self.options.game.map(|_| game.parse()).transpose();
        let game = game.map_err(|reason| Refusal::new(StatusCode::BAD_REQUEST, reason))?;
        let options = MatchOptions { game, level, first, seat };
        self.matches.check(options).map_err(failure)?;
        self.close();
        self.id = Seed::random().map_err(failure)?.0;
        self.current = Some(self.matches.start(options).map_err(failure)?);
        self.options = options;
        Ok(())
    }

    fn random_layout(&mut self) -> Result<Value, Refusal> {
        let game = self.game()?;
        let placement = game.view().random_placement(game.rng());
        placement
            .map(|planes| json!(planes))
            .ok_or(Refusal::new(StatusCode::CONFLICT, "This game has no planes to place.".into()))
    }
}

fn parse<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body)
        .map_err(|error| Refusal::new(StatusCode::BAD_REQUEST, format!("Bad request: {error}.")))
}

fn refuse_foul(moved: Result<Option<Foul>, Error>) -> Result<(), Refusal> {
    match moved.map_err(failure)? {
        Some(foul) => Err(Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, format!("You {foul}."))),
        None => Ok(()),
    }
}

fn failure(error: Error) -> Refusal {
    let status = if matches!(error, Error::Input(_)) {
        StatusCode::BAD_REQUEST
    } else {
        StatusCode::INTERNAL_SERVER_ERROR
    };
    Refusal::new(status, error.to_string())
}
