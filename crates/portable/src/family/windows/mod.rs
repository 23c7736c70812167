//! On Windows a program is put into a job object before it runs, and nothing that it starts can leave that.

mod job;
mod threads;

use std::collections::BTreeMap;
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};

use referee_common::text;
use referee_exec::{ExecError, Exit, Output, ProgramKind, RunLimits, RunReport};
use windows_sys::Win32::Foundation::{
    ERROR_BAD_EXE_FORMAT, ERROR_BAD_FORMAT, ERROR_EXE_MACHINE_TYPE_MISMATCH, HANDLE, NTSTATUS, WAIT_TIMEOUT,
};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, CREATE_SUSPENDED, GetExitCodeProcess, WaitForSingleObject,
};

use super::{Activity, FamilyUsage, ProcessMemory, memory_of_all};
use job::JobObject;

/// A process that is ended holds its files for a while yet, but one that hangs in the kernel is not waited for.
const LONGEST_DEATH_MS: u32 = 2000;
/// The usual size is 4 KiB, which would hold up a program that prints much.
const PIPE_BYTES: u32 = 64 << 10;
/// Exit codes from here on are exceptions, and other failures that the system reports.
const FIRST_FAILURE: u32 = 0xC000_0000;
const LAST_FAILURE: u32 = 0xC0FF_FFFF;

pub const BAD_EXECUTABLE: &[i32] =
    &[ERROR_BAD_FORMAT as i32, ERROR_BAD_EXE_FORMAT as i32, ERROR_EXE_MACHINE_TYPE_MISMATCH as i32];

// Microsoft does not document these two, but every Windows since XP has them. The documented way, through a
// snapshot of all threads of the machine, would take longer than most turns.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtSuspendProcess(process: HANDLE) -> NTSTATUS;
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// The launcher gets a console without a window, which its programs share.
pub fn start_launcher(command: &mut Command) -> io::Result<Child> {
    command.creation_flags(CREATE_NO_WINDOW).spawn()
}

/// Its programs inherit the mode, so that a crash or a missing library opens no dialog.
pub fn prepare_launcher() {
    // SAFETY: the call takes no pointer.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

/// There are none: a job's processes end with the launcher, which holds its only handle.
pub fn end_orphans_of(_launcher: &mut Child) {}

pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let mut read_end = null_mut();
    let mut write_end = null_mut();
    // SAFETY: the call writes only to the two locals. If it succeeds they are new handles, which nobody else owns.
    unsafe {
        if CreatePipe(&mut read_end, &mut write_end, null(), PIPE_BYTES) == 0 {
            return Err(io::Error::last_os_error());
        }
        Ok((PipeReader::from_raw_handle(read_end), PipeWriter::from_raw_handle(write_end)))
    }
}

pub fn bytes_ready(pipe: &PipeReader) -> u64 {
    let mut ready = 0;
    // SAFETY: the handle is open, and without a buffer the call writes only to `ready`.
    unsafe { PeekNamedPipe(pipe.as_raw_handle(), null_mut(), 0, null_mut(), &mut ready, null_mut()) };
    ready.into()
}

pub fn with_unix_line_ends(mut report: RunReport) -> RunReport {
    for output in [&mut report.output, &mut report.stdout, &mut report.stderr] {
        // What was cut short keeps its size, so that it stays over its limit.
        if let Output::Data { bytes, size } = output {
            let is_whole = *size == bytes.len() as u64;
            *bytes = text::with_line_ends(bytes, b"\n");
            *size = if is_whole { bytes.len() as u64 } else { *size };
        }
    }
    report
}

pub type ProcessFamily = JobMembers;

pub struct JobMembers {
    job: JobObject,
    leader: u32,
    /// By their ids. A handle keeps its process's figures, and its id, after that has ended.
    members: BTreeMap<u32, OwnedHandle>,
}

impl JobMembers {
    pub fn start(
        command: &mut Command,
        _kind: ProgramKind,
        _limits: RunLimits,
    ) -> Result<io::Result<JobMembers>, ExecError> {
        let job = JobObject::new().map_err(ExecError::doing("make a job object"))?;
        let mut child = match command.creation_flags(CREATE_SUSPENDED).spawn() {
            Ok(child) => child,
            Err(error) => return Ok(Err(error)),
        };
        job.add(&child)
            .inspect_err(|_| _ = child.kill())
            .map_err(ExecError::doing("put a process into a job object"))?;
        let leader = child.id();
        let mut family = JobMembers { job, leader, members: BTreeMap::from([(leader, child.into())]) };
        family.resume();
        Ok(Ok(family))
    }

    pub fn has_ended(&self) -> bool {
        ends_within(&self.members[&self.leader], 0)
    }

    fn find_members(&mut self) {
        for id in self.job.process_ids() {
            if !self.members.contains_key(&id) {
                self.members.extend(self.job.open_member(id).map(|handle| (id, handle)));
            }
        }
    }

    pub fn usage(&mut self) -> FamilyUsage {
        self.find_members();
        let memory = memory_of_all(self.members.values().map(memory));
        self.members.retain(|&id, process| id == self.leader || !ends_within(process, 0));
        FamilyUsage { cpu: self.job.cpu_time(), memory }
    }

    pub fn activity(&mut self, _folder: &Path, _limits: RunLimits) -> Activity {
        threads::activity_of(|id| self.members.contains_key(&id))
    }

    pub fn pause(&mut self) {
        self.find_members();
        for process in self.members.values() {
            // SAFETY: the call takes only the handle, which is open.
            unsafe { NtSuspendProcess(process.as_raw_handle()) };
        }
    }

    pub fn resume(&mut self) {
        for process in self.members.values() {
            // SAFETY: the call takes only the handle, which is open.
            unsafe { NtResumeProcess(process.as_raw_handle()) };
        }
    }

    pub fn end(&mut self) -> (Exit, FamilyUsage) {
        let memory_before = self.usage().memory;
        self.job.end_all();
        self.members.values().for_each(|process| _ = ends_within(process, LONGEST_DEATH_MS));
        let mut code = 0;
        // SAFETY: the handle is open, and the call writes only to `code`.
        unsafe { GetExitCodeProcess(self.members[&self.leader].as_raw_handle(), &mut code) };
        let exit = if (FIRST_FAILURE..=LAST_FAILURE).contains(&code) {
            Exit::Exception(code)
        } else {
            Exit::Code(code as i32)
        };
        (exit, FamilyUsage { cpu: self.job.cpu_time(), memory: memory_before })
    }
}

impl Drop for JobMembers {
    fn drop(&mut self) {
        self.end();
    }
}

fn ends_within(process: &OwnedHandle, milliseconds: u32) -> bool {
    // SAFETY: the call takes only the handle, which is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), milliseconds) != WAIT_TIMEOUT }
}

/// The working set, which like Linux's resident set leaves out memory that was never touched.
fn memory(process: &OwnedHandle) -> ProcessMemory {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the handle is open, and the call writes at most the given size to `counters`.
    unsafe { GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size_of_val(&counters) as u32) };
    ProcessMemory { resident: counters.WorkingSetSize as u64, peak: counters.PeakWorkingSetSize as u64 }
}
