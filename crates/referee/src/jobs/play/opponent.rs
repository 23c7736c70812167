//! The computer's side of a match: a bot under the same limits as in a tournament.

use std::path::PathBuf;

use referee_common::{Context, Result, refuse, text};
use referee_engine::{BotPlayer, Player, PlayerAction, PlayerForfeit, Prompt, Reply, Runner};
use referee_games::planes::Board;
use referee_games::{BuiltinGame, Foul};
use referee_record::{Contestant, GameKey, Manifest, ScheduleKind, Seat};
use referee_toolchain::BotSpec;

use super::level::Level;
use super::options::MatchOptions;
use super::recorder::Recorder;
use crate::arena::Arena;
use crate::builtin::planes::upward_layout;
use crate::config::Settings;
use crate::jobs::manifest;

/// The person's name in the record.
pub const PERSON: &str = "you";

/// What the command line says of every match.
pub struct OpponentFactory {
    pub settings: Settings,
    /// The person's own bot, in place of a level.
    pub against: Option<BotSpec>,
    pub out: Option<PathBuf>,
    pub context: Context,
}

pub struct Opponent {
    pub arena: Arena,
    pub manifest: Manifest,
    pub recorder: Option<Recorder>,
    /// At the easy level of planes: the board, on which its plane must point up.
    pub upward: Option<Board>,
}

impl OpponentFactory {
    pub(super) fn build(&self, options: MatchOptions) -> Result<Opponent> {
        let spec = match &self.against {
            Some(spec) => spec.clone(),
            None => BotSpec::parse(format!("builtin:{}", options.level.bot(options.game)).as_ref())?,
        };
        if spec.default_name(0) == PERSON {
            refuse!("{PERSON:?} is your own name in the match; give the bot another with --against NAME=BOT");
        }
        let mut settings = Settings { game: Some(options.game), ..self.settings.clone() };
        settings.intake.bots = vec![spec];
        let arena = Arena::open(&settings, self.out.as_deref(), &self.context)?;
        let (name, build) = (arena.contestants[0].name(), &arena.contestants[0].build);
        if let Some(why) = build.failure() {
            refuse!("{name} does not build: {why}\n{}", text::shorten(build.log.trim_end(), 4000));
        }

        let mut manifest = manifest::new(&format!("You against {name}"), &settings, &arena)?;
        manifest.contestants.push(Contestant::person(PERSON));
        manifest.contestants.sort_by(|a, b| a.name.cmp(&b.name));
        let opener = |number| [PERSON, name][options.first.side(number).index()].to_owned();
        manifest.schedule = ScheduleKind::PersonMatch([1, 2].map(opener));
        let upward = match options.game {
            BuiltinGame::Planes(board) if self.against.is_none() && options.level == Level::Easy => {
                Some(board)
            }
            _ => None,
        };
        Ok(Opponent { arena, manifest, recorder: self.out.clone().map(Recorder::new), upward })
    }
}

impl Opponent {
    pub fn name(&self) -> &str {
        self.arena.contestants[0].name()
    }

    /// The key of game `number`, before its first mover is chosen.
    pub fn game_key(&self, number: u32) -> GameKey<'_> {
        let pair = [0, 1].map(|index| self.manifest.contestants[index].name.as_str());
        GameKey { game: number, ..GameKey::first_of(&pair) }
    }

    /// Its player for game `number`, in which `first` moves first.
    pub fn player(&self, number: u32, first: &str) -> ComputerPlayer {
        let (key, seed) = (self.game_key(number), &self.manifest.seed);
        let seat = Seat(usize::from(first == PERSON));
        let layout = self.upward.and_then(|board| upward_layout(board, seed.for_seat(key, seat)));
        let bot = self.arena.contestants[0].bot.clone();
        ComputerPlayer {
            opening: layout.map(|layout| layout.to_string()),
            bot: BotPlayer::new(bot, &self.arena.terms.game, seed.for_seat(key.opened_by(first), seat)),
        }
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
            Some(opening) => Ok(PlayerAction::Reply(Reply::unmeasured(&opening))),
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
