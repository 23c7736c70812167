use std::collections::BTreeMap;
use std::fs;

use crate::hunts::{ace_beats, aim, board, bot, heads, shots_at, strange_histories};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use referee_bots::planes::ace;
use referee_bots::planes::ace::repertoire::{
    self, BOOK_ABOVE, ENDGAME_UP_TO, OPENING_WIDTHS, RepertoirePlayer,
};
use referee_bots::planes::race::layouts::Layouts;
use referee_bots::planes::race::opening::Opening;
use referee_games::Side;
use referee_games::planes::{Answer, Board, Cell, Layout, Shot, View};

fn reply(view: &View, seed: u64) -> String {
    bot("plane-ace").reply(view.board.game(), &view.to_string(), seed).unwrap()
}

fn place(board: Board, seed: u64) -> Layout {
    Layout::parse(board, &reply(&View { board, shooting: false, mine: vec![], theirs: vec![] }, seed))
        .unwrap()
}

/// Pearson's test, at four standard deviations.
#[track_caller]
fn assert_drawn_as<T: Ord>(weights: &BTreeMap<T, f64>, draws: u64, draw: impl Fn(u64) -> T) {
    let mut counts: BTreeMap<&T, f64> = weights.keys().map(|key| (key, 0.0)).collect();
    (0..draws).for_each(|seed| *counts.get_mut(&draw(seed)).expect("it has a weight") += 1.0);
    let scale = draws as f64 / weights.values().sum::<f64>();
    let chi_squared: f64 =
        weights.iter().map(|(key, it)| (counts[key] - it * scale).powi(2) / (it * scale)).sum();
    let freedom = (weights.len() - 1) as f64;
    assert!(chi_squared <= freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_squared} for {freedom} degrees");
}

#[test]
fn it_hides_where_its_likings_say() {
    for board in [Board::CLASSIC, board(8, 2), board(11, 2), board(10, 3)] {
        let layouts = Vec::from_iter(board.layouts());
        let from_edge = |cell: Cell| {
            [cell.x, cell.y, board.size() + 1 - cell.x, board.size() + 1 - cell.y].into_iter().min()
        };
        let class = |layout: &Layout| {
            layout.planes().iter().map(|it| from_edge(it.head).unwrap()).sum::<i32>().min(9)
        };
        let mut weights = BTreeMap::new();
        for (layout, liking) in layouts.iter().zip(ace::likings(board, layouts.iter())) {
            *weights.entry(class(layout)).or_default() += liking;
        }
        assert_drawn_as(&weights, 1500, |seed| class(&place(board, seed)));
    }
}

#[test]
fn its_first_shot_says_nothing_of_its_planes() {
    for board in [Board::CLASSIC, board(11, 2)] {
        let side = |cell: Cell| cell.x.cmp(&(board.size() / 2 + 1));
        let draw =
            |seed| (side(place(board, seed).planes()[0].head), side(aim(bot("plane-ace"), board, &[], seed)));
        let draws = Vec::from_iter((0..2000).map(draw));
        let mut weights = BTreeMap::new();
        for &(head, _) in &draws {
            draws.iter().for_each(|&(_, shot)| *weights.entry((head, shot)).or_default() += 1.0);
        }
        assert_drawn_as(&weights, 2000, |seed| draws[seed as usize]);
    }
}

#[test]
fn it_shoots_for_the_last_head_when_its_opponent_is_about_to_win() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for board in [Board::CLASSIC, board(11, 2), board(10, 3)] {
        let layouts = Layouts::of(board);
        let all = Vec::from_iter(board.layouts());
        let likings: BTreeMap<&Layout, f64> = all.iter().zip(ace::likings(board, all.iter())).collect();
        let mut when_calm = 0.0;
        let mut when_behind = 0.0;
        for seed in 0..60 {
            let own = place(board, seed);
            let all_but_a_head = board.cells().filter(|&cell| cell != own.planes()[0].head);
            let theirs = shots_at(&own, all_but_a_head);
            let calm = ace::hunt(board, &Layout::random(board, &mut rng), &[], Side::First, seed);
            for (fired, calm_shot) in calm.iter().enumerate() {
                let view =
                    View { board, shooting: true, mine: calm[..fired].to_vec(), theirs: theirs.clone() };
                let fitting = layouts.fitting(&layouts.all, &view.mine);
                if heads(&view.mine) + 1 == board.planes() && fitting.len() <= ENDGAME_UP_TO {
                    let fitting = Vec::from_iter(fitting.into_iter().map(|it| layouts.layout(it)));
                    let weight = |cell: Option<Cell>| -> f64 {
                        let has_head = |it: &&Layout| cell.is_none_or(|cell| it.answer(cell) == Answer::Head);
                        fitting.iter().filter(has_head).map(|it| likings[it]).sum()
                    };
                    let head_chance = |cell| weight(Some(cell)) / weight(None);
                    let cell = view.aim(&reply(&view, seed)).unwrap();
                    assert!(head_chance(cell) > 0.0, "{view}");
                    when_calm += head_chance(calm_shot.cell);
                    when_behind += head_chance(cell);
                }
            }
        }
        assert!(when_behind > when_calm, "{}: {when_behind} against {when_calm}", board.game());
    }
}

#[test]
fn the_end_of_a_book_is_what_the_search_finds_today() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for board in [board(11, 2), board(10, 3)] {
        let player = RepertoirePlayer::shipped(board).unwrap();
        let layouts = player.layouts();
        for hunt in &player.repertoire.hunts {
            let layout = Layout::random(board, &mut rng);
            let mut shots = Vec::new();
            while let Some(cell) = hunt.look_up(board, &shots) {
                shots.extend(shots_at(&layout, [cell]));
            }
            let expected = layouts.weighted(&repertoire::weights(hunt.expected));
            assert!(layouts.fitting(&expected, &shots).len() <= BOOK_ABOVE);
            let last = shots.pop().unwrap();
            let mut fitting = layouts.fitting(&expected, &shots);
            let chances = &player.repertoire.opponent.chances[shots.len() - heads(&shots)..];
            let search = Opening { layouts, chances, widths: OPENING_WIDTHS };
            let spot = layouts.certain_head(&fitting, &shots).or_else(|| search.best_shot(&mut fitting));
            assert_eq!(layouts.cell(spot.unwrap()), last.cell);
        }
    }
}

#[test]
fn the_books_stay_under_a_mebibyte() {
    let books = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/books")).unwrap();
    let bytes: u64 = books.map(|book| book.unwrap().metadata().unwrap().len()).sum();
    assert!(bytes < 1 << 20, "{bytes}");
}

#[test]
fn it_goes_on_from_histories_that_it_did_not_make() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for board in [board(5, 1), Board::CLASSIC, board(11, 2), board(10, 3), board(16, 8)] {
        for shots in strange_histories(board, &mut rng) {
            aim(bot("plane-ace"), board, &shots, 3);
        }
    }
}

#[test]
fn it_wins_most_whole_games_against_plane_cross() {
    let wins = (0..1000).filter(|&number| ace_beats("plane-cross", Board::CLASSIC, number)).count();
    assert!(wins > 580, "{wins}");
}

#[test]
fn it_answers_shots_that_no_layout_fits() {
    for board in [Board::CLASSIC, board(11, 2), board(10, 3)] {
        let corner = Shot { cell: Cell { x: 1, y: 1 }, answer: Answer::Head };
        for (mine, theirs) in [(vec![corner], vec![]), (vec![], vec![corner; 100])] {
            let view = View { board, shooting: true, mine, theirs };
            view.aim(&reply(&view, 0)).unwrap();
        }
    }
}
