//! Users' text: decoding it as it was saved, and showing it so that it stays text.

use std::ffi::OsStr;
use std::fmt::Display;

use crate::{LocalEncoding, System, file_names};

/// Reads UTF-8, or UTF-16 behind its byte order mark. Bytes that are neither become U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// A file's name for a message, where no tournament names an encoding.
pub fn file_name(name: impl AsRef<OsStr>) -> String {
    LocalEncoding::default().file_name(name)
}

/// Undoes what editors and web pages do to a text: line ends, odd spaces, and a last Ctrl-Z.
pub fn clean(text: &str) -> String {
    with_plain_spaces(text.trim_end_matches(['\x1A', '\r', '\n'])) + "\n"
}

/// The text with LF for each line end, and a plain space for each other kind.
pub fn with_plain_spaces(text: &str) -> String {
    let tidy = |c| match c {
        '\r' => Some('\n'),
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => Some(' '),
        '\u{200B}' | '\u{FEFF}' => None,
        other => Some(other),
    };
    text.replace("\r\n", "\n").chars().filter_map(tidy).collect()
}

/// The same lines with this in place of each LF or CRLF.
pub fn with_line_ends(bytes: &[u8], line_end: &[u8]) -> Vec<u8> {
    let mut converted = Vec::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")) {
            Some(content) => converted.extend(content.iter().chain(line_end)),
            None => converted.extend(line),
        }
    }
    converted
}

/// Characters that a terminal would obey, or that reorder the text around them.
fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

fn escape(text: &str, kept: &[char]) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_command(c) && !kept.contains(&c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// One line, with control characters escaped.
pub fn plain(text: &str) -> String {
    escape(text, &[])
}

/// As [`plain`], but newlines and tabs stay.
pub fn lines(text: &str) -> String {
    escape(text, &['\n', '\t'])
}

pub fn indent(text: &str, by: usize) -> String {
    text.lines().map(|line| format!("{:by$}{line}", "").trim_end().to_owned() + "\n").collect()
}

/// Puts a bar before each line, so that empty lines show.
pub fn quoted(text: &str) -> String {
    indent(&text.lines().map(|line| format!("| {line}\n")).collect::<String>(), 4)
}

/// Indented JSON, with a newline at its end.
pub fn pretty_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("our types have string keys") + "\n"
}

/// At most `most` characters, with dots if some were cut.
pub fn shorten(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.into(), |(end, _)| format!("{}...", &text[..end]))
}

/// One word of a shell command, safe to paste.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    if System::THIS == System::Windows {
        windows_shell_word(&word.as_ref().to_string_lossy())
    } else {
        unix_shell_word(word)
    }
}

/// Unlike the `shlex` crate, this escapes control characters, so that the command is safe to print too.
pub fn unix_shell_word(word: impl AsRef<OsStr>) -> String {
    let bytes = word.as_ref().as_encoded_bytes();
    let bare = |c: char| c.is_alphanumeric() || "_-+=/.,:@%~".contains(c);
    match str::from_utf8(bytes) {
        Ok(text) if !text.is_empty() && !text.starts_with(['~', '=']) && text.chars().all(bare) => {
            text.into()
        }
        Ok(text) if !text.contains(is_command) => format!("'{}'", text.replace('\'', r"'\''")),
        _ => format!("$'{}'", bytes.escape_ascii()),
    }
}

/// PowerShell and cmd both take double quotes. A word in which either would expand something is quoted for PowerShell.
fn windows_shell_word(word: &str) -> String {
    let is_quote = |c: char| matches!(c, '\'' | '\u{2018}'..='\u{201B}');
    let is_expanded = |c: char| "\"$`%".contains(c) || matches!(c, '\u{201C}'..='\u{201E}');
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || r"_-+=/\.:".contains(c)) {
        word.into()
    } else if word.contains(is_expanded) || word.ends_with('\\') {
        let doubled = word.chars().flat_map(|c| std::iter::repeat_n(c, if is_quote(c) { 2 } else { 1 }));
        format!("'{}'", plain(&String::from_iter(doubled)))
    } else {
        format!("\"{}\"", plain(word))
    }
}

/// A name made safe for a game id or a file name. If it had to be changed, a hash of the original is added.
pub fn slug(name: &str) -> String {
    let safe: String =
        name.chars().map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).take(32).collect();
    match safe.trim_start_matches('-') {
        safe if safe == name => name.into(),
        safe => format!(
            "{}~{:.6}",
            if safe.is_empty() { "_" } else { safe },
            blake3::hash(name.as_bytes()).to_hex()
        ),
    }
}

/// A slug that ends in a hash in any case, so that it is no device's name and differs from others by more than letter case.
pub fn hashed_slug(name: &str) -> String {
    format!("{}~{:.6}", slug(name), blake3::hash(name.as_bytes()).to_hex())
}

/// The slug, unless Windows reserves that.
pub fn file_slug(name: &str) -> String {
    Some(slug(name)).filter(|slug| !file_names::is_reserved(slug)).unwrap_or_else(|| hashed_slug(name))
}

/// Such as "1 game" and "2 games".
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{number} {noun}{}", if number == "1" { "" } else { ending })
}

/// The first few items, with commas between them.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 20;
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(SHOWN).map(|item| plain(&item.to_string())).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The known word that is most like `word`.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |other: &&str| strsim::jaro_winkler(&word.to_lowercase(), &other.to_lowercase());
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_are_quoted_for_the_shells_of_windows() {
        let quoted = [r"results\cup", r"C:\my bots\a&b", "", "$(it's)"].map(super::windows_shell_word);
        assert_eq!(quoted, [r"results\cup", r#""C:\my bots\a&b""#, r#""""#, "'$(it''s)'"]);
    }
}
