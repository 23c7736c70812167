//! A file of openings, which holds one `initdata` a line.

use std::path::Path;

use referee_common::{LocalEncoding, Reading, Result, files, refuse};
use referee_record::Json;

const MAX_MIB: u64 = 1;

/// The JSON text of each opening. A line that is not JSON is a string, and an empty line is none.
pub fn read_openings(path: &Path, encoding: LocalEncoding) -> Result<Vec<String>> {
    let name = path.display().to_string();
    let decoded = encoding.decode(&files::read_at_most(path, MAX_MIB, "a file of openings")?);
    if decoded.reading == Reading::Misfit {
        refuse!("{}", encoding.remark(&name, decoded.reading).unwrap_or_default());
    }
    let text = decoded.text.trim_end_matches('\x1A').replace("\r\n", "\n");
    let mut openings = Vec::new();
    for (number, line) in
        (1..).zip(text.split(['\n', '\r']).map(str::trim)).filter(|(_, line)| !line.is_empty())
    {
        let opening = match Json::parse_or_quote(line) {
            Ok(value) => value,
            Err(error) => {
                refuse!("{name}, line {number}, {error}; to give it as text, write it as a JSON string")
            }
        };
        openings.push(opening.as_str().into());
    }
    if openings.is_empty() {
        refuse!("{name} holds no opening; give one initdata on each line");
    }
    Ok(openings)
}
