//! The kinds of value that a setting can have. Each is read from text, in the same way for a key and for a flag.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use clap::ValueEnum;
use referee_common::units;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Such as `1.5s`.
#[derive(Clone, Copy)]
pub struct Time {
    pub ms: u64,
}

/// Such as `64M`.
#[derive(Clone, Copy)]
pub struct Size {
    pub mib: u64,
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy)]
pub struct Whole<T, const MIN: i64, const MAX: i64>(pub T);

/// A number that may have a fraction.
#[derive(Clone, Copy)]
pub struct Decimal(pub f64);

/// A text that is not empty.
#[derive(Clone)]
pub struct Name(pub String);

/// The name of a problem, which is that of a folder.
#[derive(Clone)]
pub struct ProblemName(pub String);

/// One of the values of `T`, in any letter case.
#[derive(Clone, Copy)]
pub struct OneOf<T>(pub T);

/// A struct that must be written as a table. By itself, serde would also fill its fields from a list.
#[derive(Clone)]
pub struct TableOf<T>(pub T);

/// A table or a list that has a short form.
#[derive(Clone)]
pub enum TextOr<T> {
    Text(String),
    Full(T),
}

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Time, String> {
        units::milliseconds(text).map(|ms| Time { ms })
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Size, String> {
        units::mebibytes(text).map(|mib| Size { mib })
    }
}

impl<T: TryFrom<i64>, const MIN: i64, const MAX: i64> FromStr for Whole<T, MIN, MAX> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.trim().parse().ok().filter(|number| (MIN..=MAX).contains(number));
        let number = number.and_then(|number| T::try_from(number).ok());
        number.map(Whole).ok_or_else(|| format!("expected a whole number from {MIN} to {MAX}"))
    }
}

impl FromStr for Decimal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Decimal, Self::Err> {
        let number = text.trim().parse().ok().filter(|number: &f64| number.abs() <= 1e12);
        number.map(Decimal).ok_or("expected a number of at most 12 digits, such as 30 or 0.9")
    }
}

impl FromStr for Name {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Name, Self::Err> {
        if text.trim().is_empty() { Err("it is empty") } else { Ok(Name(text.into())) }
    }
}

impl FromStr for ProblemName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<ProblemName, Self::Err> {
        let name = text.trim().trim_end_matches('/');
        if name.is_empty() || name.starts_with('.') || name.contains(['/', '\\']) {
            return Err("give the name of the problem's folder, such as game");
        }
        Ok(ProblemName(name.into()))
    }
}

impl<T: ValueEnum> FromStr for OneOf<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<OneOf<T>, String> {
        T::from_str(text, true).map(OneOf).map_err(|_| {
            let values = T::value_variants().iter().filter_map(T::to_possible_value);
            let names = Vec::from_iter(values.map(|value| value.get_name().to_owned()));
            format!("{text:?} is not known; use {}", names.join(" or "))
        })
    }
}

fn from_text<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(Error::custom)
}

/// Lets the file have each of these types. The brackets hold the type's parameters.
macro_rules! deserialize_from_text {
    ($([$($parameter:tt)*] $kind:ty;)*) => {$(
        impl<'de, $($parameter)*> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                from_text(from)
            }
        }
    )*};
}

deserialize_from_text! {
    [] Time;
    [] Size;
    [] Name;
    [] ProblemName;
    [T: ValueEnum] OneOf<T>;
}

impl<'de, T: TryFrom<i64>, const MIN: i64, const MAX: i64> Deserialize<'de> for Whole<T, MIN, MAX> {
    /// A value of another kind gets the same advice as a wrong number.
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from).unwrap_or_default().parse().map_err(Error::custom)
    }
}

impl<'de> Deserialize<'de> for Decimal {
    /// A value of another kind gets the same advice as a wrong number.
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from).unwrap_or_default().parse().map_err(Error::custom)
    }
}

/// This and the next four are for `deserialize_with`, on a field whose type is not one of the above.
pub fn parsed<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(from: D) -> Result<Option<T>, D::Error> {
    from_text(from).map(Some)
}

pub fn not_empty<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    Name::deserialize(from).map(|Name(text)| Some(text))
}

pub fn choice<'de, T: ValueEnum, D: Deserializer<'de>>(from: D) -> Result<Option<T>, D::Error> {
    OneOf::deserialize(from).map(|OneOf(value)| Some(value))
}

pub fn choices<'de, T: ValueEnum, D: Deserializer<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    Ok(Vec::deserialize(from)?.into_iter().map(|OneOf(value)| value).collect())
}

pub fn table<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    TableOf::deserialize(from).map(|TableOf(value)| value)
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TableOf<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(TableVisitor(PhantomData))
    }
}

struct TableVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for TableVisitor<T> {
    type Value = TableOf<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<TableOf<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(table)).map(TableOf)
    }
}

/// Unlike `#[serde(untagged)]`, this passes on what is wrong inside the table, and where.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for TextOr<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(TextOrVisitor(PhantomData))
    }
}

struct TextOrVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for TextOrVisitor<T> {
    type Value = TextOr<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<TextOr<T>, E> {
        Ok(TextOr::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<TextOr<T>, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(list)).map(TextOr::Full)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<TextOr<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(table)).map(TextOr::Full)
    }
}
