//! A scene's `svg`. A page shows it in an `img` element, where a browser runs no script and fetches nothing.

use quick_xml::Reader;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::Event;

const NAMESPACE: &str = r#" xmlns="http://www.w3.org/2000/svg""#;

/// Gives a document that a browser takes for an image, or else what is wrong with this one.
pub fn read(svg: &str) -> Result<String, String> {
    let malformed = |error: &dyn std::fmt::Display| format!("its `svg` is not well formed: {error}");
    let svg = svg.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    let mut reader = Reader::from_str(svg);
    let mut whole = None;
    let mut depth = 0;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| malformed(&error))?;
        match &event {
            // Entities within entities can make a small document huge.
            Event::DocType(declared) if declared.contains(&b'[') => {
                return Err("its `svg` declares entities".into());
            }
            Event::Start(root) | Event::Empty(root) if whole.is_none() => {
                if root.name().as_ref() != b"svg" {
                    break;
                }
                let has_namespace =
                    root.try_get_attribute("xmlns").map_err(|error| malformed(&error))?.is_some();
                let (before, after) = svg.split_at(start + "<svg".len());
                whole = Some([before, if has_namespace { "" } else { NAMESPACE }, after].concat());
            }
            Event::GeneralRef(name)
                if !name.is_char_ref() && resolve_xml_entity(&String::from_utf8_lossy(name)).is_none() =>
            {
                return Err(malformed(&"it has a name such as &nbsp;, which only HTML knows"));
            }
            Event::Eof if depth > 0 => return Err(malformed(&"an element is not closed")),
            Event::Eof => break,
            _ => {}
        }
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
    }
    whole.ok_or("its `svg` does not start with <svg>".into())
}
