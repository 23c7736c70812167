//! The JSON schema of each kind of value.

use std::borrow::Cow;

use clap::ValueEnum;
use referee_record::LayoutKind;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::layout::{LayoutConfig, LayoutTable};
use super::values::{Decimal, Name, OneOf, ProblemName, Size, TableOf, TextOr, Time, Whole};

/// A text for which people also write a number.
pub struct Text;

/// The brackets hold the type's parameters.
macro_rules! schemas {
    ($([$($parameter:tt)*] $kind:ty => $schema:expr;)*) => {$(
        impl<$($parameter)*> JsonSchema for $kind {
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                let schema: fn(&mut SchemaGenerator) -> Schema = $schema;
                schema(generator)
            }
        }
    )*};
}

schemas! {
    [] Text => |_| json_schema!({"type": ["string", "number"]});
    [] Name => Text::json_schema;
    [] Decimal => |_| json_schema!({"type": "number"});
    [] ProblemName => Text::json_schema;
    [] Time => |_| json_schema!({"type": "string", "examples": ["1.5s", "500ms"]});
    [] Size => |_| json_schema!({"type": "string", "examples": ["64M", "2G"]});
    [T, const MIN: i64, const MAX: i64] Whole<T, MIN, MAX> =>
        |_| json_schema!({"type": "integer", "minimum": MIN, "maximum": MAX});
    [T: ValueEnum] OneOf<T> => |_| json_schema!({"enum": names::<T>()});
    [] LayoutConfig =>
        |generator| json_schema!({"anyOf": [{"enum": names::<LayoutKind>()}, generator.subschema_for::<LayoutTable>()]});
    [T: JsonSchema] TableOf<T> => T::json_schema;
    [T: JsonSchema] TextOr<T> =>
        |generator| json_schema!({"anyOf": [{"type": "string"}, generator.subschema_for::<T>()]});
}

fn names<T: ValueEnum>() -> Vec<String> {
    T::value_variants().iter().filter_map(T::to_possible_value).map(|value| value.get_name().into()).collect()
}
