//! The plane game for a person: both boards, with the computer's planes hidden until the game is over.

use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use referee_games::planes::{Battle, Board, Cell, Heading, LEGEND, Layout, Shot, Sky, draw_skies};
use referee_games::words;

use super::{hints, notes};
use crate::extras::page_data::{HeadChance, Hint, PlacedPlane, PlanesTable, PlayTable};
use crate::extras::view::{PlayerView, ViewSource};

pub struct PlanesView {
    board: Board,
    points_up: bool,
    my_layout: Option<Layout>,
    /// Only once the game is over.
    their_layout: Option<Layout>,
    my_shots: Vec<Shot>,
    their_shots: Vec<Shot>,
    targets: Vec<Cell>,
}

impl PlanesView {
    pub fn new(board: Board, source: ViewSource) -> PlanesView {
        let battle = source.position(Battle::new(board));
        let me = source.me;
        PlanesView {
            board,
            points_up: source.level == Some(hints::UPWARD_LEVEL),
            my_layout: battle.layout(me).cloned(),
            their_layout: battle.layout(me.other()).filter(|_| source.is_over).cloned(),
            my_shots: battle.shots(me).to_vec(),
            their_shots: battle.shots(me.other()).to_vec(),
            targets: battle.targets(me).collect(),
        }
    }

    /// What `plane-hunter` fires at the computer's planes, once they are shown.
    fn hunter_shots(&self) -> Vec<Shot> {
        self.their_layout
            .as_ref()
            .and_then(|layout| hints::hunter_shots(self.board, layout))
            .unwrap_or_default()
    }

    fn head_chances(&self) -> Vec<(Cell, f64)> {
        hints::head_chances(self.board, &self.my_shots, self.points_up)
    }
}

impl PlayerView for PlanesView {
    fn welcome(&self) -> &'static str {
        if self.points_up { "The computer's plane points up.\n" } else { "" }
    }

    fn help(&self) -> &'static str {
        concat!(
            "\n",
            "      H        Place a plane by its head and heading (U, D, L or R): 4 5 U\n",
            "  # # # # #    Shoot at a cell, x to the right and y up: 4 5\n",
            "      #        Whoever first finds all the other side's heads wins.\n",
            "    # # #\n\n",
        )
    }

    fn draw(&self) -> String {
        let theirs = ("Their board", Sky { layout: self.their_layout.as_ref(), shots: &self.my_shots });
        let mine = ("Your board", Sky { layout: self.my_layout.as_ref(), shots: &self.their_shots });
        let news = |who: &str, shots: &[Shot]| {
            let tell = |shot: &Shot| {
                let answer = ["miss", "hit", "head. That plane is down"][shot.answer as usize];
                format!("{who} shot at {}: {answer}.\n", shot.cell)
            };
            shots.last().map(tell).unwrap_or_default()
        };
        let boards = side_by_side(self.board, [theirs, mine]);
        format!(
            "{boards}{LEGEND}\n{}{}",
            news("You", &self.my_shots),
            news("The computer", &self.their_shots)
        )
    }

    fn review(&self) -> String {
        let Some(layout) = &self.their_layout else { return String::new() };
        let hunter_shots = self.hunter_shots();
        let sky = |shots| Sky { layout: Some(layout), shots };
        let boards = side_by_side(
            self.board,
            [("Your shots", sky(&self.my_shots)), ("plane-hunter's", sky(&hunter_shots))],
        );
        let mine = self.my_shots.len();
        let hunters = hunter_shots.len();
        format!("\n{boards}You fired {mine}; plane-hunter would have needed {hunters}.\n")
    }

    fn table(&self) -> PlayTable {
        PlayTable::Planes(PlanesTable {
            board: notes::board(self.board),
            points_up: self.points_up,
            my_planes: notes::planes(self.my_layout.as_ref()),
            their_planes: notes::planes(self.their_layout.as_ref()),
            my_shots: notes::shots(&self.my_shots),
            their_shots: notes::shots(&self.their_shots),
            targets: self.targets.iter().map(|cell| [cell.x, cell.y]).collect(),
            hunter_shots: notes::shots(&self.hunter_shots()),
        })
    }

    fn hint_text(&self) -> String {
        if self.my_layout.is_none() {
            return "Place your planes first, or type random.\n".into();
        }
        let board = self.board;
        let chances = self.head_chances();
        let percent = |x, y| match chances.iter().find(|(cell, _)| *cell == Cell { x, y }) {
            None => "   .".into(),
            Some((_, chance)) if *chance < 0.01 => "  <1".into(),
            Some((_, chance)) => format!("{:4.0}", 100.0 * chance),
        };
        let along = || 1..=board.size();
        let row = |y| format!("{y:2} |{}\n", along().map(|x| percent(x, y)).collect::<String>());
        let rows: String = along().rev().map(row).collect();
        let axis: String = along().map(|x| format!("{x:4}")).collect();
        format!(
            "The chance in percent that a cell is a head:\n{rows}   +{}\n    {axis}\n",
            "-".repeat(axis.len())
        )
    }

    fn hint(&self) -> Hint {
        let chances =
            self.head_chances().into_iter().map(|(Cell { x, y }, chance)| HeadChance { x, y, chance });
        Hint { chances: chances.collect(), ..Hint::default() }
    }

    fn prompt(&self, typed: &str) -> String {
        match self.board.planes() {
            _ if self.my_layout.is_some() => "your shot, as x y".into(),
            1 => "your plane, as x y direction".into(),
            planes => {
                format!("plane {} of {planes}, as x y direction", typed.split_whitespace().count() / 3 + 1)
            }
        }
    }

    /// Planes may come one to a line, as in `game.out`.
    fn needs_more_lines(&self, typed: &str) -> bool {
        let all: Vec<&str> = typed.split_whitespace().collect();
        let is_plane = |plane: &[&str]| match plane {
            [x, y, heading] => {
                words::integer(x).and(words::integer(y)).and(Heading::parse(heading)).is_some()
            }
            _ => false,
        };
        self.my_layout.is_none() && all.len() < 3 * self.board.planes() && all.chunks(3).all(is_plane)
    }

    fn random_move(&self, rng: &mut ChaCha8Rng) -> Option<String> {
        if self.my_layout.is_none() {
            return Some(Layout::random(self.board, rng).to_string());
        }
        self.targets.iter().choose(rng).map(|Cell { x, y }| format!("{x} {y}"))
    }

    fn random_placement(&self, rng: &mut ChaCha8Rng) -> Option<Vec<PlacedPlane>> {
        Some(notes::planes(Some(&Layout::random(self.board, rng))))
    }
}

/// Two boards under their titles, or one under the other where they would pass 80 columns.
fn side_by_side(board: Board, [left, right]: [(&str, Sky); 2]) -> String {
    let both = draw_skies(board, &[left.1, right.1]);
    let width = |drawing: &str| drawing.lines().next().map_or(0, str::len);
    if width(&both) > 80 {
        return [left, right]
            .map(|(title, sky)| format!("   {title}\n{}", draw_skies(board, &[sky])))
            .concat();
    }
    let offset = width(&both) - width(&draw_skies(board, &[right.1]));
    format!("   {:offset$}{}\n{both}", left.0, right.0)
}
