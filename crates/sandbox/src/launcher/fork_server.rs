//! A Python interpreter that has imported a bot's modules, and forks for each of its moves. `fork_server.py` is its side.
//!
//! It is started like a bot, so it is sandboxed and has no key, and no contestant's code runs in it. A forked process
//! is the launcher's own child, so the server never learns how a move ended.

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::time::Duration;

use referee_exec::{ExecError, Program, ProgramKind, RunLimits, WarmStart};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::thread::{CpuSet, sched_getaffinity};

use super::capture::Streams;
use super::process;
use super::spawn::{Child, Image, Spawner};
use crate::confinement::{Key, Supervisor, WARM_FORK};
use crate::folder::Folder;
use crate::procfs;

const SCRIPT: &str = include_str!("fork_server.py");
const SCRIPT_NAME: &str = "sitecustomize.py";
/// A server that is silent for this long is given up.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct ForkServer {
    /// `None` only while it is dropped.
    process: Option<Child>,
    control: OwnedFd,
    jobs: OwnedFd,
    key: Key,
    /// The limits on memory and files that it was started with, and passes on.
    sizes: [u64; 2],
    cores: Option<CpuSet>,
}

/// What a launcher lends to its servers.
pub struct LauncherParts<'a> {
    pub spawner: &'a mut Spawner,
    pub supervisor: Option<&'a mut Supervisor>,
    pub key: Key,
}

/// The program as it is started to be a server. `folder` holds the script at that time.
pub fn as_server(program: &Program, folder: &Folder) -> Program {
    const START: &[u8] = b"PYTHONPATH=";
    let mut server = program.clone();
    let mut search_path = [START, folder.path.as_os_str().as_bytes()].concat();
    for own in server.env.extract_if(.., |entry| entry.as_bytes().starts_with(START)) {
        search_path.extend([b":", &own.as_bytes()[START.len()..]].concat());
    }
    server.env.push(OsString::from_vec(search_path));
    server
}

impl ForkServer {
    /// `image` is of [`as_server`]. The folder must be empty, and is left so.
    pub fn start(
        image: &Image,
        warm: &WarmStart,
        limits: RunLimits,
        folder: &Folder,
        null: BorrowedFd,
        mut launcher: LauncherParts,
    ) -> Result<ForkServer, ExecError> {
        let key = launcher.key;
        folder.write(SCRIPT_NAME, SCRIPT).map_err(ExecError::doing("write a move's files"))?;
        let mut streams = Streams::new(ProgramKind::Bot, limits).map_err(ExecError::doing("make a pipe"))?;
        let sockets = socket_pair(key).and_then(|control| Ok((control, socket_pair(key)?)));
        let ([control, its_control], [jobs, its_jobs]) =
            sockets.map_err(ExecError::doing("make a socket"))?;
        let [stdout, stderr] = streams.write_ends();
        let descriptors = [null, stdout, stderr, its_control.as_fd(), its_jobs.as_fd()];
        let process = launcher.spawner.spawn(image, "", &descriptors, ProgramKind::Bot, limits)?;
        let server = ForkServer {
            process: Some(process),
            control,
            jobs,
            key,
            sizes: [limits.memory, limits.files],
            cores: None,
        };

        let imported = server.import(warm, &mut launcher);
        folder.empty().map_err(ExecError::doing("empty its folder"))?;
        let printed =
            [streams.stdout.finish(), streams.stderr.finish()].map(|output| output.bytes().to_vec()).concat();
        if !printed.is_empty() {
            return Err(failure(String::from_utf8_lossy(&printed).trim()));
        }
        imported?;
        if procfs::thread_count(server.process().pid) > 1 {
            return Err(failure("its modules have started a thread"));
        }
        Ok(server)
    }

    fn import(&self, warm: &WarmStart, launcher: &mut LauncherParts) -> Result<(), ExecError> {
        let calls = format!("{} {WARM_FORK} {}", libc::SYS_clone, libc::SYS_landlock_restrict_self);
        self.tell(&format!("{calls}\n{}", warm.modules.join(" ")))?;
        self.answer(self.process(), launcher)?;
        let mappings = procfs::read_only_files(self.process().pid).into_iter().map(|mapping| {
            let protection = libc::PROT_READ | if mapping.is_code { libc::PROT_EXEC } else { 0 };
            format!("{} {} {protection}\n", mapping.start, mapping.end - mapping.start)
        });
        self.tell(&String::from_iter(mappings))?;
        self.answer(self.process(), launcher).map(drop)
    }

    pub fn suits(&self, limits: RunLimits) -> bool {
        self.sizes == [limits.memory, limits.files]
    }

    /// Gives a process that is sandboxed by the ruleset of `image`, and is about to run the bot's script.
    pub fn fork(
        &mut self,
        image: &Image,
        variables: &str,
        stdio: [BorrowedFd; 3],
        mut launcher: LauncherParts,
    ) -> Result<Child, ExecError> {
        // A cold start would inherit the launcher's cores.
        if let Some(cores) = sched_getaffinity(None).ok().filter(|&cores| Some(cores) != self.cores) {
            self.process().keep_to(&cores);
            self.cores = Some(cores);
        }
        if let Some(supervisor) = &mut launcher.supervisor {
            supervisor.allow_one_fork(self.process().pid);
        }
        self.tell("f")?;
        let pid = self.answer(self.process(), &mut launcher)?.parse().ok().filter(|&pid| pid > 0);
        let child = launcher.spawner.adopt(pid.ok_or_else(|| failure("it cannot fork"))?)?;

        let descriptors = Vec::from_iter(stdio.into_iter().chain(image.ruleset()));
        let sent = send_descriptors(self.key, &self.jobs, &format!("{variables} "), &descriptors);
        match sent
            .map_err(ExecError::doing("pass a move on"))
            .and_then(|()| self.answer(&child, &mut launcher))
        {
            Ok(_) => Ok(child),
            Err(error) => {
                child.end();
                Err(error)
            }
        }
    }

    fn process(&self) -> &Child {
        self.process.as_ref().expect("it is not dropped")
    }

    fn tell(&self, message: &str) -> Result<(), ExecError> {
        rustix::io::write(&self.control, message.as_bytes())
            .map(drop)
            .map_err(|error| failure(&error.to_string()))
    }

    /// Waits for a message from the server or its fork, and meanwhile answers that process's calls.
    fn answer(&self, from: &Child, launcher: &mut LauncherParts) -> Result<String, ExecError> {
        let referee = io::stdin();
        let patience = Timespec::try_from(PATIENCE).unwrap_or_default();
        loop {
            let asking =
                launcher.supervisor.as_ref().map_or(from.pidfd.as_fd(), |supervisor| supervisor.fd());
            let mut fds = [self.control.as_fd(), from.pidfd.as_fd(), asking, referee.as_fd()]
                .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
            let polled = poll(&mut fds, Some(&patience));
            let [answered, ended, asked, orphaned] = fds.map(|fd| !fd.revents().is_empty());
            let mut message = [0; 32];
            match polled {
                _ if orphaned || process::told_to_stop() => return Err(ExecError::Interrupted),
                Err(Errno::INTR) => {}
                Err(error) => return Err(ExecError::doing("wait for a program")(error)),
                Ok(0) => return Err(failure("it does not answer")),
                Ok(_) if answered => match rustix::io::read(&self.control, &mut message) {
                    Ok(length @ 1..) => return Ok(String::from_utf8_lossy(&message[..length]).into()),
                    _ => return Err(failure("it has ended")),
                },
                Ok(_) if ended => return Err(failure("it has ended")),
                Ok(_) => {
                    if let Some(supervisor) = launcher.supervisor.as_mut().filter(|_| asked) {
                        supervisor.answer(from.pid);
                    }
                }
            }
        }
    }
}

impl Drop for ForkServer {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.end();
        }
    }
}

fn failure(why: &str) -> ExecError {
    ExecError::Failed(format!("the warm Python interpreter failed: {why}; try --cold"))
}

/// Each write to one is a message of its own.
fn socket_pair(key: Key) -> io::Result<[OwnedFd; 2]> {
    let mut pair = [0; 2];
    let kind = libc::SOCK_SEQPACKET | libc::SOCK_CLOEXEC;
    // SAFETY: the kernel fills `pair` with two new descriptors, which nobody else owns.
    unsafe {
        key.call(
            libc::SYS_socketpair,
            [libc::AF_UNIX as usize, kind as usize, 0, pair.as_mut_ptr() as usize],
        )?;
        Ok(pair.map(|fd| OwnedFd::from_raw_fd(fd)))
    }
}

/// A message with up to four descriptors.
fn send_descriptors(key: Key, socket: &OwnedFd, text: &str, descriptors: &[BorrowedFd]) -> io::Result<()> {
    #[repr(C)]
    struct Rights {
        header: libc::cmsghdr,
        descriptors: [i32; 4],
    }

    // SAFETY: both structs are plain integers and pointers, for which zeroes mean nothing is set.
    let (mut rights, mut message): (Rights, libc::msghdr) = unsafe { std::mem::zeroed() };
    for (place, descriptor) in rights.descriptors.iter_mut().zip(descriptors) {
        *place = descriptor.as_raw_fd();
    }
    let length = size_of::<libc::cmsghdr>() + size_of::<i32>() * descriptors.len().min(4);
    rights.header.cmsg_len = length as _;
    rights.header.cmsg_level = libc::SOL_SOCKET;
    rights.header.cmsg_type = libc::SCM_RIGHTS;
    let mut bytes = libc::iovec { iov_base: text.as_ptr().cast_mut().cast(), iov_len: text.len() };
    message.msg_iov = &raw mut bytes;
    message.msg_iovlen = 1;
    message.msg_control = (&raw mut rights).cast();
    message.msg_controllen = length as _;
    // SAFETY: the kernel only reads `message` and what it points to, which all outlive the call.
    unsafe { key.call(libc::SYS_sendmsg, [socket.as_raw_fd() as usize, &raw const message as usize, 0, 0]) }
        .map(drop)
}
