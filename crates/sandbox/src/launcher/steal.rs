//! Steal time: the time for which the host of a virtual machine has withheld a CPU that had work.
//!
//! A thread that is due on such a CPU wakes late, and the delay looks like sleep.

use std::time::Duration;

#[derive(Default)]
pub struct StealMeter {
    /// Each CPU's total at the last sample, if that was read.
    totals: Vec<Duration>,
    /// What each CPU has lost in the samples that count.
    losses: Vec<Duration>,
}

impl StealMeter {
    /// `has_run` says whether the bot has run since the last sample. If not, nothing of it was late.
    pub fn sample(&mut self, totals: Vec<Duration>, has_run: bool) {
        if has_run && totals.len() == self.totals.len() {
            self.losses.resize(totals.len(), Duration::ZERO);
            for (cpu, loss) in self.losses.iter_mut().enumerate() {
                *loss += totals[cpu].saturating_sub(self.totals[cpu]);
            }
        }
        self.totals = totals;
    }

    /// The time up to the next sample does not count.
    pub fn skip(&mut self) {
        self.totals.clear();
    }

    /// The most that one CPU has lost. A sum would grow with the size of the machine.
    pub fn stolen(&self) -> Duration {
        self.losses.iter().copied().max().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_counts_the_worst_cpu_while_the_bot_runs() {
        let totals = |each: [u64; 2]| each.map(Duration::from_millis).to_vec();
        let mut meter = StealMeter::default();
        meter.sample(totals([500, 900]), true);
        assert_eq!(meter.stolen(), Duration::ZERO);
        meter.sample(totals([520, 910]), true);
        assert_eq!(meter.stolen(), Duration::from_millis(20));
        meter.sample(totals([620, 990]), false);
        meter.skip();
        meter.sample(totals([700, 1000]), true);
        assert_eq!(meter.stolen(), Duration::from_millis(20));
        meter.sample(totals([700, 1030]), true);
        assert_eq!(meter.stolen(), Duration::from_millis(40));
    }
}
