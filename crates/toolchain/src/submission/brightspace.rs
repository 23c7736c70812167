//! The times in the names of Brightspace's download, such as `Mar 1, 2026 926 PM`.

use crate::pattern::Pattern;

static TIME: Pattern = Pattern::new(concat!(
    r"^(?:(?<day_first>\d+) )?(?<month>[A-Za-z]{3})\D*?(?: (?<day>\d\d?))?,? (?<year>\d{4}) ",
    r"(?<hour>\d\d?)[:_]?(?<minute>\d\d)(?: (?<half>[AP]M))?$",
));
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// The same time in a form that sorts, such as `2026-03-01 21:26`. `None` if its month is not an English one.
pub fn sortable_time(written: &str) -> Option<String> {
    let found = TIME.find(written)?;
    let number = |group: &str| found.group(group)?.parse::<u32>().ok();
    let month = 1 + MONTHS
        .iter()
        .position(|month| found.group("month").is_some_and(|it| it.eq_ignore_ascii_case(month)))?;
    let day = number("day").or(number("day_first"))?;
    let hour = match found.group("half") {
        Some("PM") => number("hour")? % 12 + 12,
        Some(_) => number("hour")? % 12,
        None => number("hour")?,
    };
    Some(format!("{}-{month:02}-{day:02} {hour:02}:{:02}", number("year")?, number("minute")?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_a_time_sorts() {
        let cases = [
            ("Mar 1, 2026 926 PM", "2026-03-01 21:26"),
            ("Dec 31, 2025 1205 AM", "2025-12-31 00:05"),
            ("Sept. 9, 2026 12_30 PM", "2026-09-09 12:30"),
            ("1 March, 2026 2126", "2026-03-01 21:26"),
        ];
        for (written, sortable) in cases {
            assert_eq!(sortable_time(written).as_deref(), Some(sortable));
        }
        assert_eq!(sortable_time("1 janv. 2026 2126").as_deref(), Some("2026-01-01 21:26"));
        assert_eq!(sortable_time("1 Okt 2026 2126"), None);
    }
}
