//! Many games of the bot at once, against an opponent that is no program.

use referee_common::Result;
use referee_games::planes::{Answer, Battle, Board, Cell, Layout, Shot};
use referee_games::{Game, Side, Status};

use crate::extras::examiner::{AskBot, Question};

pub struct BotGame {
    pub battle: Battle,
    pub bot: Side,
    pub seed: u64,
}

impl BotGame {
    /// Both sides have placed their planes.
    pub fn new(board: Board, bot: Side, seed: u64, own: &Layout, target: &Layout) -> BotGame {
        let mut game = BotGame { battle: Battle::new(board), bot, seed };
        for side in Side::BOTH {
            game.advance(&if side == bot { own } else { target }.to_string());
        }
        game
    }

    /// The bot's shots, if it has won.
    pub fn hunt(&self) -> Option<&[Shot]> {
        (self.battle.status() == Status::Won(self.bot)).then(|| self.battle.shots(self.bot))
    }

    fn advance(&mut self, legal_move: &str) {
        self.battle.play(legal_move, ["", ""]).expect("the move is known to be legal");
    }
}

/// Steps all the games together, so that those which still look alike to the bot share its runs.
/// A game stops unfinished where the bot forfeits.
pub fn play_out(games: &mut [BotGame], opponent: impl Fn(&BotGame) -> Cell, ask: AskBot) -> Result<()> {
    let mut live: Vec<&mut BotGame> = games.iter_mut().collect();
    while !live.is_empty() {
        for game in live.iter_mut().filter(|it| it.battle.status() == Status::ToMove(it.bot.other())) {
            let Cell { x, y } = opponent(game);
            game.advance(&format!("{x} {y}"));
        }
        live.retain(|it| it.battle.status() == Status::ToMove(it.bot));
        let questions = Vec::from_iter(live.iter().map(|it| Question::new(it.battle.view(it.bot), it.seed)));
        let mut shots = ask(&questions)?.into_iter();
        live.retain_mut(|game| shots.next().flatten().inspect(|shot| game.advance(shot)).is_some());
    }
    Ok(())
}

/// An opponent that goes row by row, and leaves the heads until no other cell is left.
pub fn shoot_to_miss(BotGame { battle, bot, .. }: &BotGame) -> Cell {
    let own = battle.layout(*bot).expect("both sides have placed");
    let heads = own.planes().iter().map(|plane| plane.head);
    let others = battle.view(*bot).board.cells().filter(|&cell| own.answer(cell) != Answer::Head);
    others
        .chain(heads)
        .nth(battle.shots(bot.other()).len())
        .expect("the game is over once all heads are shot")
}
