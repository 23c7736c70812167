//! What Botzone's compilers give a C or C++ program: a macro, and two JSON libraries.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use referee_common::text;

use crate::languages::is_header;

#[derive(Debug, Default)]
pub struct BotzoneLibraries {
    define: bool,
    /// The folder that holds `json/json.h`, if the program uses jsoncpp.
    jsoncpp: Option<PathBuf>,
}

impl BotzoneLibraries {
    /// The error names the package that is missing.
    pub fn needed(folder: &Path, files: &[PathBuf], define: bool) -> Result<BotzoneLibraries, String> {
        let texts = files.iter().filter(|file| is_header(file) || is_cpp(file));
        let includes: Vec<String> = texts
            .filter_map(|file| fs::read(folder.join(file)).ok())
            .flat_map(|bytes| {
                text::decode(&bytes)
                    .lines()
                    .filter(|line| line.contains("include"))
                    .map(String::from)
                    .collect::<Vec<_>>()
            })
            .collect();
        let system = |header: &str, inside: &str, package: &str| {
            if !includes.iter().any(|line| line.contains(header))
                || files.iter().any(|file| file.ends_with(header))
            {
                return Ok(None);
            }
            let places = ["/usr/include/jsoncpp", "/usr/local/include", "/usr/include"].map(PathBuf::from);
            let found = places.into_iter().find(|place| place.join(inside).exists());
            found.map(Some).ok_or_else(|| format!("{header} is not installed; install the package {package}"))
        };
        system("nlohmann/json.hpp", "nlohmann/json.hpp", "nlohmann-json3-dev")?;
        Ok(BotzoneLibraries { define, jsoncpp: system("jsoncpp/json.h", "json/json.h", "libjsoncpp-dev")? })
    }

    /// Writes the header that Botzone programs expect into `out`, and adjusts the compiler's flags.
    pub fn apply(&self, out: &Path, flags: &mut Vec<String>) -> io::Result<()> {
        if self.define {
            flags.push("-D_BOTZONE_ONLINE".into());
        }
        if let Some(place) = &self.jsoncpp {
            fs::create_dir_all(out.join("jsoncpp"))?;
            fs::write(out.join("jsoncpp/json.h"), "#include <json/json.h>\n")?;
            // Distributions ship jsoncpp as a shared library alone.
            flags.retain(|flag| flag != "-static" && !flag.starts_with("-Wl,"));
            flags.extend([out, place].map(|folder| format!("-I{}", folder.display())));
        }
        Ok(())
    }

    pub fn libraries(&self) -> Option<&'static str> {
        self.jsoncpp.as_ref().map(|_| "-ljsoncpp")
    }
}

fn is_cpp(file: &Path) -> bool {
    file.extension()
        .is_some_and(|ending| ending.to_string_lossy().to_lowercase().starts_with('c') && ending != "csv")
}
