//! Which system calls a program may make. Each restriction names the leak that it closes.
//!
//! What is not listed fails, and that covers sockets, tracing, priorities, owners,
//! extended attributes, keyrings, io_uring, memfd, System V and POSIX IPC, and namespaces.

use libc::*;
use referee_exec::ProgramKind;

use super::Sandbox;
use super::bpf::Action::{self, Allow, Ask, Fail};
use super::bpf::{Policy, Rule, Test};

/// Harmless, or governed by Landlock.
#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Descriptors
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_dup, SYS_dup3, SYS_pipe2, SYS_eventfd2, SYS_ftruncate,
    SYS_copy_file_range, SYS_sendto, SYS_recvfrom, SYS_shutdown, SYS_getsockname,
    SYS_getpeername, SYS_getsockopt,
    // Files
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, SYS_mkdirat,
    SYS_mknodat, SYS_unlinkat, SYS_renameat2, SYS_symlinkat, SYS_linkat,
    // Memory
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_membarrier, SYS_get_mempolicy,
    // Waiting and clocks
    SYS_futex, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    SYS_epoll_pwait2, SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres,
    SYS_gettimeofday, SYS_times, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime,
    SYS_timer_gettime, SYS_timer_getoverrun, SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime,
    SYS_timerfd_gettime, SYS_wait4, SYS_waitid,
    // Its own signals
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4, SYS_restart_syscall,
    // Itself and the machine
    SYS_exit, SYS_exit_group, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_getpid,
    SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage, SYS_getpriority,
    SYS_getrandom, SYS_getcpu, SYS_uname, SYS_sysinfo, SYS_sched_getaffinity, SYS_sched_getparam,
    SYS_sched_getscheduler, SYS_sched_get_priority_max, SYS_sched_get_priority_min,
];

/// Older forms of the same calls.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALLOWED_HERE: &[c_long] = &[
    SYS_arch_prctl, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_creat, SYS_mkdir,
    SYS_mknod, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_symlink, SYS_link, SYS_dup2, SYS_pipe,
    SYS_eventfd, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_pause, SYS_alarm, SYS_time,
    SYS_getpgrp, SYS_getrlimit, SYS_setrlimit,
];
/// `renameat`, `getrlimit` and `setrlimit`, which the libc crate does not name on every arm64 target.
#[cfg(target_arch = "aarch64")]
const ALLOWED_HERE: &[c_long] = &[38, 163, 164];

/// Each call that opens a file, with the place of its flags.
pub const OPENS: &[(c_long, u32)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];

const FORKS: &[c_long] = &[
    SYS_clone,
    #[cfg(target_arch = "x86_64")]
    SYS_fork,
    #[cfg(target_arch = "x86_64")]
    SYS_vfork,
];

/// Compilers, and every library's way of copying a file, expect these to work. Landlock would not
/// keep them to a program's own files, so they are never made, and at best seem to succeed.
pub const METADATA: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];

/// How a fork server forks: the new process is the launcher's child, and is told its thread's id as after `fork`.
pub const WARM_FORK: i32 = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;

pub const SIGNALS: [c_long; 5] =
    [SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];

impl Policy {
    fn always(&mut self, call: c_long, action: Action) {
        self.rules.push(Rule { call, test: None, action });
    }

    /// Applies where the argument's bits under `mask` equal `value`.
    fn masked(&mut self, call: c_long, argument: u32, mask: i32, value: i32, action: Action) {
        self.rules.push(Rule {
            call,
            test: Some(Test { argument, mask: mask as u32, value: value as u32 }),
            action,
        });
    }

    fn allow_only(&mut self, call: c_long, argument: u32, values: &[i32]) {
        values.iter().for_each(|&value| self.masked(call, argument, !0, value, Allow));
    }

    fn refuse_flags(&mut self, call: c_long, argument: u32, flags: i32) {
        self.masked(call, argument, flags, flags, Fail(EPERM));
    }
}

/// Without a supervisor, the calls that it would decide are allowed, and only the launcher's sampling limits them.
pub fn policy(sandbox: Sandbox, kind: ProgramKind, is_live: bool, supervised: bool) -> Policy {
    let mut policy = Policy { allowed: [ALLOWED, ALLOWED_HERE].concat(), rules: Vec::new() };
    let supervises_bot = supervised && kind == ProgramKind::Bot;
    files(&mut policy, sandbox, if supervises_bot { Ask } else { Allow });
    memory(&mut policy);
    // Such a timer can send SIGCONT, which would wake a program between its turns.
    if is_live {
        policy.allowed.retain(|&call| call != SYS_timer_create);
    }

    // Another process's limits are not a program's to change; its own are bounded by the hard ones.
    policy.allow_only(SYS_prlimit64, 0, &[0]);
    // Priorities are nobody's to change. Mono sets its threads' own, and would complain on standard output.
    policy.masked(SYS_sched_setscheduler, 1, !0, SCHED_OTHER, Fail(0));
    // Nor are the cores that a thread runs on. LLVM's OpenMP library sets its own, and would abort.
    policy.always(SYS_sched_setaffinity, Fail(0));
    // The rest of prctl could undo the signal that ends it with its launcher, or hide it from /proc.
    policy.allow_only(SYS_prctl, 0, &[PR_SET_NAME, PR_GET_NAME, PR_GET_NO_NEW_PRIVS, PR_CAPBSET_READ]);
    for call in SIGNALS {
        policy.always(call, if sandbox.scopes_signals() { Allow } else { Ask });
    }
    match kind {
        ProgramKind::Bot => one_process(&mut policy, if supervised { Ask } else { Allow }),
        ProgramKind::Compiler => process_tree(&mut policy),
    }
    if supervises_bot {
        METADATA.iter().for_each(|&call| policy.always(call, Ask));
        warm_starts(&mut policy);
    }
    policy
}

/// What a fork server and its forks need, since they have no key.
fn warm_starts(policy: &mut Policy) {
    // The launcher allows one fork, to the server alone, while no bot is running.
    policy.masked(SYS_clone, 0, !0, WARM_FORK, Ask);
    // The launcher allows only SIGKILL, which is what every bot has already.
    policy.masked(SYS_prctl, 0, !0, PR_SET_PDEATHSIG, Ask);
    policy.allow_only(SYS_prctl, 0, &[PR_GET_TID_ADDRESS]);
    // A bot can send no descriptor and make no ruleset, so these give it nothing.
    policy.allowed.extend([SYS_recvmsg, SYS_landlock_restrict_self]);
}

fn files(policy: &mut Policy, sandbox: Sandbox, on_temporary_file: Action) {
    for &(call, flags) in OPENS {
        // Access mode 3 asks for neither reading nor writing, so Landlock checks neither.
        policy.refuse_flags(call, flags, O_WRONLY | O_RDWR);
        // Before version 3, Landlock lets a file that is opened for reading be truncated.
        policy.masked(call, flags, O_WRONLY | O_RDWR | O_TRUNC, O_TRUNC, Fail(EACCES));
        // Waiting for a disk is not counted as time, so nobody may wait for one on purpose.
        policy.refuse_flags(call, flags, O_DIRECT);
        // C's `tmpfile` asks for a file in /tmp, which is shared. The launcher makes one in the bot's own folder.
        policy.masked(call, flags, O_TMPFILE, O_TMPFILE, on_temporary_file);
        policy.always(call, Allow);
    }
    if sandbox.landlock >= 3 {
        policy.always(SYS_truncate, Allow);
    }
    // These wait for a disk too. A program's files do not outlast it, so nothing is lost by skipping them.
    for call in [SYS_fsync, SYS_fdatasync, SYS_msync] {
        policy.always(call, Fail(0));
    }
    // Other modes reserve space that a file's size does not show.
    policy.allow_only(SYS_fallocate, 1, &[0]);

    // With these errors, a library that copies a file does it the plain way.
    policy.always(SYS_sendfile, Fail(EINVAL));
    for call in [SYS_listxattr, SYS_llistxattr, SYS_flistxattr] {
        policy.always(call, Fail(ENOTSUP));
    }

    // A real lock would be a channel between bots. Each is alone, so it is told that it has the lock.
    policy.always(SYS_flock, Fail(0));
    for command in [F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW] {
        policy.masked(SYS_fcntl, 1, !0, command, Fail(0));
    }
    policy.allow_only(SYS_fcntl, 1, &[F_GETLK, F_OFD_GETLK]);
    // Left out: leases (the same channel), owners (signals), pipe sizes (memory).
    policy.allow_only(SYS_fcntl, 1, &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_GETPIPE_SZ]);
    policy.refuse_flags(SYS_fcntl, 2, O_DIRECT);
    policy.allow_only(SYS_fcntl, 1, &[F_SETFL]);

    // Others can change a file's attributes through a descriptor that is only open for reading.
    policy.allow_only(SYS_ioctl, 1, &[FIONREAD as i32, FIONBIO as i32, FIOCLEX as i32, FIONCLEX as i32]);
    policy.always(SYS_ioctl, Fail(ENOTTY));
}

fn memory(policy: &mut Policy) {
    // Both hold memory that the resident set does not show.
    policy.refuse_flags(SYS_mmap, 3, MAP_SHARED | MAP_ANONYMOUS);
    policy.refuse_flags(SYS_mmap, 3, MAP_HUGETLB);
    policy.always(SYS_mmap, Allow);
    // It would push shared libraries out to disk, and memory out to swap.
    const PAGE_OUT: i32 = 21;
    policy.masked(SYS_madvise, 2, !0, PAGE_OUT, Fail(EINVAL));
    policy.always(SYS_madvise, Allow);
}

fn one_process(policy: &mut Policy, supervisor: Action) {
    // A thread, and nothing else. It must share the descriptors, which are looked at through any one thread.
    let thread = CLONE_THREAD | CLONE_VM | CLONE_SIGHAND | CLONE_FILES;
    let optional = CLONE_FS | CLONE_SYSVSEM | CLONE_SETTLS | CLONE_PARENT_SETTID | CLONE_CHILD_SETTID;
    const DETACHED: i32 = 0x0040_0000;
    policy.masked(SYS_clone, 0, !(optional | CLONE_CHILD_CLEARTID | DETACHED), thread, supervisor);
    policy.always(SYS_execve, supervisor);
    // Java's files and Python's asyncio need a pair. A stream pair can reach nothing but itself.
    policy.masked(SYS_socketpair, 1, 0xF, SOCK_STREAM, supervisor);
    // A bot that yields forever on a busy machine would never use its time, and would hold up the run.
    policy.always(SYS_sched_yield, Fail(0));
}

fn process_tree(policy: &mut Policy) {
    // No namespaces. With setsid and setpgid unlisted, the tree cannot leave its process group.
    let namespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS;
    policy.masked(SYS_clone, 0, namespaces, 0, Allow);
    FORKS[1..].iter().for_each(|&call| policy.always(call, Allow));
    policy.allowed.extend([SYS_execve, SYS_sched_yield]);
    for kind in [SOCK_STREAM, SOCK_SEQPACKET] {
        policy.masked(SYS_socketpair, 1, 0xF, kind, Allow);
    }
    // posix_spawn resets ids to what they are. With no capability these can set no other.
    policy.allowed.extend([SYS_setresuid, SYS_setresgid]);
    METADATA.iter().for_each(|&call| policy.always(call, Fail(0)));
}
