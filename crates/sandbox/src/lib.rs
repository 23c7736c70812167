//! The Linux executor: it runs a program sandboxed by Landlock and seccomp, and under limits. It knows no
//! game. This crate serves `referee`, and its Rust API is not stable.
//!
//! Enter at [`LinuxExecutor`]. Programs are started by a launcher, a small helper process which is this
//! same executable with the argument [`LAUNCHER_ARG`]. `main` must answer that argument by calling [`serve`].

#![cfg(target_os = "linux")]
#![allow(unsafe_code)]

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
compile_error!("on Linux, referee needs x86-64 or arm64: its sandbox lists the system calls of those");

mod affinity;
mod blame;
mod client;
mod confinement;
mod executor;
mod folder;
mod host_limits;
mod launcher;
mod messages;
pub mod procfs;
mod readable;
mod scratch;
mod warm_trial;

pub use client::LAUNCHER_ARG;
pub use confinement::Sandbox;
pub use executor::LinuxExecutor;
pub use launcher::serve;
pub use scratch::Scratch;
