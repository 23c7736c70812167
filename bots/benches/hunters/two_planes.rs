//! What a second plane changes: `plane-hunter` on 11x11, with one plane and with two.

use std::collections::{HashMap, HashSet};

use referee_games::planes::{Answer, Cell, Layout, Plane, Shot};

use crate::hunts::{Hunts, aim, board, bot, hunt_all};
use crate::print_table;

/// One hunt, cut where its first plane goes down.
struct Cut<'a> {
    /// The shots up to and including the first head.
    before: &'a [Shot],
    after: &'a [Shot],
    downed: Plane,
    flying: Option<Plane>,
}

impl<'a> Cut<'a> {
    fn new(layout: &Layout, shots: &'a [Shot]) -> Self {
        let first_head = shots.iter().position(|shot| shot.answer == Answer::Head).unwrap();
        let (before, after) = shots.split_at(first_head + 1);
        let plane = |downed| layout.planes().iter().find(|p| (p.head == shots[first_head].cell) == downed);
        Cut { before, after, downed: *plane(true).unwrap(), flying: plane(false).copied() }
    }
}

pub fn print_comparison() {
    let [one, two] = [1, 2].map(|planes| {
        let board = board(11, planes);
        hunt_all(board, |shots| aim(bot("plane-hunter"), board, shots, 0))
    });
    let one = cut(&one);
    let two = cut(&two);

    // What is still possible after each way of downing the first plane.
    let mut outlines: HashMap<&[Shot], HashSet<Plane>> = HashMap::new();
    let mut second_heads: HashMap<&[Shot], HashSet<Cell>> = HashMap::new();
    for cut in &two {
        outlines.entry(cut.before).or_default().insert(cut.downed);
        second_heads.entry(cut.before).or_default().extend(cut.flying.map(|plane| plane.head));
    }
    let all_heads: HashSet<Cell> = one.iter().map(|cut| cut.downed.head).collect();

    let struck = |plane: Plane, shots: &[Shot]| shots.iter().any(|shot| plane.cells().contains(&shot.cell));
    let number = |cuts: &[Cut], count: &dyn Fn(&Cut) -> usize| format!("{:.2}", mean(cuts, count));
    let share =
        |holds: &dyn Fn(&Cut) -> bool| format!("{:.0}%", 100.0 * mean(&two, &|cut| holds(cut).into()));
    let rows = [
        ("Shots to down a lone plane", number(&one, &|cut| cut.before.len())),
        ("Shots to down the first of two", number(&two, &|cut| cut.before.len())),
        ("Further shots to down the second", number(&two, &|cut| cut.after.len())),
        ("Cells that can hold a head at the start", all_heads.len().to_string()),
        (
            "Cells that can hold the second head once the first is down",
            number(&two, &|cut| second_heads[cut.before].len()),
        ),
        (
            "Hunts that hit the second plane before the first is down",
            share(&|cut| cut.flying.is_some_and(|plane| struck(plane, cut.before))),
        ),
        (
            "Hunts that down the first plane without knowing its heading",
            share(&|cut| outlines[cut.before].len() > 1),
        ),
        ("Hunts that later hit the downed plane again", share(&|cut| struck(cut.downed, cut.after))),
    ];
    print_table(&["On 11x11", "Over all layouts"], rows.map(|(what, figure)| vec![what.into(), figure]));
}

fn cut(hunts: &Hunts) -> Vec<Cut<'_>> {
    hunts.iter().map(|(layout, shots)| Cut::new(layout, shots)).collect()
}

fn mean(cuts: &[Cut], count: &dyn Fn(&Cut) -> usize) -> f64 {
    cuts.iter().map(count).sum::<usize>() as f64 / cuts.len() as f64
}
