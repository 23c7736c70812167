use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use referee_games::planes::{Battle, Board, Cell, Heading, Layout, View};
use referee_games::{BuiltinGame, Foul, Game, Side, Status};

fn after(size: i32, planes: i32, replies: &[&str]) -> Battle {
    let mut game = Battle::new(Board::new(size, planes).unwrap());
    for reply in replies {
        game.play(reply, ["ada", "bo"]).unwrap();
    }
    game
}

#[test]
fn boards_have_the_known_numbers_of_layouts() {
    for (size, planes, placements, layouts) in
        [(7, 1, 48, 48), (9, 1, 120, 120), (11, 2, 224, 13_952), (10, 3, 168, 66_816)]
    {
        let board = Board::new(size, planes).unwrap();
        assert_eq!((board.placements().len(), board.layouts().count()), (placements, layouts));
    }
}

#[test]
fn the_classic_board_has_the_known_head_and_cover_counts() {
    let all = Board::CLASSIC.placements();
    let grid = |count: &dyn Fn(Cell) -> usize| {
        let row = |y| (1..=7).map(|x| count(Cell { x, y }).to_string()).collect::<String>();
        (1..=7).rev().map(row).collect::<Vec<_>>().join(" ")
    };
    let heads = grid(&|cell| all.iter().filter(|plane| plane.head == cell).count());
    assert_eq!(heads, "0011100 0011100 1123211 1134311 1123211 0011100 0011100");
    let upward =
        grid(&|cell| all.iter().filter(|p| p.heading == Heading::Up && p.cells().contains(&cell)).count());
    assert_eq!(upward, "0011100 1244421 1255521 1378731 1367631 0134310 0123210");
}

#[test]
fn input_lists_both_sides_shots_and_no_layout() {
    assert_eq!(after(7, 1, &["4 6 U"]).input(), "7 1\n0\n0\n0\n");
    let game = after(7, 1, &["4 6 U", "3 5 u", "4 3", "1 1", "3 4", "4 4"]);
    assert_eq!(game.input(), "7 1\n1\n2\n4 3 0\n3 4 1\n2\n1 1 0\n4 4 1\n");
    assert_eq!(View::parse(&game.input()), Some(game.view(Side::First)));
}

#[test]
fn a_downed_plane_still_answers_hit_and_the_last_head_wins() {
    let layout = "3 4 U\n9 11 U";
    let mut game = after(11, 2, &[layout, layout, "3 4", "1 1", "3 3", "1 2"]);
    assert!(game.input().contains("3 4 2\n3 3 1\n"));
    game.play("9 11", ["ada", "bo"]).unwrap();
    assert_eq!(game.status(), Status::Won(Side::First));
}

#[test]
fn each_foul_names_its_cell() {
    let placed = ["4 6 U", "4 6 U", "1 2", "1 2"];
    for (mut game, reply, illegal, cell) in [
        (after(11, 2, &[]), "3 4 U 4 4 U", true, "overlap at (2, 3)"),
        (after(7, 1, &[]), "2 6 U", true, "leaves the board at (0, 5)"),
        (after(11, 2, &[]), "3 4 U", false, "(3, 4)"),
        (after(7, 1, &[]), "4 6 N", false, "(4, 6)"),
        (after(7, 1, &placed), "1 2", true, "(1, 2) again"),
        (after(7, 1, &placed), "8 1", true, "(8, 1), off the board"),
    ] {
        let foul = game.play(reply, ["ada", "bo"]).unwrap_err();
        assert_eq!(matches!(foul, Foul::Illegal(_)), illegal, "{foul}");
        assert!(foul.to_string().contains(cell), "{foul}");
    }
}

#[test]
fn boards_outside_the_range_are_refused() {
    for name in
        ["planes-4x1", "planes-27x1", "planes-7x2", "planes-11x4", "planes-26x9", "planes-9x0", "planes-x"]
    {
        assert!(name.parse::<BuiltinGame>().is_err(), "{name}");
    }
    for name in ["planes-5x1", "planes-8x2", "planes-26x8"] {
        assert_eq!(name.parse::<BuiltinGame>().unwrap().to_string(), name);
    }
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_random_layout_is_legal_on_every_board(size in 5..=26i32, wanted in 1..=8i32, seed: u64) {
        let board = Board::new(size, wanted.min((size * size / 32).max(1))).unwrap();
        let layout = Layout::random(board, &mut ChaCha8Rng::seed_from_u64(seed));
        prop_assert_eq!(Layout::parse(board, &layout.to_string()), Ok(layout));
    }
}
