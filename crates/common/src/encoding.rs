//! Text that is not Unicode. Its encoding is named by the organizer and never detected: on a short name,
//! a detector is as often wrong as right.

use std::ffi::OsStr;
use std::fmt;
use std::str::FromStr;

use encoding_rs::{Encoding, GB18030, UTF_8, WINDOWS_1252};
use serde::{Deserialize, Serialize};

/// The encoding of whatever is not Unicode: the key `encoding` of a tournament file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct LocalEncoding(&'static Encoding);

/// How some bytes were read, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    #[default]
    Unicode,
    Local,
    /// Some bytes did not fit the local encoding, and became U+FFFD.
    Misfit,
}

pub struct Decoded {
    pub text: String,
    pub reading: Reading,
}

impl LocalEncoding {
    pub const WESTERN: LocalEncoding = LocalEncoding(WINDOWS_1252);

    pub fn decode(self, bytes: &[u8]) -> Decoded {
        let is_unicode = Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok();
        let (text, _, has_misfits) = if is_unicode { UTF_8 } else { self.0 }.decode(bytes);
        let reading = match (is_unicode, has_misfits) {
            (true, _) => Reading::Unicode,
            (false, false) => Reading::Local,
            (false, true) => Reading::Misfit,
        };
        Decoded { text: text.into_owned(), reading }
    }

    /// A text in the encoding that [`LocalEncoding::decode`] finds in `original`, with its byte order mark if it has one.
    pub fn encode_like(self, original: &[u8], text: &str) -> Vec<u8> {
        let (encoding, mark_length) = match Encoding::for_bom(original) {
            Some(marked) => marked,
            None => (if str::from_utf8(original).is_ok() { UTF_8 } else { self.0 }, 0),
        };
        // `encoding_rs` reads UTF-16, but does not write it.
        let encoded = match encoding.name() {
            "UTF-16LE" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "UTF-16BE" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => encoding.encode(text).0.into_owned(),
        };
        [&original[..mark_length], &encoded].concat()
    }

    pub fn file_name(self, name: impl AsRef<OsStr>) -> String {
        self.decode(name.as_ref().as_encoded_bytes()).text
    }

    /// What to tell the user about `what`, unless it was Unicode.
    pub fn remark(self, what: &str, reading: Reading) -> Option<String> {
        const FIX: &str = "name another with the key `encoding` or --encoding, such as windows-1252";
        match reading {
            Reading::Unicode => None,
            Reading::Local => {
                Some(format!("{what} is not Unicode, and was read as {self}; if that is wrong, {FIX}"))
            }
            Reading::Misfit => Some(format!("{what} is not Unicode, and does not fit {self}; {FIX}")),
        }
    }
}

impl Default for LocalEncoding {
    fn default() -> LocalEncoding {
        LocalEncoding(GB18030)
    }
}

impl FromStr for LocalEncoding {
    type Err = String;

    /// UTF-16 is refused: a file's name cannot be in it, and a text in it has a byte order mark.
    fn from_str(label: &str) -> Result<LocalEncoding, String> {
        match Encoding::for_label(label.as_bytes()) {
            Some(encoding) if encoding.is_ascii_compatible() => Ok(LocalEncoding(encoding)),
            _ => Err(format!(
                "{label:?} is not known; use one such as gb18030, big5, shift_jis, euc-kr, windows-1251 or windows-1252"
            )),
        }
    }
}

impl fmt::Display for LocalEncoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.name().to_lowercase())
    }
}

impl TryFrom<String> for LocalEncoding {
    type Error = String;

    fn try_from(label: String) -> Result<LocalEncoding, String> {
        label.parse()
    }
}

impl From<LocalEncoding> for String {
    fn from(encoding: LocalEncoding) -> String {
        encoding.to_string()
    }
}
