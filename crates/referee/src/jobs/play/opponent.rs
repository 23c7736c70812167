//! The computer's side of a match: bots under the same limits as in a tournament.

use std::path::PathBuf;

use referee_common::{Context, Result, refuse, text};
use referee_engine::{BotPlayer, Player, PlayerAction, PlayerForfeit, Prompt, Reply, Runner};
use referee_games::Foul;
use referee_record::{
    Contestant, GameKey, Json, Manifest, Schedule, ScheduleKind, Seat, SeatTerms, schedule,
};
use referee_toolchain::BotSpec;

use super::options::MatchOptions;
use crate::arena::{Arena, BuiltBot};
use crate::config::{NamedGame, Settings};
use crate::extras::{self, Level};
use crate::jobs::manifest;

pub const PERSON: &str = Contestant::PERSON;

/// What the command line says of every match.
pub struct OpponentFactory {
    pub settings: Settings,
    /// The person's own bots, in place of a level. They take the other seats in turn.
    pub against: Vec<BotSpec>,
    pub out: Option<PathBuf>,
    pub context: Context,
}

pub struct Opponents {
    pub arena: Arena,
    pub manifest: Manifest,
    schedule: Box<dyn Schedule>,
    /// `None` against the person's own bots.
    pub level: Option<Level>,
}

impl OpponentFactory {
    pub fn players(&self) -> usize {
        self.settings.players()
    }

    /// A bot for each of the other seats, each under a name of its own.
    pub fn specs(&self, options: MatchOptions) -> Result<Vec<BotSpec>> {
        let usual = options.extras().map_or("random", |extras| extras.bot_at(options.level));
        let usual = [BotSpec::parse(format!("builtin:{usual}").as_ref())?];
        let given = if self.against.is_empty() { &usual[..] } else { &self.against };
        let mut specs: Vec<BotSpec> = Vec::new();
        for spec in given.iter().cycle().take(self.players() - 1) {
            let name = spec.default_name(0);
            if name == PERSON {
                refuse!(
                    "{PERSON:?} is your own name in the match; give the bot another with --against NAME=BOT"
                );
            }
            let numbered = (2..).map(|copy| format!("{name}-{copy}"));
            let is_free = |name: &String| specs.iter().all(|other| other.name.as_ref() != Some(name));
            let free = std::iter::once(name.clone()).chain(numbered).find(is_free).unwrap_or_default();
            specs.push(spec.clone().named(&free));
        }
        Ok(specs)
    }

    pub(super) fn build(&self, options: MatchOptions) -> Result<Opponents> {
        let mut settings = Settings { bots: self.specs(options)?, ..self.settings.clone() };
        settings.config.game = options.game.map(NamedGame::Builtin).or(settings.config.game);
        let arena = Arena::open(&settings, self.out.as_deref(), &self.context)?;
        for BuiltBot { build, bot, .. } in &arena.contestants {
            if let Some(why) = build.failure() {
                refuse!("{} does not build: {why}\n{}", bot.name, text::shorten(build.log.trim_end(), 4000));
            }
        }

        let name = match text::list(arena.contestants.iter().map(BuiltBot::name)) {
            nobody if nobody.is_empty() => format!("You at {}", settings.game_title()),
            opponents => format!("You against {opponents}"),
        };
        let mut manifest = manifest::new(&name, &settings, &arena)?;
        manifest.contestants.push(Contestant::person());
        manifest.contestants.sort_by(|a, b| a.name.cmp(&b.name));
        let players = self.players();
        let position = manifest.index_of(PERSON).unwrap_or(0);
        let opener = |number| {
            let Seat(seat) = options.seat_in(number, players);
            manifest.contestants[(position + players - seat) % players].name.clone()
        };
        manifest.schedule = ScheduleKind::PersonMatch([1, 2].map(opener));
        let level = self.against.is_empty().then_some(options.level);
        Ok(Opponents { schedule: schedule::of(&manifest), arena, manifest, level })
    }
}

impl Opponents {
    /// The computer's first move, if the level chooses that for it.
    fn opening(&self, seed: u64) -> Option<String> {
        extras::of(&self.arena.terms.game)?.opening_at(self.level?, seed)
    }

    /// The key of game `number`, before anybody is seated.
    fn unseated_key(&self, number: u32) -> GameKey<'_> {
        let names = Vec::from_iter(self.manifest.contestants.iter().map(|who| who.name.as_str()));
        GameKey { game: number, ..GameKey::first_of(&names) }
    }

    pub fn game_key(&self, number: u32) -> GameKey<'_> {
        self.schedule.seating(self.unseated_key(number))
    }

    /// The players of game `number` in the order of their seats, without the person.
    pub fn players(&self, number: u32) -> Vec<ComputerPlayer> {
        let key = self.game_key(number);
        let seed = &self.manifest.seed;
        let player = |(seat, name): (Seat, &str)| {
            let opening = self.opening(seed.for_seat(self.unseated_key(number), seat));
            let bot = self.arena.contestant(name)?.bot.clone();
            Some(ComputerPlayer {
                opening,
                bot: BotPlayer::new(bot, &self.arena.terms.game, seed.for_seat(key, seat)),
            })
        };
        Seat::all(key.table.len()).zip(key.seats()).filter_map(player).collect()
    }
}

/// A bot whose first move may be chosen for it.
pub struct ComputerPlayer {
    opening: Option<String>,
    bot: BotPlayer,
}

impl Player for ComputerPlayer {
    fn terms(&self) -> SeatTerms {
        self.bot.terms()
    }

    fn answer(&mut self, prompt: Prompt, runner: &mut Runner) -> Result<PlayerAction> {
        match self.opening.take() {
            Some(opening) => Ok(PlayerAction::Reply(Reply::unmeasured(Json::of(&opening)))),
            None => self.bot.answer(prompt, runner),
        }
    }

    fn confirm(&self) -> Result<()> {
        self.bot.confirm()
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        self.bot.on_foul(foul)
    }
}
