//! Whether the recorded times, memory and exits of a game fit its verdicts.

use referee_common::units::{show_memory, show_time};
use referee_record::{
    Clock, Contestant, Evidence, ForfeitKind, GameRecord, Manifest, Recipe, Role, RunningClock, SeatTerms,
    Usage,
};

/// Limits are whole milliseconds, and so is what a bot is allowed of its time bank.
const ROUNDING_MS: f64 = 1.0;

pub fn find_problem(game: &GameRecord, manifest: &Manifest) -> Option<String> {
    let mut players = game.names().into_iter().filter_map(|name| manifest.contestant(name));
    players.find_map(|who| problem_of_seat(game, who, manifest))
}

fn problem_of_seat(game: &GameRecord, who: &Contestant, manifest: &Manifest) -> Option<String> {
    let limits = who.limits(&manifest.terms);
    let memory_kib = limits.memory_mib << 10;
    let while_alive_ms =
        who.settings.time_ms.unwrap_or(manifest.terms.time_while_alive_ms(Role::Contestant, &who.language));
    let terms = match who.name.as_str() {
        Contestant::PERSON if who.hash.is_empty() => SeatTerms::default(),
        _ => manifest.terms.game.seat_terms(limits, &who.settings),
    };
    if game.terms_of(&who.name) != terms {
        return Some(format!("the clock, limits or options of {} are not the tournament's", who.name));
    }
    let excess = |usage: Usage, most_ms: f64| {
        if usage.time_ms > most_ms + ROUNDING_MS {
            Some(format!("took {}, which is over the limit", show_time(usage.time_ms)))
        } else {
            let is_over = usage.memory_kib > memory_kib;
            is_over.then(|| format!("used {}, which is over the limit", show_memory(usage.memory_kib)))
        }
    };
    let first_turn_ms = limits.first_turn_ms as f64;
    let later_ms = limits.time_ms.max(while_alive_ms) as f64;
    if let Some(excess) = game.setups_of(&who.name).find_map(|setup| excess(setup.usage(), first_turn_ms)) {
        return Some(format!("a setup of {} {excess}", who.name));
    }
    let first_move = game.moves.iter().position(|played| played.by == who.name).unwrap_or(usize::MAX);
    let begins_with_setup = game.setups_of(&who.name).any(|setup| setup.after_moves <= first_move);
    let mut time = TimeLeft {
        limit_ms: if begins_with_setup { later_ms } else { first_turn_ms },
        bank_ms: limits.bank_ms as f64,
        clock: terms.pace.clock.map(Clock::start),
    };
    for (number, played) in (1..).zip(&game.moves).filter(|(_, played)| played.by == who.name) {
        if let Some(excess) = excess(played.usage(), time.for_next_move_ms()) {
            return Some(format!("move {number} {excess}"));
        }
        time.count_move(played.time_ms, later_ms);
    }
    let forfeit = game.forfeit_by(&who.name)?;
    let limit_ms = if forfeit.in_setup { first_turn_ms } else { time.for_next_move_ms() };
    // A bot that asks to stay alive may be started again within a turn, and then has only the rest of its time.
    let least_ms = if who.profile.stays_alive { 0.0 } else { limit_ms - ROUNDING_MS };
    let allowed = Allowed { least_ms, most_ms: limit_ms + ROUNDING_MS, memory_kib };
    let fits = match &forfeit.evidence {
        Some(evidence) => fits_evidence(forfeit.kind, evidence, allowed),
        None => needs_no_run(forfeit.kind, who, manifest),
    };
    (!fits).then(|| format!("the evidence does not show a {} forfeit of {}", forfeit.kind, who.name))
}

/// One seat's, during a game.
struct TimeLeft {
    limit_ms: f64,
    bank_ms: f64,
    clock: Option<RunningClock>,
}

impl TimeLeft {
    fn for_next_move_ms(&self) -> f64 {
        self.clock.map_or(self.limit_ms + self.bank_ms, |clock| clock.left_ms() as f64)
    }

    fn count_move(&mut self, time_ms: f64, next_limit_ms: f64) {
        self.bank_ms = (self.bank_ms - (time_ms - self.limit_ms).max(0.0)).max(0.0);
        self.limit_ms = next_limit_ms;
        if let Some(clock) = &mut self.clock {
            clock.count_move(time_ms);
        }
    }
}

/// The limits of the move that failed.
struct Allowed {
    /// Its time limit was between these two.
    least_ms: f64,
    most_ms: f64,
    memory_kib: u64,
}

fn needs_no_run(kind: ForfeitKind, who: &Contestant, manifest: &Manifest) -> bool {
    use ForfeitKind::*;
    let terms = &manifest.terms;
    match kind {
        Build | BrokeJudge => true,
        IllegalMove => terms.game.may_name_a_foul_later(),
        // A live bot has exited before its turn, or `builtin:random` is given no choices.
        NoOutput => {
            let needs_choices = matches!(who.recipe, Recipe::Builtin { .. });
            terms.protocol().starts_once || (needs_choices && !terms.game.always_lists_choices())
        }
        Time | Memory | Crash | BadOutput => false,
    }
}

/// Of several kinds that apply, the first in the order of docs/reference/forfeits.md is recorded.
fn fits_evidence(kind: ForfeitKind, evidence: &Evidence, allowed: Allowed) -> bool {
    use ForfeitKind::*;
    let time_ms = evidence.cpu_ms + evidence.asleep_ms;
    let is_within_memory = evidence.memory_kib <= allowed.memory_kib;
    let is_within_limits = is_within_memory && time_ms <= allowed.most_ms;
    match kind {
        // Files, threads and a runtime's own error count as memory too.
        Memory => true,
        Time => is_within_memory && time_ms >= allowed.least_ms,
        Crash => is_within_limits && !evidence.is_clean_exit(),
        NoOutput | IllegalMove => is_within_limits && evidence.is_clean_exit(),
        // A live bot is ended as soon as its reply is too long.
        BadOutput => is_within_limits,
        Build | BrokeJudge => false,
    }
}
