//! What a build has seen in a program that may explain a forfeit later.

/// Advice that a source and a failed move may both call for.
pub const ONE_PROCESS: &str = "a judge or a bot is one process, and cannot start another; threads work";
pub const WORKING_DIRECTORY: &str = "the input and the output are in the working directory, not beside the program: open them by those names alone";

/// Its advice is added to the detail of each forfeit that shows the symptom.
#[derive(Clone, Debug, PartialEq)]
pub struct LikelyCause {
    pub symptom: Symptom,
    pub advice: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symptom {
    /// It crashed, or passed its limit of time or memory.
    CrashOrLimit,
    /// It crashed, or wrote no move.
    CrashOrNoOutput,
    /// It wrote a move, and exited with a status other than 0.
    StatusAfterMove,
}
