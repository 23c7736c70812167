//! The built-in games. Each registers itself in its own folder, with [`register!`](crate::register).

use std::fmt;
use std::str::FromStr;

use crate::Game;

/// The numbers in a game's name, such as the 11 and the 2 of `planes-11x2`.
pub type Variant = [i32; 2];

/// What is known of a game before it starts. Only the first three methods are needed.
pub trait GameType: Sync {
    /// In lower case, and without a variant.
    fn name(&self) -> &'static str;

    fn start(&self, variant: Variant) -> Box<dyn Game>;

    /// The most moves of one player in a game, on average over the two seats.
    fn most_moves(&self, variant: Variant) -> f64;

    /// `None` if `name`, which is in lower case, is not a name of this game.
    fn read_name(&self, name: &str) -> Option<Result<Variant, String>> {
        (name == self.name()).then_some(Ok(Variant::default()))
    }

    fn write_name(&self, _: Variant) -> String {
        self.name().into()
    }

    /// Its names, for a message.
    fn usage(&self) -> &'static str {
        self.name()
    }

    /// The games in a match, unless a tournament says otherwise.
    fn best_of(&self) -> u32 {
        1
    }

    fn can_be_drawn(&self) -> bool {
        true
    }

    /// Whether each side's first move is hidden from the other.
    fn opens_in_secret(&self) -> bool {
        false
    }

    /// Whether its records leave out the requests and the scenes, which keeps a large journal small.
    /// Such a game needs [`Game::draw`], and drawings of its own in the pages.
    fn records_only_moves(&self) -> bool {
        false
    }
}

/// A built-in game, as its name gives it.
#[derive(Clone, Copy)]
pub struct BuiltinGame {
    pub kind: &'static dyn GameType,
    pub variant: Variant,
}

#[doc(hidden)]
pub struct RegisteredGame(pub &'static dyn GameType);

inventory::collect!(RegisteredGame);

/// Makes a [`GameType`] known to every command.
#[macro_export]
macro_rules! register {
    ($kind:expr) => {
        $crate::inventory::submit!($crate::RegisteredGame(&$kind));
    };
}

impl BuiltinGame {
    /// Sorted by name.
    pub fn all_kinds() -> Vec<&'static dyn GameType> {
        let mut kinds = Vec::from_iter(inventory::iter::<RegisteredGame>().map(|registered| registered.0));
        kinds.sort_by_key(|kind| kind.name());
        kinds
    }

    /// The names of all the games, for a message.
    pub fn usage() -> String {
        Vec::from_iter(BuiltinGame::all_kinds().iter().map(|kind| kind.usage())).join(", ")
    }

    /// `None` if no game has such a name.
    pub fn read_name(name: &str) -> Option<Result<BuiltinGame, String>> {
        let plain = name.trim().to_lowercase();
        let read = |kind: &'static dyn GameType| {
            Some(kind.read_name(&plain)?.map(|variant| BuiltinGame { kind, variant }))
        };
        BuiltinGame::all_kinds().into_iter().find_map(read)
    }

    pub fn start(self) -> Box<dyn Game> {
        self.kind.start(self.variant)
    }
}

impl FromStr for BuiltinGame {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let unknown = || Err(format!("unknown game {name:?}; use {}", BuiltinGame::usage()));
        BuiltinGame::read_name(name).unwrap_or_else(unknown)
    }
}

impl PartialEq for BuiltinGame {
    fn eq(&self, other: &BuiltinGame) -> bool {
        self.kind.name() == other.kind.name() && self.variant == other.variant
    }
}

impl fmt::Display for BuiltinGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind.write_name(self.variant))
    }
}

impl fmt::Debug for BuiltinGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
