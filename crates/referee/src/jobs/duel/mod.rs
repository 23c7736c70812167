//! Measures one bot against another, in pairs of matches with the sides swapped. Enter at [`duel`].

mod figures;
mod folder;
mod incidents;
mod independence;
mod pair;
mod sprt;
mod statistics;
mod tally;

use referee_common::{Result, refuse, text};
use referee_record::Seed;

pub use figures::Estimate;
pub use folder::DuelFolder;
pub use incidents::DuelIncident;
pub use sprt::Sprt;
pub use tally::{Certainty, Duel, DuelOptions};

use super::TOO_LONG;
use super::check::InputStore;
use crate::arena::{Arena, Runners};
use incidents::DuelIncidents;
use independence::IndependenceTest;
use pair::{PairResult, PlayedGame};

/// The names of the two sides, in the order of every array here.
pub const SIDES: [&str; 2] = ["new", "old"];

pub struct DuelResult {
    pub duel: Duel,
    pub incidents: Vec<DuelIncident>,
}

/// The arena's contestants are named as in [`SIDES`], and `stores` take the inputs of their forfeits.
/// `open_folder` gives the results folder, if one is wanted, once there is something to play.
pub fn duel(
    arena: &Arena,
    options: DuelOptions,
    seed: &Seed,
    stores: [InputStore; 2],
    open_folder: impl FnOnce() -> Result<Option<DuelFolder>>,
) -> Result<DuelResult> {
    let new = &arena.contestants[0];
    let old = &arena.contestants[1];
    let context = &arena.context;
    if let Some(why) = old.describe_build_failure() {
        refuse!("there is nothing to measure against, since {}", why.trim_end());
    }
    if let Some(why) = new.describe_build_failure() {
        context.note(why);
    }
    let mut folder = open_folder()?;
    let mut incidents = DuelIncidents::new(stores);
    let mut independence = IndependenceTest::start();
    let keep = |games: Vec<PlayedGame>| {
        for game in games {
            incidents.add(&game, seed, arena);
            independence.add(&game.record);
            if let Some(folder) = &mut folder {
                folder.add(game.record)?;
            }
        }
        Ok(())
    };
    let runners = Runners::new(arena);
    let status = context.status_line();
    let play_pair = |index| runners.with(|runner| PairResult::play(arena, seed, index, runner));
    let watch =
        |duel: &Duel| status.show(format!("{}: {}", text::count(duel.pairs(), "pair"), duel.status()));
    let mut duel = Duel::new(options, pair::same_program(&new.build, &old.build));
    let played = arena.pool.install(|| duel.play(play_pair, keep, watch));
    drop(status);
    if played.is_err() && duel.pairs() > 0 {
        context.note(format!("The duel was stopped, so it has no verdict.\n{}", duel.tally().trim_end()));
    }
    if let Some(folder) = folder {
        folder.finish(played.clone().err(), context)?;
    }
    played?;
    if duel.too_long {
        context.warn(TOO_LONG);
    }
    if let Some(forfeit) = duel.broken_baseline() {
        refuse!("there is nothing to measure against, since old forfeits every game. The first: {forfeit}");
    }
    if duel.certainty() != Some(Certainty::SameProgram) {
        duel.own_luck = independence.finish(duel.pairs(), seed, arena)?;
    }
    Ok(DuelResult { duel, incidents: incidents.all })
}
