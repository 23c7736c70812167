//! Finding the processes that a test has started.

use std::process::Child;
use std::time::{Duration, Instant};

use rustix::process::Pid;

/// A process and all its descendants, parents first.
pub fn family(pid: Pid) -> Vec<Pid> {
    let threads = std::fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let children: String =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok()).collect();
    let children =
        children.split_whitespace().flat_map(|child| family(Pid::from_raw(child.parse().unwrap()).unwrap()));
    [pid].into_iter().chain(children).collect()
}

/// Waits until `ancestor` has a descendant of this name.
#[track_caller]
pub fn descendant(ancestor: &Child, name: &str) -> Pid {
    let has_name = |pid: &Pid| {
        std::fs::read_to_string(format!("/proc/{pid}/comm")).is_ok_and(|comm| comm.trim_end() == name)
    };
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(pid) = family(Pid::from_child(ancestor)).into_iter().find(has_name) {
            return pid;
        }
        assert!(Instant::now() < deadline, "{name} was never seen");
        std::thread::sleep(Duration::from_millis(2));
    }
}
