//! What every program may read of the system.

use std::path::PathBuf;

use referee_exec::{OWN_MEMORY_MAP, ProgramKind};

#[rustfmt::skip]
const RUNTIME: &[&str] = &[
    "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache",
    "/etc/localtime", "/usr/share/zoneinfo", "/usr/share/locale",
    "/dev/urandom",
    "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu",
];

/// Compilers do not get these, so that a source which includes one fails at once.
const ENDLESS_DEVICES: &[&str] = &["/dev/zero", "/dev/random"];

#[rustfmt::skip]
const BUILDING: &[&str] = &[
    "/bin", "/usr/bin", "/usr/libexec", "/usr/include", "/usr/local/include",
    "/etc/ld.so.conf", "/etc/ld.so.conf.d",
];

/// The referee's own executable. Its file may have been replaced since it started, so this link is never resolved.
pub const THIS_EXECUTABLE: &str = "/proc/self/exe";

/// The system's paths and `own`, without those that lie inside another: a move pays for each Landlock rule.
pub fn readable(kind: ProgramKind, own: Vec<PathBuf>) -> Vec<PathBuf> {
    let system = match kind {
        ProgramKind::Bot => [RUNTIME, ENDLESS_DEVICES],
        ProgramKind::Compiler => [RUNTIME, BUILDING],
    };
    let all = system.concat().into_iter().map(PathBuf::from).chain(own);
    let is_of_self =
        |path: &PathBuf| [THIS_EXECUTABLE, OWN_MEMORY_MAP].iter().any(|own| path.starts_with(own));
    let resolve = |path: PathBuf| if is_of_self(&path) { Some(path) } else { path.canonicalize().ok() };
    let mut paths: Vec<PathBuf> = all.filter_map(resolve).collect();
    paths.sort();
    paths.dedup_by(|inner, outer| inner.starts_with(outer));
    paths
}
