//! What of a game an audience may see.

use referee_games::Game;
use referee_record::{Evidence, Forfeit, ForfeitKind, ForfeitReason, GameKey, GameRecord, Json, Move};

use super::edition::{Audience, Edition};
use super::withheld::Withheld;
use crate::picture::Picture;

/// It stands for a text that is not shown.
const LEFT_OUT: &str = "…";

impl Edition<'_> {
    /// A new record is filled field by field, so nothing passes unasked.
    pub(super) fn shown_game(&self, game: GameRecord) -> GameRecord {
        if self.audience == Audience::Organizer {
            return game;
        }
        let shown = |name: &str| self.shown_name(name);
        let mut key = GameKey { table: game.key().table.into_iter().map(shown).collect(), ..game.key() };
        // The first of two names opens match 1, which would give away the order of the real names.
        if key.table.len() == 2 && !key.table.is_sorted() {
            key.leg = if key.leg % 2 == 1 { key.leg.saturating_add(1) } else { key.leg.saturating_sub(1) };
        }
        let withheld = Withheld::of(&game, &self.private, |name| self.is_own(name));
        let moves = game.moves.iter().enumerate();
        GameRecord {
            first: shown(&game.first).into(),
            second: shown(&game.second).into(),
            seats: game.seats.iter().map(|name| shown(name).into()).collect(),
            scores: game.scores.clone(),
            winner: game.winner.as_deref().map(|name| shown(name).into()),
            moves: moves.map(|(index, played)| self.shown_move(played, index, &withheld)).collect(),
            forfeits: game
                .forfeits
                .iter()
                .map(|forfeit| self.shown_forfeit(forfeit, &game, &withheld))
                .collect(),
            endless: game.endless,
            display: self.shown_display(game.display.as_ref()),
            ..GameRecord::new(key)
        }
    }

    fn shown_name(&self, name: &str) -> &str {
        self.manifest.index_of(name).map_or("", |index| &self.names[index])
    }

    fn is_own(&self, name: &str) -> bool {
        self.manifest.index_of(name).is_some_and(|index| self.shows_private(index))
    }

    fn shown_move(&self, played: &Move, index: usize, withheld: &Withheld) -> Move {
        let shown = |text: &str| shown_text(text, index, withheld);
        let display = played.display.as_ref().filter(|display| withheld.allows(index, display.as_str()));
        // A judge may give a label in any later turn.
        let is_shown = |label: &String| !withheld.is_reply(index) && withheld.allows(usize::MAX, label);
        let public = Move {
            label: played.label.clone().filter(is_shown),
            by: self.shown_name(&played.by).into(),
            text: if withheld.is_reply(index) { LEFT_OUT.into() } else { shown(&played.text) },
            display: self.shown_display(display),
            ..Move::default()
        };
        if !self.is_own(&played.by) {
            return public;
        }
        Move {
            time_ms: played.time_ms,
            memory_kib: played.memory_kib,
            stderr: shown(&played.stderr),
            request: played.request.as_deref().map(shown),
            debug: played.debug.as_deref().map(shown),
            ..public
        }
    }

    fn shown_forfeit(&self, forfeit: &Forfeit, game: &GameRecord, withheld: &Withheld) -> Forfeit {
        let public = Forfeit {
            turn: forfeit.turn,
            after_moves: forfeit.after_moves,
            in_setup: forfeit.in_setup,
            ..Forfeit::new(self.shown_name(&forfeit.by), ForfeitReason::new(forfeit.kind, ""))
        };
        // What a failing judge says is the organizer's.
        if !self.is_own(&forfeit.by) || forfeit.kind == ForfeitKind::BrokeJudge {
            return public;
        }
        let shown = |text: &str| shown_text(text, game.moves.len(), withheld);
        let is_illegal = forfeit.kind == ForfeitKind::IllegalMove;
        let detail = match is_illegal.then(|| self.manifest.terms.game.positions(&game.moves).pop()).flatten()
        {
            Some(position) => self.describe_foul(position, game, forfeit),
            None => Some(shown(&forfeit.detail)),
        };
        let evidence = forfeit.evidence.as_ref().map(|run| Evidence {
            output: shown(&run.output),
            stderr: shown(&run.stderr),
            ..run.clone()
        });
        Forfeit {
            detail: detail.unwrap_or_default(),
            evidence,
            request: forfeit.request.as_deref().map(shown),
            ..public
        }
    }

    /// The recorded words may name the opponent, so the rules are asked again with the names that are shown.
    fn describe_foul(
        &self,
        mut position: Box<dyn Game>,
        game: &GameRecord,
        forfeit: &Forfeit,
    ) -> Option<String> {
        let names = [self.shown_name(&game.first), self.shown_name(&game.second)];
        let foul = position.play(&forfeit.evidence.as_ref()?.output, names).err()?;
        Some(ForfeitReason::from(foul).detail)
    }

    /// A scene, and for a contestant also a board that is drawn as a string.
    fn shown_display(&self, display: Option<&Json>) -> Option<Json> {
        let is_own_text = |display: &Json| self.audience != Audience::Public && display.string().is_some();
        display
            .filter(|display| matches!(Picture::of(display), Picture::Scene(_)) || is_own_text(display))
            .cloned()
    }
}

fn shown_text(text: &str, index: usize, withheld: &Withheld) -> String {
    if withheld.allows(index, text) { text.into() } else { LEFT_OUT.into() }
}
