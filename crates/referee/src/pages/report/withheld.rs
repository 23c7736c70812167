//! The replies of one game that a reader must not see, and the later texts that repeat them.

use std::collections::{HashMap, HashSet};

use referee_engine::protocol::foul_after;
use referee_record::{Forfeit, ForfeitKind, GameRecord, Move};

use super::identities::Identities;

/// A text repeats a reply if they share this many bytes. That holds for a cut or quoted copy too.
const PIECE_BYTES: usize = 4;

type Piece = [u8; PIECE_BYTES];

pub struct Withheld<'a> {
    identities: &'a Identities,
    /// Indices into the game's moves, in order.
    replies: Vec<usize>,
    /// Of those replies, without the pieces that the game had shown before them.
    pieces: HashSet<Piece>,
}

impl<'a> Withheld<'a> {
    /// What a judge refused was no move, and may be anything that the bot printed. A reply that names a student
    /// is withheld too. `is_own` tells the reader's name, whose own replies never are.
    pub fn of(game: &GameRecord, identities: &'a Identities, is_own: impl Fn(&str) -> bool) -> Withheld<'a> {
        let refused = refused_replies(game);
        let suspect = replies_before_a_foul(game);
        let is_private =
            |index: usize| refused.contains(&index) || identities.is_any_in(&game.moves[index].text);
        let is_withheld = |&index: &usize| {
            let Move { by, request, .. } = &game.moves[index];
            // A move of a built-in game has no request, and is in the game's own form.
            request.is_some() && !is_own(by) && (is_private(index) || suspect.contains(&index))
        };
        let mut replies = Vec::from_iter((0..game.moves.len()).filter(is_withheld));
        let Some(&first) = replies.first() else {
            return Withheld { identities, replies, pieces: HashSet::new() };
        };

        let mut private =
            HashSet::from_iter(replies.iter().flat_map(|&index| pieces(&game.moves[index].text)));
        let before = &game.moves[..first];
        let displays = game.display.iter().chain(before.iter().flat_map(|played| &played.display));
        let shown = before.iter().map(|played| played.text.as_str()).chain(displays.map(|it| it.as_str()));
        for piece in shown.flat_map(pieces) {
            private.remove(&piece);
        }
        // What a player wrote before any request repeated a withheld reply is their own.
        let all_private = private.clone();
        let mut may_repeat = HashSet::new();
        for (index, played) in game.moves.iter().enumerate() {
            let mut request = played.request.iter().flat_map(|request| pieces(request));
            if index > first && request.any(|piece| all_private.contains(&piece)) {
                may_repeat.insert(&played.by);
            }
            if !may_repeat.contains(&played.by) && replies.binary_search(&index).is_err() {
                pieces(&played.text).for_each(|piece| _ = private.remove(&piece));
            }
        }
        replies.retain(|&index| {
            is_private(index) || pieces(&game.moves[index].text).any(|piece| private.contains(&piece))
        });
        Withheld { identities, replies, pieces: private }
    }

    pub fn is_reply(&self, index: usize) -> bool {
        self.replies.binary_search(&index).is_ok()
    }

    /// Whether a text that came with the move at this index may be shown.
    pub fn allows(&self, index: usize, text: &str) -> bool {
        self.replies.first().is_none_or(|&first| index < first)
            || !(pieces(text).any(|piece| self.pieces.contains(&piece)) || self.identities.is_any_in(text))
    }
}

/// Each lies within a word, or is of letters alone and runs over short words.
fn pieces(text: &str) -> impl Iterator<Item = Piece> {
    let text = text.to_ascii_lowercase().into_bytes();
    let is_in_word = |byte: &u8| !byte.is_ascii() || byte.is_ascii_alphanumeric();
    let letters =
        Vec::from_iter(text.iter().copied().filter(|byte| is_in_word(byte) && !byte.is_ascii_digit()));
    let runs = text.split(|byte| !is_in_word(byte)).chain([&letters[..]]);
    let windows = runs.flat_map(|run| run.windows(PIECE_BYTES));
    Vec::from_iter(windows.map(|window| std::array::from_fn(|at| window[at]))).into_iter()
}

/// Where the game goes on, a judge may name a foul long after it, so it may have refused any reply of that seat.
fn replies_before_a_foul(game: &GameRecord) -> HashSet<usize> {
    let is_named_by_judge = |forfeit: &Forfeit| {
        forfeit.kind == ForfeitKind::IllegalMove
            && forfeit.turn.is_some()
            && game.move_behind(forfeit).is_some()
    };
    let has_fouled = |&index: &usize| game.forfeit_by(&game.moves[index].by).is_some_and(is_named_by_judge);
    (0..game.moves.len()).filter(has_fouled).collect()
}

/// The indices of the replies that the judge refused.
fn refused_replies(game: &GameRecord) -> HashSet<usize> {
    let mut refused = HashSet::new();
    for forfeit in game.forfeits.iter().filter(|forfeit| game.move_behind(forfeit).is_some()) {
        refused.extend(game.moves.iter().rposition(|played| played.by == forfeit.by));
    }
    // Botzone's judges do not say whose foul it was, but it was not the winner's.
    let mut latest = HashMap::new();
    for (index, played) in game.moves.iter().enumerate() {
        if game.winner.as_ref() != Some(&played.by) {
            latest.insert(&played.by, index);
        }
        if foul_after(played).is_some() {
            refused.extend(latest.values());
        }
    }
    refused
}
