//! After any edits, a continued folder has the standings of a fresh run, or the run refuses as documented.

use std::collections::BTreeMap;

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::cases;
use crate::common::Desk;

const NAMES: [&str; 5] = ["ada", "bo", "cy", "di", "ed"];

/// All that an organizer and the contestants can edit.
#[derive(Clone, Debug)]
pub struct Contest {
    players: usize,
    protocol: &'static str,
    schedule: &'static str,
    lowest_deal: u32,
    factor: i32,
    lines: u32,
    foul: u32,
    /// What the organizer's wrapper adds to each entry's number.
    offset: u32,
    /// An entry with 0 does not build. Any other crashes on the deal of its own number.
    entries: BTreeMap<&'static str, u32>,
    disqualified: Option<&'static str>,
    by_score: bool,
    win: u32,
    rounds: u32,
    best_of: u32,
    ratings: bool,
}

impl Contest {
    pub fn new(players: usize, protocol: &'static str, schedule: &'static str) -> Contest {
        Contest {
            players,
            protocol,
            schedule,
            lowest_deal: 1,
            factor: 1,
            lines: 1,
            foul: 9,
            offset: 0,
            entries: BTreeMap::from([("ada", 2), ("bo", 5), ("cy", 8), ("di", 0)]),
            disqualified: None,
            by_score: players == 1,
            win: 2,
            rounds: 1,
            best_of: if players == 3 { 1 } else { 2 },
            ratings: false,
        }
    }

    fn edit(&mut self, rng: &mut ChaCha8Rng) {
        let name = *NAMES.choose(rng).unwrap();
        let is_spare = self.entries.len() > 4 && self.disqualified != Some(name);
        match rng.random_range(0..14) {
            0 => self.lowest_deal = self.lowest_deal % 4 + 1,
            1 => self.factor = *[1, 3, -1].choose(rng).unwrap(),
            2 => self.lines = 3 - self.lines,
            3 => self.foul = rng.random_range(1..10),
            4 => self.offset = (self.offset + 1) % 3,
            5 if is_spare => _ = self.entries.remove(name),
            5..=8 => _ = self.entries.insert(name, *[0, 2, 5, 8].choose(rng).unwrap()),
            9 => {
                self.disqualified = Some(name).filter(|name| self.entries.contains_key(name) && rng.random())
            }
            10 if self.players > 1 && !["swiss", "knockout"].contains(&self.schedule) => {
                self.by_score ^= true
            }
            10 => self.win = 5 - self.win,
            11 => self.rounds = 3 - self.rounds,
            12 => self.ratings ^= true,
            _ => self.best_of += 1,
        }
    }

    pub fn write(&self, desk: &Desk) {
        let Contest { players, protocol, schedule, lowest_deal, factor, lines, foul, offset, .. } = self;
        let seats = &"0 1 2"[..2 * players - 1];
        let settings =
            format!("seats='{seats}' lowest_deal={lowest_deal} factor={factor} lines={lines} foul={foul}");
        desk.write("judge.sh", include_str!("judge.sh").replacen('\n', &format!("\n{settings}\n"), 1));
        desk.write(
            "wrapper.sh",
            format!(
                "read -r own < \"$1\"; read -r deal; [ $deal != $own ] || exit 1\n\
                 printf '%s\\n' $((own + {offset})) $((own + deal + {offset}))"
            ),
        );
        let _ = std::fs::remove_dir_all(desk.path("class"));
        for (name, number) in &self.entries {
            let ending = if *number == 0 { "txt" } else { "number" };
            desk.write(format!("class/{name}/game.{ending}"), format!("{number}\n"));
        }
        let Contest { rounds, best_of, ratings, win, .. } = self;
        let wrapper = desk.path("wrapper.sh");
        let mut file = format!(
            "submissions = 'class'\nseed = 1\nio = 'stdio'\nschedule = '{schedule}'\nrounds = {rounds}\n\
             best_of = {best_of}\nratings = {ratings}\nscoring = {{ win = {win}, by = '{}' }}\n\
             judge = {{ program = 'judge.sh', players = {players}, bots = '{protocol}' }}\n\
             [languages.number]\nextensions = ['number']\nrun = ['sh', {wrapper:?}, '{{source}}']\nread = [{wrapper:?}]\n",
            if self.by_score { "score" } else { "result" }
        );
        if *schedule == "gauntlet" {
            desk.write("house.number", "4\n");
            file += "[house]\nbaseline = 'house.number'\n";
        }
        file.extend(self.disqualified.map(|name| format!("[disqualified]\n{name} = 'copied'\n")));
        desk.write("cup.toml", file);
    }
}

#[test]
fn any_edits_and_resumes_end_as_a_fresh_run_does_or_are_refused() {
    needs!("sandbox", "sh");
    let kinds = [
        (2, "lines", "round-robin"),
        (1, "files", "round-robin"),
        (3, "files", "round-robin"),
        (2, "files", "swiss"),
        (2, "files", "gauntlet"),
        (2, "lines", "knockout"),
    ];
    for ((case, mut rng), (players, protocol, schedule)) in cases(6).zip(kinds.into_iter().cycle()) {
        let desk = Desk::new();
        let mut contest = Contest::new(players, protocol, schedule);
        contest.write(&desk);
        desk.typed("run cup.toml --out out").expect(0);
        for step in 0..10 {
            let is_shown = step >= 7;
            if is_shown {
                desk.typed("publish out --out site").expect(0);
            }
            let mut edited = contest.clone();
            edited.edit(&mut rng);
            edited.write(&desk);
            let continued = desk.typed("run cup.toml --out out --json");
            if edited.best_of != contest.best_of || edited.rounds < contest.rounds {
                continued.expect(2).says(&["under other rules"]);
                continue;
            }
            // Fresh seeds are drawn at random. To have the same, this run starts from the manifest, with no game.
            let _ = std::fs::remove_dir_all(desk.path("fresh"));
            if is_shown {
                desk.write("fresh/tournament.json", desk.read("out/tournament.json"))
                    .write("fresh/games.jsonl", "");
            }
            let fresh = desk.typed("run cup.toml --out fresh --json").expect(0).json();
            assert_eq!(continued.expect(0).json(), fresh, "case {case}, from {contest:?} to {edited:?}");
            contest = edited;
        }
        contest.write(&desk);
        desk.typed("verify out").expect(0);
    }
}
