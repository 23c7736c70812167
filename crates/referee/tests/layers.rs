//! The shape of the code that docs/internals/architecture.md describes, held by reading the sources.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::common::repository;

/// Each crate's folder, and the crates of this workspace that it may use.
const LAYERS: [(&str, &[&str]); 11] = [
    ("crates/common", &[]),
    ("crates/games", &[]),
    ("bots", &["games"]),
    ("crates/exec", &["common"]),
    ("crates/sandbox", &["common", "exec"]),
    ("crates/portable", &["common", "exec"]),
    ("crates/record", &["common", "games"]),
    ("crates/catalogue", &["common", "record"]),
    ("crates/toolchain", &["bots", "common", "exec", "record"]),
    ("crates/engine", &["common", "exec", "games", "record"]),
    (
        "crates/referee",
        &[
            "bots",
            "catalogue",
            "common",
            "engine",
            "exec",
            "games",
            "portable",
            "record",
            "sandbox",
            "toolchain",
        ],
    ),
];

/// A module's path from its crate's root.
type ModulePath = Vec<String>;

/// The source of each module of a crate, without its unit tests.
fn modules(folder: &str) -> BTreeMap<ModulePath, String> {
    let src = repository().join(folder).join("src");
    let mut modules = BTreeMap::new();
    for file in referee_common::files::walk(&src).unwrap() {
        let Some(name) = file.to_str().unwrap().strip_suffix(".rs") else { continue };
        let path: ModulePath =
            name.split('/').filter(|part| !["mod", "lib"].contains(part)).map(String::from).collect();
        let text = std::fs::read_to_string(src.join(&file)).unwrap();
        if path.last().is_none_or(|last| last != "tests") {
            modules.insert(path, text.split("#[cfg(test)]\nmod tests").next().unwrap().to_owned());
        }
    }
    modules
}

/// Every path in the code, such as `["crate", "views", "table"]`. Each name in a `use` list is a path of its own.
fn paths(code: TokenStream, prefix: &[String], found: &mut Vec<Vec<String>>) {
    let mut path = Vec::new();
    let mut colons = 0;
    for token in code {
        let continues = colons == 2;
        colons =
            if matches!(&token, TokenTree::Punct(punct) if punct.as_char() == ':') { colons + 1 } else { 0 };
        match token {
            TokenTree::Ident(name) => {
                if !continues {
                    found.push(std::mem::replace(&mut path, prefix.to_vec()));
                }
                path.push(name.to_string());
            }
            TokenTree::Group(group) if continues && group.delimiter() == Delimiter::Brace => {
                paths(group.stream(), &path, found)
            }
            TokenTree::Group(group) => {
                found.push(std::mem::take(&mut path));
                paths(group.stream(), &[], found);
            }
            _ => {}
        }
    }
    found.push(path);
}

fn paths_in(source: &str) -> Vec<Vec<String>> {
    let mut found = Vec::new();
    paths(source.parse().unwrap(), &[], &mut found);
    found.retain(|path| !path.is_empty());
    found
}

/// The modules that lie on a cycle with their siblings, at any depth. A module counts with all that is inside it.
fn modules_in_cycles(modules: &BTreeMap<ModulePath, String>) -> Vec<String> {
    let mut uses: BTreeSet<(ModulePath, ModulePath)> = BTreeSet::new();
    for (module, source) in modules {
        for path in paths_in(source) {
            let target = match path.iter().take_while(|part| *part == "super").count() {
                0 if path[0] == "crate" => path[1..].to_vec(),
                0 => continue,
                up => [&module[..module.len() - up], &path[up..]].concat(),
            };
            let shared = module.iter().zip(&target).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (module.get(..=shared), target.get(..=shared)) {
                uses.insert((from.to_vec(), to.to_vec()));
            }
        }
    }
    // What is left, once every edge that starts or ends a chain is gone, lies on or between cycles.
    loop {
        let before = uses.clone();
        uses.retain(|(from, to)| {
            before.iter().any(|edge| edge.0 == *to) && before.iter().any(|edge| edge.1 == *from)
        });
        if uses.len() == before.len() {
            return BTreeSet::from_iter(uses.iter().map(|(from, _)| from.join("::"))).into_iter().collect();
        }
    }
}

#[test]
fn the_search_for_cycles_finds_them() {
    let sources = [
        ("a", "use crate::{b::{self, Thing}, d};"),
        ("b/inner", "fn f() { crate::c::g() }"),
        ("c", "use super::a::Other;"),
        ("d", "// crate::a\nconst TEXT: &str = \"crate::a\";"),
        ("d/x", "use super::y;"),
        ("d/y", "use crate::d::x::Item;"),
    ];
    let modules =
        sources.map(|(path, source)| (path.split('/').map(String::from).collect(), source.to_owned()));
    assert_eq!(modules_in_cycles(&modules.into()), ["a", "b", "c", "d::x", "d::y"]);
}

#[test]
fn no_modules_form_a_cycle() {
    for (folder, _) in LAYERS {
        assert_eq!(modules_in_cycles(&modules(folder)), [""; 0], "in {folder}");
    }
}

#[test]
fn a_crate_uses_only_the_layers_under_it() {
    assert_eq!(std::fs::read_dir(repository().join("crates")).unwrap().count(), LAYERS.len() - 1);
    for (folder, allowed) in LAYERS {
        let manifest = std::fs::read_to_string(repository().join(folder).join("Cargo.toml")).unwrap();
        let manifest: toml::Table = manifest.parse().unwrap();
        let used = manifest["dependencies"]
            .as_table()
            .unwrap()
            .keys()
            .filter_map(|name| name.strip_prefix("referee-"));
        assert_eq!(Vec::from_iter(used), allowed, "in {folder}");
    }
}

/// The modules of every crate that have a path for which `test` holds.
fn modules_with(test: impl Fn(&[&str]) -> bool) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for (folder, _) in LAYERS {
        for (module, source) in modules(folder) {
            if paths_in(&source).iter().any(|path| test(&Vec::from_iter(path.iter().map(String::as_str)))) {
                found.insert(format!("{folder}: {}", module.first().map_or("", String::as_str)));
            }
        }
    }
    found
}

#[test]
fn only_the_terminal_prints() {
    let printing = modules_with(|path| {
        matches!(
            path,
            [.., "io", "stdout" | "stderr"] | ["print" | "println" | "eprint" | "eprintln" | "dbg"]
        )
    });
    // The others are programs of their own, whose standard streams lead to the referee.
    assert_eq!(
        Vec::from_iter(printing),
        [
            "bots: program",
            "crates/portable: launcher",
            "crates/referee: terminal",
            "crates/sandbox: launcher"
        ]
    );
}

#[test]
fn only_the_arena_names_an_executor() {
    assert_eq!(Vec::from_iter(modules_with(|path| path[0] == "referee_portable")), ["crates/referee: arena"]);
    // To be tested on Linux, the portable executor reads /proc as the sandbox does.
    let naming = modules_with(|path| path[0] == "referee_sandbox");
    assert_eq!(Vec::from_iter(naming), ["crates/portable: family", "crates/referee: arena"]);
}

#[test]
fn only_the_executors_and_one_module_call_the_system() {
    let mut calling = modules_with(|path| {
        matches!(
            path,
            ["std", "os", ..] | ["libc" | "rustix" | "windows_sys" | "mach2", _, ..] | ["target_os"]
        )
    });
    calling.retain(|place| !place.starts_with("crates/sandbox"));
    assert_eq!(
        Vec::from_iter(calling),
        ["crates/common: system", "crates/portable: family", "crates/referee: arena"]
    );
}

#[test]
fn no_job_view_or_page_asks_whether_a_game_is_built_in() {
    const QUESTIONS: [&str; 6] =
        [".builtin()", ".judge()", "GameKind::Builtin", "GameKind::Judge", "judge.is_some", "judge.is_none"];
    let mut asking = BTreeSet::new();
    for (module, source) in modules("crates/referee") {
        // To make a game is not to ask.
        let source = source.replace("GameKind::Judge(Box::new(", "");
        if QUESTIONS.iter().any(|question| source.contains(question)) {
            asking.insert(module[0].clone());
        }
    }
    // These choose a game, start its rules, and find its extras.
    assert_eq!(Vec::from_iter(asking), ["arena", "config", "extras"]);
}

#[test]
fn no_two_types_have_one_name() {
    let mut places: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (folder, _) in LAYERS {
        for (module, source) in modules(folder) {
            for pair in paths_in(&source).windows(2) {
                if ["struct", "enum", "trait"].contains(&pair[0][0].as_str()) {
                    places
                        .entry(pair[1][0].clone())
                        .or_default()
                        .push(format!("{folder}: {}", module.join("::")));
                }
            }
        }
    }
    assert!(places.contains_key("GameLoop"));
    places.retain(|_, places| places.len() > 1);
    assert_eq!(places, BTreeMap::new());
}

#[test]
fn every_file_of_tests_is_compiled() {
    let folder = repository().join("crates/referee/tests");
    let suite = include_str!("suite.rs");
    let manifest = include_str!("../Cargo.toml");
    for entry in std::fs::read_dir(folder).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        let Some(name) = file.strip_suffix(".rs") else { continue };
        let is_program = manifest.contains(&format!("[[test]]\nname = \"{name}\""));
        assert!(is_program || suite.contains(&format!("\nmod {name};")), "add {name} to suite.rs");
    }
}
