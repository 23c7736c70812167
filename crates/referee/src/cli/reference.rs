//! Keeps the page of commands and the man page equal to the commands' definitions.

use clap::{Arg, Command};
use clap_mangen::Man;

use super::definition;
use crate::generated::{assert_current, table_cell};

const INTRODUCTION: &str = "# Commands

This page is generated from the code. `referee COMMAND --help` prints the same, and `-h` prints only the common flags.
[Running a tournament](tournaments.md) explains how to name a BOT, and lists the exit statuses.
";

fn commands() -> Vec<Command> {
    let mut referee = definition().disable_help_subcommand(true);
    referee.build();
    referee.get_subcommands().filter(|command| !command.is_hide_set()).cloned().collect()
}

fn describe_argument(argument: &Arg) -> String {
    let takes_values = argument.get_action().takes_values();
    let name = argument.to_string().replace('|', "\\|");
    let mut meaning = table_cell(&argument.get_help().expect("every argument has a comment").to_string());
    if let Some(default) = argument.get_default_values().first().filter(|_| takes_values) {
        meaning += &format!(" [default: {}]", default.display());
    }
    for value in argument.get_possible_values().iter().filter(|_| takes_values) {
        let help = value.get_help().map(|help| format!(": {}", table_cell(&help.to_string())));
        meaning += &format!("<br>`{}`{}", value.get_name(), help.unwrap_or_default());
    }
    format!("| `{name}` | {meaning} |\n")
}

fn describe_command(command: &Command) -> String {
    let mut text = format!("\n## referee {}\n\n{}.\n\n", command.get_name(), command.get_about().unwrap());
    text += &format!(
        "```text\n{}\n\n{}\n```\n",
        command.clone().render_usage(),
        command.get_after_help().unwrap()
    );
    let shown =
        Vec::from_iter(command.get_arguments().filter(|it| !it.is_hide_set() && it.get_id() != "help"));
    for heading in
        indexmap::IndexSet::<_>::from_iter(shown.iter().map(|argument| argument.get_help_heading()))
    {
        text += &format!("\n| {} | Meaning |\n|---|---|\n", heading.unwrap_or("Argument"));
        text.extend(
            shown.iter().filter(|it| it.get_help_heading() == heading).map(|it| describe_argument(it)),
        );
    }
    text
}

#[test]
fn the_page_of_commands_is_current() {
    let commands = commands();
    let mut page = format!("{INTRODUCTION}\n| Command | What it does |\n|---|---|\n");
    for command in &commands {
        let name = command.get_name();
        page += &format!("| [`{name}`](#referee-{name}) | {} |\n", command.get_about().unwrap());
    }
    page.extend(commands.iter().map(describe_command));
    assert_current("../../docs/reference/commands.md", &page);
}

/// It is one page, with a section for each command.
#[test]
fn the_man_page_is_current() -> std::io::Result<()> {
    let mut page = Vec::new();
    let whole = Man::new(definition());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    for command in commands() {
        let heading = format!(".SH \"REFEREE {}\"\n", command.get_name().to_uppercase());
        let mut own = Vec::new();
        // The crate gives no text to a flag that `-h` hides.
        let man = Man::new(command.mut_args(|argument| argument.hide_short_help(false)));
        man.render_description_section(&mut own)?;
        man.render_options_section(&mut own)?;
        man.render_extra_section(&mut own)?;
        let own = String::from_utf8_lossy(&own).replace(".SH DESCRIPTION\n", "").replace(".SH ", ".SS ");
        page.extend((heading + &own).bytes());
    }
    whole.render_extra_section(&mut page)?;
    let page = String::from_utf8_lossy(&page).replace(".SS EXTRA", ".PP").replace(".SH EXTRA", ".SH NOTES");
    assert_current("../../docs/reference/referee.1", &page);
    Ok(())
}
