//! Asking work in progress to stop.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use crate::{Error, Result};

type Hooks = BTreeMap<u64, Box<dyn Fn() + Send>>;

/// Clones share one state: cancelling any of them cancels all, for good.
#[derive(Clone, Default)]
pub struct CancelToken(Arc<CancelState>);

#[derive(Default)]
struct CancelState {
    cancelled: AtomicBool,
    next_hook: AtomicU64,
    hooks: Mutex<Hooks>,
}

impl CancelToken {
    pub fn cancel(&self) {
        self.0.cancelled.store(true, SeqCst);
        for hook in self.hooks().values() {
            hook();
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(SeqCst)
    }

    /// Gives [`Error::Interrupted`] once the token is cancelled. Every long loop calls this.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// Waits for this long, or fails as soon as the token is cancelled.
    pub fn sleep(&self, time: Duration) -> Result<()> {
        let (sender, woken) = mpsc::channel();
        let _hook = self.on_cancel(move || _ = sender.send(()));
        self.check()?;
        let _ = woken.recv_timeout(time);
        self.check()
    }

    /// For work that blocks and so cannot call [`CancelToken::check`]: each later `cancel` calls `action`,
    /// until the result is dropped. Check the token after this call, since it may be cancelled already.
    pub fn on_cancel(&self, action: impl Fn() + Send + 'static) -> CancelHook {
        let id = self.0.next_hook.fetch_add(1, SeqCst);
        self.hooks().insert(id, Box::new(action));
        CancelHook { token: self.clone(), id }
    }

    fn hooks(&self) -> MutexGuard<'_, Hooks> {
        self.0.hooks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Once this is dropped, its action is not running and is never called again.
#[must_use]
pub struct CancelHook {
    token: CancelToken,
    id: u64,
}

impl Drop for CancelHook {
    fn drop(&mut self) {
        self.token.hooks().remove(&self.id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cancelling_reaches_clones_and_live_hooks_and_nothing_else() {
        let token = CancelToken::default();
        let other = CancelToken::default();
        let (sender, called) = std::sync::mpsc::channel();
        let hook = |name: &'static str| {
            let sender = sender.clone();
            token.on_cancel(move || sender.send(name).unwrap())
        };
        let _live = hook("live");
        drop(hook("dropped"));
        token.clone().cancel();
        assert_eq!(Vec::from_iter(called.try_iter()), ["live"]);
        assert!(token.is_cancelled() && !other.is_cancelled());
    }
}
