//! A job object.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::Child;
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, IsProcessInJob, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_SUSPEND_RESUME, PROCESS_SYNCHRONIZE, PROCESS_VM_READ,
};

/// The processes past this many are not measured. They are ended all the same.
const MAX_LISTED: usize = 256;
/// The exit code of a process that we end.
const ENDED: u32 = 1;

/// Its processes are ended when it is dropped, or when this process dies.
pub struct JobObject(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one id.
#[repr(C)]
struct ProcessIdList {
    assigned: u32,
    listed: u32,
    ids: [usize; MAX_LISTED],
}

fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

impl JobObject {
    pub fn new() -> io::Result<JobObject> {
        // SAFETY: both arguments may be null. The result is null, or a new handle that nobody else owns.
        let made = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let job = OwnedHandle::try_from(made).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let class = JobObjectExtendedLimitInformation;
        let size = size_of_val(&limits) as u32;
        // SAFETY: the handle is open, and the call only reads `limits`, which has the type and size of this class.
        checked(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
        })?;
        Ok(JobObject(job))
    }

    pub fn add(&self, process: &Child) -> io::Result<()> {
        // SAFETY: the call takes only the two handles, which are open.
        checked(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle()) })
    }

    /// If the call fails, `answer` stays as it is.
    ///
    /// # Safety
    /// `T` must be made of plain integers.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let address = std::ptr::from_mut(answer).cast();
        let size = size_of::<T>() as u32;
        // SAFETY: the handle is open, and the call writes at most `size` bytes, of which any are valid for `T`.
        unsafe { QueryInformationJobObject(self.0.as_raw_handle(), class, address, size, null_mut()) };
    }

    /// Of all its processes, living and ended.
    pub fn cpu_time(&self) -> Duration {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the struct is plain integers.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut account) };
        Duration::from_nanos(100 * (account.TotalUserTime + account.TotalKernelTime) as u64)
    }

    pub fn process_ids(&self) -> Vec<u32> {
        let mut list = ProcessIdList { assigned: 0, listed: 0, ids: [0; MAX_LISTED] };
        // SAFETY: the struct is plain integers.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    /// `None` if the process has ended, even if its id has gone to another since.
    pub fn open_member(&self, id: u32) -> Option<OwnedHandle> {
        let access =
            PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | PROCESS_SUSPEND_RESUME | PROCESS_SYNCHRONIZE;
        // SAFETY: the call takes no pointer. The result is null, or a new handle that nobody else owns.
        let process =
            OwnedHandle::try_from(unsafe { HandleOrNull::from_raw_handle(OpenProcess(access, 0, id)) })
                .ok()?;
        let mut is_member = 0;
        // SAFETY: both handles are open, and the call writes only to `is_member`.
        unsafe { IsProcessInJob(process.as_raw_handle(), self.0.as_raw_handle(), &mut is_member) };
        (is_member != 0).then_some(process)
    }

    pub fn end_all(&self) {
        // SAFETY: the call takes only the handle, which is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), ENDED) };
    }
}
