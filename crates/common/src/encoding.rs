//! Text that is not Unicode. Its encoding is named by the organizer and never detected: on a short name,
//! a detector is as often wrong as right.

use std::ffi::OsStr;
use std::fmt;
use std::str::FromStr;

use encoding_rs::{Encoding, GB18030, UTF_8, WINDOWS_1252};
use serde::{Deserialize, Serialize};
use yore::code_pages::{CP437, CP850};

/// The encoding of whatever is not Unicode: the key `encoding` of a tournament file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct LocalEncoding(Charset);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Charset {
    Web(&'static Encoding),
    /// This and the next are the code pages of DOS, in which Windows still writes the names in a zip.
    Cp437,
    Cp850,
}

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
    pub const WESTERN: LocalEncoding = LocalEncoding(Charset::Web(WINDOWS_1252));

    pub fn decode(self, bytes: &[u8]) -> Decoded {
        let is_unicode = Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok();
        let (text, has_misfits) = match if is_unicode { Charset::Web(UTF_8) } else { self.0 } {
            Charset::Web(encoding) => {
                let (text, _, has_misfits) = encoding.decode(bytes);
                (text, has_misfits)
            }
            Charset::Cp437 => (CP437.decode(bytes), false),
            Charset::Cp850 => (CP850.decode(bytes), false),
        };
        let reading = match (is_unicode, has_misfits) {
            (true, _) => Reading::Unicode,
            (false, false) => Reading::Local,
            (false, true) => Reading::Misfit,
        };
        Decoded { text: text.into_owned(), reading }
    }

    /// A text in the encoding that [`LocalEncoding::decode`] finds in `original`, with its byte order mark if it has one.
    pub fn encode_like(self, original: &[u8], text: &str) -> Vec<u8> {
        let (charset, mark_length) = match Encoding::for_bom(original) {
            Some((encoding, mark_length)) => (Charset::Web(encoding), mark_length),
            None if str::from_utf8(original).is_ok() => (Charset::Web(UTF_8), 0),
            None => (self.0, 0),
        };
        [&original[..mark_length], &LocalEncoding(charset).encode(text)].concat()
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self.0 {
            // `encoding_rs` reads UTF-16, but does not write it.
            Charset::Web(encoding) => match encoding.name() {
                "UTF-16LE" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                "UTF-16BE" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                _ => encoding.encode(text).0.into_owned(),
            },
            Charset::Cp437 => CP437.encode_lossy(text, b'?').into_owned(),
            Charset::Cp850 => CP850.encode_lossy(text, b'?').into_owned(),
        }
    }

    pub fn file_name(self, name: impl AsRef<OsStr>) -> String {
        self.decode(name.as_ref().as_encoded_bytes()).text
    }

    /// What to tell the user about `what`, unless it was Unicode.
    pub fn remark(self, what: &str, reading: Reading) -> Option<String> {
        const FIX: &str =
            "name another with the key `encoding` or --encoding, such as windows-1252, or cp850 for a zip";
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
        LocalEncoding(Charset::Web(GB18030))
    }
}

impl FromStr for LocalEncoding {
    type Err = String;

    /// UTF-16 is refused: a file's name cannot be in it, and a text in it has a byte order mark.
    fn from_str(label: &str) -> Result<LocalEncoding, String> {
        match Encoding::for_label(label.as_bytes()) {
            Some(encoding) if encoding.is_ascii_compatible() => Ok(LocalEncoding(Charset::Web(encoding))),
            _ if label.eq_ignore_ascii_case("cp437") => Ok(LocalEncoding(Charset::Cp437)),
            _ if label.eq_ignore_ascii_case("cp850") => Ok(LocalEncoding(Charset::Cp850)),
            _ => Err(format!(
                "{label:?} is not known; use one such as gb18030, big5, shift_jis, euc-kr, windows-1251, windows-1252, cp437 or cp850"
            )),
        }
    }
}

impl fmt::Display for LocalEncoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Charset::Web(encoding) => f.write_str(&encoding.name().to_lowercase()),
            Charset::Cp437 => f.write_str("cp437"),
            Charset::Cp850 => f.write_str("cp850"),
        }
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
