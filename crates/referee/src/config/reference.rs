//! Keeps the JSON schema of the tournament file, and the page of its keys, equal to [`Config`].

use clap::{Args, Command};
use referee_common::text;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, json_schema};
use serde_json::{Value, json};

use super::Config;
use crate::generated::{assert_current, table_cell};

const INTRODUCTION: &str = "# Settings

These are all the keys of [the tournament file](tournaments.md#the-tournament-file). Every key is optional. A flag overrides its key.
This page and [the JSON schema](tournament.schema.json) are generated from the code.
";

/// TOML has no null, and the descriptions give the defaults.
fn remove_nulls(schema: &mut Schema) {
    schema.remove("default");
    for (key, null) in [("type", json!("null")), ("enum", Value::Null), ("anyOf", json!({"type": "null"}))] {
        if let Some(Value::Array(choices)) = schema.get_mut(key) {
            choices.retain(|choice| *choice != null);
        }
    }
}

fn schema() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let generator = settings.with_transform(RecursiveTransform(remove_nulls)).into_generator();
    let mut schema = generator.into_root_schema_for::<Config>().to_value();
    schema["title"] = json!("A tournament file of referee");
    let limits = &mut schema["properties"]["limits"];
    let of_one_language =
        json_schema!({"type": "object", "properties": limits["properties"], "additionalProperties": false});
    limits["additionalProperties"] = of_one_language.to_value();
    schema
}

/// The schema itself, or else each one that it allows.
fn choices(schema: &Value) -> Vec<&Value> {
    schema["anyOf"].as_array().map_or(vec![schema], |all| all.iter().flat_map(choices).collect())
}

/// The table with fixed keys that the value may be.
fn table_in(schema: &Value) -> Option<&Value> {
    choices(schema).into_iter().find(|choice| choice["properties"].is_object())
}

fn describe_value(schema: &Value) -> String {
    let listed = |values: &Vec<Value>| Vec::from_iter(values.iter().map(|value| format!("`{value}`")));
    let describe = |choice: &Value| {
        let kind = choice["type"].as_str().or(choice["type"][0].as_str());
        match (kind, choice["enum"].as_array(), choice["examples"].as_array()) {
            (_, Some(names), _) => listed(names).join(", "),
            (.., Some(examples)) => format!("such as {}", listed(examples).join(" or ")),
            (Some("string"), ..) => "text".into(),
            (Some("number"), ..) => "a number".into(),
            (Some("boolean"), ..) => "`true` or `false`".into(),
            (Some("integer"), ..) => format!("{} to {}", choice["minimum"], choice["maximum"]),
            (Some("array"), ..) if choice["items"]["anyOf"].is_array() => "a list, or a list of lists".into(),
            (Some("array"), ..) => format!("a list of {}", describe_value(&choice["items"])),
            (Some("object"), ..) => "a table".into(),
            _ => "any value".into(),
        }
    };
    Vec::from_iter(choices(schema).into_iter().map(describe)).join(", or ")
}

fn describe_keys(table: &Value, flags: &Command) -> String {
    let mut text = String::from("| Key | Value | Flag | Meaning |\n|---|---|---|---|\n");
    for (key, schema) in table["properties"].as_object().unwrap() {
        let meaning = schema["description"].as_str().unwrap_or_else(|| panic!("{key} needs a comment"));
        let flag = flags
            .get_arguments()
            .find(|flag| flag.get_help().is_some_and(|help| help.to_string() == meaning));
        let flag =
            flag.and_then(|flag| flag.get_long()).map(|name| format!("`--{name}`")).unwrap_or_default();
        text += &format!("| `{key}` | {} | {flag} | {} |\n", describe_value(schema), table_cell(meaning));
    }
    text
}

/// A section for each table inside `outer`, at any depth. `path` is what their names start with.
fn describe_tables(outer: &Value, path: &str, flags: &Command) -> String {
    let mut text = String::new();
    for (key, value) in outer["properties"].as_object().unwrap() {
        let (name, table) = match (table_in(value), table_in(&value["additionalProperties"])) {
            (Some(table), _) => (format!("{path}{key}"), table),
            (None, Some(table)) => (format!("{path}{key}.NAME"), table),
            (None, None) => continue,
        };
        text += &format!("\n## `[{name}]`\n\n{}", describe_keys(table, flags));
        text += &describe_tables(table, &format!("{name}."), flags);
    }
    text
}

#[test]
fn the_schema_and_the_page_of_settings_are_current() {
    let schema = schema();
    assert_current("../../docs/reference/tournament.schema.json", &text::pretty_json(&schema));

    let flags = Config::augment_args(Command::new("referee"));
    let mut page = format!("{INTRODUCTION}\n{}", describe_keys(&schema, &flags));
    page += &describe_tables(&schema, "", &flags);
    assert_current("../../docs/reference/settings.md", &page);
}
