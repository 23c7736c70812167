//! The flags of `run` that say who meets whom, and how they are ranked. They override a tournament file.

use std::path::PathBuf;

use clap::value_parser;
use referee_record::{ScheduleName, Tiebreak};

use crate::config::{MAX_ROUNDS, ScheduleSettings, SeedingSource, Settings};

#[derive(clap::Args)]
pub struct ScheduleFlags {
    /// Who meets whom [default: round-robin]
    #[arg(long)]
    schedule: Option<ScheduleName>,
    /// How often those who meet play their pair of matches [default: 1], or the rounds of a Swiss tournament
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_ROUNDS))]
    rounds: Option<u32>,
    /// Seed a knockout by the standings of this results folder [default: by lot]
    #[arg(long, value_name = "DIR")]
    seeding: Option<PathBuf>,
    /// Only the N highest seeds enter the knockout
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(2..))]
    top: Option<u16>,
    /// What orders contestants who are level on points, with commas between [default: they share places]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    tiebreaks: Option<Vec<Tiebreak>>,
    /// Add Elo ratings, and the places between which each contestant would land in a rerun
    #[arg(long)]
    ratings: bool,
}

impl ScheduleFlags {
    pub fn apply_to(&self, settings: &mut Settings) {
        // The file's bracket goes with its knockout.
        if let Some(name) = self.schedule.filter(|&name| name != ScheduleName::Knockout) {
            settings.schedule = ScheduleSettings { name, ..ScheduleSettings::default() };
        }
        let schedule = &mut settings.schedule;
        schedule.name = self.schedule.unwrap_or(schedule.name);
        schedule.seeding = self.seeding.clone().map(SeedingSource::Results).or(schedule.seeding.take());
        schedule.top = self.top.map(usize::from).or(schedule.top);
        settings.rounds = self.rounds.or(settings.rounds);
        if let Some(tiebreaks) = &self.tiebreaks {
            settings.tiebreaks = tiebreaks.clone();
        }
        settings.ratings |= self.ratings;
    }
}
