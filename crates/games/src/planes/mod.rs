//! The plane game: hide planes on a board, then shoot in turn until one side's heads are all found.
//!
//! ```
//! use referee_games::planes::{Answer, Board, Cell, Layout};
//!
//! let layout = Layout::parse(Board::CLASSIC, "4 6 u")?;
//! assert_eq!(layout.answer(Cell { x: 4, y: 6 }), Answer::Head);
//! assert_eq!(layout.answer(Cell { x: 2, y: 5 }), Answer::Hit);
//! assert_eq!(Board::CLASSIC.layouts().count(), 48);
//! # Ok::<(), referee_games::Foul>(())
//! ```

mod battle;
mod board;
mod drawing;
mod game_type;
mod layout;
mod view;

pub use battle::Battle;
pub use board::{Board, Cell, Heading, Plane};
pub use drawing::{LEGEND, Sky, draw_skies};
pub use layout::Layout;
pub use view::{Answer, INPUT_FORM, SHOT_FORM, Shot, View, heads_found};
