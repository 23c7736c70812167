//! The games of a results folder, in their game's own format.

use referee_catalogue::{ExportedGame, ShippedGame};
use referee_common::{Context, Error, Result, refuse, text};
use referee_record::Results;

/// Gives `write` the text of each game that counts, in the order of the journal.
pub fn export(
    results: &Results,
    format: &str,
    context: &Context,
    write: impl Fn(&str) -> Result<()>,
) -> Result<()> {
    let manifest = &results.manifest;
    let game_name = &manifest.terms.game.name();
    let game = ShippedGame::read_name(game_name).and_then(Result::ok);
    let title = text::plain(&manifest.game_title());
    let exporter = match game.and_then(|game| game.family.exporter()) {
        Some(exporter) if exporter.format == format => exporter,
        Some(exporter) => refuse!("the games of {title} are exported with --{}", exporter.format),
        None => refuse!(
            "the games of {title} have no format for other tools; each is a line of JSON in games.jsonl"
        ),
    };
    results.for_each_game(|record| {
        context.cancel.check()?;
        let damaged = |why| Error::Input(text::plain(&format!("{} is damaged: {why}", record.id)));
        write(
            &(exporter.write)(ExportedGame { event: &manifest.name, game_name, record: &record })
                .map_err(damaged)?,
        )
    })
}
