//! Reading a compiler's log.

use referee_common::text;

/// The line of a compiler's log that best says what is wrong.
pub fn first_error(log: &str) -> String {
    let lines = || {
        log.lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with('#') && !line.starts_with("collect2:"))
    };
    let names_an_error = |line: &&str| {
        ["error:", "error[", "fatal:", "undefined reference", "relocation truncated", "multiple definition"]
            .iter()
            .any(|mark| line.to_lowercase().contains(mark))
    };
    let line =
        lines().find(names_an_error).or(lines().next()).unwrap_or("the compiler failed and printed nothing");
    // Python and Node name the place on a line of its own, first.
    let place = lines().next().filter(|_| {
        line.split(':').next().is_some_and(|word| word.ends_with("Error") && !word.contains(' '))
    });
    text::shorten(
        &place.filter(|place| *place != line).map_or(line.into(), |place| format!("{place}: {line}")),
        300,
    )
}
