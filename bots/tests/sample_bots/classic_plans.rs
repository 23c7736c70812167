use crate::hunts::{self, aim, board, bot, hunt, hunt_all, total_and_worst};
use referee_bots::planes::head_chances;
use referee_games::planes::{Board, Layout, Shot};

const CLASSIC: Board = Board::CLASSIC;

fn hunt_with(name: &str, board: Board, layout: &str) -> Vec<Shot> {
    hunt(&Layout::parse(board, layout).unwrap(), |shots| aim(bot(name), board, shots, 0))
}

fn cells(shots: &[Shot]) -> Vec<(i32, i32)> {
    shots.iter().map(|shot| (shot.cell.x, shot.cell.y)).collect()
}

#[test]
fn bisection_needs_333_shots_in_all_and_12_at_worst() {
    let hunts = hunt_all(CLASSIC, |shots| aim(bot("plane-bisect"), CLASSIC, shots, 0));
    assert_eq!(total_and_worst(&hunts), (333, 12));
}

#[test]
fn the_cross_needs_262_shots_in_all_and_8_at_worst() {
    let hunts = hunt_all(CLASSIC, |shots| aim(bot("plane-cross"), CLASSIC, shots, 0));
    assert_eq!(total_and_worst(&hunts), (262, 8));
}

#[test]
fn the_cross_leaves_two_heads_and_shoots_only_those() {
    let examples =
        [("6 3 R", [0, 0, 1, 1, 1], [(2, 3), (6, 3)]), ("3 1 D", [1, 0, 0, 1, 0], [(3, 1), (3, 7)])];
    for (layout, answers, heads) in examples {
        let shots = hunt_with("plane-cross", CLASSIC, layout);
        let (cross, finish) = shots.split_at(5);
        assert_eq!(cells(cross), [(4, 4), (4, 5), (5, 4), (3, 4), (4, 3)]);
        assert_eq!(cross.iter().map(|shot| shot.answer as u8).collect::<Vec<_>>(), answers);

        let possible =
            CLASSIC.cells().zip(head_chances(CLASSIC, cross, 0)).filter(|&(_, chance)| chance > 0.0);
        assert_eq!(possible.map(|(cell, _)| (cell.x, cell.y)).collect::<Vec<_>>(), heads);
        assert!(cells(finish).iter().all(|cell| heads.contains(cell)), "{finish:?}");
    }
}

#[test]
fn the_cross_on_11x2_opens_at_the_centre_and_then_the_quarters() {
    let shots = hunt_with("plane-cross", board(11, 2), "3 1 D\n9 11 U");
    assert_eq!(cells(&shots[..9]), [(6, 6), (6, 7), (7, 6), (5, 6), (6, 5), (3, 9), (9, 9), (3, 3), (9, 3)]);
}

#[test]
fn a_plan_is_refused_on_a_board_that_it_is_not_for() {
    let boards = |name| hunts::allowed_boards().filter(move |&board| bot(name).plays(board.game()));
    assert_eq!(Vec::from_iter(boards("plane-bisect")), [CLASSIC]);
    assert_eq!(Vec::from_iter(boards("plane-cross")), [CLASSIC, board(11, 2)]);
    assert_eq!(
        bot("plane-bisect").reply(board(11, 2).game(), "11 2\n0\n0\n0\n", 0),
        Err("plane-bisect does not play planes-11x2".into())
    );
}
