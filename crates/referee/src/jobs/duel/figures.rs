//! A duel's figures and gates.

use referee_common::text::{self, count};
use referee_record::duel::{GameCounts, Sprt, SprtVerdict, score_of};

use super::tally::{Certainty, Duel, Forfeits};
use crate::gates::Gate;

/// Each is `None` where it is unbounded, or where it would claim more than is known.
pub struct Estimate {
    pub elo: Option<f64>,
    pub error: Option<f64>,
    pub superiority: Option<f64>,
}

impl Duel {
    pub fn estimate(&self) -> Estimate {
        let pairs = self.evidence();
        match self.certainty() {
            None if self.clock_seeded().is_some() => {
                Estimate { elo: pairs.elo(), error: None, superiority: None }
            }
            None => Estimate { elo: pairs.elo(), error: pairs.elo_error(), superiority: pairs.superiority() },
            Some(Certainty::Deterministic) => Estimate { elo: pairs.elo(), error: None, superiority: None },
            Some(Certainty::SameProgram) => Estimate { elo: Some(0.0), error: None, superiority: None },
        }
    }

    pub fn llr(&self, gate: Sprt) -> Option<f64> {
        (self.certainty().is_none() && self.clock_seeded().is_none()).then(|| gate.llr(self.evidence()))
    }

    pub fn gates(&self) -> Vec<Gate> {
        let forfeits = (!self.options.allow_forfeits)
            .then(|| Gate::new("new never forfeits", !self.new_forfeited(), self.forfeits[0].kinds()));
        forfeits.into_iter().chain(self.options.gate.map(|gate| self.strength(gate))).collect()
    }

    fn strength(&self, gate: Sprt) -> Gate {
        let verdict = self.verdict(gate);
        let pairs = count(self.pairs(), "pair");
        let detail = match (self.certainty(), verdict) {
            _ if self.scores.has_one_sided_field() && verdict == SprtVerdict::Undecided => {
                format!("undecided, since the field has not told the two apart in {pairs}")
            }
            (Some(_), _) => {
                format!(
                    "scores exactly {}, and needs {}",
                    percent(self.score()),
                    percent(score_of(gate.elo1))
                )
            }
            (None, SprtVerdict::H1) => {
                format!(
                    "H1 after {pairs}: new is strong enough ({} Elo or more is more likely than {})",
                    gate.elo1, gate.elo0
                )
            }
            (None, SprtVerdict::H0) => {
                format!(
                    "H0 after {pairs}: new is too weak ({} Elo or less is more likely than {})",
                    gate.elo0, gate.elo1
                )
            }
            (None, SprtVerdict::Undecided) if self.clock_seeded().is_some() => {
                "no verdict, since the games are not independent".into()
            }
            (None, SprtVerdict::Undecided) if self.has_used_up_its_book() => {
                "undecided, since the openings are used up and the games repeat; give more openings".into()
            }
            (None, SprtVerdict::Undecided) if self.pairs() < self.options.most_pairs => {
                format!("undecided, since a forfeit ended the test after {pairs}")
            }
            (None, SprtVerdict::Undecided) => {
                format!("undecided after {pairs}; raise --pairs, or widen the bounds")
            }
        };
        Gate::new(format!("SPRT {},{}", gate.elo0, gate.elo1), verdict == SprtVerdict::H1, detail)
    }

    /// The figures so far, in one line.
    pub fn status(&self) -> String {
        let Estimate { elo, error, superiority } = self.estimate();
        let llr = self.options.gate.and_then(|gate| Some((self.llr(gate)?, gate.bounds())));
        let parts = [
            Some(match (elo, error) {
                (Some(elo), Some(error)) => format!("Elo {elo:+.1} +- {error:.1}"),
                (Some(elo), None) => format!("Elo {elo:+.1}"),
                (None, _) => "Elo unbounded".into(),
            }),
            superiority.map(|chance| format!("LOS {:.1}%", chance * 100.0)),
            self.scores.pentanomial().map(|counts| format!("pentanomial {counts:?}")),
            llr.map(|(llr, [lower, upper])| format!("LLR {llr:.2} ({lower:.2}, {upper:.2})")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The pairs and games so far, and the figures.
    pub fn tally(&self) -> String {
        let GameCounts { wins, draws, losses } = self.games;
        let pairs = count(self.pairs(), "pair");
        let score = percent(self.scores.score());
        let status = self.status();
        format!(
            "In {pairs}, new scored {score}. Games: {wins} won, {draws} drawn, {losses} lost.\n{status}\n"
        )
    }
}

fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

impl Forfeits {
    /// Such as "time in 2 games".
    pub fn kinds(&self) -> String {
        match self.total() {
            0 => "none".into(),
            _ => text::list(
                self.by_kind.iter().map(|(kind, games)| format!("{kind} in {}", count(games, "game"))),
            ),
        }
    }
}
