//! The names that Windows does not give to a file, and what stands in for them there.

/// A byte that cannot be in a name is written as the private character this far above it, as Cygwin and WSL do.
const STAND_INS: u32 = 0xF000;

/// Whether Windows takes the name for a device, as it does `aux` and `NUL.txt`.
pub fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ').to_ascii_lowercase();
    match stem.strip_prefix("com").or(stem.strip_prefix("lpt")) {
        Some(number) => number.chars().count() == 1 && "0123456789¹²³".contains(number),
        None => ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&stem.as_str()),
    }
}

/// Whether Windows takes every name in this path, which has `/` between them.
pub fn suits_windows(path: &[u8]) -> bool {
    for_windows(path).as_bytes() == path
}

/// The path with stand-ins for all that Windows does not take. No name in it can be a drive or a device.
pub fn for_windows(path: &[u8]) -> String {
    Vec::from_iter(path.split(|&byte| byte == b'/').map(name_for_windows)).join("/")
}

fn name_for_windows(name: &[u8]) -> String {
    let is_device = is_reserved(&String::from_utf8_lossy(name));
    let mut fit = String::new();
    let mut end = 0;
    for chunk in name.utf8_chunks() {
        for c in chunk.valid().chars() {
            let is_first = end == 0;
            end += c.len_utf8();
            let is_unfit = c < ' '
                || "\"*:<>?\\|".contains(c)
                || byte_for(c).is_some()
                || (is_first && is_device)
                || (end == name.len() && ['.', ' '].contains(&c));
            if is_unfit { fit.extend(c.to_string().bytes().map(stand_in)) } else { fit.push(c) }
        }
        end += chunk.invalid().len();
        fit.extend(chunk.invalid().iter().copied().map(stand_in));
    }
    fit
}

/// The reverse of [`for_windows`], for a path with either separator.
pub fn from_windows(path: &str) -> Vec<u8> {
    let bytes_of = |c: char| byte_for(c).map_or_else(|| c.to_string().into_bytes(), |byte| vec![byte]);
    path.replace('\\', "/").chars().flat_map(bytes_of).collect()
}

fn stand_in(byte: u8) -> char {
    char::from_u32(STAND_INS + u32::from(byte)).expect("the private characters are all valid")
}

fn byte_for(stand_in: char) -> Option<u8> {
    u8::try_from(u32::from(stand_in).checked_sub(STAND_INS)?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_names_stay() {
        for path in ["game.c", "src/auxiliary.h", "com10", "a.aux", "棋/my bot (2).py", "null", ".git/x"] {
            assert!(suits_windows(path.as_bytes()), "{path}");
        }
        assert_eq!(from_windows(r"src\lib/a.c"), b"src/lib/a.c");
    }

    #[test]
    fn other_names_get_stand_ins_and_come_back() {
        let texts = [
            "aux.c",
            "lib/NUL",
            "Com1 .tar.gz",
            "lpt²",
            "C:x",
            r"a\b",
            "a./b",
            "a ",
            "..",
            "\u{F03A}",
            "a\n",
        ];
        for path in texts.map(str::as_bytes).into_iter().chain([&b"\xC6\xE5.c"[..], b"\xFF."]) {
            let fit = for_windows(path);
            assert!(!suits_windows(path), "{fit}");
            assert!(!fit.contains([':', '\\', '\n']), "{fit}");
            assert!(!fit.split('/').any(|name| is_reserved(name) || name.ends_with(['.', ' '])), "{fit}");
            assert_eq!(from_windows(&fit), path);
        }
    }
}
