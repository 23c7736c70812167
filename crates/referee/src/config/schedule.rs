//! The settings that say who meets whom.

use std::path::PathBuf;

use referee_record::ScheduleName;

#[derive(Clone, Default)]
pub struct ScheduleSettings {
    pub name: ScheduleName,
    /// These three are for a knockout.
    pub seeding: Option<SeedingSource>,
    pub top: Option<usize>,
    pub extra_pairs: Option<u32>,
}

#[derive(Clone)]
pub enum SeedingSource {
    /// The standings of this results folder.
    Results(PathBuf),
    /// From the highest seed.
    Names(Vec<String>),
}
