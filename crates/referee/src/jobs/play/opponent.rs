//! The computer's side of a match: bots under the same limits as in a tournament.

use std::path::PathBuf;

use referee_common::{Context, Result, refuse, text};
use referee_engine::{BotPlayer, Player, PlayerAction, PlayerForfeit, Prompt, Reply, Runner};
use referee_games::planes::Board;
use referee_games::{BuiltinGame, Foul};
use referee_record::{Contestant, GameKey, Json, Manifest, Schedule, ScheduleKind, Seat, schedule};
use referee_toolchain::BotSpec;

use super::level::Level;
use super::options::MatchOptions;
use crate::arena::{Arena, BuiltBot};
use crate::builtin::planes::upward_layout;
use crate::config::Settings;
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
    /// At the easy level of planes: the board, on which its plane must point up.
    pub upward: Option<Board>,
}

impl OpponentFactory {
    pub fn players(&self) -> usize {
        self.settings.players()
    }

    /// A bot for each of the other seats, each under a name of its own.
    pub fn specs(&self, options: MatchOptions) -> Result<Vec<BotSpec>> {
        let usual = options.game.map_or("random", |game| options.level.bot(game));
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
        settings.config.game = options.game;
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
        let (players, position) = (self.players(), manifest.index_of(PERSON).unwrap_or(0));
        let opener = |number| {
            let Seat(seat) = options.seat_in(number, players);
            manifest.contestants[(position + players - seat) % players].name.clone()
        };
        manifest.schedule = ScheduleKind::PersonMatch([1, 2].map(opener));
        let upward = match options.game {
            Some(BuiltinGame::Planes(board)) if self.against.is_empty() && options.level == Level::Easy => {
                Some(board)
            }
            _ => None,
        };
        Ok(Opponents { schedule: schedule::of(&manifest), arena, manifest, upward })
    }
}

impl Opponents {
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
        let (key, seed) = (self.game_key(number), &self.manifest.seed);
        let player = |(seat, name): (Seat, &str)| {
            let layout_seed = seed.for_seat(self.unseated_key(number), seat);
            let layout = self.upward.and_then(|board| upward_layout(board, layout_seed));
            let bot = self.arena.contestant(name)?.bot.clone();
            Some(ComputerPlayer {
                opening: layout.map(|layout| layout.to_string()),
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
