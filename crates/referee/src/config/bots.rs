//! An entry of `[bots]` or `[house]` in the tournament file.

use std::collections::BTreeMap;
use std::path::Path;

use referee_common::{Result, units};
use referee_record::BotSettings;
use referee_toolchain::{BotSource, BotSpec};

use super::reader::{Field, Table};

pub fn bot(field: Field, base: &Path) -> Result<BotSpec> {
    let named = |field: Field| field.parsed(|word| BotSource::parse(word.as_ref(), base));
    if field.key.trim().is_empty() {
        return Err(field.error("a bot's name cannot be empty"));
    }
    if !field.is_table() {
        return Ok(BotSpec::of(named(field)?).named(field.key));
    }
    let (words, read, source, io, settings) = field.section(|table| {
        let (words, read) = (table.get("command", Field::strings)?, table.get("read", Field::strings)?);
        Ok((words, read, table.get("source", named)?, table.get("io", Field::choice)?, settings(table)?))
    })?;
    let source = match (words, source, read) {
        (Some(words), None, read) if !words.is_empty() => {
            BotSource::Command { base: base.into(), words, read: read.unwrap_or_default() }
        }
        (None, Some(source), None) => source,
        _ => {
            return Err(field.error(
                "give either command = [\"program\", ...], with read if needed, or source = \"path\"",
            ));
        }
    };
    if settings.args.iter().chain(settings.env.values()).any(|word| word.contains('\0')) {
        return Err(field.error("args and env cannot hold a NUL character"));
    }
    Ok(BotSpec { name: Some(field.key.into()), source, io, settings })
}

fn settings(table: &mut Table) -> Result<BotSettings> {
    Ok(BotSettings {
        args: table.get("args", Field::strings)?.unwrap_or_default(),
        env: table.get("env", variables)?.unwrap_or_default(),
        time_ms: table.get("time", |field| field.parsed(units::milliseconds))?,
        memory_mib: table.get("memory", |field| field.parsed(units::mebibytes))?,
    })
}

fn variables(field: Field) -> Result<BTreeMap<String, String>> {
    if !field.is_table() {
        return Err(field.error("expected a table, such as env = { DEPTH = 4 }"));
    }
    let mut variables = BTreeMap::new();
    for entry in field.entries()? {
        BotSettings::check_variable(entry.key).map_err(|problem| entry.error(problem))?;
        variables.insert(entry.key.into(), entry.word()?);
    }
    Ok(variables)
}
