//! `[grading]`, which turns results into grades.

use indexmap::IndexMap;
use referee_record::{Adjustment, GradeScale, Grading};
use serde::Deserialize;

use super::values::{Decimal, Name, TableOf};

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct GradingConfig {
    /// The points for the place: a contestant gets them times their score / 100
    place: Option<Decimal>,
    /// Each key is a house bot, with the points for the share of games won against it
    against: IndexMap<String, TableOf<ScaleConfig>>,
    /// In a game of one player, the points for the judge's mean number
    score: Option<TableOf<ScaleConfig>>,
    /// Each key is a contestant's name or id, with points to add or take away
    adjust: IndexMap<String, TableOf<AdjustmentConfig>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
struct ScaleConfig {
    /// The most points of this part
    points: Option<Decimal>,
    /// Up to this value, the part earns nothing [default: 0]
    none: Option<Decimal>,
    /// From this value, the part earns all its points [default: 1]
    full: Option<Decimal>,
}

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
struct AdjustmentConfig {
    /// The points to add; a negative number takes points away
    points: Option<Decimal>,
    /// The reason, which the student's feedback page shows
    reason: Option<Name>,
}

/// What is wrong under `[grading]`.
pub struct GradingError<'a> {
    pub keys: Vec<&'a str>,
    pub problem: String,
}

fn error<'a>(keys: &[&'a str], problem: impl Into<String>) -> GradingError<'a> {
    GradingError { keys: [&["grading"], keys].concat(), problem: problem.into() }
}

impl GradingConfig {
    /// The names in the result are as they were written.
    pub fn resolve(&self) -> Result<Grading, GradingError<'_>> {
        let mut grading = Grading { place: self.place.map(|Decimal(points)| points), ..Grading::default() };
        if grading.place.is_some_and(|points| points < 0.0) {
            return Err(error(&["place"], "the points cannot be negative"));
        }
        for (bot, TableOf(scale)) in &self.against {
            let scale = scale.resolve_for_a_share().map_err(|problem| error(&["against", bot], problem))?;
            grading.against.insert(bot.clone(), scale);
        }
        if let Some(TableOf(scale)) = self.score {
            grading.score = Some(scale.resolve().map_err(|problem| error(&["score"], problem))?);
        }
        for (name, TableOf(adjustment)) in &self.adjust {
            let AdjustmentConfig { points: Some(Decimal(points)), reason } = adjustment.clone() else {
                return Err(error(&["adjust", name], "it needs the key \"points\", such as points = -5"));
            };
            let reason = reason.map(|Name(reason)| reason).unwrap_or_default();
            grading.adjust.push(Adjustment { name: name.clone(), points, reason });
        }
        if grading.full_marks() == 0.0 {
            return Err(error(&[], "it gives no points; add `place`, `against` or `score`"));
        }
        Ok(grading)
    }
}

impl ScaleConfig {
    fn resolve(self) -> Result<GradeScale, String> {
        let Some(Decimal(points)) = self.points else {
            return Err("it needs the key \"points\", such as points = 30".into());
        };
        let none = self.none.map_or(0.0, |Decimal(none)| none);
        let full = self.full.map_or(1.0, |Decimal(full)| full);
        if points < 0.0 {
            Err("the points cannot be negative".into())
        } else if none > full {
            Err(format!("`none` is {none}, which is above `full`, {full}; lower `none`, or raise `full`"))
        } else {
            Ok(GradeScale { points, none, full })
        }
    }

    fn resolve_for_a_share(self) -> Result<GradeScale, String> {
        match self.none.into_iter().chain(self.full).find(|Decimal(share)| !(0.0..=1.0).contains(share)) {
            Some(Decimal(share)) => {
                Err(format!("a share of games is from 0 to 1, such as 0.9, and not {share}"))
            }
            None => self.resolve(),
        }
    }
}
