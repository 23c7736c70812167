//! A folder of format 1 had no `.gitattributes`, so git may have converted the line ends of its kept submissions.

use referee_common::text;

/// Up to this size, each text file of a submission is tried with both kinds of line end.
const MOST_TEXTS: usize = 8;
const MOST_BYTES: usize = 4 << 20;

/// What the contents of these files may have been before that. The caller finds the right ones by their hash.
pub fn with_other_line_ends<'a>(files: &'a [&[u8]]) -> impl Iterator<Item = Vec<Vec<u8>>> + 'a {
    let is_text = |bytes: &[u8]| !bytes.contains(&0);
    let texts = files.iter().filter(|bytes| is_text(bytes)).count();
    let is_small = texts <= MOST_TEXTS && files.iter().map(|bytes| bytes.len()).sum::<usize>() <= MOST_BYTES;
    let mixes: Vec<Vec<bool>> = if is_small {
        (0..1u32 << texts).map(|mix| (0..texts).map(|text| mix & (1 << text) != 0).collect()).collect()
    } else {
        vec![vec![false; texts], vec![true; texts]]
    };
    mixes.into_iter().map(move |mix| {
        let mut has_crlf = mix.into_iter();
        let mut convert = |bytes: &[u8]| {
            text::with_line_ends(bytes, if has_crlf.next() == Some(true) { b"\r\n" } else { b"\n" })
        };
        files.iter().map(|&bytes| if is_text(bytes) { convert(bytes) } else { bytes.into() }).collect()
    })
}
