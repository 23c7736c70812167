//! `report.html`, written in one pass over the games. `web/report/data.js` reads what this writes.

mod json;
mod packed;
mod replays;
mod summary;
mod writer;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use referee_common::{CancelToken, Error, Result};
use referee_record::{Results, Standings};

use writer::{GameRow, ReportWriter};

const PAGE: &str = "report.html";

/// After Ctrl-C, a report that takes longer than this is given up, and the old one stays.
const GRACE: Duration = Duration::from_millis(400);

/// Gives the page's path.
pub fn write(results: &Results, standings: &Standings, cancel: &CancelToken) -> Result<PathBuf> {
    let (manifest, path, started) = (&results.manifest, results.folder.join(PAGE), Instant::now());
    let mut ranks = vec![0; manifest.contestants.len()];
    for (rank, index) in standings.standings.iter().filter_map(|row| manifest.index_of(&row.name)).enumerate()
    {
        ranks[index] = rank;
    }
    let mut usage = vec![summary::UsageTotals::default(); ranks.len()];
    let mut writer = ReportWriter::new(&results.folder).map_err(Error::input_io("write", &path))?;
    results.for_each_game(|game| {
        if started.elapsed() > GRACE {
            cancel.check()?;
        }
        let Some(players) = manifest.players(&game) else { return Ok(()) };
        let row = GameRow {
            seats: players.into_iter().map(|index| ranks[usize::from(index)]).collect(),
            round: game.round,
            leg: game.leg,
            game: game.game,
            places: game.places(),
            forfeits: game.names().into_iter().map(|name| game.forfeit_kind(name)).collect(),
            moves: game.moves.len(),
            endless: game.endless,
        };
        for (rank, name) in row.seats.into_iter().zip(game.names()) {
            usage[rank].add(&game, name);
        }
        writer.add(row, &packed::replay(&game)).map_err(Error::machine_io("write", &path))
    })?;
    writer
        .finish(&summary::summary(results, standings, &usage))
        .map_err(Error::machine_io("write", &path))?;
    Ok(path)
}
