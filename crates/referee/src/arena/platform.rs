//! The one place that chooses an executor.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, LazyLock};

use referee_common::{CancelToken, Context, Error, Result, System, system};
use referee_exec::Executor;
use referee_portable::PortableExecutor;
use referee_record::Host;
#[cfg(target_os = "linux")]
use referee_sandbox::{LinuxExecutor, Sandbox, Scratch};
use referee_toolchain::Submissions;

/// The files that the referee holds open itself, and that each launcher or tool adds while it starts.
const OWN_FILES: u64 = 32;
const LAUNCHER_FILES: u64 = 6;

/// Which programs may run without the sandbox.
#[derive(Clone, Copy)]
pub struct AllowUnsandboxed {
    /// All: the user gave `--no-sandbox`.
    pub no_sandbox: bool,
    /// The user has named these programs to try them, which is enough on a system that has no sandbox.
    pub is_trusted: bool,
}

/// Where the folders of moves go.
pub struct ScratchPlace {
    pub path: PathBuf,
    /// `None` where that is not known.
    pub is_in_memory: Option<bool>,
}

/// Linux takes the executor of macOS if `REFEREE_EXECUTOR` is `portable`, which is how that one is tested.
pub fn is_portable() -> bool {
    System::THIS != System::Linux
        || std::env::var_os("REFEREE_EXECUTOR").is_some_and(|name| name == "portable")
}

/// The version of Landlock that programs are sandboxed with, or why they cannot be.
pub fn landlock() -> Result<u32, String> {
    #[cfg(target_os = "linux")]
    if !is_portable() {
        return Sandbox::available().map(|sandbox| sandbox.landlock);
    }
    Err(match System::THIS {
        System::Linux => "REFEREE_EXECUTOR=portable has no sandbox".into(),
        other => format!("{other} has no sandbox"),
    })
}

/// Where the machine has no sandbox, builtin bots may always play.
pub fn executor(
    submissions: &Submissions,
    allowed: AllowUnsandboxed,
    context: &Context,
) -> Result<Arc<dyn Executor>> {
    let landlock = match landlock() {
        _ if allowed.no_sandbox || submissions.all().next().is_none() => None,
        Ok(version) => Some(version),
        Err(why) if submissions.are_all_builtin() => {
            context.note(format!("note: the builtin bots run without a sandbox, since {why}"));
            None
        }
        Err(why) if is_portable() && allowed.is_trusted => {
            context.note(format!(
                "note: bots run without a sandbox, since {why}; only the time and memory limits apply"
            ));
            None
        }
        Err(why) => {
            let advice = if is_portable() {
                "Run other people's bots on Linux, such as under WSL2 or in a virtual machine. "
            } else {
                ""
            };
            return Err(Error::Machine(format!(
                "bots cannot run in the sandbox here: {why}. {advice}For bots that you trust, add --no-sandbox"
            )));
        }
    };
    executor_with(landlock, &context.cancel)
}

/// Its sandbox uses this version of Landlock, which [`landlock`] has given. With `None` it has no sandbox.
pub fn executor_with(landlock: Option<u32>, cancel: &CancelToken) -> Result<Arc<dyn Executor>> {
    #[cfg(target_os = "linux")]
    if !is_portable() {
        return Ok(Arc::new(LinuxExecutor::new(landlock.map(|landlock| Sandbox { landlock }), cancel)));
    }
    assert_eq!(landlock, None, "only Linux has a sandbox");
    Ok(Arc::new(PortableExecutor::new(cancel)?))
}

/// If the referee was started as a launcher, with these arguments, serves as one.
pub fn serve_as_launcher(first: &OsStr, second: Option<&OsString>) -> Option<ExitCode> {
    #[cfg(target_os = "linux")]
    if first == referee_sandbox::LAUNCHER_ARG {
        return Some(referee_sandbox::serve());
    }
    second
        .filter(|_| first == referee_portable::LAUNCHER_ARG)
        .map(|scratch| referee_portable::serve(scratch.as_ref()))
}

pub fn make_room_for(launchers: usize) -> Result<()> {
    system::allow_open_files(OWN_FILES + LAUNCHER_FILES * launchers as u64)
        .map_err(|why| Error::Machine(format!("{why}; raise it, or lower --jobs")))
}

pub fn scratch_place() -> Result<ScratchPlace> {
    #[cfg(target_os = "linux")]
    if !is_portable() {
        let scratch = Scratch::new()?;
        let path = scratch.path().parent().unwrap_or(scratch.path()).into();
        return Ok(ScratchPlace { path, is_in_memory: Some(scratch.is_in_memory()) });
    }
    Ok(ScratchPlace { path: referee_portable::scratch_place(), is_in_memory: None })
}

pub static THIS_HOST: LazyLock<Host> = LazyLock::new(|| {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    // arm64 gives a part number in place of a name.
    let model = info.lines().find(|line| line.starts_with("model name") || line.starts_with("CPU part"));
    let cpu = model.and_then(|line| line.split_once(':')).map_or("unknown", |(_, model)| model.trim());
    Host { name: system::host_name(), cpu: cpu.into() }
});
