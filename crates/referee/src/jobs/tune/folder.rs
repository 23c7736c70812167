//! The folder of a tuning: what is tuned, and the outcome of each step. All else follows from those.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use referee_common::{Error, Result, files, refuse, system, text};
use referee_record::folder::{TUNING, TUNING_STEPS};
use referee_record::{Json, Seed, Terms};
use serde::{Deserialize, Serialize};

use super::parameter::Parameter;
use super::table::{StepOutcome, TUNED};
use crate::arena::{Arena, version};

/// It rises with any change to the search, since the steps on file then belong to other values.
const FORMAT: u32 = 1;

/// `tuning.json`: all that must stay the same for a tuning to go on.
#[derive(Serialize, Deserialize)]
struct TuningManifest {
    format: u32,
    referee: String,
    /// It has a hash in place of the openings.
    rules: Terms,
    seed: Seed,
    parameters: Vec<Parameter>,
    /// Each program's name and version.
    versions: Vec<[String; 2]>,
}

pub struct TuningFolder {
    pub path: PathBuf,
    /// It is locked for as long as it is open.
    steps: File,
}

impl TuningManifest {
    fn new(parameters: &[Parameter], seed: &Seed, arena: &Arena) -> Result<TuningManifest> {
        let mut rules = arena.terms.clone();
        rules.game.hash_openings();
        let programs = arena.programs();
        let versions =
            programs.map(|built| version::contestant(built, 0, arena).map(|who| [who.name, who.version]));
        Ok(TuningManifest {
            format: FORMAT,
            referee: env!("CARGO_PKG_VERSION").into(),
            rules,
            seed: seed.clone(),
            parameters: parameters.into(),
            versions: versions.collect::<Result<_>>()?,
        })
    }

    fn differences(&self, now: &TuningManifest) -> Vec<String> {
        let mut differences = self.rules.differences(&now.rules);
        if self.format != now.format {
            differences.push("another release has written it".into());
        }
        if self.seed != now.seed {
            differences.push("the seed is different".into());
        }
        if self.parameters != now.parameters {
            let parameters = text::list(self.parameters.iter().map(Parameter::as_written));
            differences.push(format!("its parameters are {}", text::plain(&parameters)));
        }
        if self.versions.len() != now.versions.len() {
            differences.push("it has another number of opponents".into());
        }
        for [name, version] in &now.versions {
            if self.versions.iter().any(|before| before[0] == *name && before[1] != *version) {
                differences.push(format!("{} has changed", if name == TUNED { "the bot" } else { name }));
            }
        }
        differences
    }
}

impl TuningFolder {
    /// Also gives the steps that are on file.
    pub fn open(
        path: &Path,
        fresh: bool,
        parameters: &[Parameter],
        seed: &Seed,
        arena: &Arena,
    ) -> Result<(TuningFolder, Vec<StepOutcome>)> {
        let name = path.display();
        let is_tuning = path.join(TUNING_STEPS).is_file();
        if !is_tuning && fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_some()) {
            refuse!("{name} holds other files, and no tuning; name an empty or new folder with --out");
        } else if is_tuning && fresh {
            let aside = files::free_old_name(&files::resolve(path));
            let held = TuningFolder::lock(path)?.steps;
            system::rename_folder(&files::resolve(path), &aside, held)
                .map_err(Error::input_io("move aside", path))?;
            arena.context.note(format!("Moved the old tuning to {}.", aside.display()));
        }
        let mut folder = TuningFolder::lock(path)?;
        let steps = folder.read_steps()?;
        let now = TuningManifest::new(parameters, seed, arena)?;
        let file = path.join(TUNING);
        if !steps.is_empty() {
            let advice = "add --fresh to move it aside, or name another folder with --out";
            let text = text::decode(&fs::read(&file).map_err(Error::input_io("read", &file))?);
            let differences = match serde_json::from_str::<TuningManifest>(&text) {
                Ok(earlier) => earlier.differences(&now),
                Err(error) => refuse!("{} is damaged: {error}; {advice}", file.display()),
            };
            if !differences.is_empty() {
                refuse!("{name} holds another tuning: {}; {advice}", differences.join("; "));
            }
        }
        files::replace(&file, text::pretty_json(&now))?;
        Ok((folder, steps))
    }

    fn lock(path: &Path) -> Result<TuningFolder> {
        let file = path.join(TUNING_STEPS);
        let opened = files::create_parent(&file).and_then(|()| {
            system::open_as_only_writer(File::options().read(true).write(true).create(true), &file)
        });
        match opened.map_err(Error::input_io("write", &file))? {
            Ok(steps) => Ok(TuningFolder { path: path.into(), steps }),
            Err(error) => refuse!(
                "cannot lock {}: {error}; if another tuning uses it, wait for that, or name another folder with --out",
                file.display()
            ),
        }
    }

    /// Cuts off a torn last line.
    fn read_steps(&mut self) -> Result<Vec<StepOutcome>> {
        let file = self.path.join(TUNING_STEPS);
        let mut bytes = Vec::new();
        self.steps.read_to_end(&mut bytes).map_err(Error::input_io("read", &file))?;
        bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1));
        let mut steps = Vec::new();
        for (number, line) in (1..).zip(text::decode(&bytes).lines()) {
            match serde_json::from_str(line) {
                Ok(step) => steps.push(step),
                Err(error) => refuse!(
                    "{}, line {number}, is damaged: {error}; delete it and all after it, and those steps are played again",
                    file.display()
                ),
            }
        }
        let cut =
            self.steps.set_len(bytes.len() as u64).and_then(|()| self.steps.seek(std::io::SeekFrom::End(0)));
        cut.map_err(Error::machine_io("write", &file))?;
        Ok(steps)
    }

    pub fn add(&mut self, step: &StepOutcome) -> Result<()> {
        let line = format!("{}\n", Json::of(step).as_str());
        self.steps.write_all(line.as_bytes()).map_err(Error::machine_io("write", &self.path))
    }
}
