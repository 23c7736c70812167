//! Starting a program, in the manner of `vfork`: the child borrows our memory until it calls `exec`.

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use referee_exec::{ExecError, Exit, OWN_MEMORY_MAP, Program, ProgramKind, RunLimits};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CpuSet, sched_getaffinity};

use crate::confinement::{self, Key};
use crate::host_limits::MAX_DESCRIPTORS;
use crate::procfs;

/// A program's arguments, environment and Landlock ruleset, prepared once for many starts.
pub struct Image {
    argv: Vec<CString>,
    env: Vec<CString>,
    ruleset: Option<OwnedFd>,
    /// If so, a start adds a rule to the ruleset, and the next needs a new image.
    pub reads_own_map: bool,
}

impl Image {
    pub fn new(program: &Program, folder: &Path, ruleset: Option<OwnedFd>) -> io::Result<Image> {
        let c_string = |text: &OsStr| CString::new(text.as_bytes());
        let argv = program.argv.iter().map(|word| c_string(word)).collect::<Result<Vec<_>, _>>()?;
        let mut env = program.env.iter().map(|entry| c_string(entry)).collect::<Result<Vec<_>, _>>()?;
        for name in [&b"HOME="[..], b"TMPDIR="] {
            if !env.iter().any(|entry| entry.as_bytes().starts_with(name)) {
                env.push(CString::new([name, folder.as_os_str().as_bytes()].concat())?);
            }
        }
        if argv.is_empty() {
            return Err(io::Error::other("it is empty"));
        }
        Ok(Image {
            argv,
            env,
            ruleset,
            reads_own_map: program.read.iter().any(|path| path == OWN_MEMORY_MAP),
        })
    }

    pub fn ruleset(&self) -> Option<BorrowedFd<'_>> {
        self.ruleset.as_ref().map(AsFd::as_fd)
    }
}

/// A started program. It leads a process group of its own.
pub struct Child {
    pub pid: i32,
    /// Readable once it has ended.
    pub pidfd: OwnedFd,
    key: Key,
    exec_error: Option<i32>,
    /// All the cores that the referee may use.
    cores: Option<CpuSet>,
}

/// How a program ended, by the kernel's account.
pub struct FinalUsage {
    pub exit: Exit,
    pub cpu: Duration,
    pub memory: u64,
}

impl FinalUsage {
    pub fn add(&mut self, usage: &libc::rusage) {
        for time in [usage.ru_utime, usage.ru_stime] {
            self.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        }
        self.memory = self.memory.max(usage.ru_maxrss as u64 * 1024);
    }
}

impl Child {
    /// Lets the program use every core. It may have been started on one, in the hope that it would be quick.
    pub fn allow_all_cores(&self) {
        if let Some(cores) = &self.cores {
            self.keep_to(cores);
        }
    }

    pub fn keep_to(&self, cores: &CpuSet) {
        for thread in procfs::threads(self.pid) {
            let arguments = [thread.pid as usize, size_of::<CpuSet>(), std::ptr::from_ref(cores) as usize, 0];
            // SAFETY: the kernel only reads `cores`, a bit mask of the given size.
            let _ = unsafe { self.key.call(libc::SYS_sched_setaffinity, arguments) };
        }
    }

    /// Kills what is left of its process group, and reaps every process in it.
    pub fn end(self) -> FinalUsage {
        // SAFETY: kill takes no pointer. The leader is not reaped yet, so the group is still ours.
        let _ = unsafe { self.key.call(libc::SYS_kill, [-self.pid as usize, libc::SIGKILL as usize, 0, 0]) };
        let mut total = FinalUsage { exit: Exit::Code(0), cpu: Duration::ZERO, memory: 0 };
        loop {
            let mut status = 0;
            // SAFETY: `rusage` is plain integers, and the kernel fills it and `status`.
            let (pid, usage) = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                (libc::wait4(-self.pid, &mut status, 0, &mut usage), usage)
            };
            match pid {
                -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => continue,
                -1 => break,
                _ if pid != self.pid => {}
                _ if libc::WIFSIGNALED(status) => total.exit = Exit::Signal(libc::WTERMSIG(status)),
                _ => total.exit = Exit::Code(libc::WEXITSTATUS(status)),
            }
            total.add(&usage);
        }
        FinalUsage { exit: self.exec_error.map_or(total.exit, Exit::NotStarted), ..total }
    }
}

pub struct Spawner {
    key: Key,
    launcher: i32,
    cores: Option<CpuSet>,
    /// The child's stack until `exec`. As `u128`, it is aligned as a stack must be.
    stack: Vec<u128>,
}

/// All that the child needs, made beforehand: it may not allocate.
struct ChildSetup<'a> {
    key: Key,
    launcher: i32,
    argv: &'a [*const c_char],
    env: &'a [*const c_char],
    descriptors: &'a [BorrowedFd<'a>],
    ruleset: Option<&'a OwnedFd>,
    reads_own_map: bool,
    rlimits: &'a [(Resource, u64)],
    /// Written by the child, if it fails before the program runs.
    failure: Option<(ChildStep, io::Error)>,
}

#[derive(PartialEq)]
enum ChildStep {
    Confine,
    Exec,
}

impl Spawner {
    pub fn new(key: Key) -> Spawner {
        Spawner {
            key,
            launcher: std::process::id() as i32,
            cores: sched_getaffinity(None).ok(),
            stack: vec![0; 4096],
        }
    }

    /// Takes over a process that a fork server has made our child.
    pub fn adopt(&self, pid: i32) -> Result<Child, ExecError> {
        // SAFETY: neither call takes a pointer. The first fails unless the process is our child, whose id cannot
        // be reused until we reap it. The second returns a new descriptor that nobody else owns.
        let pidfd = unsafe {
            let grouped = self.key.call(libc::SYS_setpgid, [pid as usize, pid as usize, 0, 0]);
            let opened = grouped.and_then(|_| self.key.call(libc::SYS_pidfd_open, [pid as usize, 0, 0, 0]));
            OwnedFd::from_raw_fd(opened.map_err(ExecError::doing("take over a forked process"))? as i32)
        };
        Ok(Child { pid, pidfd, key: self.key, exec_error: None, cores: self.cores })
    }

    /// The program gets `descriptors` as its numbers 0, 1, 2 and so on. Ours are all higher than the number that they get.
    pub fn spawn(
        &mut self,
        image: &Image,
        variables: &str,
        descriptors: &[BorrowedFd],
        kind: ProgramKind,
        limits: RunLimits,
    ) -> Result<Child, ExecError> {
        // A debug build's code is spread over so many pages that they would raise a small program's peak memory.
        if cfg!(debug_assertions) {
            super::process::shrink();
        }
        let variables: Result<Vec<CString>, _> = variables.split_whitespace().map(CString::new).collect();
        let variables = variables.map_err(ExecError::doing("pass a variable on"))?;
        let argv = pointers(image.argv.iter());
        let env = pointers(image.env.iter().chain(&variables));
        let rlimits = rlimits(kind, limits);
        let key = self.key;
        let launcher = self.launcher;
        let ruleset = image.ruleset.as_ref();
        let mut setup = ChildSetup {
            key,
            launcher,
            argv: &argv,
            env: &env,
            descriptors,
            ruleset,
            reads_own_map: image.reads_own_map,
            rlimits: &rlimits,
            failure: None,
        };
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PIDFD | libc::SIGCHLD;
        let mut pidfd: c_int = -1;
        // SAFETY: the child runs `enter` on a stack of its own, and this thread, the only one, is
        // suspended until the child has called `exec` or ended, so `setup` is never shared. The key
        // stands in for the last two arguments, whose order differs by architecture and which
        // these flags leave unused.
        let pid = unsafe {
            let stack = self.stack.as_mut_ptr_range().end.cast();
            libc::clone(enter, stack, flags, (&raw mut setup).cast(), &raw mut pidfd, key.0, key.0)
        };
        if pid < 0 {
            return Err(ExecError::doing("start a process")(io::Error::last_os_error()));
        }
        // SAFETY: the kernel has just made this descriptor, and nobody else owns it.
        let pidfd = unsafe { OwnedFd::from_raw_fd(pidfd) };
        let child = Child { pid, pidfd, key, exec_error: None, cores: self.cores };
        match setup.failure {
            None => Ok(child),
            Some((ChildStep::Exec, error)) => Ok(Child { exec_error: error.raw_os_error(), ..child }),
            Some((ChildStep::Confine, error)) => {
                child.end();
                Err(ExecError::doing("confine a process")(error))
            }
        }
    }
}

fn pointers<'a>(strings: impl Iterator<Item = &'a CString>) -> Vec<*const c_char> {
    strings.map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
}

fn rlimits(kind: ProgramKind, limits: RunLimits) -> Vec<(Resource, u64)> {
    // A core limit of 1, unlike 0, also keeps a crash from being piped to the system's collector.
    // One byte more than the files may hold is enough to show that they passed their limit.
    let mut all = vec![(Resource::Core, 1), (Resource::Fsize, limits.files + 1)];
    match kind {
        ProgramKind::Bot => all.extend([
            // Endless recursion passes the memory limit before it runs out of stack.
            (Resource::Stack, limits.memory + (8 << 20)),
            // These two bound the kernel's memory in pipes, timers and queued signals.
            (Resource::Nofile, MAX_DESCRIPTORS),
            (Resource::Sigpending, 4096),
        ]),
        // Ends the tree even if the launcher and the referee are killed together.
        ProgramKind::Compiler => all.push((Resource::Cpu, limits.time.as_secs() + 5)),
    }
    all
}

extern "C" fn enter(setup: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `ChildSetup`, and is suspended for as long as we use it.
    let setup = unsafe { &mut *setup.cast::<ChildSetup>() };
    setup.failure = Some(match setup.confine() {
        Err(error) => (ChildStep::Confine, error),
        Ok(()) => {
            let arguments =
                [setup.argv[0] as usize, setup.argv.as_ptr() as usize, setup.env.as_ptr() as usize, 0];
            // SAFETY: both lists hold C strings that outlive the call, and end in a null pointer.
            let returned = unsafe { setup.key.call(libc::SYS_execve, arguments) };
            (ChildStep::Exec, returned.err().unwrap_or(io::ErrorKind::Other.into()))
        }
    });
    127
}

impl ChildSetup<'_> {
    fn confine(&self) -> io::Result<()> {
        // SAFETY: none of the calls below takes a pointer.
        let call = |number, a: i32, b: i32| unsafe { self.key.call(number, [a as usize, b as usize, 0, 0]) };
        call(libc::SYS_setpgid, 0, 0)?;
        call(libc::SYS_prctl, libc::PR_SET_PDEATHSIG, libc::SIGKILL)?;
        if call(libc::SYS_getppid, 0, 0)? != self.launcher as usize {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        for (target, fd) in (0..).zip(self.descriptors) {
            call(libc::SYS_dup3, fd.as_raw_fd(), target)?;
        }
        for &(resource, wanted) in self.rlimits {
            let set = |value| setrlimit(resource, Rlimit { current: value, maximum: value });
            // It fails only if the hard limit is lower already.
            set(Some(wanted)).or_else(|_| set(getrlimit(resource).maximum))?;
        }
        if let Some(ruleset) = self.ruleset {
            if self.reads_own_map {
                confinement::allow_own_memory_map(self.key, ruleset)?;
            }
            call(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0)?;
        }
        Ok(())
    }
}
