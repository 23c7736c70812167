//! What `check` says of a planes bot.

use referee_bots::planes::best_known_mean;
use referee_common::text::{self, count};
use referee_games::planes::{Board, LEGEND, Sky, draw_skies};
use serde_json::{Value, json};

use super::against_ace::AceChance;
use super::exploitation::Exploitation;
use super::hunts::{Hunts, Target};
use super::placements::Placements;
use crate::extras::findings::{Coverage, GameFindings, Requirements, rounded};
use crate::gates::Gate;
use crate::table::table;

const SLOWEST_SHOWN: usize = 5;

pub struct PlanesFindings {
    pub hunts: Hunts,
    pub placements: Placements,
    pub ace: Option<AceChance>,
    pub exploitation: Option<Exploitation>,
    pub coverage: Coverage,
}

impl PlanesFindings {
    fn shots_gate(&self, what: &str, most: f64, found: Option<f64>) -> Gate {
        let name = format!("{what} shots at most {most}");
        match found {
            // The rounded figure also passes, so that the printed one can be pasted into the gate.
            Some(found) if self.hunts.forfeited == 0 => Gate::new(
                name,
                found.min(rounded(found)) <= most,
                format!("{}{}", rounded(found), self.coverage.caveat()),
            ),
            _ => {
                Gate::new(name, false, format!("{} ended in a forfeit", count(self.hunts.forfeited, "hunt")))
            }
        }
    }
}

impl GameFindings for PlanesFindings {
    fn coverage(&self) -> Coverage {
        self.coverage
    }

    fn gates(&self, requirements: Requirements) -> Vec<Gate> {
        let worst = self.hunts.max_shots().map(|shots| shots as f64);
        let mean =
            requirements.max_mean_shots.map(|most| self.shots_gate("mean", most, self.hunts.mean_shots()));
        let worst = requirements.max_shots.map(|most| self.shots_gate("worst", most as f64, worst));
        mean.into_iter().chain(worst).collect()
    }

    fn json(&self) -> Value {
        let PlanesFindings { hunts, placements, .. } = self;
        json!({
            "layouts": hunts.layouts(),
            "sampled": hunts.sampled,
            "mean_shots": hunts.mean_shots().map(rounded),
            "mean_shots_interval": hunts.interval().filter(|_| self.coverage.repeatable).map(|ends| ends.map(rounded)),
            "best_known_mean_shots": best_known_mean(hunts.board).map(rounded),
            "max_shots": hunts.max_shots(),
            "histogram": hunts.histogram,
            "worst_layout": hunts.worst.as_ref().map(|worst| worst.layout.to_string()),
            "slowest_layouts": Vec::from_iter(hunts.slowest(SLOWEST_SHOWN).into_iter().map(|target| {
                json!({"layout": target.layout.to_string(), "mean_shots": rounded(target.mean_shots())})
            })),
            "ace_wins": self.ace.as_ref().map(|ace| rounded(ace.chance)),
            "ace_wins_interval": self.ace.as_ref().and_then(|ace| Some(ace.interval?.map(rounded))),
            "exploiter": self.exploitation.as_ref().map(|it| json!({
                "layout": it.layout.to_string(),
                "games": it.games,
                "wins": rounded(it.wins),
                "wins_interval": it.interval.map(|ends| ends.map(rounded)),
            })),
            "placements": {
                "seeds": placements.seeds(),
                "distinct": placements.distinct(),
                "predictable": placements.weakness().is_some(),
            },
        })
    }

    fn paragraphs(&self, _: Option<&str>) -> Vec<String> {
        let mut paragraphs = describe_hunts(&self.hunts, self.coverage);
        paragraphs.extend(describe_slowest(&self.hunts, self.coverage));
        paragraphs.extend(describe_placements(&self.placements));
        paragraphs.extend(self.ace.as_ref().map(describe_ace));
        paragraphs.extend(self.exploitation.as_ref().map(describe_exploitation));
        paragraphs
    }

    fn warning(&self) -> Option<String> {
        let weakness = self.placements.weakness()?;
        Some(format!("the placements are predictable: {weakness}; draw them at random from all layouts"))
    }
}

fn describe_slowest(hunts: &Hunts, coverage: Coverage) -> Option<String> {
    let slowest = Some(hunts.slowest(SLOWEST_SHOWN)).filter(|slowest| !slowest.is_empty())?;
    let row = |target: &Target| [text::list(target.layout.planes()), format!("{:.2}", target.mean_shots())];
    let rows = table(["Layout", ">Mean shots"], slowest.into_iter().map(row));
    let doubt = if coverage.seeded { "More --seeds make this list surer.\n" } else { "" };
    Some(format!(
        "Its slowest layouts{}, where an opponent would hide:\n{rows}{doubt}",
        coverage.under_seeds()
    ))
}

fn describe_ace(AceChance { chance, interval }: &AceChance) -> String {
    format!(
        "plane-ace would win about {:.0}% of games against it{}.\n",
        100.0 * chance,
        in_percent(*interval)
    )
}

fn describe_exploitation(Exploitation { layout, games, wins, interval }: &Exploitation) -> String {
    format!(
        "An exploiter that had studied it won {:.0}% of {games} games{}.\n\
         It hid at {}.\n",
        100.0 * wins,
        in_percent(*interval),
        text::list(layout.planes()),
    )
}

fn in_percent(interval: Option<[f64; 2]>) -> String {
    interval
        .map_or_else(String::new, |[low, high]| format!(" (95%: {:.0} to {:.0})", 100.0 * low, 100.0 * high))
}

fn describe_placements(placements: &Placements) -> Option<String> {
    let seeds = count(placements.seeds(), "seed");
    let layouts = count(placements.distinct(), "layout");
    (placements.seeds() > 0).then(|| format!("Placing under {seeds}, it chose {layouts}.\n"))
}

fn describe_hunts(hunts: &Hunts, coverage: Coverage) -> Vec<String> {
    let layouts = count(hunts.layouts(), "layout") + &coverage.under_seeds();
    let mut scope = if hunts.sampled {
        format!("It hunted a sample of {layouts}; --samples takes more.\n")
    } else {
        format!("It hunted all {layouts}.\n")
    };
    if hunts.forfeited > 0 {
        scope += &format!("The figures leave out {} that it forfeited.\n", count(hunts.forfeited, "hunt"));
    }
    let (Some(mean), Some(worst)) = (hunts.mean_shots(), &hunts.worst) else { return vec![scope] };
    let interval = hunts
        .interval()
        .filter(|_| coverage.repeatable)
        .map(|[low, high]| format!(" (95%: {low:.3} to {high:.3})"));
    let unknown = || "-".to_owned();
    let rows = [
        [
            "mean".into(),
            format!("{mean:.3}{}", interval.unwrap_or_default()),
            best_known_mean(hunts.board).map_or_else(unknown, |best| format!("{best:.3}")),
        ],
        [
            "worst".into(),
            worst.shots.len().to_string(),
            best_known_worst(hunts.board).map_or_else(unknown, |best| best.to_string()),
        ],
    ];
    let sky = draw_skies(hunts.board, &[Sky { layout: Some(&worst.layout), shots: &worst.shots }]);
    let layout = text::list(worst.layout.planes());
    vec![
        scope,
        table(["Shots", ">This bot", ">Best known"], rows),
        histogram(hunts),
        format!("The worst layout, {layout}, took {}:\n{sky}{LEGEND}\n", count(worst.shots.len(), "shot")),
    ]
}

/// The fewest shots within which some hunter is known to down every layout. On 7x1 none can do better.
fn best_known_worst(board: Board) -> Option<usize> {
    match (board.size(), board.planes()) {
        (7, 1) => Some(6),
        (11, 2) => Some(18),
        (10, 3) => Some(19),
        _ => None,
    }
}

fn histogram(hunts: &Hunts) -> String {
    const ROWS: usize = 16;
    const WIDTH: usize = 40;
    let lengths = || hunts.histogram.keys().copied();
    let least = lengths().min().unwrap_or(0);
    let most = lengths().max().unwrap_or(0);
    let step = (most - least + 1).div_ceil(ROWS);
    let bin = |from: usize| {
        let label = if step == 1 { from.to_string() } else { format!("{from}-{}", from + step - 1) };
        (label, hunts.histogram.range(from..from + step).map(|(_, hunts)| hunts).sum())
    };
    let bins: Vec<(String, usize)> = (least..=most).step_by(step).map(bin).collect();
    let tallest = bins.iter().map(|&(_, hunts)| hunts).max().unwrap_or(0).max(1);
    let row = |(label, hunts): (String, usize)| {
        [label, hunts.to_string(), "#".repeat((hunts * WIDTH).div_ceil(tallest))]
    };
    table([">Shots", ">Hunts", ""], bins.into_iter().map(row))
}
