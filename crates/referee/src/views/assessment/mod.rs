//! The result of a `check` or a `duel`, in the forms that people and CI systems read.

mod junit;
mod markdown;

use std::io::Write;
use std::path::Path;

use referee_common::{Context, Error, Result, files};

use crate::gates::{Gate, all_passed};

/// The whole result of one command.
pub struct Assessment {
    pub title: String,
    /// The findings, laid out for a terminal.
    pub body: String,
    pub gates: Vec<Gate>,
    /// What `--json` prints.
    pub json: serde_json::Value,
}

impl Assessment {
    pub fn passed(&self) -> bool {
        all_passed(&self.gates)
    }

    pub fn text(&self) -> String {
        let line = |gate: &Gate| {
            format!("{}  {}: {}\n", if gate.passed { "pass" } else { "FAIL" }, gate.name, gate.detail)
        };
        format!("{}\n\n{}\n{}", self.title, self.body, self.gates.iter().map(line).collect::<String>())
    }

    /// Writes the JUnit file if one was asked for, and adds to the job's summary under GitHub Actions.
    pub fn publish(&self, junit: Option<&Path>, context: &Context) -> Result<()> {
        if let Some(path) = junit {
            let written = junit::render(self).and_then(|xml| files::write(path, xml));
            written.map_err(Error::input_io("write", path))?;
        }
        if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) {
            let file = std::fs::File::options().append(true).create(true).open(&path);
            // Nobody asked for the summary, so it must not change the status.
            if let Err(error) = file.and_then(|mut file| file.write_all(markdown::render(self).as_bytes())) {
                context.warn(format!("cannot write GITHUB_STEP_SUMMARY, {}: {error}", path.display()));
            }
        }
        Ok(())
    }
}
