//! Python's environments: where their interpreter is, and how a module is installed into one.

use std::path::{Path, PathBuf};

use referee_common::{System, text};

use crate::trust;

/// The modules whose package has another name.
const PACKAGES: [(&str, &str); 4] =
    [("PIL", "pillow"), ("cv2", "opencv-python"), ("sklearn", "scikit-learn"), ("yaml", "pyyaml")];

/// On Windows, conda puts the interpreter at the top, and venv into `Scripts`.
pub fn interpreter_in(environment: &Path) -> PathBuf {
    environment.join(match System::THIS {
        System::Windows if is_condas(environment) => "python.exe",
        System::Windows => "Scripts/python.exe",
        System::Linux | System::MacOs => "bin/python3",
    })
}

fn is_condas(environment: &Path) -> bool {
    environment.join("conda-meta").is_dir()
}

/// What to do, so that this interpreter finds the module.
pub fn how_to_install_module(module: &str, interpreter: &Path) -> String {
    let package = PACKAGES.iter().find(|(name, _)| *name == module).map_or(module, |(_, package)| package);
    let package = text::shell_word(package);
    let python = text::shell_word(interpreter);
    let folders = || interpreter.ancestors().skip(1).take(2);
    let is_made_by_uv = |folder: &Path| {
        std::fs::read_to_string(folder.join("pyvenv.cfg"))
            .is_ok_and(|text| text.lines().any(|line| line.starts_with("uv =")))
    };
    if let Some(environment) = folders().find(|folder| is_condas(folder)) {
        format!("run `conda install --prefix {} {package}`", text::shell_word(environment))
    } else if folders().any(is_made_by_uv) {
        format!("run `uv pip install --compile-bytecode --python {python} {package}`")
    } else if trust::is_system_software(interpreter) {
        // A distribution's own Python refuses pip.
        format!(
            "run `{python} -m venv --system-site-packages .venv && .venv/bin/pip install {package}`, and set \
             environment = \".venv\" under [languages.python]"
        )
    } else {
        format!("run `{python} -m pip install {package}`")
    }
}
