//! Building a Cargo project, offline and sandboxed. The working folder is Cargo's home, so that it sees
//! none of the user's settings or credentials. The project's own `.cargo` is hidden, and was never taken in.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{fs, io};

use referee_common::{Error, Result, files, system};
use referee_record::{BuildLimits, Language};
use toml::{Table, Value, toml};

use super::attempt::Attempt;
use super::compile::Compilation;
use super::compiler::{CompilerCall, CompilerRun, SeedingFlags};
use crate::languages::Placeholders;
use crate::pattern::Pattern;
use crate::project::cargo::read_table;
use crate::project::folder_of;
use crate::tool::Tool;

/// One run of Cargo is a run of the compiler for each crate, so it gets this many times the time.
const TIME_FACTOR: u64 = 5;
const MAX_BUILD_SCRIPTS: usize = 20;
/// The parts of the user's Cargo home that hold downloaded crates.
const LENT: [&str; 2] = ["registry/index", "registry/cache"];

static MISSING_CRATE: Pattern = Pattern::new(concat!(
    r"(?:no matching package (?:named|found\s+searched package name:)|failed to download|failed to get|",
    r"failed to select a version for the requirement) `(?<name>[\w-]+)",
));

fn users_home() -> Option<PathBuf> {
    let own = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    own.or(std::env::home_dir().map(|home| home.join(".cargo"))).map(|home| files::resolve(&home))
}

/// What a build may read under `cargo_cache`.
pub fn lent_folders() -> Vec<PathBuf> {
    users_home().into_iter().flat_map(|home| LENT.map(|part| home.join(part))).collect()
}

pub fn build(
    compilation: &Compilation,
    attempt: &Attempt,
    cargo: &Tool,
    seeding: SeedingFlags,
    work: &Path,
) -> Result<CompilerRun> {
    let Compilation { builder, project, main, .. } = compilation;
    let target = project.cargo_target(main).expect("only a target is given to Cargo");
    let manifest = work.join("src").join(&target.manifest);
    let output = work.join("tmp/target");
    let read = match project.vendor_folder() {
        Some(vendor) => use_vendored(work, &work.join("src").join(vendor)).map(|()| Vec::new()),
        None if builder.settings.cargo_cache => use_downloaded(work).map(|()| lent_folders()),
        None => Ok(Vec::new()),
    };
    let limits = builder.terms.build_limits;
    let call = CompilerCall {
        language: attempt.candidate.language,
        compiler: cargo,
        values: Placeholders::default()
            .with("source", manifest)
            .with("work", work)
            .with("main", &target.name)
            .with("cache", &output),
        more_words: Vec::new(),
        more_env: Vec::from_iter(flags_for_rustc(attempt.candidate.language, cargo, seeding.words)),
        jars: Vec::new(),
        read: [read.map_err(Error::machine_io("write", work))?, seeding.read].concat(),
        work,
        // Cargo reads a `.cargo/config.toml` in any folder above the one that it is started in.
        working_directory: Path::new("/"),
        limits: BuildLimits { time_ms: limits.time_ms * TIME_FACTOR, ..limits },
    };
    let mut run = compilation.call(&call)?;
    for _ in 0..MAX_BUILD_SCRIPTS {
        if run.succeeded || run.over_limit.is_some() || !make_build_scripts_runnable(work, &output) {
            break;
        }
        run = compilation.call(&call)?;
    }
    unlock_folders(work).map_err(Error::machine_io("write", work))?;
    let program = run.succeeded.then(|| find_program(work, &output, &target.name)).flatten();
    clear(work, program).map_err(Error::machine_io("write", work))?;
    Ok(run)
}

/// The variable that gives rustc its usual flags and `more`. In this form a flag may hold spaces.
fn flags_for_rustc(language: &Language, cargo: &Tool, more: Vec<OsString>) -> Option<OsString> {
    more.first()?;
    let usual =
        cargo.env.iter().chain(&language.build_env).filter_map(|entry| entry.strip_prefix("RUSTFLAGS="));
    let flags = Vec::from_iter(usual.flat_map(str::split_whitespace).map(OsString::from).chain(more));
    Some(OsString::from_iter(["CARGO_ENCODED_RUSTFLAGS=".into(), flags.join(OsStr::new("\x1f"))]))
}

/// A crate's checksums lie in a hidden file, which was not taken in. The lock file asks for them, and is
/// not needed, since the vendored versions are the locked ones.
fn use_vendored(work: &Path, vendor: &Path) -> io::Result<()> {
    for file in files::walk(&work.join("src"))?.iter().map(|file| work.join("src").join(file)) {
        if file.ends_with("Cargo.lock") {
            fs::remove_file(file)?;
        } else if file.ends_with("Cargo.toml") && folder_of(folder_of(&file)) == vendor {
            fs::write(file.with_file_name(".cargo-checksum.json"), r#"{"files": {}}"#)?;
        }
    }
    let vendor = vendor.to_string_lossy().into_owned();
    let settings = toml! {
        [source]
        crates-io = { replace-with = "vendored" }
        vendored = { directory = vendor }
    };
    fs::write(work.join("config.toml"), settings.to_string())
}

/// Cargo unpacks the crates into its own home. Of the user's settings it gets only where a mirror is,
/// since crates are filed under that address, and only if the address holds no password.
fn use_downloaded(work: &Path) -> io::Result<()> {
    let Some(home) = users_home() else { return Ok(()) };
    fs::create_dir(work.join("registry"))?;
    for part in LENT.iter().filter(|part| home.join(part).is_dir()) {
        system::link(&home.join(part), &work.join(part))?;
    }
    let own = read_table(&home.join("config.toml")).or(read_table(&home.join("config"))).unwrap_or_default();
    let mut settings = Table::new();
    for (section, keys) in [("source", &["replace-with", "registry"][..]), ("registries", &["index"])] {
        let mut entries = own.get(section).and_then(Value::as_table).cloned().unwrap_or_default();
        entries.retain(|_, entry| {
            let Some(entry) = entry.as_table_mut() else { return false };
            entry.retain(|key, value| {
                keys.contains(&key) && value.as_str().is_some_and(|text| !text.contains('@'))
            });
            !entry.is_empty()
        });
        settings.insert(section.into(), entries.into());
    }
    fs::write(work.join("config.toml"), settings.to_string())
}

/// Gives whether there was any to change. GNU ld makes a program runnable only after writing it, which
/// a sandboxed compiler cannot do.
fn make_build_scripts_runnable(work: &Path, output: &Path) -> bool {
    let is_stuck = |file: &PathBuf| {
        let is_script =
            file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("build-script-"));
        is_script && file.metadata().is_ok_and(|about| system::mode(&about) & 0o100 == 0)
    };
    let stuck: Vec<PathBuf> = built_files(work, output).into_iter().filter(is_stuck).collect();
    !stuck.is_empty() && stuck.iter().all(|file| system::set_mode(file, 0o755).is_ok())
}

fn find_program(work: &Path, output: &Path, name: &str) -> Option<PathBuf> {
    let name = format!("{name}{EXE_SUFFIX}");
    let is_program =
        |file: &PathBuf| folder_of(file).ends_with("release") && file.file_name() == Some(name.as_ref());
    built_files(work, output).into_iter().find(is_program)
}

/// A build script is the contestant's code, and may have put a link in place of any folder.
fn built_files(work: &Path, output: &Path) -> Vec<PathBuf> {
    let all =
        if files::is_inside(work, output) { files::walk(output).unwrap_or_default() } else { Vec::new() };
    all.iter().map(|file| output.join(file)).collect()
}

/// A build script may have made folders that not even their owner may enter.
fn unlock_folders(work: &Path) -> io::Result<()> {
    let mut folders = vec![work.to_owned()];
    while let Some(folder) = folders.pop() {
        system::set_mode(&folder, 0o700)?;
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            folders.extend(entry.file_type()?.is_dir().then(|| entry.path()));
        }
    }
    Ok(())
}

/// Leaves nothing in the working folder but the program, in a new `out`.
fn clear(work: &Path, program: Option<PathBuf>) -> io::Result<()> {
    let kept = work.with_file_name("program");
    if let Some(program) = &program {
        fs::rename(program, &kept)?;
    }
    fs::remove_dir_all(work)?;
    fs::create_dir_all(work.join("out"))?;
    program.map_or(Ok(()), |_| fs::rename(kept, work.join(format!("out/bot{EXE_SUFFIX}"))))
}

/// If Cargo lacked a crate, its name and the command that fetches it.
pub fn explain(compilation: &Compilation, log: &str) -> Option<String> {
    let name = MISSING_CRATE.find(log)?.group("name")?;
    let advice = match compilation.project.vendor_folder() {
        Some(_) => "which is not among its vendored ones; run `cargo vendor` in the project again",
        None if compilation.builder.settings.cargo_cache => {
            "which is not downloaded; run `cargo fetch` in the project"
        }
        None => {
            "and builds are offline; run `cargo vendor` in the project, or run `cargo fetch` there and set \
             cargo_cache = true under [build]"
        }
    };
    Some(format!("it needs the crate {name}, {advice}"))
}
