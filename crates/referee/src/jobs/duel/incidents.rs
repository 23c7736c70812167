//! The inputs of a duel's forfeits, saved as `check` saves them.

use std::collections::BTreeSet;

use referee_record::duel::side_of;
use referee_record::{ForfeitKind, ForfeitReason, GameRecord, Seed};
use serde::Serialize;

use super::folder::SeatInputs;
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
    /// `None` if nothing is to be saved.
    stores: Option<[InputStore; 2]>,
    seen: [BTreeSet<(ForfeitKind, String)>; 2],
    pub all: Vec<DuelIncident>,
}

impl DuelIncidents {
    pub fn new(stores: Option<[InputStore; 2]>) -> DuelIncidents {
        DuelIncidents { stores, seen: Default::default(), all: Vec::new() }
    }

    /// Gives the inputs that it has saved. A folder that cannot be written gives a warning, and does not change the duel's result.
    pub fn add(
        &mut self,
        record: &GameRecord,
        inputs: &SeatInputs,
        seed: &Seed,
        arena: &Arena,
    ) -> SeatInputs {
        let mut saved_inputs = SeatInputs::new();
        for (seat, name) in record.names().into_iter().enumerate() {
            let forfeit = record.forfeit_by(name).filter(|it| it.kind != ForfeitKind::Build);
            let (Some(forfeit), Some(side), Some(input), Some(stores)) =
                (forfeit, side_of(name), inputs.get(&seat), &self.stores)
            else {
                continue;
            };
            let seen = &mut self.seen[side];
            if seen.len() == MOST_SAVED || !seen.insert((forfeit.kind, input.clone())) {
                continue;
            }
            let game = SavedGame { input: input.clone(), seed: seed.clone(), seat, record: record.clone() };
            match stores[side].save_forfeit(format!("{name}-{}", forfeit.kind), &arena.terms, game) {
                Ok(saved) => {
                    let reason = forfeit.reason();
                    let stderr = forfeit.stderr().into();
                    self.all.push(DuelIncident { by: name.into(), reason, stderr, saved });
                    saved_inputs.insert(seat, input.clone());
                }
                Err(error) => {
                    arena.context.warn(format!("the inputs of forfeits are not saved: {error}"));
                    self.stores = None;
                }
            }
        }
        saved_inputs
    }
}
