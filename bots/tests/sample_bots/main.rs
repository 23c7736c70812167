//! The tests of the sample bots, linked as one program.

mod ace;
mod classic_plans;
mod exploiter;
mod hunter;
mod hunts;
mod pick15;
mod programs;
mod race;
mod randomness;
