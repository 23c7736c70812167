//! Ratings, against known values and fields of known strength. `benches/schedules.rs` runs the same fields at length.

use std::path::Path;

use referee_record::{
    GameKey, Manifest, Rating, Results, ScheduleKind, ScoringBasis, Seat, Seed, Standings, advice_on_luck,
};

use crate::common::simulation::scenarios;
use crate::common::{Played, knockout, manifest, next_games, play, rows, with_players};

fn rated(contestants: usize, schedule: ScheduleKind, rounds: u32) -> Manifest {
    Manifest { ratings: true, ..manifest(contestants, schedule, rounds, 0) }
}

fn ratings(results: &Results) -> Vec<Rating> {
    rows(results).iter().map(|row| row.rating.unwrap()).collect()
}

fn widths(results: &Results) -> Vec<usize> {
    ratings(results)
        .iter()
        .map(|rating| rating.rank_range.map(|[best, worst]| worst - best).unwrap())
        .collect()
}

/// The same game for the same seats, with no order of strength among the bots.
fn repeated(seats: &[usize], _: GameKey) -> Played {
    let numbers =
        seats.iter().enumerate().map(|(seat, &index)| ((index + 1) * (seats[0] + seat + 3) % 7) as f64);
    Played { numbers: numbers.collect(), moves: 0 }
}

/// Equal bots, whose moves are always the same: the luck is all in the judge.
fn coin_toss(_: &[usize], key: GameKey) -> Played {
    Played {
        numbers: Seat::all(key.table.len())
            .map(|seat| (Seed("coin".into()).for_seat(key, seat) % 1000) as f64)
            .collect(),
        moves: 0,
    }
}

#[test]
fn the_intervals_hold_in_fields_of_known_strength() {
    for scenario in scenarios() {
        let coverage = scenario.measure(640 / scenario.manifest.contestants.len());
        assert!(coverage.meets_the_targets(), "{}: {coverage:?}", scenario.title);
    }
}

#[test]
fn three_wins_in_four_are_191_elo() {
    let results = play(rated(2, ScheduleKind::RoundRobin, 2000), |seats, key| {
        let winner = usize::from(key.round % 4 == 0);
        Played { numbers: seats.iter().map(|&index| f64::from(index == winner)).collect(), moves: 0 }
    });
    // 400 log10(3) is 190.85, and its error over 4,000 games 1.96 * 400 / ln(10) / sqrt(4000 * 3/16) = 12.43.
    let found = Vec::from_iter(
        ratings(&results).iter().map(|rating| (rating.elo.unwrap(), rating.elo_error.unwrap())),
    );
    assert_eq!(found, [(95.4, 6.2), (-95.4, 6.2)]);
}

#[test]
fn a_clean_sweep_is_finite_and_the_mean_is_0() {
    for (schedule, rounds) in
        [(ScheduleKind::RoundRobin, 50), (ScheduleKind::Swiss, 5), (knockout(0, None), 1)]
    {
        let results = play(rated(12, schedule, rounds), |seats, _| Played {
            numbers: seats.iter().map(|&it| it as f64).collect(),
            moves: 0,
        });
        let elos = Vec::from_iter(ratings(&results).iter().map(|rating| rating.elo.unwrap()));
        assert!(elos.iter().sum::<f64>().abs() < 1.0 && elos[11] < 5000.0, "{elos:?}");
        assert!(elos[..11].iter().all(|&elo| elo < elos[11]), "{elos:?}");
    }
}

#[test]
fn bots_that_repeat_their_games_have_no_range_once_the_rounds_show_it() {
    let by_score = |mut manifest: Manifest| {
        manifest.terms.scoring.by = ScoringBasis::Score;
        manifest
    };
    let robin = |rounds| rated(9, ScheduleKind::RoundRobin, rounds);
    assert!(widths(&play(robin(1), repeated)).iter().all(|&width| width > 0));
    let mut gauntlet = rated(9, ScheduleKind::Gauntlet, 2);
    gauntlet.contestants[0].house = true;
    gauntlet.contestants[4].house = true;
    for manifest in [
        robin(2),
        gauntlet,
        by_score(robin(2)),
        by_score(with_players(robin(2), 1)),
        rated(9, knockout(9, None), 2),
    ] {
        assert!(widths(&play(manifest.clone(), repeated)).iter().all(|&width| width == 0));
        let lucky = widths(&play(manifest, coin_toss));
        assert!(lucky.iter().all(|&width| width > 1), "{lucky:?}");
    }
    // The lots of a bracket are luck too.
    assert!(widths(&play(rated(9, knockout(0, None), 2), repeated)).iter().all(|&width| width > 0));
}

#[test]
fn what_cannot_be_known_is_left_out() {
    let mut one_deal = with_players(rated(3, ScheduleKind::RoundRobin, 1), 1);
    one_deal.terms.scoring.by = ScoringBasis::Score;
    assert_eq!(ratings(&play(one_deal, coin_toss)), [Rating::default(); 3]);

    let mut unfinished = Results::without_games(Path::new(""), rated(4, ScheduleKind::Swiss, 2));
    assert_eq!(ratings(&unfinished), [Rating::default(); 4]);
    unfinished.add_games(next_games(&unfinished, coin_toss));
    assert!(ratings(&unfinished).iter().all(|rating| rating.elo.is_some() && rating.rank_range.is_none()));
}

#[test]
fn the_advice_is_given_only_where_luck_moves_many_grades() {
    let advice = |manifest, game: fn(&[usize], GameKey) -> Played| {
        let results = play(manifest, game);
        advice_on_luck(&results.manifest, &Standings::of(&results).standings)
    };
    assert_eq!(advice(rated(9, ScheduleKind::RoundRobin, 2), repeated), None);
    let lucky = advice(rated(9, ScheduleKind::RoundRobin, 2), coin_toss).unwrap();
    assert!(lucky.contains("9 of the 9 scores") && lucky.contains("6 more rounds (--rounds 8)"), "{lucky}");
    assert!(advice(rated(9, ScheduleKind::Swiss, 5), coin_toss).unwrap().ends_with("play a round robin."));
}
