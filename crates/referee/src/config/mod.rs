//! What the user sets. Enter at [`Config`], which defines every key of the tournament file and every flag that
//! overrides one. [`Settings`] is a `Config` with the bots, languages and openings that it names.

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
mod openings;
mod own;
#[cfg(test)]
mod reference;
#[cfg(test)]
mod schema;
mod settings;
mod terms;
mod title;
mod values;

pub use definition::{CONTESTANTS, Config, SeedingSource};
pub use flags::{GameFlags, TournamentFlags};
pub use folder_game::GAME_FILE;
pub use own::OwnSettings;
pub use settings::{DEFAULT_GAME, Settings, usual_jobs};
pub use values::Whole;
