//! Turns a policy into a seccomp filter. The usual crates give a filter only two outcomes, and
//! none that hands a call to a listener.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JGT, BPF_JMP, BPF_LD, BPF_MISC, BPF_OR, BPF_RET, BPF_X,
    BPF_XOR, c_long, sock_filter,
};

use super::Key;

#[derive(Clone, Copy)]
pub enum Action {
    Allow,
    /// The call fails with this error number. With 0 it seems to succeed, and does nothing.
    Fail(i32),
    /// The launcher decides.
    Ask,
}

/// A test of the low 32 bits of one argument, which is all that the kernel reads of a flag or an id.
#[derive(Clone, Copy)]
pub struct Test {
    pub argument: u32,
    pub mask: u32,
    pub value: u32,
}

pub struct Rule {
    pub call: c_long,
    pub test: Option<Test>,
    pub action: Action,
}

/// Calls that are always allowed, then rules of which the first that matches decides.
/// Any other call fails.
pub struct Policy {
    pub allowed: Vec<c_long>,
    pub rules: Vec<Rule>,
}

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xC000_003E;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xC000_00B7;

// Offsets in `seccomp_data`, on a little-endian machine.
const NUMBER: u32 = 0;
const ARCH: u32 = 4;
const fn argument(index: u32) -> u32 {
    16 + 8 * index
}

fn step(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn load(offset: u32) -> sock_filter {
    step(BPF_LD | BPF_ABS, offset)
}

fn unless_equal(value: u32, skip: u8) -> sock_filter {
    sock_filter { jf: skip, ..step(BPF_JMP | BPF_JEQ, value) }
}

fn finish(action: Action) -> sock_filter {
    let verdict = match action {
        Action::Allow => libc::SECCOMP_RET_ALLOW,
        Action::Fail(errno) => libc::SECCOMP_RET_ERRNO | errno as u32,
        Action::Ask => libc::SECCOMP_RET_USER_NOTIF,
    };
    step(BPF_RET, verdict)
}

pub fn allow_everything() -> [sock_filter; 1] {
    [finish(Action::Allow)]
}

pub fn compile(policy: &Policy, key: Key) -> Vec<sock_filter> {
    // 32-bit calls have numbers of their own, so they are refused whole.
    let native = sock_filter { jt: 1, ..unless_equal(ARCHITECTURE, 0) };
    let mut code = vec![load(ARCH), native, finish(Action::Fail(libc::ENOSYS)), load(NUMBER)];
    // These come before any look at an argument, so the kernel caches them and skips the filter.
    // Every other call passes them all, so neighbouring numbers are tested as one range.
    let mut allowed = policy.allowed.clone();
    allowed.sort_unstable();
    for run in allowed.chunk_by(|a, b| a + 1 == *b) {
        let from = sock_filter { jf: 2, ..step(BPF_JMP | BPF_JGE, run[0] as u32) };
        let up_to = sock_filter { jt: 1, ..step(BPF_JMP | BPF_JGT, run[run.len() - 1] as u32) };
        code.extend([from, up_to, finish(Action::Allow)]);
    }
    code.extend([
        load(argument(4)),
        step(BPF_ALU | BPF_XOR, key.0 as u32),
        step(BPF_MISC, 0),
        load(argument(4) + 4),
        step(BPF_ALU | BPF_XOR, (key.0 >> 32) as u32),
        step(BPF_ALU | BPF_OR | BPF_X, 0),
        unless_equal(0, 1),
        finish(Action::Allow),
    ]);
    for &Rule { call, test, action } in &policy.rules {
        code.extend([load(NUMBER), unless_equal(call as u32, if test.is_some() { 4 } else { 1 })]);
        if let Some(Test { argument: index, mask, value }) = test {
            code.extend([load(argument(index)), step(BPF_ALU | BPF_AND, mask), unless_equal(value, 1)]);
        }
        code.push(finish(action));
    }
    // A library that tries a recent call falls back to an older one only on "no such call".
    let recent = sock_filter { jf: 1, ..step(BPF_JMP | BPF_JGE, libc::SYS_pidfd_send_signal as u32) };
    code.extend([
        load(NUMBER),
        recent,
        finish(Action::Fail(libc::ENOSYS)),
        finish(Action::Fail(libc::EPERM)),
    ]);
    code
}

fn set_filter(code: &[sock_filter], flags: libc::c_ulong) -> io::Result<usize> {
    let program = libc::sock_fprog { len: code.len() as u16, filter: code.as_ptr().cast_mut() };
    // Older kernels would otherwise slow every filtered program with a speculation barrier.
    let flags = flags | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    let arguments = [libc::SECCOMP_SET_MODE_FILTER as usize, flags as usize, &raw const program as usize, 0];
    // SAFETY: the kernel copies `program` and the code behind it, which both outlive the call.
    unsafe { Key::default().call(libc::SYS_seccomp, arguments) }
}

pub fn install(code: &[sock_filter]) -> io::Result<()> {
    set_filter(code, 0).map(drop)
}

pub fn install_with_listener(code: &[sock_filter]) -> io::Result<OwnedFd> {
    let listener = set_filter(code, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)?;
    // SAFETY: with this flag the call returns a new descriptor that nobody else owns.
    Ok(unsafe { OwnedFd::from_raw_fd(listener as i32) })
}
