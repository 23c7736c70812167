//! Chess beside fastchess, GNU Go's results against its own count, and every game of OpenSpiel.
//! It needs Debian's `stockfish` and `gnugo`, `fastchess` on `PATH`, and Python with `open_spiel`.

#[path = "../tests/common/mod.rs"]
mod common;

use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};

use common::{Desk, Ran, seconds_of};
use referee_record::ForfeitKind;

const STOCKFISH: &str = "/usr/games/stockfish";
const GNU_GO: &str = "/usr/games/gnugo";
const RUNS: usize = 3;
/// Those of the new engine and of the old one.
const NODES: [u32; 2] = [2400, 1800];

fn chess_desk() -> Desk {
    let desk = Desk::new();
    let whites = ["e4", "d4", "c4", "Nf3", "g3", "b3", "Nc3", "f4", "e3", "d3"];
    let openings = ["e6", "d5", "Nf6", "c5", "g6"]
        .map(|black| whites.map(|white| format!("[Event \"?\"]\n\n1. {white} {black} *\n\n")));
    desk.write("book.pgn", openings.concat().concat());
    let [new, old] = NODES.map(|nodes| format!("{{ source = '{STOCKFISH}', nodes = {nodes} }}"));
    desk.write("cup.toml", format!("game = 'chess'\nbots = {{ new = {new}, old = {old} }}"));
    desk
}

/// `limits` are those of the new engine and of the old one. The games go to `peer.pgn`.
fn fastchess(desk: &Desk, limits: [String; 2], flags: &str) -> String {
    let [new, old] = limits;
    let line = format!(
        "-engine name=new {new} -engine name=old {old} -each cmd={STOCKFISH} restart=on \
         -openings file=book.pgn format=pgn order=sequential -repeat -pgnout file=peer.pgn append=false {flags}"
    );
    Ran::of(Command::new("fastchess").args(line.split(' ')).current_dir(desk.path(""))).stdout
}

/// The text between `start` and the next `end`, at the last place where `start` stands.
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.rsplit_once(start)
        .and_then(|(_, rest)| rest.split(end).next())
        .unwrap_or_else(|| panic!("no {start} in {text}"))
}

/// Both play the same games, so their figures must agree too.
fn speed() -> bool {
    const PAIRS: usize = 20;
    let desk = chess_desk();
    let mut ratios = Vec::new();
    let mut agrees = true;
    for _ in 0..RUNS {
        let flags =
            format!("-rounds {PAIRS} -concurrency 1 -sprt elo0=0 elo1=5 alpha=0.05 beta=0.05 model=logistic");
        let (peers_s, peer) =
            seconds_of(|| fastchess(&desk, NODES.map(|nodes| format!("nodes={nodes}")), &flags));
        let duel = format!(
            "duel new old --config cup.toml --openings book.pgn --pairs {PAIRS} --sprt 0,5 --jobs 1 --out out --fresh --json"
        );
        let (own_s, own) = seconds_of(|| desk.typed(&duel).json());

        let moves: usize = desk.records("out").iter().map(|game| game.moves.len()).sum();
        let pgn = desk.read("peer.pgn");
        let plies = pgn
            .lines()
            .filter(|line| line.starts_with("[PlyCount"))
            .map(|line| between(line, " \"", "\"").parse::<usize>().unwrap());
        let peers_moves = plies.sum::<usize>() - 2 * 2 * PAIRS;
        let own_ms = 1000.0 * own_s / moves as f64;
        let peers_ms = 1000.0 * peers_s / peers_moves as f64;
        println!(
            "referee {own_ms:.2} ms for each of {moves} moves, fastchess {peers_ms:.2} ms for each of {peers_moves}"
        );
        ratios.push(own_ms / peers_ms);

        let [elo, error, llr] =
            [&own["elo"], &own["elo_error"], &own["sprt"]["llr"]].map(|it| it.as_f64().unwrap());
        let figures = format!("{} {elo:.2} +/- {error:.2} {llr:.2}", own["pentanomial"]);
        let pentanomial = between(&peer, "Ptnml(0-2): ", "]").replace(' ', "");
        let peers_figures =
            format!("{pentanomial}] {} {}", between(&peer, "\nElo: ", ","), between(&peer, "LLR: ", " "));
        println!("  pentanomial, Elo and LLR: {figures}; fastchess: {peers_figures}");
        agrees &= figures == peers_figures;
    }
    ratios.sort_by(f64::total_cmp);
    println!("a move against fastchess: {:.3} (at most 1.15)", ratios[RUNS / 2]);
    agrees && ratios[RUNS / 2] <= 1.15
}

fn load() -> bool {
    let desk = chess_desk();
    let cores = std::thread::available_parallelism().unwrap().get();
    let is_done = AtomicBool::new(false);
    let peer = std::thread::scope(|scope| {
        for _ in 0..4 * cores {
            scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let peer = scope.spawn(|| {
            desk.typed(&format!("duel {STOCKFISH} {STOCKFISH} --game chess --clock 1+0.01 --openings book.pgn --pairs 50 --out out"));
            fastchess(&desk, [(); 2].map(|()| "tc=1+0.01".into()), &format!("-rounds 50 -concurrency {cores}"));
            desk.read("peer.pgn")
        });
        let peer = peer.join();
        is_done.store(true, Ordering::Relaxed);
        peer.unwrap()
    });
    let games = desk.records("out");
    let losses =
        games.iter().filter(|game| game.forfeits.iter().any(|it| it.kind == ForfeitKind::Time)).count();
    let [peers_losses, peers_games] = ["\"time forfeit\"", "[Result "].map(|mark| peer.matches(mark).count());
    println!(
        "losses on time under load: {losses} of {} games, fastchess {peers_losses} of {peers_games}",
        games.len()
    );
    (losses, games.len()) == (0, 100)
}

fn go() -> bool {
    let desk = Desk::new();
    desk.typed(&format!("duel {GNU_GO} {GNU_GO} --game go-9 --pairs 20 --out out")).expect(0);
    let collection = desk.typed("export out --sgf").expect(0).stdout;
    let games = Vec::from_iter(collection.split_inclusive("\n)\n").filter(|game| !game.contains("+R]")));
    let mut same_margin = 0;
    let mut same_winner = 0;
    for game in &games {
        desk.write("game.sgf", game);
        let count = desk.paste(&format!(
            "printf 'loadsgf game.sgf\\nfinal_score\\n' | {GNU_GO} --mode gtp --chinese-rules"
        ));
        let [own, its] = [between(game, "RE[", "]"), between(&count.stdout, "= ", "\n")];
        same_margin += usize::from(own == its);
        same_winner += usize::from(own[..1] == its[..1]);
        if own != its {
            println!("{}: {own}, and GNU Go counts {its}", between(game, "GN[", "]"));
        }
    }
    println!(
        "of {} counted games, GNU Go gives the same winner in {same_winner}, and the same margin in {same_margin}",
        games.len()
    );
    same_winner == games.len()
}

fn openspiel() -> bool {
    let desk = Desk::new();
    let listed = desk.typed("games --json").expect(0).json();
    let games = listed.as_array().unwrap().iter().filter(|game| game["needs"].is_string());
    let mut passed = 0;
    for game in games.clone() {
        let name = game["name"].as_str().unwrap();
        let seats = game["players"].as_u64().unwrap().max(2);
        let bots = Vec::from_iter((0..seats).map(|seat| format!("bot{seat}=builtin:random"))).join(" ");
        let has_run = desk.typed(&format!("run {bots} --game {name} --seed 1 --out out --fresh")).status == 0;
        let is_whole = || desk.records("out").iter().all(|game| game.forfeits.is_empty() && !game.endless);
        match has_run && is_whole() && desk.typed("verify out").status == 0 {
            true => passed += 1,
            false => println!("{name} fails"),
        }
    }
    println!("{passed} of {} listed games play to their end and verify (at least 105)", games.count());
    passed >= 105
}

fn main() -> ExitCode {
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let parts = [("speed", speed as fn() -> bool), ("load", load), ("go", go), ("openspiel", openspiel)];
    let chosen =
        parts.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name));
    ExitCode::from(u8::from(chosen.filter(|(_, measure)| !measure()).count() > 0))
}
