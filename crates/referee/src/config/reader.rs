//! Reading TOML by hand, so that each error names its line, its key and the fix.

use std::ops::RangeInclusive;
use std::path::Path;

use referee_common::{Error, Result, text};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub struct Document<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl Document<'_> {
    pub fn error(&self, offset: usize, message: &str) -> Error {
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Error::Input(format!("{}, line {line}: {message}", self.path.display()))
    }
}

/// One key with its value.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    document: &'a Document<'a>,
    pub key: &'a str,
    offset: usize,
    value: &'a DeValue<'a>,
}

pub struct Table<'a> {
    /// The fields that have not been taken yet.
    fields: Vec<Field<'a>>,
    known: Vec<String>,
}

impl<'a> Table<'a> {
    pub fn new(document: &'a Document<'a>, table: &'a DeTable<'a>) -> Table<'a> {
        let field = |(key, value): (&'a Spanned<_>, &'a Spanned<_>)| {
            let name: &std::borrow::Cow<str> = key.get_ref();
            Field { document, key: name, offset: key.span().start, value: value.get_ref() }
        };
        let mut fields: Vec<Field> = table.iter().map(field).collect();
        fields.sort_by_key(|field| field.offset);
        Table { fields, known: Vec::new() }
    }

    pub fn take(&mut self, key: &str) -> Option<Field<'a>> {
        self.known.push(key.into());
        self.fields.iter().position(|field| field.key == key).map(|at| self.fields.remove(at))
    }

    pub fn get<T>(&mut self, key: &str, read: impl FnOnce(Field<'a>) -> Result<T>) -> Result<Option<T>> {
        self.take(key).map(read).transpose()
    }

    /// Overwrites `place` if the key is there.
    pub fn set<T>(
        &mut self,
        key: &str,
        place: &mut T,
        read: impl FnOnce(Field<'a>) -> Result<T>,
    ) -> Result<()> {
        if let Some(value) = self.get(key, read)? {
            *place = value;
        }
        Ok(())
    }

    /// Refuses any key that nobody asked for.
    pub fn finish(self) -> Result<()> {
        let Some(field) = self.fields.first() else { return Ok(()) };
        let nearest = text::nearest(field.key, self.known.iter().map(String::as_str)).unwrap_or_default();
        let message = format!(
            "unknown key {:?}; did you mean {nearest:?}? The keys that may stand here are {}",
            field.key,
            text::list(&self.known)
        );
        Err(field.document.error(field.offset, &message))
    }
}

impl<'a> Field<'a> {
    pub fn error(self, message: impl AsRef<str>) -> Error {
        self.document.error(self.offset, &format!("{}: {}", text::plain(self.key), message.as_ref()))
    }

    fn expected(self, what: &str) -> Error {
        self.error(format!("expected {what}, not a value of type {}", self.value.type_str()))
    }

    pub fn is_table(self) -> bool {
        self.value.is_table()
    }

    pub fn is_list(self) -> bool {
        self.value.is_array()
    }

    pub fn has_key(self, key: &str) -> bool {
        self.value.get(key).is_some()
    }

    /// A table whose keys are ours. Whatever `read` does not take is refused.
    pub fn section<T>(self, read: impl FnOnce(&mut Table<'a>) -> Result<T>) -> Result<T> {
        let mut table = self.table()?;
        let value = read(&mut table)?;
        table.finish().map(|()| value)
    }

    /// A table whose keys are the user's.
    pub fn entries(self) -> Result<Vec<Field<'a>>> {
        Ok(self.table()?.fields)
    }

    fn table(self) -> Result<Table<'a>> {
        let table = self
            .value
            .as_table()
            .ok_or_else(|| self.expected(&format!("a table, such as [{}]", self.key)))?;
        Ok(Table::new(self.document, table))
    }

    pub fn string(self) -> Result<String> {
        self.value.as_str().map(String::from).ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn boolean(self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false, without quotes"))
    }

    pub fn strings(self) -> Result<Vec<String>> {
        let wrong = || self.error("expected a list of texts, such as [\"a\", \"b\"]");
        let items = self.value.as_array().ok_or_else(wrong)?.iter();
        items.map(|item| item.get_ref().as_str().map(String::from).ok_or_else(wrong)).collect()
    }

    /// A list of lists of texts. A plain list of texts is one list.
    pub fn lists_of_strings(self) -> Result<Vec<Vec<String>>> {
        let lists = self.value.as_array().filter(|items| items.iter().any(|item| item.get_ref().is_array()));
        match lists {
            Some(lists) => {
                lists.iter().map(|list| Field { value: list.get_ref(), ..self }.strings()).collect()
            }
            None => Ok(vec![self.strings()?]),
        }
    }

    /// Text, or a number written as text.
    pub fn word(self) -> Result<String> {
        match self.value {
            DeValue::Integer(number) => {
                Ok(whole(number).map_or(number.as_str().into(), |value| value.to_string()))
            }
            DeValue::Float(number) => Ok(number.as_str().into()),
            _ => self.string(),
        }
    }

    pub fn parsed<T>(self, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T> {
        parse(&self.word()?).map_err(|message| self.error(message))
    }

    pub fn choice<T: clap::ValueEnum>(self) -> Result<T> {
        let names = T::value_variants()
            .iter()
            .filter_map(|value| Some(value.to_possible_value()?.get_name().to_owned()));
        let names = names.collect::<Vec<_>>().join(" or ");
        self.parsed(|word| T::from_str(word, true).map_err(|_| format!("{word:?} is not known; use {names}")))
    }

    /// A list of [`Field::choice`]s.
    pub fn choices<T: clap::ValueEnum>(self) -> Result<Vec<T>> {
        let items = self.value.as_array().ok_or_else(|| self.expected("a list in [ ]"))?;
        items.iter().map(|item| Field { value: item.get_ref(), ..self }.choice()).collect()
    }

    pub fn integer(self, range: RangeInclusive<i64>) -> Result<i64> {
        let value =
            self.word().ok().and_then(|word| word.trim().parse().ok()).filter(|value| range.contains(value));
        value.ok_or_else(|| {
            self.error(format!("expected a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn json(self) -> Result<serde_json::Value> {
        let inner = |value: &'a Spanned<DeValue<'a>>| Field { value: value.get_ref(), ..self }.json();
        match self.value {
            DeValue::String(text) => Ok(text.as_ref().into()),
            DeValue::Boolean(value) => Ok((*value).into()),
            DeValue::Datetime(time) => Ok(time.to_string().into()),
            DeValue::Array(items) => items.iter().map(inner).collect(),
            DeValue::Table(_) => {
                self.entries()?.into_iter().map(|field| Ok((field.key, field.json()?))).collect()
            }
            DeValue::Integer(_) | DeValue::Float(_) => self.parsed(|word| {
                serde_json::from_str(word.trim_start_matches('+'))
                    .map_err(|_| format!("JSON has no number {word}"))
            }),
        }
    }
}

fn whole(number: &toml::de::DeInteger) -> Option<i128> {
    i128::from_str_radix(number.as_str(), number.radix()).ok()
}
