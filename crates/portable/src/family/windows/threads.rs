//! Whether a thread is ready to run. Windows tells that only in a list of all the machine's threads.

use windows_sys::Wdk::System::SystemInformation::{NtQuerySystemInformation, SystemProcessInformation};
use windows_sys::Win32::Foundation::STATUS_INFO_LENGTH_MISMATCH;
use windows_sys::Win32::System::WindowsProgramming::{SYSTEM_PROCESS_INFORMATION, SYSTEM_THREAD_INFORMATION};

use crate::family::Activity;

/// The states Ready, Running, Standby, Transition and DeferredReady.
const BUSY_STATES: [u32; 5] = [1, 2, 3, 6, 7];
const WAITING: u32 = 5;
/// The reasons PageIn and WrPageIn, for which a thread waits for the disk.
const PAGING: [u32; 2] = [2, 9];

/// Where the list cannot be had, no thread is busy, and so all of a program's time counts.
pub fn activity_of(is_member: impl Fn(u32) -> bool) -> Activity {
    let list = process_list();
    let mut activity = Activity::default();
    let mut start = 0;
    // SAFETY: both structs are integers and raw pointers, for which any bytes are valid.
    let (process_at, thread_at) =
        unsafe { (reader::<SYSTEM_PROCESS_INFORMATION>(&list), reader::<SYSTEM_THREAD_INFORMATION>(&list)) };
    while let Some(process) = process_at(start) {
        if is_member(process.UniqueProcessId as u32) {
            // A process's threads follow it.
            let first = start + size_of::<SYSTEM_PROCESS_INFORMATION>();
            let places = (first..)
                .step_by(size_of::<SYSTEM_THREAD_INFORMATION>())
                .take(process.NumberOfThreads as usize);
            activity.is_busy |= places.filter_map(&thread_at).any(|thread| {
                BUSY_STATES.contains(&thread.ThreadState)
                    || (thread.ThreadState == WAITING && PAGING.contains(&thread.WaitReason))
            });
            activity.threads += u64::from(process.NumberOfThreads);
        }
        if process.NextEntryOffset == 0 {
            break;
        }
        start += process.NextEntryOffset as usize;
    }
    activity
}

/// Gives a function that reads a `T` at an offset in bytes.
///
/// # Safety
/// Any bytes must be valid for `T`.
unsafe fn reader<T>(list: &[u64]) -> impl Fn(usize) -> Option<T> {
    move |offset| {
        // SAFETY: it is read only if all its bytes lie inside the list.
        (offset + size_of::<T>() <= size_of_val(list))
            .then(|| unsafe { list.as_ptr().byte_add(offset).cast::<T>().read_unaligned() })
    }
}

/// The entries are `u64` so that the buffer is aligned.
fn process_list() -> Vec<u64> {
    let mut bytes: u32 = 1 << 20;
    loop {
        let mut list = vec![0u64; bytes as usize / 8];
        let size = size_of_val(&list[..]) as u32;
        // SAFETY: the call writes at most `size` bytes to the list, and the size that it needs to `bytes`.
        match unsafe {
            NtQuerySystemInformation(SystemProcessInformation, list.as_mut_ptr().cast(), size, &mut bytes)
        } {
            0 => return list,
            // The list may grow before the next try.
            STATUS_INFO_LENGTH_MISMATCH => bytes = bytes.max(size) + (64 << 10),
            _ => return Vec::new(),
        }
    }
}
