//! What Botzone's compilers give a C or C++ program: a macro, and two JSON libraries.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::project::{Project, is_in_tool_folder};

#[derive(Debug, Default)]
pub struct BotzoneLibraries {
    define: bool,
    /// The folder that holds `json/json.h`, if the program uses jsoncpp.
    jsoncpp: Option<PathBuf>,
}

struct JsonLibrary {
    /// What a Botzone program includes.
    header: &'static str,
    /// Where that header lies under the system's folder for it.
    installed_as: &'static str,
    package: &'static str,
}

const JSONCPP: JsonLibrary =
    JsonLibrary { header: "jsoncpp/json.h", installed_as: "json/json.h", package: "libjsoncpp-dev" };
const NLOHMANN: JsonLibrary = JsonLibrary {
    header: "nlohmann/json.hpp",
    installed_as: "nlohmann/json.hpp",
    package: "nlohmann-json3-dev",
};

impl JsonLibrary {
    fn folder(&self) -> Option<PathBuf> {
        let places = ["/usr/include/jsoncpp", "/usr/local/include", "/usr/include"].map(PathBuf::from);
        places.into_iter().find(|place| place.join(self.installed_as).exists())
    }
}

/// If this error of the compiler is about a library that the machine lacks, a message that names its package.
pub fn missing_library(error: &str) -> Option<String> {
    let is_not_found = error.contains("No such file") || error.contains("file not found");
    let library =
        [JSONCPP, NLOHMANN].into_iter().find(|library| is_not_found && error.contains(library.header))?;
    let message = format!("{} is not installed; install the package {}", library.header, library.package);
    library.folder().is_none().then_some(message)
}

impl BotzoneLibraries {
    pub fn needed(project: &Project, define: bool) -> BotzoneLibraries {
        let includes_jsoncpp = |file: &Path| {
            project
                .code_of(file)
                .lines()
                .any(|line| line.contains("include") && line.contains(JSONCPP.header))
        };
        let is_needed = project.code_paths().filter(|file| !is_in_tool_folder(file)).any(includes_jsoncpp)
            && !project.files.iter().any(|file| file.ends_with(JSONCPP.header));
        BotzoneLibraries { define, jsoncpp: JSONCPP.folder().filter(|_| is_needed) }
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
