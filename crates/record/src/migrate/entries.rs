//! Format 1 read names by two rules that no longer apply. It cut an executable's name at its last dot, and it took
//! a name that does not fit the tournament's encoding for Windows-1252. A resume kept those names in formats 2 and 3.

use std::path::Path;

use referee_common::{LocalEncoding, Reading, files};

use crate::contestant::Contestant;
use crate::stated::StatedEntry;

pub fn describe(who: &Contestant, folder: &Path, encoding: LocalEncoding) -> StatedEntry {
    let is_executable = who.language == "executable";
    let was_cut = is_executable && who.source.rsplit_once('.').is_some_and(|(stem, _)| stem == who.name);
    let whole_name = if was_cut { &who.source } else { &who.name };
    let entry_name = misfit_reading(whole_name, encoding).unwrap_or(whole_name.clone());

    let kept = Some(who.kept_in(folder)).filter(|kept| files::is_inside(folder, kept));
    let file_names = kept.and_then(|kept| files::walk(&kept).ok()).unwrap_or_default();
    let has_misfit =
        file_names.iter().any(|name| misfit_reading(&name.to_string_lossy(), encoding).is_some());
    StatedEntry {
        entry_name: Some(entry_name).filter(|name| *name != who.name),
        file_name_encoding: has_misfit.then_some(LocalEncoding::WESTERN),
        line_ends_may_differ: true,
    }
}

/// How a name reads today, if its bytes in Windows-1252 do not fit `encoding`.
fn misfit_reading(name: &str, encoding: LocalEncoding) -> Option<String> {
    let decoded = encoding.decode(&LocalEncoding::WESTERN.encode(name));
    (decoded.reading == Reading::Misfit).then_some(decoded.text)
}
