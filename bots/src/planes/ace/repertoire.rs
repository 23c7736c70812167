//! The ace's strategy on 11x2 and 10x3: chances for every layout, and many hunts of which it draws one for a game.
//!
//! Each hunt is slow on other layouts, so that together they leave no good place to hide.

use std::sync::OnceLock;

use rand::Rng;
use rand::seq::IndexedRandom;
use referee_games::planes::{Board, Cell, Shot, View, heads_found};
use serde::{Deserialize, Serialize};

use crate::planes::race::endgame::{Endgame, Style};
use crate::planes::race::layouts::{self, Layouts, MOST_WEIGHT, Spot, WeightedLayout};
use crate::planes::race::opening::Opening;
use crate::planes::race::progress::{self, HuntPace};
use crate::planes::symmetry::Symmetry;
use crate::rng;

/// The boards that have a repertoire, by size and number of planes.
pub const SHIPPED: [((i32, usize), &[u8]); 2] = [
    ((11, 2), include_bytes!("../../../books/ace-11x2.bin")),
    ((10, 3), include_bytes!("../../../books/ace-10x3.bin")),
];

/// A hunt's book has its shots while more layouts than this fit.
pub const BOOK_ABOVE: usize = 150;
/// With no more layouts than this, the endgame's search takes over from the opening's.
pub const ENDGAME_UP_TO: usize = 32;
pub const OPENING_WIDTHS: &[usize] = &[16];
/// For a game that another bot began, where far more layouts may fit.
const OFF_BOOK_WIDTHS: &[usize] = &[3];
pub const STYLE: Style = Style { width: 3, slack: 0.05 };

/// In a book, it stands for a line that does not go on.
pub const END: Spot = Spot::MAX;
/// A rarity that is greater by this makes a weight smaller by the factor e.
pub const RARITY_SCALE: f64 = 28.0;

/// It is kept as `postcard` writes it.
#[derive(Serialize, Deserialize)]
pub struct Repertoire<'a> {
    /// How rarely it hides in each kind of layout. See [`weights`].
    pub hiding: &'a [u8],
    pub opponent: Opponent,
    #[serde(borrow)]
    pub hunts: Vec<HuntPlan<'a>>,
}

/// How quickly the ace expects to be found.
#[derive(Clone, Serialize, Deserialize)]
pub struct Opponent {
    pub pace: HuntPace,
    /// The ace's chance to win by its wasted shots, as [`Opening`] takes it.
    pub chances: Vec<f32>,
}

/// One way to hunt, for whichever layout the opponent has.
#[derive(Serialize, Deserialize)]
pub struct HuntPlan<'a> {
    /// How rarely it expects each kind of layout.
    pub expected: &'a [u8],
    /// [`END`], or else a shot and the books after a miss, a hit and a head.
    pub book: &'a [Spot],
}

pub fn weights(rarities: &[u8]) -> Vec<u16> {
    let weight = |rarity: usize| f64::from(MOST_WEIGHT) * libm::exp(-(rarity as f64) / RARITY_SCALE);
    let by_rarity: [u16; 256] = std::array::from_fn(|rarity| weight(rarity).round() as u16);
    rarities.iter().map(|&rarity| by_rarity[usize::from(rarity)]).collect()
}

/// A repertoire with its board.
pub struct RepertoirePlayer<'a> {
    board: Board,
    pub repertoire: Repertoire<'a>,
    /// A move from a book does not need them.
    layouts: OnceLock<Layouts>,
}

impl<'a> RepertoirePlayer<'a> {
    pub fn shipped(board: Board) -> Option<&'static RepertoirePlayer<'static>> {
        static PLAYERS: [OnceLock<RepertoirePlayer>; SHIPPED.len()] =
            [const { OnceLock::new() }; SHIPPED.len()];
        let number = SHIPPED.iter().position(|(shape, _)| *shape == (board.size(), board.planes()))?;
        Some(PLAYERS[number].get_or_init(|| RepertoirePlayer::new(board, SHIPPED[number].1)))
    }

    pub fn new(board: Board, file: &'a [u8]) -> RepertoirePlayer<'a> {
        let repertoire = postcard::from_bytes(file).expect("the file is as `to_bytes` wrote it");
        RepertoirePlayer { board, repertoire, layouts: OnceLock::new() }
    }

    pub fn layouts(&self) -> &Layouts {
        self.layouts.get_or_init(|| Layouts::of(self.board))
    }

    /// Every layout, weighted by its chance to be the ace's.
    pub fn hiding(&self) -> Vec<WeightedLayout> {
        self.layouts().weighted(&weights(self.repertoire.hiding))
    }

    /// `None` if no layout fits the answers.
    pub fn aim(&self, view: &View, seed: u64) -> Option<Cell> {
        let mut for_game = rng::for_game(seed);
        let symmetry = Symmetry::numbered(for_game.random_range(0..Symmetry::COUNT));
        let hunt = self.repertoire.hunts.choose(&mut for_game)?;
        let shots = symmetry.apply(self.board, &view.mine);
        let cell =
            hunt.look_up(self.board, &shots).or_else(|| self.think(hunt, &shots, &view.theirs, seed))?;
        Some(symmetry.undo(self.board, cell))
    }

    fn think(&self, hunt: &HuntPlan, shots: &[Shot], theirs: &[Shot], seed: u64) -> Option<Cell> {
        let layouts = self.layouts();
        let mut fitting = layouts.fitting(&layouts.all, shots);
        let weights = weights(hunt.expected);
        fitting.iter_mut().for_each(|it| it.weight = weights[usize::from(it.kind)]);
        if let Some(spot) = layouts.certain_head(&fitting, shots) {
            return Some(layouts.cell(spot));
        }
        let Opponent { pace, chances } = &self.repertoire.opponent;
        let spot = if fitting.len() > ENDGAME_UP_TO {
            let wasted = shots.len() - heads_found(shots);
            let chances = chances.get(wasted..).unwrap_or_default();
            let widths = if fitting.len() > BOOK_ABOVE { OFF_BOOK_WIDTHS } else { OPENING_WIDTHS };
            Opening { layouts, chances, widths }.best_shot(&mut fitting)?
        } else {
            let stage = progress::stage_after(layouts, theirs);
            let mut endgame = Endgame::new(layouts, &fitting, pace, STYLE);
            let choices = endgame.choices(endgame.all(), STYLE);
            choices.choose_weighted(&mut rng::for_move(seed, shots.len()), |it| it.share[stage]).ok()?.spot
        };
        Some(layouts.cell(spot))
    }
}

impl Repertoire<'_> {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("every part can be written")
    }
}

impl HuntPlan<'_> {
    /// The next shot, if these follow the book and it goes on.
    pub fn look_up(&self, board: Board, shots: &[Shot]) -> Option<Cell> {
        let first_shot = |book: &[Spot]| (book[0] != END).then(|| layouts::cell(board, book[0]));
        let mut book = self.book;
        for shot in shots {
            first_shot(book).filter(|&cell| cell == shot.cell)?;
            book = skip(&book[1..], shot.answer as usize);
        }
        first_shot(book)
    }
}

/// What follows so many whole books.
fn skip(mut books: &[Spot], mut count: usize) -> &[Spot] {
    while count > 0 {
        count = if books[0] == END { count - 1 } else { count + 2 };
        books = &books[1..];
    }
    books
}
