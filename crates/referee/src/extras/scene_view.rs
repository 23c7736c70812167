//! A game that has no drawing of its own, as the person in one seat sees it.

use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use referee_common::text;
use referee_engine::{Choice, GameLoop};
use referee_games::{Foul, words};
use referee_record::{GameRecord, Json, Notation, Seat};
use serde_json::Value;

use super::page_data::{ListedChoice, PlayTable, SceneTable};
use super::view::PlayerView;
use crate::phrases::{outcome, quoted_under};
use crate::picture::Picture;

/// The most choices that the terminal lists without being asked.
const LISTED: usize = 20;

/// During a game it is made from that seat's view and request alone, so it cannot show more.
pub struct SceneView {
    notation: Notation,
    /// By seat.
    names: Vec<String>,
    shown: Option<Json>,
    /// What the person is asked just now.
    request: Option<String>,
    choices: Vec<Choice>,
    /// How many lines their reply has.
    lines: usize,
    /// Only once the game is over.
    record: Option<GameRecord>,
}

impl SceneView {
    pub fn during(game: &GameLoop, notation: Notation, seat: Seat, names: &[&str]) -> SceneView {
        let request = game.request_to(seat);
        let choices = request.and_then(|request| Choice::list(request.choices.as_ref()?, notation).ok());
        SceneView {
            shown: game.view_of(seat).cloned(),
            request: request.and_then(|request| notation.write_request(&request.message)),
            choices: choices.unwrap_or_default(),
            lines: request.map_or(1, |request| request.lines as usize),
            ..SceneView::blank(notation, names)
        }
    }

    pub fn after(record: &GameRecord, notation: Notation) -> SceneView {
        SceneView {
            shown: record.last_display().cloned(),
            record: Some(record.clone()),
            ..SceneView::blank(notation, &record.names())
        }
    }

    pub fn blank(notation: Notation, names: &[&str]) -> SceneView {
        let names = names.iter().map(|&name| name.into()).collect();
        SceneView { notation, names, shown: None, request: None, choices: Vec::new(), lines: 1, record: None }
    }

    fn picture(&self) -> Option<Picture> {
        self.shown.as_ref().map(Picture::of)
    }

    fn text_of(&self, choice: &Choice) -> String {
        self.notation.write_response(&choice.response)
    }

    fn choice_for(&self, typed: &str) -> Option<&Choice> {
        let as_value = |text: &str| serde_json::from_str::<Value>(text).ok();
        let is_alike = |choice: &&Choice| {
            choice.response.text().split_whitespace().eq(typed.split_whitespace())
                || as_value(typed).is_some_and(|value| Some(value) == as_value(choice.response.as_str()))
        };
        self.choices
            .iter()
            .find(|choice| self.text_of(choice) == typed)
            .or_else(|| self.choices.iter().find(|choice| choice.label.as_deref() == Some(typed)))
            .or_else(|| self.choices.iter().find(is_alike))
            .or_else(|| self.choices.iter().find(|choice| self.text_of(choice).eq_ignore_ascii_case(typed)))
    }

    fn list_choices(&self) -> String {
        let listed = |choice: &Choice| match (&choice.label, self.text_of(choice).trim()) {
            (Some(label), reply) if label != reply => text::plain(&format!("{reply} ({label})")),
            (_, reply) => text::plain(reply),
        };
        let texts = Vec::from_iter(self.choices.iter().map(listed));
        let has_spaces = texts.iter().any(|text| text.contains(' '));
        format!("Your choices: {}\n", texts.join(if has_spaces { " | " } else { " " }))
    }
}

impl PlayerView for SceneView {
    fn help(&self) -> &'static str {
        "Type your replies as a bot would write them. A line that ends with \\ goes on in the next.\n"
    }

    fn draw(&self) -> String {
        let request =
            || quoted_under("The judge's request:", &text::lines(self.request.as_deref().unwrap_or("")));
        let choices = match self.choices.len() {
            0 => String::new(),
            1..=LISTED => self.list_choices(),
            many => format!("You have {many} choices; hint lists them.\n"),
        };
        self.picture().as_ref().map_or_else(request, Picture::text) + &choices
    }

    fn review(&self) -> String {
        let Some(record) = self.record.as_ref().filter(|record| record.names().len() != 2 || record.endless)
        else {
            return String::new();
        };
        format!("Result: {}\n", outcome(record))
    }

    fn needs_seat_number(&self) -> bool {
        true
    }

    fn table(&self) -> PlayTable {
        let listed = |choice: &Choice| ListedChoice {
            text: self.text_of(choice),
            label: choice.label.clone(),
            cells: choice.cells.clone(),
            from: choice.from,
        };
        let forfeits =
            |record: &GameRecord| Vec::from_iter(self.names.iter().map(|name| record.forfeit_kind(name)));
        PlayTable::Scenes(SceneTable {
            names: self.names.clone(),
            picture: self.picture(),
            request: self.request.clone(),
            choices: self.choices.iter().map(listed).collect(),
            lines: self.lines,
            scores: self.record.iter().flat_map(|record| &record.scores).map(Json::text).collect(),
            forfeits: self.record.iter().flat_map(forfeits).collect(),
        })
    }

    fn hint_text(&self) -> String {
        if self.choices.is_empty() { "The judge lists no choices.\n".into() } else { self.list_choices() }
    }

    fn prompt(&self, typed: &str) -> String {
        if typed.is_empty() { "your reply" } else { "its next line" }.into()
    }

    fn is_listed_move(&self, line: &str) -> bool {
        self.choice_for(line).is_some()
    }

    fn with_line(&self, typed: &str, line: &str) -> String {
        if typed.is_empty() { line.into() } else { format!("{}\n{line}", typed.trim_end_matches('\\')) }
    }

    fn needs_more_lines(&self, typed: &str) -> bool {
        !self.is_listed_move(typed) && (typed.ends_with('\\') || typed.lines().count() < self.lines)
    }

    fn response(&self, typed: &str) -> Result<Json, Foul> {
        match self.choice_for(typed) {
            Some(choice) => Ok(choice.response.clone()),
            None if !self.choices.is_empty() => {
                Err(Foul::Illegal(format!("wrote {}, which is not among your choices", words::quote(typed))))
            }
            None if self.notation == Notation::Json => {
                // In Botzone's protocol, a word needs no quotes.
                Ok(Json::parse(typed, Json::MAX_DEPTH / 2).unwrap_or(Json::of(typed)))
            }
            None => Ok(Json::of(typed)),
        }
    }

    fn random_move(&self, rng: &mut ChaCha8Rng) -> Option<String> {
        self.choices.iter().choose(rng).map(|choice| self.text_of(choice))
    }
}
