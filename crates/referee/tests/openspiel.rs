//! `--game openspiel:NAME`. `cargo bench --bench catalogue` plays every game; these play one of each kind.

use referee_record::{ForfeitKind, GameRecord};

use crate::common::{Desk, Ran};

/// It takes its first legal action.
const FIRST: &str = "#!/bin/sh\n{ read -r seat; read -r action rest; } < game.in; echo $action > game.out";

fn play(desk: &Desk, game: &str, bots: &str) -> Vec<GameRecord> {
    desk.typed(&format!("run {bots} --game openspiel:{game} --seed 1 --fresh --out out")).expect(0);
    desk.typed("verify out").expect(0);
    desk.records("out")
}

fn requests(game: &GameRecord) -> Vec<&str> {
    game.moves.iter().map(|played| played.request.as_deref().unwrap()).collect()
}

#[test]
fn a_bot_reads_its_seat_its_actions_the_history_and_what_it_knows() {
    needs!("sandbox", "pyspiel");
    let desk = Desk::new();
    desk.write("first", FIRST);
    let game = &play(&desk, "tic_tac_toe", "a=first b=first")[0];
    assert_eq!(requests(game)[..2], ["0\n0 1 2 3 4 5 6 7 8\n\n\n", "1\n1 2 3 4 5 6 7 8\n0\n0\n"]);
    assert_eq!((game.winner.as_ref(), game.moves[1].shown()), (Some(&game.first), "o(0,1)"));
    desk.typed(&format!("replay out {}", game.id)).expect(0).says(&["  xox\n  oxo\n  x..\n"]);

    // Two actions of chance come before the first move.
    let game = &play(&desk, "2048", "a=first b=first")[0];
    assert_eq!(requests(game)[0].lines().nth(2).unwrap().split(' ').count(), 2);
    assert!(game.score_at(0) > Some(0.0));
}

#[test]
fn a_bot_may_use_any_protocol() {
    needs!("sandbox", "pyspiel");
    let desk = Desk::new();
    desk.write("lines", "#!/bin/sh\nwhile read -r seat && read -r action rest && read -r history && read -r state; do echo $action; done");
    desk.write(
        "botzone.py",
        "import json\nprint(json.dumps({'response': int(json.loads(input())['requests'][-1].split()[1])}))",
    );
    for bots in ["a=lines b=lines --bots lines", "a=botzone.py b=botzone.py --bots botzone"] {
        let game = &play(&desk, "breakthrough(rows=4,columns=3)", bots)[0];
        assert!(game.forfeits.is_empty() && game.winner.is_some() && game.moves.len() > 2, "{game:?}");
    }
}

#[test]
fn a_poker_seat_never_sees_the_others_card() {
    needs!("sandbox", "pyspiel");
    let desk = Desk::new();
    // It shows all that it is given but its seeds, which are its own.
    desk.write("spy", format!("{FIRST}\nwhile read -r line; do echo $line; done < game.in >&2; export -p > variables; while read -r line; do case $line in *SEED*|*/*) ;; *) echo $line >&2;; esac; done < variables"));
    let games = play(&desk, "kuhn_poker", "a=spy b=spy --rounds 20");
    let deal = |game: &GameRecord| {
        Vec::from_iter(game.display.as_ref().unwrap().text().split(' ').map(String::from))
    };
    let mut compared = 0;
    for seat in [0, 1] {
        for (one, other) in games.iter().flat_map(|one| games.iter().map(move |other| (one, other))) {
            let [given, other_given] =
                [one, other].map(|game| (&game.moves[seat].request, &game.moves[seat].stderr));
            assert_eq!(given == other_given, deal(one)[seat] == deal(other)[seat]);
            compared += usize::from(deal(one)[seat] == deal(other)[seat] && deal(one) != deal(other));
        }
    }
    assert!(compared > 100, "{compared}");

    // A person who has not moved sees their own card, and nothing of the deal.
    let ran = desk.typed_with_input("play --game openspiel:leduc_poker --seat 0 --seed 1", "").expect(0);
    assert!(!ran.stdout.contains("Cards") && ran.stdout.matches("Private").count() == 1, "{}", ran.stdout);
    ran.says(&["Your choices: 1 (Call) | 2 (Raise)"]);
}

#[test]
fn seats_that_move_at_once_do_not_see_each_other_and_a_larger_table_outlasts_a_foul() {
    needs!("sandbox", "pyspiel");
    let desk = Desk::new();
    desk.write("rock", "#!/bin/sh\necho 0 > game.out").write("paper", "#!/bin/sh\necho 1 > game.out");
    let games = play(&desk, "matrix_rps", "rock paper");
    assert_eq!(requests(&games[0]), requests(&games[1]));
    assert!(games.iter().all(|game| game.winner.as_deref() == Some("paper")));

    desk.write("first", FIRST)
        .write("fouls", "#!/bin/sh\necho 99 > game.out")
        .write("crashes", "#!/bin/sh\nexit 1");
    for game in play(&desk, "goofspiel(players=4,num_cards=4)", "a=first b=first fouls crashes") {
        let kinds = ["a", "fouls", "crashes"].map(|name| game.forfeit_kind(name));
        assert_eq!(kinds, [None, Some(ForfeitKind::IllegalMove), Some(ForfeitKind::Crash)]);
        assert_eq!(game.moves.iter().filter(|played| played.by == "a").count(), 3);
    }
}

#[test]
fn a_game_that_draws_its_own_chance_takes_it_from_the_deal() {
    needs!("sandbox", "pyspiel");
    let desk = Desk::new();
    desk.write("first", FIRST);
    let start = |game: &GameRecord| game.display.clone().unwrap();
    let games = play(&desk, "negotiation", "a=first b=builtin:random --rounds 2 --same-deal --jobs 1");
    let of_round = |round| Vec::from_iter(games.iter().filter(|game| game.round == round).map(start));
    assert_eq!(of_round(1)[0], of_round(1)[1]);
    assert_ne!(of_round(1)[0], of_round(2)[0]);
}

#[test]
fn a_game_that_cannot_be_played_is_refused_with_the_reason() {
    needs!("pyspiel");
    let desk = Desk::new();
    for (game, reason) in [
        ("conect_four", "did you mean connect_four?"),
        ("hex(size=7)", "Unknown parameter 'size'"),
        ("misere", "Missing parameter game"),
        ("misere(game=negotiation())", "cannot be given the seed of a deal"),
        ("mfg_garnet", "mean-field"),
        ("kuhn_poker(players=9)", "it has 9 players"),
        ("efg_game(filename=a.efg)", "it reads a file"),
        ("bridge", "bridge(use_double_dummy_result=false) plays the cards out"),
    ] {
        desk.typed(&format!("run a=builtin:random b=builtin:random --game openspiel:{game}"))
            .expect(2)
            .says(&[reason]);
    }
    let listed = desk.typed("games --json").expect(0).json();
    let playable =
        listed.as_array().unwrap().iter().filter(|game| game["needs"].is_string() && game["ready"] == true);
    assert!(playable.clone().count() >= 105);
    assert!(playable.clone().any(|game| game["name"] == "openspiel:hearts" && game["players"] == 4));
}

#[test]
fn without_openspiel_the_referee_says_what_to_install() {
    let desk = Desk::new();
    let bare = |line: &str| Ran::of(desk.command(&Vec::from_iter(line.split(' '))).env("PATH", ""));
    bare("run a=builtin:random b=builtin:random --game openspiel:hex")
        .expect(3)
        .says(&["pip install open_spiel"]);
    bare("games").expect(0).says(&["pick15", "chess", "go-13", "openspiel:NAME", "pip install open_spiel\n"]);
}

#[test]
fn the_starter_of_each_language_plays_and_its_folder_remembers_the_game() {
    needs!("sandbox", "pyspiel", "gcc", "g++", "fpc", "rustc", "go", "javac", "mcs", "node");
    let desk = Desk::new();
    let languages = ["c", "cpp", "pascal", "rust", "go", "python", "java", "csharp", "javascript"];
    for language in languages {
        desk.referee(&["new", language, "--lang", language, "--game", "openspiel:hex( board_size = 2 )"])
            .expect(0);
    }
    let bots = format!("{} --schedule gauntlet --house builtin:random --time 5s", languages.join(" "));
    assert_eq!(play(&desk, "hex(board_size=2)", &bots).len(), 18);
    desk.assert_no_forfeits("out");
    desk.typed("check c --games 2").expect(0).says(&["openspiel:hex(board_size=2)", "random"]);
}
