//! From what a program did to its move, or to a forfeit whose detail says what to fix.

use referee_common::text;
use referee_common::units::{show_memory, show_time};
use referee_exec::{Breach, Exit, MAX_FILES, MAX_THREADS, Output, ReplyEnd, RunLimits, RunReport};
use referee_games::words;
use referee_record::{Evidence, ForfeitKind, ForfeitReason, IoMode, milliseconds};

/// What runtimes print when they are refused memory.
const OUT_OF_MEMORY: [&str; 8] = [
    "std::bad_alloc",
    "OutOfMemoryError",
    "MemoryError",
    "heap out of memory",
    "runtime: out of memory",
    "memory allocation of ",
    "Runtime error 203",
    "EOutOfMemory",
];

/// The usual ways in which Windows ends a program.
const WINDOWS_STATUSES: [(u32, &str); 7] = [
    (0xC000_0005, "an access violation"),
    (0xC000_001D, "an illegal instruction"),
    (0xC000_0094, "a division by zero"),
    (0xC000_00FD, "a stack overflow"),
    (0xC000_0135, "a missing DLL"),
    (0xC000_0374, "a corrupted heap"),
    (0xC000_0409, "an abort or a buffer overrun"),
];

/// A program that computes for this many times the wall time has several threads at work.
const SEVERAL_THREADS: f64 = 1.2;

pub(crate) const EXITED_EARLY: &str = "exited before it replied; it must stay alive for the whole game";

pub(super) fn written(report: &RunReport, io: IoMode) -> &Output {
    if io == IoMode::Stdio { &report.stdout } else { &report.output }
}

/// The text of the move, or the first reason to forfeit in the order of docs/reference/forfeits.md.
/// `file` is the name of the output file.
pub fn read(report: &RunReport, limits: RunLimits, io: IoMode, file: &str) -> Result<String, ForfeitReason> {
    if let Some(forfeit) = passed_limit(report, limits).or_else(|| crash(report)) {
        return Err(forfeit);
    }
    let place = if io == IoMode::Stdio { "standard output" } else { file };
    match written(report, io) {
        Output::Special(kind) => Err(ForfeitReason::new(
            ForfeitKind::BadOutput,
            format!("{file} is {kind}; it must be a regular file"),
        )),
        Output::Data { size, .. } if *size > limits.output as u64 => Err(ForfeitReason::new(
            ForfeitKind::BadOutput,
            format!("wrote {size} bytes to {place}; the limit is {} KiB", limits.output >> 10),
        )),
        output => Some(words::decode(output.bytes()))
            .filter(|text| !text.trim().is_empty())
            .ok_or_else(|| ForfeitReason::new(ForfeitKind::NoOutput, explain_no_output(report, io, file))),
    }
}

/// The same for a turn of a program that stays alive. Its reply may be empty.
pub(super) fn read_turn(
    report: &RunReport,
    limits: RunLimits,
    reply_end: ReplyEnd,
) -> Result<String, ForfeitReason> {
    let text = words::decode(report.stdout.bytes());
    let is_too_long = matches!(report.stdout, Output::Data { size, .. } if size > limits.output as u64);
    let lines = text.lines().count() as u32;
    let lacks_lines = match reply_end {
        ReplyEnd::AfterLines(wanted) => lines < wanted,
        ReplyEnd::AfterMarker(_) => false,
        ReplyEnd::AfterLineStarting(_) => {
            !reply_end.is_reached(lines, text.lines().last().unwrap_or_default().as_bytes())
        }
    };
    if let Some(mut forfeit) = passed_limit(report, limits) {
        if forfeit.kind == ForfeitKind::Time && report.asleep > report.cpu {
            let end = match reply_end {
                ReplyEnd::AfterLines(lines) => text::count(lines, "whole line"),
                ReplyEnd::AfterMarker(marker) => format!("the line {marker}"),
                ReplyEnd::AfterLineStarting("") => "an empty line at its end".into(),
                ReplyEnd::AfterLineStarting(start) => {
                    format!("a line that starts with {}", words::quote(start))
                }
            };
            forfeit.detail +=
                &format!("; its input stays open, and a reply needs {end}: was it printed and flushed?");
        } else if forfeit.kind == ForfeitKind::Time && report.cpu > report.wall.mul_f64(SEVERAL_THREADS) {
            forfeit.detail += "; the times of all its threads are added up";
        }
        Err(forfeit)
    } else if is_too_long {
        let detail = format!("wrote a reply of more than {} KiB", limits.output >> 10);
        Err(ForfeitReason::new(ForfeitKind::BadOutput, detail))
    } else if let Some(mut forfeit) = crash(report) {
        // An engine prints its errors among its replies.
        if matches!(reply_end, ReplyEnd::AfterLineStarting(_))
            && report.stderr.bytes().is_empty()
            && lines > 0
        {
            let last_lines = Vec::from_iter(text.lines().skip(lines.saturating_sub(5) as usize)).join(" ");
            forfeit.detail += &format!(", after it printed: {}", text::shorten(&last_lines, 500));
        }
        Err(forfeit)
    } else if !report.is_alive && (lacks_lines || text.trim().is_empty()) {
        Err(ForfeitReason::new(ForfeitKind::NoOutput, EXITED_EARLY))
    } else {
        Ok(text)
    }
}

fn passed_limit(report: &RunReport, limits: RunLimits) -> Option<ForfeitReason> {
    let limit = show_memory(limits.memory >> 10);
    let refused = || {
        // Pascal's runtime, which exits with these statuses, prints its errors on standard output.
        let stream =
            if matches!(report.exit, Exit::Code(203 | 217)) { &report.stdout } else { &report.stderr };
        let printed = [&report.stderr, stream].map(|stream| String::from_utf8_lossy(stream.bytes()));
        OUT_OF_MEMORY.into_iter().find(|mark| printed.iter().any(|text| text.contains(mark)))
    };
    let memory = match report.breach {
        Some(Breach::Memory) => {
            format!("used {} of memory; the limit is {limit}", show_memory(report.memory >> 10))
        }
        Some(Breach::FileBytes) => {
            format!("wrote more than {} of files, which count as memory", show_memory(limits.files >> 10))
        }
        Some(Breach::FileCount) => format!("made more than {MAX_FILES} files, which count as memory"),
        Some(Breach::Threads) => format!("started more than {MAX_THREADS} threads"),
        _ if report.exit != Exit::Code(0) && refused().is_some() => {
            format!("ran out of memory ({}); the limit is {limit}", refused()?.trim_end_matches(" of "))
        }
        Some(Breach::Time) => {
            let [time, cpu, asleep, limit] = [report.time(), report.cpu, report.asleep, limits.time]
                .map(|time| show_time(milliseconds(time)));
            let parts = format!("({cpu} computing, {asleep} asleep)");
            let detail = match time == limit {
                true => format!("ran out of time {parts}; the limit is {limit}"),
                false => format!("ran for {time} {parts}; the limit is {limit}"),
            };
            return Some(ForfeitReason::new(ForfeitKind::Time, detail));
        }
        None => return None,
    };
    Some(ForfeitReason::new(ForfeitKind::Memory, memory))
}

fn crash(report: &RunReport) -> Option<ForfeitReason> {
    let stderr =
        String::from_utf8_lossy(Some(report.stderr.bytes()).filter(|_| report.exit != Exit::Code(0))?);
    let lines: Vec<&str> = stderr.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let marks = [
        "Error",
        "Exception",
        "panic",
        "what():",
        "SUMMARY: AddressSanitizer",
        ": runtime error: ",
        ": Assertion ",
    ];
    let is_in_a_backtrace = |line: &str| {
        line.starts_with("at ")
            || line.split_once(": ").is_some_and(|(frame, _)| frame.parse::<u16>().is_ok())
    };
    // The address sanitizer also reports an abort, whose cause stands above that report.
    let names_an_error = |line: &&str| {
        marks.iter().any(|mark| line.contains(mark))
            && !is_in_a_backtrace(line)
            && !line.contains("Sanitizer: ABRT")
    };
    let said =
        lines.iter().rposition(names_an_error).or(lines.len().checked_sub(1)).map_or(String::new(), |at| {
            // A Rust panic has its message on the line after its place.
            let end = lines.len().min(at + 1 + usize::from(lines[at].ends_with(':')));
            format!(": {}", text::shorten(&lines[at..end].join(" "), 200))
        });
    Some(ForfeitReason::new(ForfeitKind::Crash, describe(report.exit) + &said))
}

fn describe(exit: Exit) -> String {
    match exit {
        Exit::Code(code) => format!("exited with status {code}"),
        Exit::Signal(signal) => match signal_hook::low_level::signal_name(signal) {
            Some(name) => format!("ended by {name}"),
            None => format!("ended by signal {signal}"),
        },
        Exit::Exception(status) => {
            let name = WINDOWS_STATUSES.iter().find(|(known, _)| *known == status);
            format!("ended by {} (0x{status:08X})", name.map_or("an exception", |(_, name)| name))
        }
        Exit::NotStarted(errno) => {
            format!("could not be started: {}", std::io::Error::from_raw_os_error(errno))
        }
    }
}

/// Says what the bot did instead of writing a move.
fn explain_no_output(report: &RunReport, io: IoMode, file: &str) -> String {
    let printed = words::decode(report.stdout.bytes());
    let printed = Some(printed.trim()).filter(|text| !text.is_empty());
    let printed = printed
        .map(|text| if text.len() < 8 && !text.contains('\n') { text.into() } else { words::quote(text) });
    let likeliest = text::nearest(file, report.strays.iter().map(String::as_str));
    match (io, &report.output, likeliest, printed) {
        (IoMode::Stdio, Output::Missing, Some(name), _) => {
            format!("wrote {name} but printed nothing; with io = \"stdio\" the move goes to standard output")
        }
        (IoMode::Stdio, Output::Missing, ..) => "printed nothing on standard output".into(),
        (IoMode::Stdio, ..) => {
            format!("wrote {file} but printed nothing; with io = \"stdio\" the move goes to standard output")
        }
        (_, Output::Missing, Some(name), _) => format!("wrote {name}; the file must be {file}"),
        (_, Output::Missing, None, Some(text)) => {
            format!("printed {text} on standard output but wrote no {file}")
        }
        (_, Output::Missing, None, None) => format!("wrote no {file}"),
        _ => format!("left {file} blank; was it flushed and closed?"),
    }
}

pub(crate) fn evidence(report: &RunReport, io: IoMode) -> Evidence {
    Evidence {
        output: text::shorten(&words::decode(written(report, io).bytes()), 1024),
        cpu_ms: milliseconds(report.cpu),
        asleep_ms: milliseconds(report.asleep),
        wall_ms: milliseconds(report.wall),
        memory_kib: report.memory >> 10,
        exit: describe(report.exit),
        stderr: String::from_utf8_lossy(report.stderr.bytes()).into(),
    }
}
