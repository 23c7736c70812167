//! The Python modules that many entries import and that the machine lacks.

use std::collections::BTreeMap;

use referee_common::{Result, text};
use referee_record::{Results, Standings, journal};
use referee_toolchain::python;
use serde::Serialize;

use crate::arena::{Arena, BuiltBot};

/// A module is the machine's lack if this many entries fail for it.
const MANY: usize = 2;

#[derive(Serialize)]
pub struct MissingModule {
    /// Of those that import it.
    pub names: Vec<String>,
    /// Says which module it is, and how to install it.
    pub message: String,
}

/// `failures` has a contestant's name with the detail of its forfeit.
pub fn among<'a>(
    failures: impl IntoIterator<Item = (&'a str, &'a str)>,
    arena: &Arena,
) -> Vec<MissingModule> {
    let mut importers: BTreeMap<&str, Vec<&BuiltBot>> = BTreeMap::new();
    for (name, detail) in failures {
        if let Some((module, built)) = module_in(detail).zip(arena.contestant(name)) {
            importers.entry(module).or_default().push(built);
        }
    }
    importers.retain(|_, bots| bots.len() >= MANY);
    let missing = |(module, bots): (&str, Vec<&BuiltBot>)| {
        let cure = python::how_to_install_module(module, bots[0].bot.program()?.argv[0].as_ref());
        let names = Vec::from_iter(bots.iter().map(|built| built.name().to_owned()));
        let message = format!(
            "this machine's Python has no module {module}, which {} bots import: {}. If it is the course's own code, give it \
             under [framework]. If you know it as a package that the course allows, {cure}",
            names.len(),
            text::list(&names)
        );
        Some(MissingModule { names, message })
    };
    importers.into_iter().filter_map(missing).collect()
}

/// The same, by each contestant's first forfeit.
pub fn in_results(results: &Results, standings: &Standings, arena: &Arena) -> Result<Vec<MissingModule>> {
    let mut failures = Vec::new();
    for row in standings.standings.iter().chain(&standings.house) {
        let Some(offset) = row.first_forfeit else { continue };
        let game = journal::read_at(&results.folder, offset)?;
        failures.extend(game.forfeit_by(&row.name).map(|forfeit| (&row.name, forfeit.detail.clone())));
    }
    Ok(among(failures.iter().map(|(name, detail)| (name.as_str(), detail.as_str())), arena))
}

/// A bot can print anything, so only a plain name is taken.
fn module_in(detail: &str) -> Option<&str> {
    let (_, rest) = detail.split_once("ModuleNotFoundError: No module named '")?;
    let (module, _) = rest.split_once('\'')?;
    module.chars().all(|c| c.is_ascii_alphanumeric() || c == '_').then_some(module)
}
