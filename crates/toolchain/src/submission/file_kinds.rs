//! What a loose file among the entries is, as far as its name says, if no language claims it.

use std::path::Path;

use crate::archive;
use crate::languages::Languages;

/// The extensions of documents that an organizer keeps among the entries.
const DOCUMENTS: &str = "md toml csv tsv xls xlsx ods numbers json yml yaml html log in out";

/// The extensions of sources and of built programs.
const PROGRAMS: &str = "adb apk asm bas bash bat class clj cmd cob cr cs d dart dpr elm erl ex exe exs f f90 f95 fs \
    groovy hs ipynb jar jl kt kts lisp lua m ml mm nim php pl ps1 pyc pyw r rb rkt s sb3 scala scm sh swift tcl \
    ts tsx v vb vbs wasm zig zsh";

/// What an editor or a mail program adds to the name of a source.
const ADDED_ENDINGS: &str = "txt rtf doc docx pdf";

fn has_extension(path: &Path, extensions: &str) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.split_whitespace().any(|extension| own.eq_ignore_ascii_case(extension))
}

pub fn is_document(path: &Path) -> bool {
    has_extension(path, DOCUMENTS) || path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
}

/// Whether it is meant as a program, though it cannot be built.
pub fn is_meant_as_program(path: &Path, languages: &Languages) -> bool {
    has_extension(path, PROGRAMS) || archive::is_archive(path) || has_two_endings(path, languages)
}

/// As `ada.cpp.txt` and `ada.tar.xz` have.
pub fn has_two_endings(path: &Path, languages: &Languages) -> bool {
    let inner = path.with_extension("");
    let is_compressed = archive::refusal(&path.to_string_lossy()).is_some();
    (is_compressed || has_extension(path, ADDED_ENDINGS))
        && (languages.knows(&inner) || has_extension(&inner, "tar"))
}
