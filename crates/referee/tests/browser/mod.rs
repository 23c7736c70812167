//! Runs a scenario of the scripts in this folder in a headless browser.

use std::path::PathBuf;
use std::process::Command;

use crate::common::{on_path, repository, skip};

pub struct Browser {
    /// The variable that tells the script which browser this is.
    kind: &'static str,
    program: PathBuf,
}

impl Browser {
    /// Chromium, or Firefox if `REFEREE_BROWSER` is `firefox`. `None`, after a visible skip, on a machine that
    /// lacks what it takes.
    pub fn find() -> Option<Browser> {
        let (kind, names) = match std::env::var("REFEREE_BROWSER").as_deref() {
            Ok("firefox") => ("FIREFOX", &["firefox-esr", "firefox"][..]),
            Ok("chromium") | Err(_) => ("CHROMIUM", &["chromium", "chromium-browser", "google-chrome"][..]),
            Ok(other) => panic!("REFEREE_BROWSER is {other:?}; give chromium or firefox"),
        };
        let program = names.iter().find_map(|name| on_path(name));
        if program.is_none()
            || on_path("node").is_none()
            || !repository().join("node_modules/playwright-core").is_dir()
        {
            skip(&format!("browser tests need {} and node on PATH, and `npm ci`", names[0]));
            return None;
        }
        Some(Browser { kind, program: program? })
    }

    /// Gives what the scenario printed.
    pub fn run(&self, script: &str, scenario: &str, args: &[&str]) -> String {
        let mut node = Command::new("node");
        node.arg(repository().join("crates/referee/tests/browser").join(script)).arg(scenario).args(args);
        let output = node.env_remove("FIREFOX").env(self.kind, &self.program).output().unwrap();
        assert!(output.status.success(), "{scenario}:\n{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}
