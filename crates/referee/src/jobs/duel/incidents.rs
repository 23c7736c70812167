//! The inputs of a duel's forfeits, saved as `check` saves them.

use std::collections::BTreeSet;

use referee_record::{ForfeitKind, ForfeitReason, Seed};
use serde::Serialize;

use super::SIDES;
use super::pair::PlayedGame;
use crate::arena::Arena;
use crate::jobs::check::{InputStore, SavedGame, SavedInput};

/// Of each side. A bot that forfeits every game of a long duel would fill the folder.
const MOST_SAVED: usize = 100;

#[derive(Serialize)]
pub struct DuelIncident {
    pub by: String,
    #[serde(flatten)]
    reason: ForfeitReason,
    stderr: String,
    #[serde(flatten)]
    pub saved: SavedInput,
}

pub struct DuelIncidents {
    stores: [InputStore; 2],
    seen: [BTreeSet<(ForfeitKind, String)>; 2],
    has_failed: bool,
    pub all: Vec<DuelIncident>,
}

impl DuelIncidents {
    pub fn new(stores: [InputStore; 2]) -> DuelIncidents {
        DuelIncidents { stores, seen: Default::default(), has_failed: false, all: Vec::new() }
    }

    /// A folder that cannot be written gives a warning, and does not change the duel's result.
    pub fn add(&mut self, PlayedGame { record, inputs }: &PlayedGame, seed: &Seed, arena: &Arena) {
        for (seat, (name, input)) in record.names().into_iter().zip(inputs).enumerate() {
            let Some(forfeit) = record.forfeit_by(name).filter(|it| it.kind != ForfeitKind::Build) else {
                continue;
            };
            let side = usize::from(name == SIDES[1]);
            let seen = &mut self.seen[side];
            if self.has_failed || seen.len() == MOST_SAVED || !seen.insert((forfeit.kind, input.clone())) {
                continue;
            }
            let game = SavedGame { input: input.clone(), seed: seed.clone(), seat, record: record.clone() };
            match self.stores[side].save_forfeit(format!("{name}-{}", forfeit.kind), &arena.terms, game) {
                Ok(saved) => {
                    let reason = forfeit.reason();
                    let stderr = forfeit.stderr().into();
                    self.all.push(DuelIncident { by: name.into(), reason, stderr, saved });
                }
                Err(error) => {
                    arena.context.warn(format!("the inputs of forfeits are not saved: {error}"));
                    self.has_failed = true;
                }
            }
        }
    }
}
