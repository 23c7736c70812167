//! What the user sets. Enter at [`Config`], which defines every key of the tournament file and every flag that
//! overrides one. [`Settings`] is a `Config` with the bots, languages and openings that it names.

mod adjudication;
mod bots;
mod definition;
mod document;
mod file;
mod flags;
mod folder_game;
mod grading;
mod judge;
mod languages;
mod layout;
mod limits;
mod named_game;
mod openings;
mod own;
#[cfg(test)]
mod reference;
#[cfg(test)]
mod schema;
mod settings;
mod shipped;
mod terms;
mod title;
mod values;

pub use definition::{CONTESTANTS, Config, SeedingSource};
pub use flags::{GameFlags, TournamentFlags};
pub use folder_game::GAME_FILE;
pub use named_game::{DEFAULT_GAME, NamedGame};
pub use own::OwnSettings;
pub use settings::{Settings, usual_jobs};
pub use shipped::python_of;
pub use values::Whole;
