//! A duel's result as gates, words and JSON.

use referee_common::text::{self, count};
use serde_json::{Value, json};

use super::SIDES;
use super::incidents::DuelIncident;
use super::pair::GameCounts;
use super::sprt::{Sprt, SprtVerdict};
use super::statistics::score_of;
use super::tally::{Certainty, Duel, Forfeits};
use crate::views::gates::{self, Gate};

/// Each is `None` where it is unbounded, or where it would claim more than is known.
struct Estimate {
    elo: Option<f64>,
    error: Option<f64>,
    superiority: Option<f64>,
}

impl Duel {
    fn estimate(&self) -> Estimate {
        let pairs = self.pentanomial;
        match self.certainty() {
            None if self.clock_seeded().is_some() => {
                Estimate { elo: pairs.elo(), error: None, superiority: None }
            }
            None => Estimate { elo: pairs.elo(), error: pairs.elo_error(), superiority: pairs.superiority() },
            Some(Certainty::Deterministic) => Estimate { elo: pairs.elo(), error: None, superiority: None },
            Some(Certainty::SameProgram) => Estimate { elo: Some(0.0), error: None, superiority: None },
        }
    }

    fn llr(&self, gate: Sprt) -> Option<f64> {
        (self.certainty().is_none() && self.clock_seeded().is_none()).then(|| gate.llr(self.pentanomial))
    }

    pub fn gates(&self) -> Vec<Gate> {
        let forfeits = (!self.options.allow_forfeits)
            .then(|| Gate::new("new never forfeits", !self.new_forfeited(), kinds(&self.forfeits[0])));
        forfeits.into_iter().chain(self.options.gate.map(|gate| self.strength(gate))).collect()
    }

    fn strength(&self, gate: Sprt) -> Gate {
        let verdict = self.verdict(gate);
        let pairs = count(self.pairs(), "pair");
        let detail = match (self.certainty(), verdict) {
            (Some(_), _) => {
                format!(
                    "scores exactly {}, and needs {}",
                    percent(self.score()),
                    percent(score_of(gate.elo1))
                )
            }
            (None, SprtVerdict::H1) => {
                format!("H1 after {pairs}: nearer to {} Elo than to {}", gate.elo1, gate.elo0)
            }
            (None, SprtVerdict::H0) => {
                format!("H0 after {pairs}: nearer to {} Elo than to {}", gate.elo0, gate.elo1)
            }
            (None, SprtVerdict::Undecided) if self.clock_seeded().is_some() => {
                "no verdict, since the games are not independent".into()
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
            Some(format!("pentanomial {:?}", self.pentanomial.0)),
            llr.map(|(llr, [lower, upper])| format!("LLR {llr:.2} ({lower:.2}, {upper:.2})")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The pairs and games so far, and the figures.
    pub fn tally(&self) -> String {
        let GameCounts { wins, draws, losses } = self.games;
        let pairs = count(self.pairs(), "pair");
        let score = percent(self.pentanomial.score());
        let status = self.status();
        format!(
            "In {pairs}, new scored {score}. Games: {wins} won, {draws} drawn, {losses} lost.\n{status}\n"
        )
    }

    pub fn prose(&self, incidents: &[DuelIncident]) -> String {
        let mut prose = self.tally();
        prose += match self.certainty() {
            Some(Certainty::SameProgram) => {
                "The two are the same program, so they are level. That is exact, not a statistic.\n"
            }
            Some(Certainty::Deterministic) => {
                "Every pair repeated the same games, so the bots are deterministic.\n\
                 The result is exact, not a statistic, and tells nothing of other lines; `referee check` plays them all.\n"
            }
            None => "",
        };
        if let Some(who) = self.clock_seeded() {
            prose += &format!(
                "The games are not independent, so these figures prove nothing: {who} takes its random numbers from the\n\
                 clock, and plays the same game for a whole second. Give a source in place of an executable, or take the\n\
                 seed from REFEREE_MOVE_SEED.\n"
            );
        }
        for (side, forfeits) in SIDES.iter().zip(&self.forfeits) {
            if let Some(first) = &forfeits.first {
                prose += &format!(
                    "\nForfeits of {side}: {}. The first:\n{}",
                    kinds(forfeits),
                    text::indent(first, 2)
                );
            }
            if let Some(first) = incidents.iter().find(|incident| incident.by == *side) {
                prose += &format!("  run it again:\n    {}\n", first.saved.command);
            }
        }
        prose
    }

    pub fn json(&self, incidents: &[DuelIncident]) -> Value {
        let Estimate { elo, error, superiority } = self.estimate();
        let gates = self.gates();
        let sprt = self.options.gate.map(|gate| {
            json!({"llr": self.llr(gate), "verdict": self.verdict(gate), "bounds": gate.bounds(), "test": gate})
        });
        json!({
            "passed": gates::all_passed(&gates),
            "pairs": self.pairs(),
            "pentanomial": self.pentanomial,
            "score": self.score(),
            "elo": elo,
            "elo_error": error,
            "los": superiority,
            "sprt": sprt,
            "exact": self.certainty(),
            "clock_seeded": self.clock_seeded(),
            "games": self.games,
            "forfeits": {"new": self.forfeits[0].by_kind, "old": self.forfeits[1].by_kind},
            "incidents": incidents,
            "gates": gates,
        })
    }
}

fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

fn kinds(forfeits: &Forfeits) -> String {
    match forfeits.total() {
        0 => "none".into(),
        _ => text::list(
            forfeits.by_kind.iter().map(|(kind, games)| format!("{kind} in {}", count(games, "game"))),
        ),
    }
}
