//! The one place that chooses an executor, and so the one that knows the operating system.

use std::sync::{Arc, LazyLock};

use referee_common::{Context, Error, Result};
use referee_exec::Executor;
use referee_record::Host;
use referee_sandbox::LinuxExecutor;
pub use referee_sandbox::{LAUNCHER_ARG, Scratch, Seal, serve as serve_as_launcher};
use referee_toolchain::Submissions;

/// Where the machine cannot seal, only builtin bots may play without `no_sandbox`.
pub fn executor(submissions: &Submissions, no_sandbox: bool, context: &Context) -> Result<Arc<dyn Executor>> {
    let seal = match Seal::available() {
        _ if no_sandbox || submissions.all().next().is_none() => None,
        Ok(seal) => Some(seal),
        Err(why) if submissions.are_all_builtin() => {
            context.note(format!("note: the builtin bots run under the limits alone, since {why}"));
            None
        }
        Err(why) => {
            return Err(Error::Machine(format!(
                "bots cannot be sealed off here: {why}. For bots that you trust, add --no-sandbox"
            )));
        }
    };
    Ok(Arc::new(LinuxExecutor::new(seal, &context.cancel)))
}

pub fn make_room_for(workers: usize) -> Result<()> {
    LinuxExecutor::make_room_for(workers).map_err(Error::Machine)
}

pub static THIS_HOST: LazyLock<Host> = LazyLock::new(|| {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    // arm64 gives a part number in place of a name.
    let model = info.lines().find(|line| line.starts_with("model name") || line.starts_with("CPU part"));
    let cpu = model.and_then(|line| line.split_once(':')).map_or("unknown", |(_, model)| model.trim());
    Host { name: rustix::system::uname().nodename().to_string_lossy().into(), cpu: cpu.into() }
});
