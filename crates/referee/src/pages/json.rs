//! JSON that may stand inside a script element.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Writes `<` as an escape, so that no name or log can close the element that holds it.
struct NoTags;

impl Formatter for NoTags {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        for (i, piece) in text.as_bytes().split(|&byte| byte == b'<').enumerate() {
            if i > 0 {
                out.write_all(br"\u003c")?;
            }
            out.write_all(piece)?;
        }
        Ok(())
    }
}

pub fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, NoTags))?)
}

/// The start of an element that the page reads by its id and the browser does not run.
pub fn open_element(out: &mut impl Write, id: &str) -> io::Result<()> {
    write!(out, "<script type=\"application/json\" id=\"{id}\">")
}

pub fn close_element(out: &mut impl Write) -> io::Result<()> {
    out.write_all(b"</script>\n")
}
