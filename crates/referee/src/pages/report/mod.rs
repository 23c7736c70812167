//! `report.html` and its editions for the public and for one contestant, each written in one pass over the games.
//! `web/report/data.js` reads what this writes.

mod duel;
mod edition;
mod identities;
pub mod packed;
mod replays;
mod shown_game;
mod summary;
mod summary_data;
mod withheld;
pub mod writer;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use referee_common::{CancelToken, Error, Result};
use referee_record::{GameRecord, GameSummary, Results, Standings, journal};

pub use edition::{Audience, Edition, aliases, name_holds_id};
pub use writer::{is_own_page, mark_as_stuck};

use writer::{GameRow, ReportWriter};

const PAGE: &str = "report.html";

/// After Ctrl-C, a report that takes longer than this is given up, and the old one stays.
const GRACE: Duration = Duration::from_millis(400);

/// Writes the organizer's report, and gives the page's path.
pub fn write(results: &Results, standings: &Standings, cancel: &CancelToken) -> Result<PathBuf> {
    let edition = Edition::with_own_names(&results.manifest, Audience::Organizer);
    let path = results.folder.join(PAGE);
    write_edition(results, standings, &edition, &path, cancel).map(|()| path)
}

pub fn write_edition(
    results: &Results,
    standings: &Standings,
    edition: &Edition,
    path: &Path,
    cancel: &CancelToken,
) -> Result<()> {
    let manifest = &results.manifest;
    let started = Instant::now();
    let listed = summary::listed(standings, edition);
    let mut positions = vec![0; manifest.contestants.len()];
    for (position, entry) in listed.iter().enumerate() {
        positions[entry.index] = position;
    }
    let mut usage = vec![summary_data::UsageTotals::default(); positions.len()];
    let stands_alone = matches!(edition.audience, Audience::Contestant(_));
    let mut writer = ReportWriter::new(path, stands_alone).map_err(Error::input_io("write", path))?;
    let extras = crate::extras::of(&manifest.terms.game);
    let mut duel = duel::DuelReader::of(results).filter(|_| edition.audience == Audience::Organizer);
    let add = |game: GameRecord| {
        if started.elapsed() > GRACE {
            cancel.check()?;
        }
        let Some(players) = manifest.players(&game) else { return Ok(()) };
        for (index, name) in players.into_iter().zip(game.names()) {
            usage[usize::from(index)].add(&game, name);
        }
        let game = edition.shown_game(game);
        let row = GameRow {
            seats: players.into_iter().map(|index| positions[usize::from(index)]).collect(),
            round: game.round,
            leg: game.leg,
            game: game.game,
            places: game.places(),
            forfeits: game.names().into_iter().map(|name| game.forfeit_kind(name)).collect(),
            moves: game.moves.len(),
            endless: game.endless,
        };
        writer
            .add(row, &packed::replay(&game, extras.as_deref()))
            .map_err(Error::machine_io("write", path))?;
        if let Some(duel) = &mut duel {
            duel.add(game);
        }
        Ok(())
    };
    match edition.audience {
        Audience::Organizer => results.for_each_game(add)?,
        audience => for_each_shown_game(results, audience, &positions, add)?,
    }
    let mut summary = summary::summary(results, standings, edition, &listed, &usage);
    summary.duel = duel.map(|duel| duel.finish(standings.complete));
    writer.finish(&summary).map_err(Error::machine_io("write", path))
}

/// Reads the games that this audience sees. The journal's order follows the real names, so the games are shuffled.
fn for_each_shown_game(
    results: &Results,
    audience: Audience,
    positions: &[usize],
    mut visit: impl FnMut(GameRecord) -> Result<()>,
) -> Result<()> {
    let is_shown = |game: &&GameSummary| match audience {
        Audience::Contestant(index) => game.match_key.table.contains(&(index as u16)),
        _ => true,
    };
    let mut games = Vec::from_iter(results.counted_games().filter(is_shown));
    games.sort_by_cached_key(|game| {
        let first_listed = game.match_key.table.iter().map(|&index| positions[usize::from(index)]).min();
        (first_listed, results.manifest.seed.for_alias(&game.offset.to_string()))
    });
    games.into_iter().try_for_each(|game| visit(journal::read_at(&results.folder, game.offset)?))
}
