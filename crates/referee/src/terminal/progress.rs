//! Progress on standard error: a live line on a terminal, and a plain line now and then in a log.

use std::fmt::Write;
use std::io::IsTerminal;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

const LOG_EVERY: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct ProgressDisplay(Mutex<Option<LiveLine>>);

struct LiveLine {
    /// It draws nothing where there is no terminal.
    bar: ProgressBar,
    /// When the last plain line was written. `None` on a terminal.
    logged: Option<Instant>,
}

impl ProgressDisplay {
    pub fn show_count(&self, done: u64, total: u64, unit: &str, remark: String) {
        let mut line = self.line();
        let line =
            line.get_or_insert_with(|| LiveLine::new(ProgressBar::new(total).with_style(count_style(unit))));
        line.bar.set_position(done);
        line.bar.set_message(remark);
        line.log(|bar| format!("{done}/{total} {unit}{}{}", estimate(done, bar.eta()), bar.message()));
    }

    pub fn show_status(&self, status: String) {
        let mut line = self.line();
        let line = line.get_or_insert_with(|| LiveLine::new(ProgressBar::new_spinner()));
        line.bar.set_message(status);
        line.log(ProgressBar::message);
    }

    pub fn clear(&self) {
        *self.line() = None;
    }

    fn line(&self) -> MutexGuard<'_, Option<LiveLine>> {
        self.0.lock().expect("no holder panics")
    }
}

impl LiveLine {
    fn new(bar: ProgressBar) -> LiveLine {
        LiveLine {
            bar: bar.with_finish(ProgressFinish::AndClear),
            logged: (!std::io::stderr().is_terminal()).then(Instant::now),
        }
    }

    fn log(&mut self, text: impl FnOnce(&ProgressBar) -> String) {
        if self.logged.is_some_and(|logged| logged.elapsed() >= LOG_EVERY) {
            self.logged = Some(Instant::now());
            super::note(text(&self.bar));
        }
    }
}

fn count_style(unit: &str) -> ProgressStyle {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}{{left}}{{msg}}");
    let left =
        |state: &ProgressState, to: &mut dyn Write| _ = to.write_str(&estimate(state.pos(), state.eta()));
    ProgressStyle::with_template(&template).expect("a valid template").with_key("left", left)
}

fn estimate(done: u64, left: Duration) -> String {
    if done == 0 { String::new() } else { format!(", about {} left", HumanDuration(left)) }
}
