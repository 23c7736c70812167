//! The secret with which a launcher passes its own filter.

use std::io::{self, Read};

/// 64 random bits. The filter allows any call whose fifth argument is the key; the calls that a
/// launcher needs take four at most, or ignore the fifth.
///
/// A program cannot learn it. `exec` clears the registers and replaces the memory that held it,
/// reading a filter back takes a capability, and the filter compares all 64 bits in one step.
#[derive(Clone, Copy, Default)]
pub struct Key(pub u64);

impl Key {
    pub fn random() -> io::Result<Key> {
        let mut bytes = [0; 8];
        std::fs::File::open("/dev/urandom")?.read_exact(&mut bytes)?;
        Ok(Key(u64::from_ne_bytes(bytes)))
    }

    /// Makes a system call that the filter would refuse to a program.
    ///
    /// # Safety
    /// The arguments must be valid for that call.
    pub unsafe fn call(self, number: libc::c_long, [a, b, c, d]: [usize; 4]) -> io::Result<usize> {
        // SAFETY: the caller vouches for the four arguments, and the call ignores the fifth.
        let result = unsafe { libc::syscall(number, a, b, c, d, self.0) };
        usize::try_from(result).map_err(|_| io::Error::last_os_error())
    }
}
