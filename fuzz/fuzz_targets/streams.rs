//! The same bytes as standard output, standard error and a stray file's name.
#![no_main]

use std::time::Duration;

use referee_common::text;
use referee_engine::bot::verdict;
use referee_exec::{Exit, Output, RunLimits, RunReport};
use referee_record::IoMode::{Files, Stdio};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let data = Output::Data { bytes: bytes.into(), size: bytes.len() as u64 };
    let limits = RunLimits { time: Duration::ZERO, memory: 0, files: 0, output: 1000, stderr: 1000 };
    for (code, io, strays) in [(0, Files, 0), (0, Files, 1), (0, Stdio, 0), (1, Files, 0)] {
        let report = RunReport {
            stdout: data.clone(),
            stderr: data.clone(),
            strays: vec![String::from_utf8_lossy(bytes).into(); strays],
            ..RunReport::of_exit(Exit::Code(code))
        };
        let shown = verdict::read(&report, limits, io, "game.out").unwrap_or_else(|reason| reason.detail);
        assert!(!text::plain(&shown).contains(char::is_control));
    }
});
