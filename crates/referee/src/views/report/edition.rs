//! For whom a report is written, and what of a game they may see.

use std::collections::BTreeSet;

use referee_common::{Result, refuse};
use referee_record::{
    Contestant, Forfeit, ForfeitKind, ForfeitReason, GameKey, GameRecord, Json, Manifest, Move,
};

use crate::views::picture::Picture;

/// A run of this many digits in a name is taken for a student's number.
const DIGITS_OF_AN_ID: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Organizer,
    Public,
    /// The manifest's contestant with this index.
    Contestant(usize),
}

pub struct Edition<'a> {
    pub manifest: &'a Manifest,
    pub audience: Audience,
    /// As they are shown, in the manifest's order.
    pub names: Vec<String>,
}

/// Whether showing its name would show an id.
pub fn name_holds_id(manifest: &Manifest, who: &Contestant) -> bool {
    let mut ids = who.id.iter().chain(manifest.student(&who.name).map(|student| &student.id));
    let has_number =
        who.name.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() >= DIGITS_OF_AN_ID);
    !who.house && (has_number || ids.any(|id| who.name.contains(id.as_str())))
}

/// The roster's alias, or else a code that follows from the seed. A house bot keeps its name.
pub(super) fn alias_of(manifest: &Manifest, who: &Contestant) -> String {
    match manifest.student(&who.name).and_then(|student| student.alias.clone()) {
        _ if who.house => who.name.clone(),
        Some(alias) => alias,
        None => format!("Player {:08X}", manifest.seed.for_alias(&who.name) as u32),
    }
}

/// In the manifest's order.
pub fn aliases(manifest: &Manifest) -> Result<Vec<String>> {
    let alias = |who| alias_of(manifest, who);
    let (aliases, mut seen) = (Vec::from_iter(manifest.contestants.iter().map(alias)), BTreeSet::new());
    match aliases.iter().find(|&alias| !seen.insert(alias)) {
        Some(twice) => {
            refuse!("two bots would both be shown as {twice:?}; give one another alias on the roster")
        }
        None => Ok(aliases),
    }
}

impl Edition<'_> {
    pub fn with_own_names(manifest: &Manifest, audience: Audience) -> Edition<'_> {
        Edition {
            manifest,
            audience,
            names: manifest.contestants.iter().map(|who| who.name.clone()).collect(),
        }
    }

    /// Whether a contestant's logs, notes and measurements are shown.
    pub(super) fn shows_private(&self, index: usize) -> bool {
        [Audience::Organizer, Audience::Contestant(index)].contains(&self.audience)
    }

    /// The game as this audience sees it. A new record is filled field by field, so nothing passes unasked.
    pub(super) fn shown_game(&self, game: GameRecord) -> GameRecord {
        if self.audience == Audience::Organizer {
            return game;
        }
        let index = |name: &str| self.manifest.index_of(name);
        let shown = |name: &str| index(name).map_or("", |index| &self.names[index]);
        let is_own = |name: &str| index(name).is_some_and(|index| self.shows_private(index));

        let mut key = GameKey { table: game.key().table.into_iter().map(shown).collect(), ..game.key() };
        // The first of two names opens match 1, which would give away the order of the real names.
        if key.table.len() == 2 && !key.table.is_sorted() {
            key.leg = if key.leg % 2 == 1 { key.leg.saturating_add(1) } else { key.leg.saturating_sub(1) };
        }
        let refused = Vec::from_iter(game.forfeits.iter().filter_map(|forfeit| game.move_behind(forfeit)));
        let shown_move = |played: &Move| {
            let (by, display) = (shown(&played.by).into(), self.shown_display(played.display.as_ref()));
            match refused.iter().any(|&refused| std::ptr::eq(refused, played)) {
                _ if is_own(&played.by) => Move { by, display, ..played.clone() },
                // What the judge refused was no move, and may be anything that the bot printed.
                true => Move { by, display, text: "…".into(), ..Move::default() },
                false => Move { by, display, text: played.text.clone(), ..Move::default() },
            }
        };
        let shown_forfeit = |forfeit: &Forfeit| {
            let bare = Forfeit {
                turn: forfeit.turn,
                ..Forfeit::new(shown(&forfeit.by), ForfeitReason::new(forfeit.kind, ""))
            };
            // What a failing judge says is the organizer's.
            if !is_own(&forfeit.by) || forfeit.kind == ForfeitKind::BrokeJudge {
                return bare;
            }
            Forfeit {
                detail: forfeit.detail.clone(),
                evidence: forfeit.evidence.clone(),
                request: forfeit.request.clone(),
                ..bare
            }
        };
        GameRecord {
            first: shown(&game.first).into(),
            second: shown(&game.second).into(),
            seats: game.seats.iter().map(|name| shown(name).into()).collect(),
            scores: game.scores.clone(),
            winner: game.winner.as_deref().map(|name| shown(name).into()),
            moves: game.moves.iter().map(shown_move).collect(),
            forfeits: game.forfeits.iter().map(shown_forfeit).collect(),
            endless: game.endless,
            display: self.shown_display(game.display.as_ref()),
            ..GameRecord::new(key)
        }
    }

    /// A scene, and for a contestant also a board that is drawn as a string.
    fn shown_display(&self, display: Option<&Json>) -> Option<Json> {
        let is_own_text = |display: &Json| self.audience != Audience::Public && display.string().is_some();
        display
            .filter(|display| matches!(Picture::of(display), Picture::Scene(_)) || is_own_text(display))
            .cloned()
    }
}
