//! What `/proc` says of a process. Any of it may vanish between two reads.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::Path;
use std::time::Duration;

/// The fields of `/proc/PID/stat` that we use.
pub struct Stat {
    pub pid: i32,
    state: u8,
    pub group: i32,
    pub session: i32,
    /// CPU time in hundredths of a second, with that of the children that it has reaped.
    pub ticks: u64,
}

impl Stat {
    fn read(pid: i32, path: &str) -> Option<Stat> {
        Stat::parse(pid, &fs::read(path).ok()?)
    }

    /// A program chooses its own name, which may hold anything; the fields follow the last parenthesis.
    fn parse(pid: i32, line: &[u8]) -> Option<Stat> {
        let after_name = line.rsplit(|&byte| byte == b')').next()?;
        let fields: Vec<&str> = str::from_utf8(after_name).ok()?.split_ascii_whitespace().take(15).collect();
        Some(Stat {
            pid,
            state: *fields.first()?.as_bytes().first()?,
            group: fields.get(2)?.parse().ok()?,
            session: fields.get(3)?.parse().ok()?,
            ticks: fields.get(11..15)?.iter().filter_map(|field| field.parse::<u64>().ok()).sum(),
        })
    }

    /// Running, or waiting for a CPU or a disk.
    pub fn is_busy(&self) -> bool {
        matches!(self.state, b'R' | b'D')
    }

    pub fn is_alive(&self) -> bool {
        !matches!(self.state, b'Z' | b'X')
    }
}

/// A thread's `stat` and `schedstat`, held open to be read many times.
pub struct ThreadFiles {
    thread: i32,
    stat: File,
    /// A kernel may be built without it.
    schedstat: Option<File>,
    busy_time: Duration,
}

impl ThreadFiles {
    pub fn open(pid: i32, thread: i32) -> Option<ThreadFiles> {
        let open = |name| File::open(format!("/proc/{pid}/task/{thread}/{name}")).ok();
        Some(ThreadFiles {
            thread,
            stat: open("stat")?,
            schedstat: open("schedstat"),
            busy_time: Duration::ZERO,
        })
    }

    /// `None` once the thread has ended.
    pub fn stat(&self) -> Option<Stat> {
        let mut line = [0; 1024];
        let length = self.stat.read_at(&mut line, 0).ok()?;
        Stat::parse(self.thread, &line[..length])
    }

    /// The time that it has spent running or waiting for a CPU, since the last call. A wait counts when it is over.
    pub fn new_busy_time(&mut self) -> Option<Duration> {
        let mut line = [0; 80];
        let length = self.schedstat.as_ref()?.read_at(&mut line, 0).ok()?;
        let nanoseconds = str::from_utf8(&line[..length]).ok()?.split(' ').take(2);
        let total = nanoseconds
            .map(|field| field.parse().ok().map(Duration::from_nanos))
            .sum::<Option<Duration>>()?;
        Some(total.saturating_sub(std::mem::replace(&mut self.busy_time, total)))
    }
}

/// For each CPU, the time that a hypervisor has taken from it so far.
pub fn steal_times() -> Vec<Duration> {
    parse_steal_times(&fs::read_to_string("/proc/stat").unwrap_or_default())
}

/// The first line is the sum of all CPUs. Steal time is the eighth number, in hundredths of a second.
fn parse_steal_times(text: &str) -> Vec<Duration> {
    let cpus = text.lines().skip(1).take_while(|line| line.starts_with("cpu"));
    let ticks = cpus.filter_map(|line| line.split(' ').nth(8)?.parse::<u64>().ok());
    ticks.map(|ticks| Duration::from_millis(10 * ticks)).collect()
}

fn numbered(folder: &str) -> impl Iterator<Item = i32> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

pub fn process_ids() -> impl Iterator<Item = i32> {
    numbered("/proc")
}

pub fn stat(pid: i32) -> Option<Stat> {
    Stat::read(pid, &format!("/proc/{pid}/stat"))
}

pub fn all() -> impl Iterator<Item = Stat> {
    process_ids().filter_map(stat)
}

pub fn thread_ids(pid: i32) -> impl Iterator<Item = i32> {
    numbered(&format!("/proc/{pid}/task"))
}

pub fn threads(pid: i32) -> impl Iterator<Item = Stat> {
    thread_ids(pid).filter_map(move |thread| Stat::read(thread, &format!("/proc/{pid}/task/{thread}/stat")))
}

pub fn thread_count(pid: i32) -> u64 {
    fs::metadata(format!("/proc/{pid}/task")).map_or(0, |about| about.nlink().saturating_sub(2))
}

/// How many processes the kernel has killed for lack of memory, on the machine or in any cgroup.
pub fn oom_kills() -> u64 {
    let counters = fs::read_to_string("/proc/vmstat").unwrap_or_default();
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok()).unwrap_or(0)
}

/// Bytes of memory, now and at the peak.
#[derive(Default)]
pub struct Memory {
    pub now: u64,
    pub peak: u64,
}

/// `tid` is any living thread: once the first has exited, its files say nothing of the process.
pub fn memory(tid: i32) -> Memory {
    StatusFile::open(tid, tid).and_then(|file| file.read()).map(|status| status.memory).unwrap_or_default()
}

/// What a living thread's `status` says.
pub struct ThreadStatus {
    /// How often it has gone to sleep so far, if it is busy now. That stays the same for as long as it stays busy.
    pub sleep_count_if_busy: Option<u64>,
    /// These two are of its whole process.
    pub threads: u64,
    pub memory: Memory,
}

impl ThreadStatus {
    /// The kernel escapes a line break in the program's name, so the name cannot pose as a field.
    fn parse(text: &[u8]) -> Option<ThreadStatus> {
        /// Page tables past this count too, since reading a vast untouched mapping grows only them.
        const ORDINARY_PAGE_TABLES: u64 = 1 << 20;
        let after_name = &text[text.iter().position(|&byte| byte == b'\n')?..];
        let fields =
            Vec::from_iter(str::from_utf8(after_name).ok()?.lines().filter_map(|line| line.split_once(':')));
        let word = |name| fields.iter().find(|(key, _)| *key == name)?.1.split_ascii_whitespace().next();
        let number = |name| word(name)?.parse::<u64>().ok();
        let bytes = |name| number(name).unwrap_or(0) << 10;
        let state = word("State").filter(|state| !matches!(*state, "Z" | "X"))?;
        let now = bytes("VmRSS") + bytes("VmSwap") + bytes("VmPTE").saturating_sub(ORDINARY_PAGE_TABLES);
        Some(ThreadStatus {
            sleep_count_if_busy: number("voluntary_ctxt_switches").filter(|_| matches!(state, "R" | "D")),
            threads: number("Threads")?,
            memory: Memory { now, peak: now.max(bytes("VmHWM")) },
        })
    }
}

/// A thread's `status`, held open to be read many times.
pub struct StatusFile {
    pub thread: i32,
    file: File,
}

impl StatusFile {
    pub fn open(pid: i32, thread: i32) -> Option<StatusFile> {
        Some(StatusFile { thread, file: File::open(format!("/proc/{pid}/task/{thread}/status")).ok()? })
    }

    /// `None` once the thread has ended.
    pub fn read(&self) -> Option<ThreadStatus> {
        let mut text = Vec::new();
        let mut piece = [0; 4096];
        loop {
            let length = self.file.read_at(&mut piece, text.len() as u64).ok()?;
            text.extend_from_slice(&piece[..length]);
            // Only a user in hundreds of groups has more than one piece.
            if length < piece.len() {
                return ThreadStatus::parse(&text);
            }
        }
    }
}

/// A private mapping of a file that can be read and not written.
pub struct ReadOnlyFile {
    pub start: usize,
    pub end: usize,
    pub is_code: bool,
}

pub fn read_only_files(pid: i32) -> Vec<ReadOnlyFile> {
    let maps = fs::read(format!("/proc/{pid}/maps")).unwrap_or_default();
    let parse = |line: &str| {
        let (bounds, rest) = line.split_once(' ').filter(|(_, rest)| rest.contains(" /"))?;
        let (start, end) = bounds.split_once('-')?;
        let [start, end] = [start, end].map(|hex| usize::from_str_radix(hex, 16).ok());
        let is_code = rest.starts_with("r-xp");
        (is_code || rest.starts_with("r--p")).then_some(ReadOnlyFile { start: start?, end: end?, is_code })
    };
    String::from_utf8_lossy(&maps).lines().filter_map(parse).collect()
}

/// Files that have no name left but still hold memory.
pub struct Nameless {
    /// The sizes of those that are open, by inode.
    open: HashMap<u64, u64>,
    /// How many more are only mapped. Their sizes cannot be read.
    mapped: u64,
}

impl Nameless {
    pub fn count(&self) -> u64 {
        self.open.len() as u64 + self.mapped
    }

    /// One mapped file is an ordinary temporary file. Each further one is taken to be past `limit`.
    pub fn bytes(&self, limit: u64) -> u64 {
        self.open.values().sum::<u64>() + self.mapped.saturating_sub(1) * (limit + 1)
    }
}

pub fn nameless_files(tid: i32, folder: &Path) -> Nameless {
    let descriptors = fs::read_dir(format!("/proc/{tid}/fd")).into_iter().flatten().flatten();
    let open: HashMap<u64, u64> = descriptors
        .filter_map(|entry| fs::metadata(entry.path()).ok())
        .filter(|about| about.is_file() && about.nlink() == 0)
        .map(|about| (about.ino(), about.len()))
        .collect();
    // A bot can make this file vast, so it is read a line at a time: the launcher's peak memory must stay small.
    let maps = File::open(format!("/proc/{tid}/maps"))
        .into_iter()
        .flat_map(|file| BufReader::new(file).split(b'\n'));
    let folder = folder.to_string_lossy();
    let mapped: HashSet<u64> = maps
        .map_while(Result::ok)
        .filter(|line| line.ends_with(b" (deleted)"))
        .map(|line| String::from_utf8_lossy(&line).into_owned())
        .filter(|line| line.contains(&*folder))
        .filter_map(|line| line.split_ascii_whitespace().nth(4)?.parse().ok())
        .filter(|inode| !open.contains_key(inode))
        .collect();
    Nameless { open, mapped: mapped.len() as u64 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cpu_has_its_steal_time() {
        let text = "cpu  2 4 6 8 10 12 14 38 0 0\ncpu0 1 2 3 4 5 6 7 8 0 0\ncpu1 1 2 3 4 5 6 7 30 0 0\n\
                    intr 1 2 3 4 5 6 7 8 9\n";
        assert_eq!(parse_steal_times(text), [80, 300].map(Duration::from_millis));
        assert!(!steal_times().is_empty());
    }

    #[test]
    fn a_status_is_read_whatever_the_name_holds() {
        let status = |state: &str| {
            let fields = format!(
                "\nState:\t{state}\nVmHWM:\t  9 kB\nVmRSS:\t  7 kB\nThreads:\t3\n\
                 voluntary_ctxt_switches:\t5\nnonvoluntary_ctxt_switches:\t8\n"
            );
            ThreadStatus::parse(&[b"Name:\t\xFFState:\tR", fields.as_bytes()].concat())
        };
        let running = status("R (running)").unwrap();
        assert_eq!((running.sleep_count_if_busy, running.threads), (Some(5), 3));
        assert_eq!((running.memory.now, running.memory.peak), (7 << 10, 9 << 10));
        assert_eq!(status("S (sleeping)").unwrap().sleep_count_if_busy, None);
        assert!(status("Z (zombie)").is_none());
    }

    #[test]
    fn a_name_cannot_pose_as_a_state() {
        let stat = Stat::parse(7, b"7 (a) R 1 2 \xFF\n) S 1 7 5 0 -1 0 0 0 0 0 10 20 3 4 20 0").unwrap();
        assert!(!stat.is_busy());
        assert_eq!((stat.group, stat.session, stat.ticks), (7, 5, 37));
    }
}
