//! The rules of each schedule, for 2 to 65 contestants and seeded results.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use referee_record::schedule::swiss::{most_rounds, usual_rounds};
use referee_record::{GameKey, Manifest, MatchKey, Pairing, Results, ScheduleKind, Seat, Seed, Standings};

use crate::common::{Played, knockout, manifest, name, next_games, play, rows, with_players};

/// Wins, draws and losses that follow from the game's key, so they do not depend on the order of play.
fn by_chance(_: &[usize], key: GameKey) -> Played {
    let number = |seat| (Seed("results".into()).for_seat(key, seat) % 4) as f64;
    Played { numbers: Seat::all(key.table.len()).map(number).collect(), moves: 0 }
}

fn first_name_wins(seats: &[usize], _: GameKey) -> Played {
    Played { numbers: seats.iter().map(|&index| -(index as f64)).collect(), moves: 0 }
}

fn all_drawn(seats: &[usize], _: GameKey) -> Played {
    Played { numbers: vec![0.0; seats.len()], moves: 0 }
}

const WAYS: [fn(&[usize], GameKey) -> Played; 3] = [by_chance, first_name_wins, all_drawn];

/// What holds for every schedule, once it is played.
fn assert_whole(results: &Results) {
    let schedule = &results.schedule;
    let n = results.manifest.contestants.iter().filter(|who| !who.house).count();
    let listed = BTreeSet::from_iter(schedule.matches());
    assert_eq!([listed.len(), schedule.matches().count()], [schedule.match_count() as usize; 2]);
    assert!(schedule.final_match_count().contains(&schedule.match_count()));
    assert_eq!(listed, results.begun_matches().map(|begun| begun.key).collect());
    for &key in &listed {
        for near in [MatchKey { round: key.round + 1, ..key }, MatchKey { leg: key.leg + 1, ..key }] {
            assert_eq!(schedule.contains(near), listed.contains(&near), "{near:?}");
        }
        assert!(key.table.len() > 2 || listed.contains(&MatchKey { leg: ((key.leg - 1) ^ 1) + 1, ..key }));
    }
    let standings = Standings::of(results);
    assert!(standings.complete);
    for row in &standings.standings {
        let level = standings.standings.iter().filter(|other| other.rank == row.rank).count();
        assert_eq!(row.rank, 1 + standings.standings.iter().filter(|other| other.rank < row.rank).count());
        assert_eq!(
            row.score,
            (row.rank..row.rank + level).map(|place| (n - place + 1) * 100).sum::<usize>() / (n * level)
        );
    }

    // A resumed run sees some of the games at once, and must come to the same ones.
    let games = results.index.summaries();
    let mut resumed = Results::without_games(Path::new(""), results.manifest.clone());
    resumed.add_games(games[..games.len() / 2].to_vec());
    assert!(resumed.schedule.matches().all(|key| listed.contains(&key)));
    resumed.add_games(games[games.len() / 2..].to_vec());
    assert_eq!(resumed.schedule.rounds(), schedule.rounds());
}

#[test]
fn a_round_robin_has_every_pair() {
    for n in 2..=65 {
        let results = play(manifest(n, ScheduleKind::RoundRobin, 1, 0), by_chance);
        assert_whole(&results);
        assert!(rows(&results).iter().all(|row| row.wins + row.draws + row.losses == 2 * (n as u64 - 1)));
    }
}

#[test]
fn in_a_gauntlet_each_contestant_meets_each_house_bot_and_nobody_else() {
    for n in 2..=65 {
        let (players, house_bots) = if n > 5 && n % 3 == 0 { (3, 4) } else { (2, 1 + n % 3 % (n - 1)) };
        let mut manifest = with_players(manifest(n, ScheduleKind::Gauntlet, 2, 0), players);
        let house = BTreeSet::from_iter((0..house_bots).map(|nth| nth * n / house_bots));
        house.iter().for_each(|&index| manifest.contestants[index].house = true);
        let results = play(manifest, by_chance);
        assert_whole(&results);
        let is_house = |index: u16| house.contains(&index.into());
        assert!(
            results
                .schedule
                .matches()
                .all(|key| key.table.iter().filter(|&&index| !is_house(index)).count() == 1)
        );
        // Two rounds of two matches against each; or of six tables with three matches against two.
        let outcomes = if players == 2 { 4 * house_bots as u64 } else { 72 };
        assert!(rows(&results).iter().all(|row| row.wins + row.draws + row.losses == outcomes));
    }
}

fn pair_of(pairing: &Pairing) -> [usize; 2] {
    let table = pairing.table().unwrap();
    [table[0].into(), table[1].into()]
}

/// The least sum of squared gaps over every way to pair these, by trying them all.
fn least_gaps(left: &[usize], points: &[i64], met: &BTreeSet<[usize; 2]>) -> Option<i64> {
    let Some((&one, rest)) = left.split_first() else { return Some(0) };
    let with = |&other: &usize| {
        let others = Vec::from_iter(rest.iter().copied().filter(|&index| index != other));
        Some((points[one] - points[other]).pow(2) + least_gaps(&others, points, met)?)
    };
    rest.iter().filter(|&&other| !met.contains(&[one, other])).filter_map(with).min()
}

fn assert_swiss(results: &Results, n: usize) {
    assert_whole(results);
    assert_eq!(results.schedule.rounds().len(), results.manifest.rounds as usize);
    let mut points = vec![0i64; n];
    let mut met = BTreeSet::new();
    let mut byes = BTreeSet::new();
    for round in results.schedule.rounds() {
        let mut everybody = Vec::from_iter(round.iter().flat_map(|pairing| pairing.sides).flatten());
        everybody.sort_unstable();
        assert!(everybody.into_iter().eq(0..n as u16));
        let pairs = Vec::from_iter(round.iter().filter(|pairing| !pairing.is_bye).map(pair_of));
        let gap = |[one, other]: [usize; 2]| (points[one] - points[other]).pow(2);
        let key = |one: usize, other: usize| [one.min(other), one.max(other)];
        if n <= 10 {
            let mut paired = pairs.concat();
            paired.sort_unstable();
            assert_eq!(Some(pairs.iter().copied().map(gap).sum()), least_gaps(&paired, &points, &met));
        }
        for (&[a, b], &[c, d]) in pairs.iter().flat_map(|one| pairs.iter().map(move |other| (one, other))) {
            for swapped in [[key(a, c), key(b, d)], [key(a, d), key(b, c)]] {
                let is_allowed = a != c && n < 256 && !swapped.iter().any(|pair| met.contains(pair));
                assert!(!is_allowed || gap([a, b]) + gap([c, d]) <= gap(swapped[0]) + gap(swapped[1]));
            }
        }
        if let Some(bye) = round.iter().find(|pairing| pairing.is_bye) {
            let index = usize::from(bye.sides[0].unwrap());
            let without_bye = (0..n).filter(|index| !byes.contains(index));
            // While each has met under half of the others, the rest can be paired whoever has the bye.
            assert!(
                2 * byes.len() + 1 == n
                    || without_bye.map(|other| points[other]).min() == Some(points[index])
            );
            assert!(byes.insert(index) && bye.points == [4, 0]);
        }
        assert!(pairs.into_iter().all(|pair| met.insert(pair)), "a rematch among {n}");
        for pairing in round {
            (0..2).for_each(|side| {
                pairing.sides[side]
                    .into_iter()
                    .for_each(|index| points[usize::from(index)] += pairing.points[side])
            });
        }
    }
    for (index, row) in rows(results).iter().enumerate() {
        let due = 2 * (row.wins as i64 - row.losses as i64) + if byes.contains(&index) { 4 } else { 0 };
        assert_eq!(
            (row.points.to_string(), points[index], row.bye),
            (due.to_string(), due, byes.contains(&index))
        );
        assert_eq!(row.rank, 1 + points.iter().filter(|&&other| other > due).count());
    }
}

#[test]
fn swiss_pairs_like_points_without_a_rematch_or_a_second_bye() {
    assert_eq!([2, 3, 8, 9, 16, 17, 64, 65].map(usual_rounds), [1, 2, 4, 5, 6, 7, 8, 9]);
    for n in 2..=65 {
        for seed in 0..if n <= 10 { 30 } else { 1 } {
            let way = WAYS[(n + seed) % 3];
            assert_swiss(&play(manifest(n, ScheduleKind::Swiss, most_rounds(n), seed as u64), way), n);
        }
        assert_swiss(&play(manifest(n, ScheduleKind::Swiss, usual_rounds(n), 99), by_chance), n);
    }
}

#[test]
fn a_field_that_is_paired_in_sections_keeps_the_rules() {
    assert_swiss(&play(manifest(301, ScheduleKind::Swiss, 4, 0), by_chance), 301);
}

#[test]
fn a_late_entry_leaves_most_of_a_first_round_as_it_was() {
    let pairs = |n, seed| {
        let results = Results::without_games(Path::new(""), manifest(n, ScheduleKind::Swiss, 1, seed));
        BTreeSet::from_iter(results.schedule.matches().map(|key| key.table))
    };
    let kept: usize = (0..10).map(|seed| pairs(64, seed).intersection(&pairs(65, seed)).count()).sum();
    assert!(kept > 10 * 32 * 2 / 3, "{kept}");
    assert!(pairs(64, 0).intersection(&pairs(64, 1)).count() < 5);
}

/// A folder does not record its rounds, so these must stay as they are.
#[test]
fn the_rounds_of_a_seed_never_change() {
    let rounds = |manifest: Manifest| {
        let results = play(manifest, by_chance);
        let sides = results.schedule.rounds().iter().flatten().map(|pairing| pairing.sides);
        let text = String::from_iter(sides.map(|sides| format!("{sides:?}")));
        blake3::hash(text.as_bytes()).to_hex()[..12].to_owned()
    };
    let found = [
        rounds(manifest(21, ScheduleKind::Swiss, 11, 1)),
        rounds(manifest(301, ScheduleKind::Swiss, 3, 1)),
        rounds(manifest(21, knockout(5, None), 1, 1)),
    ];
    assert_eq!(found, ["737fa8f1f332", "c733ea34f55f", "40f8a16cc9d9"]);
}

fn assert_knockout(results: &Results, entrants: usize) {
    assert_whole(results);
    let rows = rows(results);
    let rounds = results.schedule.rounds();
    let place = |index: u16| rows[usize::from(index)].bracket.unwrap();
    let size = entrants.next_power_of_two();
    assert_eq!(rounds.len(), size.ilog2() as usize);
    for tie in &rounds[0] {
        let [high, low] = tie.sides.map(|side| side.map(|index| place(index).seed));
        assert_eq!(low, Some(size + 1 - high.unwrap()).filter(|&low| low <= entrants));
        assert_eq!(tie.is_bye, high.unwrap() <= size - entrants);
    }
    let mut losers = BTreeMap::new();
    for (round, ties) in (1..).zip(rounds) {
        if round > 1 {
            assert!(ties.iter().flat_map(|tie| tie.sides).eq(rounds[round - 2].iter().map(|tie| tie.winner)));
        }
        for tie in ties.iter().filter(|tie| !tie.is_bye) {
            let [one, other] = pair_of(tie).map(|index| index as u16);
            let mut lead = 0;
            for key in tie.match_keys(round as u32) {
                assert!(
                    key.leg <= 2 * results.manifest.rounds || key.leg % 2 == 0 || lead == 0,
                    "an extra pair without need"
                );
                lead += results.index.match_games(key).outcome([0, 1]).unwrap().halves() as i32 - 1;
            }
            assert!(lead != 0 || tie.matches == 2 * (results.manifest.rounds + 3));
            let one_wins = lead > 0 || (lead == 0 && place(one).seed < place(other).seed);
            assert_eq!(tie.winner, Some(if one_wins { one } else { other }));
            assert_eq!(losers.insert(if one_wins { other } else { one }, round), None);
        }
    }
    assert_eq!(losers.len(), entrants - 1);
    for (index, row) in (0..).zip(&rows) {
        let due = match losers.get(&index) {
            Some(round) => (size >> round) + 1,
            None if place(index).seed == 0 => entrants + 1,
            None => 1,
        };
        assert_eq!(row.rank, due);
    }
}

#[test]
fn a_knockout_seeds_its_bracket_and_places_by_the_round_reached() {
    for n in 2..=65 {
        for (seed, way) in (0..).zip(WAYS) {
            assert_knockout(&play(manifest(n, knockout(n / 2, None), 1 + seed as u32 % 2, seed), way), n);
        }
        let top = 2.max(n * 2 / 3);
        let results = play(manifest(n, knockout(n, Some(top)), 1, 0), first_name_wins);
        assert_knockout(&results, top);
        // Without an upset, the best 2^k seeds are the last 2^k in the bracket.
        for (seed, row) in (1..=top).zip(rows(&results)) {
            assert_eq!((row.bracket.unwrap().seed, row.rank), (seed, seed.next_power_of_two() / 2 + 1));
        }
    }
}

#[test]
fn whoever_is_disqualified_is_not_paired_and_comes_last() {
    for schedule in [ScheduleKind::Swiss, knockout(6, Some(4))] {
        let mut manifest = manifest(6, schedule, 3, 0);
        manifest.contestants[0].disqualified = Some("copied".into());
        let results = play(manifest, first_name_wins);
        assert!(results.schedule.rounds().iter().flatten().all(|pairing| !pairing.sides.contains(&Some(0))));
        let standings = Standings::of(&results).standings;
        assert_eq!((&standings[0].name, &standings[5].name, standings[5].score), (&name(1), &name(0), 0));
    }
}

#[test]
fn a_bye_counts_once_its_round_is_over() {
    let mut results = Results::without_games(Path::new(""), manifest(3, ScheduleKind::Swiss, 2, 0));
    let byes = |results: &Results| rows(results).iter().filter(|row| row.bye).count();
    assert_eq!((byes(&results), Standings::of(&results).complete), (0, false));
    results.add_games(next_games(&results, all_drawn));
    assert_eq!((byes(&results), Standings::of(&results).complete), (1, false));
}
