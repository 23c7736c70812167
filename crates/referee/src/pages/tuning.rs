//! The page of a tuning. `web/tuning/main.js` draws it.

use std::io::Write;
use std::path::{Path, PathBuf};

use referee_common::{Result, files};
use serde::Serialize;

use super::{TUNING, json};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TuningPage {
    pub title: String,
    pub games: u32,
    pub planned_games: u32,
    pub parameters: Vec<ParameterPlot>,
    /// Once it has been played.
    pub duel: Option<TuningDuel>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ParameterPlot {
    pub name: String,
    pub start: f64,
    pub range: [f64; 2],
    pub best: f64,
    pub is_unread: bool,
    /// Each has the games so far, the centre of the search, and the values one spread below and above it.
    pub points: Vec<[f64; 4]>,
}

/// Of the found values against the start.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TuningDuel {
    /// Beside the page.
    pub folder: String,
    pub pairs: u32,
    pub elo: Option<f64>,
    pub error: Option<f64>,
}

pub fn path_in(folder: &Path) -> PathBuf {
    folder.join("report.html")
}

pub fn write(page: &TuningPage, folder: &Path) -> Result<()> {
    let [head, tail] = TUNING.halves();
    files::replace_with(&path_in(folder), |out| {
        out.write_all(head.as_bytes())?;
        json::open_element(out, "tuning")?;
        json::write(out, page)?;
        json::close_element(out)?;
        out.write_all(tail.as_bytes())
    })
}
