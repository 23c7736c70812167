//! The state of the launcher's own process, which every program inherits.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustix::process;

static STOP: AtomicBool = AtomicBool::new(false);
static CONTINUED: AtomicBool = AtomicBool::new(false);

extern "C" fn on_signal(signal: libc::c_int) {
    match signal {
        libc::SIGCONT => CONTINUED.store(true, Relaxed),
        _ => STOP.store(true, Relaxed),
    }
}

pub fn told_to_stop() -> bool {
    STOP.load(Relaxed)
}

/// Whether this process was suspended since the last call.
pub fn was_suspended() -> bool {
    CONTINUED.swap(false, Relaxed)
}

/// Standard input, which ends when the launcher is told to stop.
pub struct Requests;

impl Read for Requests {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if told_to_stop() { Ok(0) } else { Ok(rustix::io::read(io::stdin(), bytes)?) }
    }
}

/// Resets all that the launcher inherited from the referee's parent: terminal, descriptors, signal settings, umask,
/// and soft resource limits.
pub fn isolate() {
    let _ = process::setsid();
    let _ = process::set_child_subreaper(Some(process::getpid()));
    let _ = rustix::thread::set_name(c"referee-launch");
    // With huge pages, one touched byte would count as 2 MiB on some machines and not on others.
    let _ = rustix::thread::disable_transparent_huge_pages(true);
    crate::host_limits::raise_soft_limits();
    process::umask(rustix::fs::Mode::from_raw_mode(0o022));

    let open = std::fs::read_dir("/proc/self/fd").into_iter().flatten().flatten();
    let open: Vec<i32> = open.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    // SAFETY: nothing in this process owns a descriptor above 2 yet, and there is no other thread.
    // The signal structs are plain data, for which zeroes mean no flags and an empty set, and the
    // handler only stores to atomics. `exec` resets a handled signal to its default.
    unsafe {
        open.into_iter().filter(|&fd| fd > 2).for_each(|fd| _ = libc::close(fd));
        let handled = [libc::SIGTERM, libc::SIGINT, libc::SIGHUP, libc::SIGPIPE, libc::SIGCONT];
        for signal in 1..=64 {
            let mut action: libc::sigaction = std::mem::zeroed();
            if handled.contains(&signal) {
                action.sa_sigaction = on_signal as *const () as usize;
            }
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
        libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut());
    }
}

/// Frees the pages of code and constants that starting up touched, and resets the peak memory.
/// A program's peak memory cannot read lower than its launcher's.
pub fn shrink() {
    static UNWRITTEN: LazyLock<Vec<Range<usize>>> = LazyLock::new(unwritten_file_mappings);
    for mapping in UNWRITTEN.iter() {
        // SAFETY: no page of this mapping was or can be written, so the file gives the same bytes again.
        // It is part of the executable or of a library, and the launcher unloads neither.
        unsafe { libc::madvise(mapping.start as *mut libc::c_void, mapping.len(), libc::MADV_DONTNEED) };
    }
    reset_peak_memory();
}

/// The addresses of the read-only mappings of files in which the loader has changed no page.
fn unwritten_file_mappings() -> Vec<Range<usize>> {
    let maps = std::fs::read_to_string("/proc/self/smaps").unwrap_or_default();
    let mut unwritten = Vec::new();
    let mut read_only_file = None;
    for line in maps.lines() {
        let mut bounds = line.split([' ', '-']).map(|hex| usize::from_str_radix(hex, 16));
        if let (Some(Ok(start)), Some(Ok(end))) = (bounds.next(), bounds.next()) {
            read_only_file = Some(start..end).filter(|_| line.contains(" r-") && line.contains(" /"));
        } else if line.strip_prefix("Anonymous:").is_some_and(|size| size.trim() == "0 kB") {
            unwritten.extend(read_only_file.take());
        }
    }
    unwritten
}

/// Gives freed memory back to the system, and makes what is left the peak.
pub fn reset_peak_memory() {
    #[cfg(target_env = "gnu")]
    // SAFETY: it takes no pointer, and only releases memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
    let _ = std::fs::write("/proc/self/clear_refs", "5");
}
