//! What `check` says of a pick-15 bot.

use referee_bots::pick15::best_win_rate;
use referee_common::text::indent;
use referee_games::{Game, Side};
use serde_json::{Value, json};

use super::lines::{Lines, Loss};
use super::names_in_check;
use crate::extras::findings::{Coverage, GameFindings, Mistake, Requirements, rounded};
use crate::gates::Gate;
use crate::table::table;

pub struct Pick15Findings {
    pub lines: Lines,
    pub coverage: Coverage,
}

impl GameFindings for Pick15Findings {
    fn coverage(&self) -> Coverage {
        self.coverage
    }

    fn gates(&self, requirements: Requirements) -> Vec<Gate> {
        let Lines { losing, total, .. } = self.lines;
        let detail = format!("{losing} of {total} games lost{}", self.coverage.caveat());
        Vec::from_iter(requirements.never_loses.then(|| Gate::new("never loses", losing == 0, detail)))
    }

    fn json(&self) -> Value {
        let lines = &self.lines;
        let by_side = |rate: &dyn Fn(Side) -> f64| json!({"first": rounded(rate(Side::First)), "second": rounded(rate(Side::Second))});
        json!({
            "lines": lines.total,
            "losing_lines": lines.losing,
            "shortest_loss": lines.shortest_loss.as_ref().map(loss_json),
            "win_rate_vs_random": by_side(&|side| lines.win_rate(side)),
            "best_win_rate_vs_random": by_side(&best_win_rate),
        })
    }

    fn paragraphs(&self, repeat_mistake: Option<&str>) -> Vec<String> {
        let lines = &self.lines;
        let total = self.lines.total;
        let headline = match lines.losing {
            0 if self.coverage.is_exhaustive() => {
                format!("It never loses, in all {total} different games that an opponent can play")
            }
            0 => format!("It lost none of a sample of {total} different games"),
            losing => format!("It loses {losing} of the {total} different games that an opponent can play"),
        };
        let mut paragraphs = vec![format!("{headline}{}.\n", self.coverage.under_seeds())];
        paragraphs.extend(lines.shortest_loss.as_ref().map(describe_loss));
        paragraphs.extend(repeat_mistake.map(|command| format!("Run that move again:\n  {command}\n")));
        let percent = |rate: f64| format!("{:.4}%", rate * 100.0);
        let rows = Side::BOTH.map(|side| {
            [format!("moving {}", ordinal(side)), percent(lines.win_rate(side)), percent(best_win_rate(side))]
        });
        paragraphs.push(table(["Against a random player", ">Wins", ">Most possible without a loss"], rows));
        paragraphs
    }

    fn mistake(&self) -> Option<Mistake> {
        let loss = self.lines.shortest_loss.as_ref()?;
        let (index, _) = loss.mistake()?;
        let (position, _) = loss.moves[index];
        Some(Mistake { input: position.input(), seed: loss.seed })
    }
}

fn loss_json(loss: &Loss) -> Value {
    let (index, holding) = loss.mistake().unzip();
    json!({
        "seat": ordinal(loss.side),
        "moves": loss.moves.iter().map(|(_, number)| number.get()).collect::<Value>(),
        "mistake": index.map(|index| index + 1),
        "would_have_held": holding.into_iter().flatten().map(|number| number.get()).collect::<Value>(),
    })
}

fn ordinal(side: Side) -> &'static str {
    ["first", "second"][side.index()]
}

fn describe_loss(loss: &Loss) -> String {
    let names = names_in_check(loss.side);
    let mistake = loss.mistake();
    let moves = loss.moves.iter().enumerate().map(|(index, (position, number))| {
        let mark = match &mistake {
            Some((at, holding)) if *at == index => {
                let holding: Vec<String> = holding.iter().map(ToString::to_string).collect();
                format!("   <- this move loses; better: {}", holding.join(" or "))
            }
            _ => String::new(),
        };
        format!("  {}. {:<12} takes {number}{mark}\n", index + 1, names[position.mover().index()])
    });
    let side = ordinal(loss.side);
    let moves = moves.collect::<String>();
    format!("The shortest loss, moving {side}:\n{moves}\n{}", indent(&loss.end.draw(names), 2))
}
