//! The sample bots: a library of strategies, and an executable for each. This crate serves `referee`,
//! and its Rust API is not stable.
//!
//! Enter at [`ALL`] or [`find`]. A [`SampleBot`] is a pure function from `game.in` and a seed to `game.out`,
//! and [`SampleBot::main`] runs it as a program.
//!
//! ```
//! use referee_games::pick15;
//!
//! let minimax = referee_bots::find("minimax").unwrap();
//! assert_eq!(minimax.reply(pick15::GAME, "1 6 7\n2 3 5\n", 0)?, "8\n");
//! assert!(!minimax.plays("planes".parse()?));
//! # Ok::<(), String>(())
//! ```

mod bot;
pub mod pick15;
pub mod planes;
mod program;
mod rng;

use referee_games::planes::Layout;

use bot::Hunter;
pub use bot::SampleBot;

/// Every sample bot.
pub const ALL: &[SampleBot] = &[
    SampleBot {
        name: "largest-number",
        about: "takes the largest free number",
        pick15: Some(pick15::largest_number),
        planes: None,
    },
    SampleBot {
        name: "random",
        about: "makes any legal move, each as likely as another",
        pick15: Some(pick15::random),
        planes: Some(Hunter {
            plays: |_| true,
            place: Layout::random,
            aim: |view, seed| planes::random(view.board, &view.mine, seed),
        }),
    },
    SampleBot {
        name: "win-block",
        about: "wins if it can, blocks if it must, and otherwise moves at random",
        pick15: Some(pick15::win_block),
        planes: None,
    },
    SampleBot {
        name: "case-analysis",
        about: "never loses, by a list of rules and no search",
        pick15: Some(pick15::case_analysis),
        planes: None,
    },
    SampleBot {
        name: "minimax",
        about: "never loses, and beats a random player as often as that allows",
        pick15: Some(pick15::minimax),
        planes: None,
    },
    SampleBot {
        name: "plane-bisect",
        about: "halves the placements of each heading in turn (7x1)",
        pick15: None,
        planes: Some(Hunter {
            plays: planes::bisect::plays,
            place: Layout::random,
            aim: |view, seed| planes::bisect::aim(view.board, &view.mine, seed),
        }),
    },
    SampleBot {
        name: "plane-cross",
        about: "shoots a cross at the centre, then finishes among what fits (7x1 and 11x2)",
        pick15: None,
        planes: Some(Hunter {
            plays: planes::cross::plays,
            place: Layout::random,
            aim: |view, seed| planes::cross::aim(view.board, &view.mine, seed),
        }),
    },
    SampleBot {
        name: "plane-hunter",
        about: "looks ahead over the layouts that fit, on any board",
        pick15: None,
        planes: Some(Hunter {
            plays: |_| true,
            place: Layout::random,
            aim: |view, seed| planes::hunter::aim(view.board, &view.mine, seed),
        }),
    },
    SampleBot {
        name: "plane-ace",
        about: "hides and hunts to win the race, on any board",
        pick15: None,
        planes: Some(Hunter { plays: |_| true, place: planes::ace::place, aim: planes::ace::aim }),
    },
];

pub fn find(name: &str) -> Option<&'static SampleBot> {
    ALL.iter().find(|bot| bot.name == name)
}
