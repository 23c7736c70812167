//! The executors for Windows and macOS: they hold a program to its limits, and have no sandbox. This crate
//! serves `referee`, and its Rust API is not stable.
//!
//! Enter at [`PortableExecutor`]. Programs are started by a launcher, a helper process which is this same
//! executable with the argument [`LAUNCHER_ARG`]. `main` must answer that argument by calling [`serve`].
//! Only `family` differs between systems: it has job objects on Windows, and process groups on Unix.

mod client;
mod executor;
mod family;
mod launcher;
mod order;

pub use client::{LAUNCHER_ARG, scratch_place};
pub use executor::PortableExecutor;
pub use launcher::serve;
