//! The replies of one game that a reader must not see, and the later texts that repeat them.

use std::collections::{HashMap, HashSet};

use referee_record::{ForfeitKind, GameRecord, Move};

use super::identities::Identities;

/// A text repeats a reply if they share this many bytes of a word. That holds for a cut or quoted copy too.
const PIECE_BYTES: usize = 4;

type Piece = [u8; PIECE_BYTES];

#[derive(Default)]
pub struct Withheld {
    /// Indices into the game's moves, in order.
    replies: Vec<usize>,
    /// Of those replies, without the pieces that the game had shown before them.
    pieces: HashSet<Piece>,
}

impl Withheld {
    /// What a judge refused was no move, and may be anything that the bot printed. A reply that names a student
    /// is withheld too. `is_own` tells the reader's name, whose own replies never are.
    pub fn of(game: &GameRecord, identities: &Identities, is_own: impl Fn(&str) -> bool) -> Withheld {
        let refused = refused_replies(game);
        let is_withheld = |&index: &usize| {
            let Move { by, text, request, .. } = &game.moves[index];
            // A move of a built-in game has no request, and is in the game's own form.
            request.is_some() && !is_own(by) && (refused.contains(&index) || identities.is_any_in(text))
        };
        let replies = Vec::from_iter((0..game.moves.len()).filter(is_withheld));
        let Some(&first) = replies.first() else { return Withheld::default() };

        let mut private =
            HashSet::from_iter(replies.iter().flat_map(|&index| pieces(&game.moves[index].text)));
        let before = &game.moves[..first];
        let displays = game.display.iter().chain(before.iter().flat_map(|played| &played.display));
        let shown = before.iter().map(|played| played.text.as_str()).chain(displays.map(|it| it.as_str()));
        for piece in shown.flat_map(pieces) {
            private.remove(&piece);
        }
        // What the reader wrote before any request repeated a withheld reply is their own.
        for played in game.moves.iter().filter(|played| is_own(&played.by)) {
            if played.request.iter().flat_map(|request| pieces(request)).any(|piece| private.contains(&piece))
            {
                break;
            }
            pieces(&played.text).for_each(|piece| _ = private.remove(&piece));
        }
        Withheld { replies, pieces: private }
    }

    pub fn is_reply(&self, index: usize) -> bool {
        self.replies.binary_search(&index).is_ok()
    }

    /// Whether a text that came with the move at this index may be shown.
    pub fn allows(&self, index: usize, text: &str) -> bool {
        self.replies.first().is_none_or(|&first| index < first)
            || !pieces(text).any(|piece| self.pieces.contains(&piece))
    }
}

fn pieces(text: &str) -> impl Iterator<Item = Piece> {
    let words = text.as_bytes().split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
    let windows = words.flat_map(|word| word.windows(PIECE_BYTES));
    windows.map(|window| std::array::from_fn(|at| window[at].to_ascii_lowercase()))
}

/// The indices of the replies that the judge may have refused.
fn refused_replies(game: &GameRecord) -> HashSet<usize> {
    let indices_of =
        |name: &str| Vec::from_iter((0..game.moves.len()).filter(|&index| game.moves[index].by == name));
    let mut refused = HashSet::new();
    for forfeit in game.forfeits.iter().filter(|forfeit| game.move_behind(forfeit).is_some()) {
        let replies = indices_of(&forfeit.by);
        refused.extend(replies.last());
        // Where the game goes on, a judge may name a foul long after it. A reply without a word gives nothing away.
        if forfeit.kind == ForfeitKind::IllegalMove && forfeit.turn.is_some() {
            refused.extend(
                replies.into_iter().filter(|&index| pieces(&game.moves[index].text).next().is_some()),
            );
        }
    }
    // Botzone's judges do not say whose foul it was, but it was not the winner's.
    let mut latest = HashMap::new();
    for (index, played) in game.moves.iter().enumerate() {
        if game.winner.as_ref() != Some(&played.by) {
            latest.insert(&played.by, index);
        }
        if played.displayed_foul().is_some() {
            refused.extend(latest.values());
        }
    }
    refused
}
