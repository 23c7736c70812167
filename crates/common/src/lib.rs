//! What every layer of the referee shares. This crate serves `referee`, and its Rust API is not stable.
//!
//! A function that can fail returns an [`Error`]. One that takes long, or has something to tell the user,
//! takes a [`Context`]: it sends [`Event`]s instead of printing, and stops when it is cancelled.
//!
//! ```
//! use referee_common::{Context, Error};
//!
//! let (sender, events) = std::sync::mpsc::channel();
//! let context = Context::new(move |event| sender.send(event).unwrap());
//! context.warn("the seed is short");
//! assert_eq!(events.recv(), Ok(referee_common::Event::Warning("the seed is short".into())));
//!
//! context.cancel.cancel();
//! assert!(matches!(context.cancel.check(), Err(Error::Interrupted)));
//! ```

mod cancel;
mod context;
mod encoding;
mod error;
pub mod file_names;
pub mod files;
pub mod names;
mod stamps;
pub mod system;
pub mod text;
pub mod units;

pub use cancel::{CancelHook, CancelToken};
pub use context::{Context, Event, Progress, StatusLine};
pub use encoding::{Decoded, LocalEncoding, Reading};
pub use error::{Error, Result};
pub use stamps::FileStamps;
pub use system::System;

/// The z-score of a two-sided 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// Where a share of so many games puts the chance of a win, with 95% confidence.
pub fn wilson_interval(share: f64, games: f64) -> [f64; 2] {
    let pull = Z_95 * Z_95 / games;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let margin = Z_95 * ((share * (1.0 - share) + pull / 4.0) / games).sqrt() / (1.0 + pull);
    [centre - margin, centre + margin]
}
