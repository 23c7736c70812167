//! Asking a tool where it really is, on a system without a sandbox. That needs no shell, and nothing need be
//! known of what the tool reads. The answer is in the lines that `locate.sh` describes, "replace OLD NEW..." and "hide HEADER".

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::Command;

use referee_common::{CancelToken, System};

use super::{LOCATE_PYTHON, LOCATE_TIME, Tool, ToolError, output};
use crate::executable::on_path;

/// Windows fixes the size of a program's stack when it is linked. Only the part that is used counts as memory.
const WINDOWS_STACK_BYTES: u32 = 256 << 20;

pub fn locate(command: &str, cancel: &CancelToken) -> Result<Tool, ToolError> {
    // On Windows, `python3` is often missing, or only points to the Store.
    let others: &[&str] =
        if command == "python3" && System::THIS == System::Windows { &["python", "py"] } else { &[] };
    let mut failure = ToolError::NotInstalled;
    for path in [command].iter().chain(others).filter_map(|name| on_path(name)) {
        match (ToolQuestions { tool: &path, cancel }).answer() {
            Ok(lines) => return Tool::from_answer(&path, &lines.join("\n")),
            Err(why) => failure = ToolError::Broken(why),
        }
    }
    Err(failure)
}

struct ToolQuestions<'a> {
    tool: &'a Path,
    cancel: &'a CancelToken,
}

type AnswerLines = Result<Vec<String>, String>;

impl ToolQuestions<'_> {
    fn answer(&self) -> AnswerLines {
        let name = self.tool.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let version = |flag: &str| self.first_line(self.tool, &[flag]);
        match name.split('-').next().unwrap_or_default().trim_end_matches(char::is_numeric) {
            "python" | "pypy" | "py" => self.python(),
            "java" | "javac" => self.java(&name),
            "rustc" | "cargo" => self.rust(&name),
            "node" | "nodejs" => Ok(vec![
                format!("path {}", self.first_line(self.tool, &["-p", "process.execPath"])?),
                format!("version Node.js {}", version("--version")?),
            ]),
            "go" => {
                let root = self.first_line(self.tool, &["env", "GOROOT"])?;
                let path = in_bin(&root, "go");
                Ok(vec![
                    format!("path {path}"),
                    format!("version {}", version("version")?),
                    format!("env GOROOT={root}"),
                ])
            }
            "fpc" => Ok(vec![format!("version Free Pascal {}", version("-iV")?)]),
            "mcs" | "mono" => Ok(vec![format!("version {}", version("--version")?)]),
            "gcc" | "g++" | "cc" | "c++" | "clang" | "clang++" => self.c_compiler(),
            _ => Ok(Vec::new()),
        }
    }

    fn c_compiler(&self) -> AnswerLines {
        let ask = |flag: &str| self.first_line(self.tool, &[flag]);
        let mut lines = vec![format!("version {}", ask("--version")?), "env CCACHE_DISABLE=1".into()];
        let is_mingw = |machine: String| machine.contains("mingw") || machine.contains("windows-gnu");
        if System::THIS != System::Windows || !is_mingw(ask("-dumpmachine")?) {
            return Ok(lines);
        }
        lines.extend(["flag -static".into(), format!("flag -Wl,--stack,{WINDOWS_STACK_BYTES}")]);
        // The real `getch` would wait for a key.
        lines.push("hide conio.h".into());
        // Dev-C++ brings gcc 4.9, and the first MinGW ended with 6.3, often without threads. C17 is C11 with corrections.
        let major: u32 = ask("-dumpversion")?
            .split(['.', '-'])
            .next()
            .and_then(|major| major.parse().ok())
            .unwrap_or(u32::MAX);
        lines.extend((major < 8).then(|| "replace -std=gnu17 -std=gnu11".into()));
        lines.extend((major < 5).then(|| "replace -std=gnu++17 -std=gnu++1y".into()));
        lines.extend(
            (ask("-print-file-name=libpthread.a")? == "libpthread.a").then(|| "replace -pthread".into()),
        );
        Ok(lines)
    }

    fn python(&self) -> AnswerLines {
        // In the user's folder, a file of theirs could be imported in place of a standard module.
        let mut command = Command::new(self.tool);
        command.args(["-E", "-X", "utf8", "-c", LOCATE_PYTHON]).current_dir("/");
        // On Windows, files and streams would otherwise be in the local encoding.
        Ok(vec![output(&mut command, LOCATE_TIME, self.cancel)?, "env PYTHONUTF8=1".into()])
    }

    /// The runtime under the compiler is the one that can load its classes.
    fn java(&self, name: &str) -> AnswerLines {
        let beside = self.tool.with_file_name(format!("javac{EXE_SUFFIX}"));
        let is_usual = on_path("java").is_some_and(|usual| usual == self.tool);
        let compiler = on_path("javac").filter(|_| is_usual).or(Some(beside).filter(|path| path.is_file()));
        let settings = match compiler {
            Some(compiler) => self.printed(&compiler, &["-J-XshowSettings:properties", "-version"]),
            None => self.printed(self.tool, &["-XshowSettings:properties", "-version"]),
        }?;
        let setting =
            |key| settings.lines().find_map(|line| line.trim().strip_prefix(key)).unwrap_or_default();
        let path = Some(in_bin(setting("java.home = "), name)).filter(|path| Path::new(path).is_file());
        let version = format!("version Java {}", setting("java.version = "));
        let mut lines = Vec::from_iter(path.map(|path| format!("path {path}")).into_iter().chain([version]));
        if name == "java" {
            lines.extend(["argument -Duser.name=bot".into(), "argument -Duser.home=.".into()]);
        }
        Ok(lines)
    }

    fn rust(&self, name: &str) -> AnswerLines {
        let usual = if name == "rustc" { Some(self.tool.into()) } else { on_path("rustc") };
        let root = self.first_line(&usual.ok_or("rustc is not installed")?, &["--print", "sysroot"])?;
        let rustc = in_bin(&root, "rustc");
        let about = self.printed(rustc.as_ref(), &["-vV"])?;
        let mut lines = vec![
            format!("version {}", about.lines().next().unwrap_or_default()),
            format!("env RUSTC={rustc}"),
        ];
        lines.extend(
            Some(in_bin(&root, name))
                .filter(|path| Path::new(path).is_file())
                .map(|path| format!("path {path}")),
        );
        if System::THIS == System::Windows {
            let option = if about.contains("-msvc") { "/STACK:" } else { "-Wl,--stack," };
            let flag = format!("-Clink-arg={option}{WINDOWS_STACK_BYTES}");
            lines.extend([format!("flag {flag}"), format!("env RUSTFLAGS={flag}")]);
        }
        Ok(lines)
    }

    fn printed(&self, program: &Path, arguments: &[&str]) -> Result<String, String> {
        output(Command::new(program).args(arguments), LOCATE_TIME, self.cancel)
    }

    fn first_line(&self, program: &Path, arguments: &[&str]) -> Result<String, String> {
        Ok(self.printed(program, arguments)?.lines().next().unwrap_or_default().into())
    }
}

fn in_bin(root: &str, name: &str) -> String {
    Path::new(root).join("bin").join(format!("{name}{EXE_SUFFIX}")).display().to_string()
}
