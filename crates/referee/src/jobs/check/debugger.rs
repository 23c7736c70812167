//! A folder like that of one move, and the command that opens the bot there in gdb.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use referee_common::text::unix_shell_word as shell_word;
use referee_common::{Error, Result, files};
use referee_exec::Program;
use referee_record::IoMode;

use crate::arena::BuiltBot;

/// Makes the folder in `parent`, and gives the command. `variables` are those of the move, with spaces between them.
pub fn prepare(built: &BuiltBot, input: &str, variables: &str, parent: &Path) -> Result<String> {
    let program = built.bot.program().expect("a bot that has run has a program");
    let input_name = &built.bot.files.input;
    let folder = parent.join(format!("debug-{:.8}", blake3::hash(input.as_bytes()).to_hex()));
    fill(&folder, program, input_name, input).map_err(Error::input_io("write", &folder))?;

    let submission = &built.build.submission;
    let is_wanted = |entry: &&OsString| {
        let name = entry.to_string_lossy();
        name.starts_with("REFEREE_")
            || submission.settings.env.keys().any(|own| name.starts_with(&format!("{own}=")))
    };
    let mut words = vec!["env".to_owned()];
    words.extend(
        variables.split(' ').map(shell_word).chain(program.env.iter().filter(is_wanted).map(shell_word)),
    );
    let flag = |name: &str, path: &Path| shell_word(OsString::from_iter([OsStr::new(name), path.as_ref()]));
    words.extend(["gdb -q".into(), flag("-cd=", &files::resolve(&folder))]);
    // A Cargo project's build keeps no sources.
    words.extend(submission.folder().map(|sources| flag("-directory=", sources)));
    let mut arguments = Vec::from_iter(program.argv[1..].iter().map(shell_word));
    arguments.extend((built.bot.io == IoMode::Stdio).then(|| format!("< {}", shell_word(input_name))));
    if !arguments.is_empty() {
        words.extend(["-ex".into(), shell_word(format!("set args {}", arguments.join(" ")))]);
    }
    if built.build.language == "rust" {
        // A panic raises no signal.
        words.extend(["-ex".into(), shell_word("break core::panicking::panic_fmt")]);
    }
    words.push(shell_word(&program.argv[0]));
    Ok(words.join(" "))
}

fn fill(folder: &Path, program: &Program, input_name: &str, input: &str) -> std::io::Result<()> {
    for file in &program.data {
        file.copy_into(folder)?;
    }
    files::write(&folder.join(input_name), input)
}
