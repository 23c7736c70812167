//! `layout`: a platform's name, or a pattern for the names of the entries.

use clap::builder::{EnumValueParser, TypedValueParser};
use referee_record::LayoutKind;
use referee_toolchain::EntryPattern;
use serde::Deserialize;

use super::values::{OneOf, TableOf, TextOr};

#[derive(Clone, Deserialize)]
#[serde(try_from = "TextOr<TableOf<LayoutTable>>")]
pub struct LayoutConfig {
    pub kind: LayoutKind,
    pub pattern: Option<EntryPattern>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct LayoutTable {
    /// A regular expression for an entry's whole name, with a group `name`, a group `id`, or both
    pattern: Option<String>,
}

impl LayoutConfig {
    fn of(kind: LayoutKind) -> LayoutConfig {
        LayoutConfig { kind, pattern: None }
    }

    pub fn parser() -> impl TypedValueParser<Value = LayoutConfig> {
        EnumValueParser::new().map(LayoutConfig::of)
    }
}

impl TryFrom<TextOr<TableOf<LayoutTable>>> for LayoutConfig {
    type Error = String;

    fn try_from(written: TextOr<TableOf<LayoutTable>>) -> Result<LayoutConfig, String> {
        match written {
            TextOr::Text(name) => name.parse().map(|OneOf(kind)| LayoutConfig::of(kind)),
            TextOr::Full(TableOf(LayoutTable { pattern: None })) => {
                Err("it needs the key \"pattern\"".into())
            }
            TextOr::Full(TableOf(LayoutTable { pattern: Some(source) })) => {
                Ok(LayoutConfig { kind: LayoutKind::Pattern, pattern: Some(EntryPattern::new(&source)?) })
            }
        }
    }
}
