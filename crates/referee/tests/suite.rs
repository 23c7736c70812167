//! The end-to-end tests, linked as one program. `cargo test --test suite duel::` runs those of `duel.rs`.
//!
//! Three files are programs of their own: `added_game.rs` is a referee, `clock.rs` needs an idle machine, and
//! `portable.rs` also runs on Windows.

mod browser;
#[macro_use]
mod common;

mod appeal;
mod blame;
mod botzone;
mod bounds;
mod cargo;
mod check;
mod check_judged;
mod chess;
mod chess_clock;
mod cluster;
mod course;
mod data_files;
mod debug;
mod downloads;
mod dry_run;
mod duel;
mod durability;
mod framework;
mod go;
mod grading;
mod handouts;
mod honest;
mod init;
mod judge;
mod kernels;
mod layers;
mod limits;
mod live;
mod long_duels;
mod lost_games;
mod manual;
mod more_downloads;
mod move_files;
mod new;
mod openspiel;
mod own_rules;
mod page_details;
mod play_judged;
mod play_terminal;
mod play_web;
mod players;
mod projects;
mod properties;
mod python_environment;
mod randomness;
mod rejudge;
mod released;
mod report;
mod runtimes;
mod sandbox;
mod scenes;
mod schedules;
mod second_tries;
mod settings;
mod setups;
mod submissions;
mod teams;
mod tournament;
mod travel;
mod trust;
mod tune;
mod versions;
mod warm;
mod watch;
