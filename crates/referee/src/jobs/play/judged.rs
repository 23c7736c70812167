//! A judge's game as the person in one seat sees it.

use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use referee_common::text;
use referee_engine::{Choice, GameLoop};
use referee_games::{Foul, words};
use referee_record::{GameRecord, Json, Notation, Seat};
use serde_json::{Value, json};

use crate::extras::PlayerView;
use crate::views::picture::Picture;
use crate::views::replay;

/// The most choices that the terminal lists without being asked.
const LISTED: usize = 20;

/// During a game it is made from that seat's view and request alone, so it cannot show more.
pub struct JudgedView {
    notation: Notation,
    seat: Seat,
    /// By seat.
    names: Vec<String>,
    picture: Option<Picture>,
    /// What the person is asked just now.
    request: Option<String>,
    choices: Vec<Choice>,
    /// How many lines their reply has.
    lines: usize,
    /// Only once the game is over.
    record: Option<GameRecord>,
}

impl JudgedView {
    pub fn during(game: &GameLoop, notation: Notation, seat: Seat, names: &[&str]) -> JudgedView {
        let request = game.request_to(seat);
        let choices = request.and_then(|request| Choice::list(request.choices.as_ref()?, notation).ok());
        JudgedView {
            picture: game.view_of(seat).map(Picture::of),
            request: request.and_then(|request| notation.write_request(&request.message)),
            choices: choices.unwrap_or_default(),
            lines: request.map_or(1, |request| request.lines as usize),
            ..JudgedView::blank(notation, seat, names)
        }
    }

    pub fn after(record: &GameRecord, notation: Notation, seat: Seat) -> JudgedView {
        JudgedView {
            picture: record.last_display().map(Picture::of),
            record: Some(record.clone()),
            ..JudgedView::blank(notation, seat, &record.names())
        }
    }

    pub fn blank(notation: Notation, seat: Seat, names: &[&str]) -> JudgedView {
        let names = names.iter().map(|&name| name.into()).collect();
        JudgedView {
            notation,
            seat,
            names,
            picture: None,
            request: None,
            choices: Vec::new(),
            lines: 1,
            record: None,
        }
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
            .or_else(|| self.choices.iter().find(is_alike))
    }

    fn list_choices(&self) -> String {
        let texts =
            Vec::from_iter(self.choices.iter().map(|choice| text::plain(self.text_of(choice).trim())));
        let has_spaces = texts.iter().any(|text| text.contains(' '));
        format!("Your choices: {}\n", texts.join(if has_spaces { " | " } else { " " }))
    }
}

impl PlayerView for JudgedView {
    fn help(&self) -> &'static str {
        "Type your replies as a bot would write them. A line that ends with \\ goes on in the next.\n"
    }

    fn draw(&self) -> String {
        let request =
            || replay::quoted("The judge's request:", &text::lines(self.request.as_deref().unwrap_or("")));
        let choices = match self.choices.len() {
            0 => String::new(),
            1..=LISTED => self.list_choices(),
            many => format!("You have {many} choices; hint lists them.\n"),
        };
        self.picture.as_ref().map_or_else(request, Picture::text) + &choices
    }

    fn review(&self) -> String {
        let Some(record) = self.record.as_ref().filter(|record| record.names().len() != 2 || record.endless)
        else {
            return String::new();
        };
        format!("Result: {}\n", replay::outcome(record))
    }

    fn json(&self) -> Value {
        let choices =
            self.choices.iter().map(|choice| json!({"text": self.text_of(choice), "cells": choice.cells}));
        let ending = self.record.as_ref().map(|record| {
            json!({
                "places": record.places().as_slice(),
                "scores": Vec::from_iter(record.scores.iter().map(Json::text)),
                "forfeits": Vec::from_iter(self.names.iter().map(|name| record.forfeit_kind(name))),
                "endless": record.endless,
            })
        });
        json!({
            "game": "judge",
            "seat": self.seat.0,
            "names": self.names,
            "picture": self.picture,
            "request": self.request,
            "choices": Vec::from_iter(choices),
            "lines": self.lines,
            "ending": ending,
        })
    }

    fn hint_text(&self) -> String {
        if self.choices.is_empty() { "The judge lists no choices.\n".into() } else { self.list_choices() }
    }

    fn hint_json(&self) -> Value {
        json!({})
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
