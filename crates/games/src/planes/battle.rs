//! One game of planes, from the placements to the last head.

use super::{Board, Cell, LEGEND, Layout, Shot, Sky, View, draw_skies, heads_found, view};
use crate::{Foul, Game, Names, Side, Status};

#[derive(Clone, Debug)]
pub struct Battle {
    board: Board,
    /// Those placed so far, the first mover's first.
    layouts: Vec<Layout>,
    /// The shots that each side has fired.
    shots: [Vec<Shot>; 2],
}

impl Battle {
    pub fn new(board: Board) -> Battle {
        Battle { board, layouts: Vec::new(), shots: Default::default() }
    }

    pub fn layout(&self, side: Side) -> Option<&Layout> {
        self.layouts.get(side.index())
    }

    /// The shots that `side` has fired, oldest first.
    pub fn shots(&self, side: Side) -> &[Shot] {
        &self.shots[side.index()]
    }

    /// The cells that `side` may shoot at.
    pub fn targets(&self, side: Side) -> impl Iterator<Item = Cell> {
        self.board.cells().filter(move |&cell| view::check_shot(self.board, self.shots(side), cell).is_ok())
    }

    pub fn view(&self, side: Side) -> View {
        View {
            board: self.board,
            shooting: self.layout(side).is_some(),
            mine: self.shots(side).to_vec(),
            theirs: self.shots(side.other()).to_vec(),
        }
    }

    fn mover(&self) -> Side {
        Side::BOTH[(self.layouts.len() + self.shots[0].len() + self.shots[1].len()) % 2]
    }

    fn shoot(&mut self, side: Side, reply: &str) -> Result<Cell, Foul> {
        let cell = view::aim(self.board, self.shots(side), reply)?;
        let answer = self.layouts[side.other().index()].answer(cell);
        self.shots[side.index()].push(Shot { cell, answer });
        Ok(cell)
    }
}

impl Game for Battle {
    fn status(&self) -> Status {
        let heads = |side| heads_found(self.shots(side));
        let winner = Side::BOTH.into_iter().find(|&side| heads(side) == self.board.planes());
        winner.map_or(Status::ToMove(self.mover()), Status::Won)
    }

    fn input(&self) -> String {
        self.view(self.mover()).to_string()
    }

    fn play(&mut self, reply: &str, _: Names) -> Result<String, Foul> {
        let Status::ToMove(side) = self.status() else { return Err(crate::game_is_over()) };
        if self.layout(side).is_some() {
            return self.shoot(side, reply).map(|cell| format!("{} {}", cell.x, cell.y));
        }
        self.layouts.push(Layout::parse(self.board, reply)?);
        Ok(self.layouts[side.index()].to_string())
    }

    fn draw(&self, names: Names) -> String {
        let skies = Side::BOTH.map(|side| Sky { layout: self.layout(side), shots: self.shots(side.other()) });
        let [left, right] = names;
        format!(
            "{left}'s planes (left), {right}'s planes (right)\n{}{LEGEND}\n",
            draw_skies(self.board, &skies)
        )
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}
