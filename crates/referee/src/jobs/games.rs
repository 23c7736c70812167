//! The games that can be chosen by name.

use referee_catalogue::{FAMILIES, ListedGame};
use referee_games::{BuiltinGame, GameType};
use referee_toolchain::Languages;

use crate::config::python_of;

pub fn list_games() -> Vec<ListedGame> {
    let builtin = |kind: &dyn GameType| ListedGame {
        name: kind.name().into(),
        players: Some(2),
        bots: "files",
        needs: None,
        ready: true,
    };
    let python = python_of(&Languages::default());
    let shipped = FAMILIES.iter().flat_map(|family| family.list(&python));
    BuiltinGame::all_kinds().into_iter().map(builtin).chain(shipped).collect()
}
