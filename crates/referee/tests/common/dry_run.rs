//! What `--dry-run --json` says of a contest.

use serde_json::Value;

use super::{Desk, Ran};

pub struct DryRun {
    pub ran: Ran,
    pub json: Value,
}

impl Desk {
    /// The time limit is generous, since these tests are not about time.
    #[track_caller]
    pub fn dry_run(&self, arguments: &[&str]) -> DryRun {
        let ran =
            self.referee(&[&["run", "--dry-run", "--json", "--time", "5s"], arguments].concat()).expect(0);
        DryRun { json: ran.json(), ran }
    }

    /// The folder `all`, with a builtin bot to make up the numbers. `settings` go into the tournament file.
    #[track_caller]
    pub fn dry_run_all(&self, settings: &str) -> DryRun {
        self.write("cup.toml", format!("submissions = 'all'\n{settings}\n[bots]\nzz = 'builtin:random'"));
        self.dry_run(&["cup.toml"])
    }
}

impl DryRun {
    pub fn contestants(&self) -> impl Iterator<Item = &Value> {
        self.json["contestants"].as_array().unwrap().iter().filter(|who| who["name"] != "zz")
    }

    pub fn names(&self) -> Vec<&str> {
        self.contestants().map(|who| who["name"].as_str().unwrap()).collect()
    }

    #[track_caller]
    pub fn of(&self, name: &str) -> &Value {
        self.contestants()
            .find(|who| who["name"] == name)
            .unwrap_or_else(|| panic!("no {name} in {:#}", self.json))
    }

    /// The contestant's program is this file, and it opens with this move.
    #[track_caller]
    pub fn opens(&self, name: &str, source: &str, first_move: &str) -> &DryRun {
        let who = self.of(name);
        assert!(who["source"] == source && who["trial"]["moves"][0]["move"] == first_move, "{who:#}");
        self
    }

    /// Every contestant opens with 5.
    #[track_caller]
    pub fn all_take_five(&self) -> &DryRun {
        assert!(self.contestants().next().is_some());
        self.contestants().for_each(|who| assert_eq!(who["trial"]["moves"][0]["move"], "5", "{who:#}"));
        self
    }

    #[track_caller]
    pub fn notes(&self, name: &str, words: &str) -> &DryRun {
        self.holds(name, &self.of(name)["notes"], words)
    }

    #[track_caller]
    pub fn does_not_build(&self, name: &str, words: &str) -> &DryRun {
        self.holds(name, &self.of(name)["failure"], words)
    }

    /// Its first trial move is a forfeit with these words.
    #[track_caller]
    pub fn forfeits(&self, name: &str, words: &str) -> &DryRun {
        assert_eq!(self.of(name)["trial"]["forfeit"]["seat"], "first", "{:#}", self.of(name));
        self.holds(name, &self.of(name)["trial"]["forfeit"]["detail"], words)
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &DryRun {
        assert!(self.ran.stderr.contains(words), "{words:?} is not in:\n{}", self.ran.stderr);
        self
    }

    #[track_caller]
    fn holds(&self, name: &str, value: &Value, words: &str) -> &DryRun {
        assert!(value.to_string().contains(words), "{words:?} is not in {:#}", self.of(name));
        self
    }
}
