//! The texts of the Universal Chess Interface. Any white space parts its words, and unknown words are passed over.

use std::fmt;

use cozy_chess::Color;
use referee_common::text;
use referee_record::{Pace, SeatTerms};

/// An option that an engine lists when it is greeted.
pub struct DeclaredOption {
    pub name: String,
    kind: OptionKind,
    pub default: String,
}

enum OptionKind {
    Check,
    Spin { min: i64, max: i64 },
    Combo(Vec<String>),
    Button,
    Text,
}

/// What an engine printed for one `go`.
#[derive(Default)]
pub struct EngineSearch {
    /// The word after `bestmove`.
    pub best: String,
    /// These three are the last that it gave for its best line.
    pub depth: Option<u32>,
    pub score: Option<EngineScore>,
    pub nodes: Option<u64>,
}

/// From the side of the engine that gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EngineScore {
    Centipawns(i32),
    /// In so many moves. It is negative if the engine is mated.
    Mate(i32),
}

pub fn declared_options(greeting: &str) -> Vec<DeclaredOption> {
    greeting.lines().filter_map(DeclaredOption::read).collect()
}

impl DeclaredOption {
    fn read(line: &str) -> Option<DeclaredOption> {
        let words = Vec::from_iter(line.split_whitespace());
        let ["option", "name", words @ ..] = &words[..] else { return None };
        let (name, details) = words.split_at(words.iter().position(|&word| word == "type")?);
        let is_key = |word: &&str| ["type", "default", "min", "max", "var"].contains(word);
        let values_of = |key: &'static str| {
            let parts = details.chunk_by(move |_, next| !is_key(next));
            parts.filter(move |part| part[0] == key).map(|part| part[1..].join(" "))
        };
        let number = |key| values_of(key).next()?.parse().ok();
        let kind = match values_of("type").next()?.as_str() {
            "check" => OptionKind::Check,
            "spin" => OptionKind::Spin {
                min: number("min").unwrap_or(i64::MIN),
                max: number("max").unwrap_or(i64::MAX),
            },
            "combo" => OptionKind::Combo(values_of("var").collect()),
            "button" => OptionKind::Button,
            _ => OptionKind::Text,
        };
        Some(DeclaredOption {
            name: name.join(" "),
            kind,
            default: values_of("default").next().unwrap_or_default(),
        })
    }

    /// The line that sets it, or why it cannot have this value.
    pub fn command(&self, value: &str) -> Result<String, String> {
        let set = |value: &str| Ok(format!("setoption name {} value {value}", self.name));
        let one_of = |values: &[String]| match values.iter().find(|it| it.eq_ignore_ascii_case(value)) {
            Some(value) => set(value),
            None => Err(format!("the engine takes {}", values.join(" or "))),
        };
        match &self.kind {
            OptionKind::Check => one_of(&["true".into(), "false".into()]),
            OptionKind::Combo(values) => one_of(values),
            OptionKind::Spin { min, max }
                if value.parse().is_ok_and(|it: i64| (*min..=*max).contains(&it)) =>
            {
                set(value)
            }
            OptionKind::Spin { min, max } => {
                Err(format!("the engine takes a whole number from {min} to {max}"))
            }
            OptionKind::Button if value == "true" => Ok(format!("setoption name {}", self.name)),
            OptionKind::Button => Err("it is a button; write true to press it".into()),
            OptionKind::Text => set(if value.is_empty() { "<empty>" } else { value }),
        }
    }
}

/// The option of this name, in any letter case, or why there is none.
pub fn find_option<'a>(declared: &'a [DeclaredOption], name: &str) -> Result<&'a DeclaredOption, String> {
    declared.iter().find(|option| option.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        match text::nearest(name, declared.iter().map(|option| option.name.as_str())) {
            Some(nearest) => format!("the engine has no such option; did you mean {nearest:?}?"),
            None => "the engine lists no options".into(),
        }
    })
}

/// An engine measures time by the wall clock, and the referee adds up the time of all its threads. So an engine
/// with several `threads` is told that share of each time. `clocks_ms` are White's and Black's.
pub fn go_command(seats: &[SeatTerms; 2], clocks_ms: [Option<u64>; 2], mover: Color, threads: u64) -> String {
    let own = &seats[mover as usize];
    let Pace { nodes, depth, .. } = own.pace;
    let clock_of =
        |color: Color| Some((clocks_ms[color as usize]?, seats[color as usize].pace.clock?.increment_ms));
    let mut command = String::from("go");
    if let Some(own_clock) = clock_of(mover) {
        let [(wtime, winc), (btime, binc)] = Color::ALL.map(|color| clock_of(color).unwrap_or(own_clock));
        command += &format!(" wtime {} btime {}", (wtime / threads).max(1), (btime / threads).max(1));
        if winc + binc > 0 {
            command += &format!(" winc {} binc {}", winc / threads, binc / threads);
        }
    } else if let Some(limit_ms) = own.time_ms.filter(|_| !own.pace.limits_search()) {
        // An engine takes all of this time, and then needs a moment to reply.
        let margin_ms = (limit_ms / 10).max(20).min(limit_ms / 2);
        command += &format!(" movetime {}", ((limit_ms - margin_ms) / threads).max(1));
    }
    command.extend(depth.map(|depth| format!(" depth {depth}")));
    command.extend(nodes.map(|nodes| format!(" nodes {nodes}")));
    command
}

impl EngineSearch {
    /// A person and `builtin:random` reply with the move alone.
    pub fn read(reply: &str) -> EngineSearch {
        let mut search = EngineSearch::default();
        for line in reply.lines() {
            let words = Vec::from_iter(line.split_whitespace().take_while(|&word| word != "string"));
            match words[..] {
                ["info", ref fields @ ..] => search.read_info(fields),
                ["bestmove"] => search.best.clear(),
                ["bestmove", best, ..] | [best] => search.best = best.into(),
                _ => {}
            }
        }
        search
    }

    fn read_info(&mut self, words: &[&str]) {
        let after = |key: &str| words.iter().skip_while(|&&word| word != key).nth(1).copied();
        let number = |key: &str| after(key)?.parse::<i32>().ok();
        if after("multipv").is_some_and(|rank| rank != "1") {
            return;
        }
        let score = number("cp").map(EngineScore::Centipawns).or(number("mate").map(EngineScore::Mate));
        if score.is_some() || self.score.is_none() {
            self.score = score;
            self.depth = after("depth").and_then(|depth| depth.parse().ok()).or(self.depth);
        }
        self.nodes = after("nodes").and_then(|nodes| nodes.parse().ok()).or(self.nodes);
    }

    /// Such as `+0.31/14`: the score in pawns, and the depth.
    pub fn summary(&self) -> Option<String> {
        let score = self.score?;
        Some(self.depth.map_or(score.to_string(), |depth| format!("{score}/{depth}")))
    }
}

/// The shortest reply that is read as the same search.
impl fmt::Display for EngineSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut info = String::from_iter(self.depth.map(|depth| format!(" depth {depth}")));
        info.extend(self.score.map(|score| match score {
            EngineScore::Centipawns(centipawns) => format!(" score cp {centipawns}"),
            EngineScore::Mate(moves) => format!(" score mate {moves}"),
        }));
        info.extend(self.nodes.map(|nodes| format!(" nodes {nodes}")));
        if !info.is_empty() {
            writeln!(f, "info{info}")?;
        }
        write!(f, "bestmove {}", text::shorten(&self.best, 60))
    }
}

impl EngineScore {
    /// A mate is beyond every other score.
    pub fn centipawns(self) -> i64 {
        match self {
            EngineScore::Centipawns(centipawns) => centipawns.into(),
            EngineScore::Mate(1..) => i64::MAX,
            EngineScore::Mate(_) => -i64::MAX,
        }
    }
}

impl fmt::Display for EngineScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            EngineScore::Centipawns(centipawns) => write!(f, "{:+.2}", f64::from(centipawns) / 100.0),
            EngineScore::Mate(moves @ 1..) => write!(f, "+M{moves}"),
            EngineScore::Mate(moves) => write!(f, "-M{}", moves.unsigned_abs()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_keeps_the_last_score_of_its_best_line_and_reads_its_own_text_alike() {
        let reply = "info depth 8 score cp 20 nodes 900 pv e2e4\ninfo string depth 99 score cp 1\n\
            info\tdepth 9  seldepth 12 multipv 1 score mate -3 upperbound nodes 1200 pv d2d4\n\
            info depth 9 multipv 2 score cp -700\ninfo depth 10 currmove a2a3\nthinking\n  bestmove d2d4 ponder d7d5";
        let short = EngineSearch::read(reply).to_string();
        assert_eq!(short, "info depth 9 score mate -3 nodes 1200\nbestmove d2d4");
        assert_eq!(EngineSearch::read(&short).to_string(), short);
        assert_eq!(EngineSearch::read(&short).summary().unwrap(), "-M3/9");
        assert_eq!(EngineSearch::read("e2e4\nbestmove").best, "");
    }

    #[test]
    fn a_value_must_fit_what_the_engine_declares() {
        let declared = declared_options(
            "A banner\noption name Skill Level type spin default 20 min -5 max 20\noption name Clear Hash type button\n\
             option name Style type combo default Very Solid var Very Solid var Risky\noption name Ponder type check default false\n\
             option name Book type string default\nuciok",
        );
        let command = |name, value| find_option(&declared, name).and_then(|option| option.command(value));
        assert_eq!(command("skill level", "-5").unwrap(), "setoption name Skill Level value -5");
        assert_eq!(command("Style", "very solid").unwrap(), "setoption name Style value Very Solid");
        assert_eq!(command("Clear Hash", "true").unwrap(), "setoption name Clear Hash");
        assert_eq!(command("Book", "").unwrap(), "setoption name Book value <empty>");
        assert_eq!(
            command("Skill Level", "21").unwrap_err(),
            "the engine takes a whole number from -5 to 20"
        );
        assert_eq!(command("Ponder", "1").unwrap_err(), "the engine takes true or false");
        assert!(command("Stile", "Risky").unwrap_err().ends_with("did you mean \"Style\"?"));
    }
}
