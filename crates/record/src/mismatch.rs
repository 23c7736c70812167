//! What is found when a recorded game is put through the rules again.

/// What does not follow in a recorded game.
#[derive(PartialEq)]
pub enum Mismatch {
    /// A move, a forfeit or the winner, in words.
    Play(String),
    /// The same, in a game in which the judge put a seat out with `illegal` in a request.
    PlayAfterIllegal(String),
    /// All follows but the turn in which a seat went out.
    TurnOfForfeit,
    /// All follows but the judge's numbers.
    Scores { expected: String, recorded: String },
    /// All follows, but the players may have been asked in another way, such as for other `lines`.
    Prompts,
}

impl std::fmt::Display for Mismatch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Mismatch::Play(what) | Mismatch::PlayAfterIllegal(what) => write!(f, "{what}"),
            Mismatch::TurnOfForfeit => write!(f, "a seat goes out in another turn than is recorded"),
            Mismatch::Scores { expected, recorded } => {
                write!(f, "the scores are {expected}, but {recorded} are recorded")
            }
            Mismatch::Prompts => write!(f, "the judge asks the players in another way"),
        }
    }
}
