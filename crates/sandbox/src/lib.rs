//! The Linux executor: it runs a program sealed off by Landlock and seccomp, and under limits. It knows no
//! game. This crate serves `referee`, and its Rust API is not stable.
//!
//! Enter at [`LinuxExecutor`]. Programs are started by a launcher, a small helper process which is this
//! same executable with the argument [`LAUNCHER_ARG`]. `main` must answer that argument by calling [`serve`].

#![allow(unsafe_code)]

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
compile_error!(
    "referee runs only on Linux, on x86-64 or arm64: its sandbox is built on Landlock and seccomp"
);

mod affinity;
mod blame;
mod client;
mod executor;
mod folder;
mod host_limits;
mod launcher;
mod procfs;
mod readable;
mod scratch;
mod seal;
mod warm_trial;
mod wire;

pub use client::LAUNCHER_ARG;
pub use executor::LinuxExecutor;
pub use launcher::serve;
pub use scratch::Scratch;
pub use seal::Seal;
