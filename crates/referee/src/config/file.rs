//! The tournament file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use referee_common::{Context, Decoded, Error, LocalEncoding, Result, files, text, units};
use referee_record::{MAX_EXTRA_PAIRS, MAX_PLAYERS};
use referee_toolchain::{BotSpec, Intake, Languages, NamePattern, PLACEHOLDERS};
use toml::de::DeTable;

use super::bots::bot;
use super::openings::read_openings;
use super::reader::{Document, Field, Table};
use super::{LimitSettings, MAX_BEST_OF, MAX_ROUNDS, ScheduleSettings, SeedingSource, Settings};
use crate::sheet::SheetColumns;

const MAX_MIB: u64 = 1;

/// The bots of a file by name, or why each cannot be used.
pub(super) type NamedBots = BTreeMap<String, Result<BotSpec>>;

impl Settings {
    /// `encoding` overrides the file's own key.
    pub fn read(path: &Path, encoding: Option<LocalEncoding>, context: &Context) -> Result<Settings> {
        Settings::read_with(path, encoding, None, context)
    }

    /// With `apart`, the file's bots go there, and the files of its contestants need not exist.
    pub(super) fn read_with(
        path: &Path,
        encoding: Option<LocalEncoding>,
        apart: Option<&mut NamedBots>,
        context: &Context,
    ) -> Result<Settings> {
        let bytes = files::read_at_most(path, MAX_MIB, "a tournament file")?;
        let encoding = encoding.or_else(|| stated_encoding(&bytes)).unwrap_or_default();
        let Decoded { text: saved, reading } = encoding.decode(&bytes);
        if let Some(remark) = encoding.remark(&path.display().to_string(), reading) {
            context.warn(remark);
        }
        let text = if DeTable::parse(&saved).is_ok() { saved } else { text::clean(&saved) };
        let document = Document { path, text: &text };
        let root = DeTable::parse(&text).map_err(|error| syntax_error(&document, &error))?;
        let mut table = Table::new(&document, root.get_ref());
        let settings = settings(&mut table, path.parent().unwrap_or(Path::new("")), apart)?;
        table.finish().map(|()| settings)
    }
}

/// The key `encoding`, which must be known before the rest of the file can be read.
fn stated_encoding(bytes: &[u8]) -> Option<LocalEncoding> {
    let line =
        bytes.split(|&byte| byte == b'\n').find(|line| line.trim_ascii_start().starts_with(b"encoding"))?;
    text::decode(line).trim().parse::<toml::Table>().ok()?.get("encoding")?.as_str()?.parse().ok()
}

fn syntax_error(document: &Document, error: &toml::de::Error) -> Error {
    let offset = error.span().map_or(0, |span| span.start);
    let start = document.text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
    let line = document.text[start..].lines().next().unwrap_or("").trim();
    let advice = match line {
        _ if line.contains(['“', '”', '‘', '’']) => "; use straight quotes",
        _ if line.contains('\\') => "; write paths with /",
        _ => "",
    };
    document.error(offset, &format!("{}{advice}\n    {}", error.message(), text::shorten(line, 100)))
}

fn time(field: Field) -> Result<u64> {
    field.parsed(units::milliseconds)
}

fn size(field: Field) -> Result<u64> {
    field.parsed(units::mebibytes)
}

fn name(field: Field) -> Result<String> {
    field.parsed(|word| if word.trim().is_empty() { Err("it is empty".into()) } else { Ok(word.into()) })
}

/// A problem's name is that of a folder.
pub fn problem(word: &str) -> Result<String, String> {
    let word = word.trim().trim_end_matches('/');
    if word.is_empty() || word.starts_with('.') || word.contains(['/', '\\']) {
        return Err("give the name of the problem's folder, such as game".into());
    }
    Ok(word.into())
}

fn existing(field: Field, base: &Path) -> Result<PathBuf> {
    let path = base.join(field.string()?);
    let missing = |error| {
        field.error(format!("cannot read {}: {error}; paths are relative to this file", path.display()))
    };
    path.metadata().map_err(missing).map(|_| path.clone())
}

fn settings(table: &mut Table, base: &Path, mut apart: Option<&mut NamedBots>) -> Result<Settings> {
    let may_be_absent = apart.is_some();
    let of_contestants =
        |field: Field| if may_be_absent { Ok(base.join(field.string()?)) } else { existing(field, base) };
    let mut settings = Settings {
        name: table.get("name", name)?,
        game: table.get("game", |field| field.parsed(str::parse))?,
        intake: Intake {
            contest: table.get("submissions", of_contestants)?,
            layout: table.get("layout", Field::choice)?,
            problem: table.get("problem", |field| field.parsed(problem))?,
            exclude: table
                .get("exclude", Field::strings)?
                .iter()
                .flatten()
                .map(|word| NamePattern::new(word))
                .collect(),
            ..Intake::default()
        },
        schedule: schedule(table, base)?,
        tiebreaks: table.get("tiebreaks", Field::choices)?.unwrap_or_default(),
        ratings: table.get("ratings", Field::boolean)?.unwrap_or(false),
        rounds: table.get("rounds", |field| field.integer(1..=MAX_ROUNDS))?.map(|n| n as u32),
        best_of: table.get("best_of", |field| field.integer(1..=MAX_BEST_OF))?.map(|n| n as u32),
        io: table.get("io", Field::choice)?,
        seed: table.get("seed", name)?,
        ..Settings::default()
    };
    match table.take("roster") {
        Some(field) if field.is_table() => field.section(|table| {
            settings.roster = table.get("file", of_contestants)?;
            settings.roster_columns = SheetColumns {
                id: table.get("id", name)?,
                name: table.get("name", name)?,
                team: table.get("team", Field::string)?,
            };
            match settings.roster {
                Some(_) => Ok(()),
                None => Err(field.error("it needs the key \"file\", such as file = \"class.csv\"")),
            }
        })?,
        field => settings.roster = field.map(of_contestants).transpose()?,
    }
    table.set("encoding", &mut settings.build.encoding, |field| field.parsed(str::parse))?;
    for field in table.get("languages", Field::entries)?.unwrap_or_default() {
        language(field, &mut settings.languages, base)?;
    }
    table.get("limits", |field| {
        field.section(|table| {
            settings.limits = limits(table)?;
            for name in settings.languages.names() {
                let own = table.get(name, |field| field.section(limits))?;
                settings.language_limits.extend(own.map(|own| (name.to_owned(), own)));
            }
            Ok(())
        })
    })?;
    table.get("build", |field| {
        field.section(|table| {
            table.set("time", &mut settings.build_limits.time_ms, time)?;
            table.set("memory", &mut settings.build_limits.memory_mib, size)?;
            table.set("output", &mut settings.build_limits.output_mib, size)?;
            table.set("strict", &mut settings.build.strict, Field::boolean)?;
            table.set("cargo_cache", &mut settings.build.cargo_cache, Field::boolean)
        })
    })?;
    table.get("scoring", |field| {
        let scoring = &mut settings.scoring;
        let points = |field: Field| field.integer(-1000..=1000);
        field.section(|table| {
            table.set("win", &mut scoring.win, points)?;
            table.set("draw", &mut scoring.draw, points)?;
            settings.scoring_basis = table.get("by", Field::choice)?;
            table.set("loss", &mut scoring.loss, points)
        })
    })?;
    for (key, specs) in [("bots", &mut settings.intake.bots), ("house", &mut settings.intake.house)] {
        for field in table.get(key, Field::entries)?.unwrap_or_default() {
            match &mut apart {
                Some(named) => _ = named.insert(field.key.into(), bot(field, base)),
                None => specs.push(bot(field, base)?),
            }
        }
    }
    for field in table.get("disqualified", Field::entries)?.unwrap_or_default() {
        settings.intake.disqualified.insert(field.key.into(), field.string()?);
    }
    for field in table.get("names", Field::entries)?.unwrap_or_default() {
        settings.intake.names.insert(field.key.into(), name(field)?);
    }
    for field in table.get("main", Field::entries)?.unwrap_or_default() {
        settings.intake.main_files.insert(field.key.into(), name(field)?);
    }
    if let Some(field) = table.take("judge") {
        field.section(|table| judge(table, base, &mut settings))?;
        if settings.game.is_some() {
            return Err(field.error("a judge takes the place of a built-in game; remove the key \"game\""));
        } else if settings.intake.judge.is_none() {
            return Err(field.error("it needs the key \"program\", such as program = \"judge.py\""));
        }
    }
    Ok(settings)
}

fn schedule(table: &mut Table, base: &Path) -> Result<ScheduleSettings> {
    // The folder need not be there yet: the same file may first play the run that it names, under `--schedule`.
    let seeding = |field: Field| match field.is_list() {
        true => field.strings().map(SeedingSource::Names),
        false => Ok(SeedingSource::Results(base.join(name(field)?))),
    };
    Ok(ScheduleSettings {
        name: table.get("schedule", Field::choice)?.unwrap_or_default(),
        seeding: table.get("seeding", seeding)?,
        top: table.get("top", |field| field.integer(2..=u16::MAX.into()))?.map(|top| top as usize),
        extra_pairs: table
            .get("extra_pairs", |field| field.integer(0..=MAX_EXTRA_PAIRS.into()))?
            .map(|pairs| pairs as u32),
    })
}

fn limits(table: &mut Table) -> Result<LimitSettings> {
    Ok(LimitSettings {
        time_ms: table.get("time", time)?,
        memory_mib: table.get("memory", size)?,
        first_turn_ms: table.get("first_turn", time)?,
        bank_ms: table.get("bank", time)?,
    })
}

/// A mistyped placeholder would fail every build, and be taken for the contestants' fault.
fn command(field: Field) -> Result<Vec<String>> {
    let words = field.strings()?;
    let all = words.join(" ").replace("${", "");
    let names = all.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0));
    let mut unknown = names.filter(|name| {
        name.len() > 1 && name.chars().all(|c| c.is_ascii_alphabetic()) && !PLACEHOLDERS.contains(name)
    });
    match unknown.next() {
        Some(name) => Err(field.error(format!(
            "unknown placeholder {{{name}}}; did you mean {{{}}}?",
            text::nearest(name, PLACEHOLDERS).unwrap_or_default()
        ))),
        None => Ok(words),
    }
}

fn language(field: Field, languages: &mut Languages, base: &Path) -> Result<()> {
    if field.has_key("extensions") {
        languages.remove_if_it_gives_way(field.key);
    }
    let row = languages.row_mut(field.key);
    field.section(|table| {
        table.set("extensions", &mut row.extensions, |field| {
            Ok(field.strings()?.iter().map(|ending| ending.trim_start_matches('.').into()).collect())
        })?;
        table.set("build", &mut row.build, command)?;
        if let Some(run) = table.get("run", command)? {
            // A `run` of the organizer's may expect more of a program than that it prints 5.
            (row.run, row.known_good) = (run, String::new());
        }
        table.set("known_good", &mut row.known_good, Field::string)?;
        table.set("package", &mut row.package, Field::string)?;
        row.env.extend(table.get("env", Field::strings)?.unwrap_or_default());
        let read = table.get("read", Field::strings)?.unwrap_or_default();
        row.read.extend(read.iter().map(|path| files::resolve(&base.join(path))));
        Ok(())
    })?;
    row.problem().map_or(Ok(()), |problem| Err(field.error(problem)))
}

fn judge(table: &mut Table, base: &Path, settings: &mut Settings) -> Result<()> {
    settings.intake.judge = table.get("program", |field| existing(field, base))?;
    settings.title = table.get("title", name)?;
    let terms = &mut settings.judge_terms;
    table.set("bots", &mut terms.bots, Field::choice)?;
    table.set("initdata", &mut terms.initdata, Field::json)?;
    if let Some(mut shapes) = table.get("simple_fields", Field::lists_of_strings)? {
        terms.simple_fields = shapes.pop().unwrap_or_default();
        terms.request_fields = shapes;
    }
    table.set("players", &mut terms.players, |field| Ok(field.integer(1..=MAX_PLAYERS as i64)? as usize))?;
    terms.tables = table.get("tables", |field| field.integer(1..=10_000))?.map(|tables| tables as u32);
    table.set("same_deal", &mut terms.same_deal, Field::boolean)?;
    if let Some(path) = table.get("openings", |field| existing(field, base))? {
        terms.openings = read_openings(&path, settings.build.encoding)?;
    }
    table.set("simple_bots", &mut settings.intake.simple_bots, Field::strings)?;
    table.set("time", &mut terms.time_ms, time)?;
    table.set("memory", &mut terms.memory_mib, size)?;
    table.set("max_turns", &mut terms.max_turns, |field| Ok(field.integer(1..=100_000)? as u32))
}
