//! The command line. Each subcommand parses, calls a job, and prints.

mod check;
mod ci;
mod completions;
mod doctor;
mod duel;
mod duel_flags;
mod export;
mod feedback;
mod flags;
mod games;
mod grades;
mod init;
mod merge;
mod new;
mod new_game;
mod play;
mod publish;
mod ratings_flag;
#[cfg(test)]
mod reference;
mod replay;
mod report;
mod run;
mod slurm_task;
mod standings;
mod tune;
mod vary;
mod verify;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use referee_common::{Context, Error, Result, text};

use crate::terminal;

/// A round-robin tournament referee for game-playing programs
#[derive(Parser)]
#[command(
    name = "referee",
    version,
    after_help = "\
A BOT is a source file, a submission folder, an executable, builtin:NAME or git:REV:PATH. NAME=BOT renames it.

Exit status: 0 done, 1 a check did not pass, 2 bad usage or input, 3 the referee or its machine
failed, 130 interrupted.

Examples:
  referee run builtin:minimax builtin:random
  referee run submissions/"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::RunArgs),
    Init(init::InitArgs),
    Standings(standings::StandingsArgs),
    Replay(replay::ReplayArgs),
    Report(report::ReportArgs),
    Export(export::ExportArgs),
    Grades(grades::GradesArgs),
    Publish(publish::PublishArgs),
    Feedback(feedback::FeedbackArgs),
    Verify(verify::VerifyArgs),
    Merge(merge::MergeArgs),
    SlurmTask(slurm_task::SlurmTaskArgs),
    Games(games::GamesArgs),
    New(new::NewArgs),
    NewGame(new_game::NewGameArgs),
    Check(check::CheckArgs),
    Duel(duel::DuelArgs),
    Tune(tune::TuneArgs),
    Play(play::PlayArgs),
    Doctor(doctor::DoctorArgs),
    Completions(completions::CompletionsArgs),
}

/// The whole command line. Each command's help begins with its examples.
fn definition() -> clap::Command {
    let template = "{about}\n\n{usage-heading} {usage}{after-help}\n\n{all-args}";
    Cli::command().mut_subcommands(|command| command.help_template(template))
}

/// False if the command ran, but a check that it made did not pass.
pub type Passed = bool;

/// The referee as it was started, for a command that the user is to run next.
fn own_name() -> String {
    std::env::args_os().next().map_or("referee".into(), text::shell_word)
}

/// A path for such a command, which cannot be taken for a flag.
fn path_word(path: &Path) -> String {
    let looks_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    text::shell_word(Path::new(if looks_like_a_flag { "." } else { "" }).join(path))
}

/// What a `run` needs on a system that has no sandbox, for such a command.
fn no_sandbox_flag() -> &'static str {
    if crate::arena::platform::is_portable() { " --no-sandbox" } else { "" }
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number > 0.0)
        .ok_or("give a positive number")
}

fn dispatch(command: Command, context: &Context) -> Result<Passed> {
    if !matches!(command, Command::Standings(_)) {
        terminal::signals::cancel_on_signal(context.cancel.clone())?;
    }
    match command {
        Command::Run(args) => args.run(context),
        Command::Init(args) => args.run(context),
        Command::Standings(args) => args.run(context),
        Command::Replay(args) => args.run(context),
        Command::Report(args) => args.run(context),
        Command::Export(args) => args.run(context),
        Command::Grades(args) => args.run(context),
        Command::Publish(args) => args.run(context),
        Command::Feedback(args) => args.run(context),
        Command::Verify(args) => args.run(context),
        Command::Merge(args) => args.run(context),
        Command::SlurmTask(args) => args.run(context),
        Command::Games(args) => args.run(context),
        Command::New(args) => args.run(context),
        Command::NewGame(args) => args.run(context),
        Command::Check(args) => args.run(context),
        Command::Duel(args) => args.run(context),
        Command::Tune(args) => args.run(context),
        Command::Play(args) => args.run(context),
        Command::Doctor(args) => args.run(context),
        Command::Completions(args) => args.run(context),
    }
}

pub fn main() -> ExitCode {
    let parsed = Cli::from_arg_matches(&definition().get_matches());
    let command = parsed.unwrap_or_else(|error| error.exit()).command;
    // A panic has printed its message already. It is the referee's own failure, so it gets that status.
    let outcome =
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| dispatch(command, &terminal::context())));
    match outcome
        .unwrap_or_else(|_| Err(Error::Machine("the referee failed; no finished game is lost".into())))
    {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            terminal::note(format!("error: {error}"));
            ExitCode::from(error.status())
        }
    }
}
