//! `referee completions`.

use clap_complete::Shell;
use referee_common::{Context, Result};

use super::{Passed, definition};
use crate::terminal;

/// Print a script that completes these commands in your shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(referee completions bash)
  referee completions fish > ~/.config/fish/completions/referee.fish")]
pub struct CompletionsArgs {
    /// The shell that will read it
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self, _: &Context) -> Result<Passed> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition(), "referee", &mut script);
        terminal::print_raw(&script).map(|()| true)
    }
}
