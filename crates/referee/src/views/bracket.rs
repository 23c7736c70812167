//! A knockout's ties for a terminal.

use referee_common::text;
use referee_record::{NamedPairing, Standings};

/// The winner reaches the round after the last.
pub fn round_name(round: usize, rounds: usize) -> String {
    match rounds.checked_sub(round) {
        None => "winner".into(),
        Some(0) => "final".into(),
        Some(1) => "semi-final".into(),
        Some(2) => "quarter-final".into(),
        Some(later) => format!("round of {}", 2 << later),
    }
}

/// A line for each tie whose sides are known.
pub fn text(standings: &Standings) -> String {
    let mut lines = String::from("\nTies, by matches won\n");
    for (round, ties) in (1..).zip(&standings.rounds) {
        for tie in ties.iter().filter_map(describe) {
            lines += &format!("  {}: {}\n", round_name(round, standings.rounds.len()), text::plain(&tie));
        }
    }
    lines
}

fn describe(tie: &NamedPairing) -> Option<String> {
    let names = [tie.names[0].as_ref()?, tie.names[1].as_ref()?];
    let first = usize::from(tie.winner.as_ref() == Some(names[1]));
    let [one, other] = [names[first], names[1 - first]];
    let [won, lost] = [tie.wins[first], tie.wins[1 - first]];
    Some(match tie.winner {
        None => format!("{one} against {other}, {won}-{lost} so far"),
        Some(_) if won == lost => {
            format!("{one} beat {other} as the higher seed, at {won}-{lost} after {} matches", tie.matches)
        }
        Some(_) => format!("{one} beat {other} {won}-{lost}"),
    })
}
