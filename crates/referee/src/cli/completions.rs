//! `referee completions`.

use clap::CommandFactory;
use clap_complete::Shell;
use referee_common::{Context, Result};

use super::{Cli, Passed};
use crate::terminal;

/// Print the script that completes this command in a shell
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
        clap_complete::generate(self.shell, &mut Cli::command(), "referee", &mut script);
        terminal::print_raw(&script).map(|()| true)
    }
}
