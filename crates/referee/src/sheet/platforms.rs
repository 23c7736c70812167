//! Which row of a sheet holds its headings, and which columns say who a row is.

use super::cells::SheetRow;

pub struct SheetLayout {
    pub id: usize,
    /// In Moodle's worksheet: the word before each id, such as "Participant".
    pub id_prefix: Option<String>,
    /// The parts of the name.
    pub name: Vec<usize>,
    pub alias: Option<usize>,
    /// Whether rows without an id follow the headings, as Canvas's "Points Possible" does.
    pub has_subheadings: bool,
}

impl SheetLayout {
    /// `None` unless `headings` are those of a known kind of sheet. `next` is the row after them.
    pub fn of(headings: &SheetRow, next: Option<&SheetRow>) -> Option<SheetLayout> {
        let columns = |names: &[&str]| Vec::from_iter(names.iter().filter_map(|name| headings.column(name)));
        let name = [
            &["name"][..],
            &["Student"],
            &["Full name"],
            &["First Name", "Last Name"],
            &["FirstName", "LastName"],
        ]
        .into_iter()
        .map(columns)
        .find(|parts| !parts.is_empty());
        // In German, the heading of Moodle's first column is "ID" too.
        let is_plain = headings.column("id").is_some() && headings.column("name").is_some();
        let id_prefix = next
            .and_then(|next| moodle_word(next.value(0)))
            .filter(|_| is_like_moodles(headings) && !is_plain);
        // A title may be one such word.
        let is_title = headings.length() == 1 && next.is_some_and(|next| next.length() > 1);
        let id = match headings.column("id").or(headings.column("Username")).filter(|_| !is_title) {
            _ if id_prefix.is_some() => 0,
            id => id?,
        };
        // Moodle's headings are in the site's language, and the name is second unless marking is anonymous.
        let in_moodle = || id_prefix.iter().map(|_| usize::from(headings.value(1) != "Status")).collect();
        Some(SheetLayout {
            id,
            name: name.unwrap_or_else(in_moodle),
            alias: headings.column("alias"),
            has_subheadings: headings.column("SIS Login ID").is_some()
                || (headings.value(id) == "ID" && headings.column("Student").is_some()),
            id_prefix: id_prefix.map(String::from),
        })
    }

    /// The id in a row, or what is wrong with it.
    pub fn id_in<'a>(&self, row: &'a SheetRow) -> Result<&'a str, String> {
        let id = row.value(self.id);
        let is_rounded = id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok();
        match &self.id_prefix {
            _ if id.is_empty() => Err("it has no id".into()),
            _ if is_rounded => {
                Err(format!("a spreadsheet has rounded its id to {id}; export the sheet again"))
            }
            Some(word) if moodle_word(id) == Some(word) => Ok(id[word.len()..].trim_start()),
            Some(word) => Err(format!("it starts with {id:?}, and not with {word:?} and a number")),
            // This is how an export keeps leading zeros from a spreadsheet.
            None => Ok(id.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(id)),
        }
    }
}

fn is_like_moodles(headings: &SheetRow) -> bool {
    headings.values().filter(|value| !value.is_empty()).count() >= 4
        && moodle_word(headings.value(0)).is_none()
        && !headings.value(0).eq_ignore_ascii_case("Username")
}

/// The word of a cell such as "Participant 1201". Some languages leave out the space.
fn moodle_word(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    // Fewer letters are more likely part of an id.
    let is_word = word.len() >= 6 && !word.contains(|c: char| c.is_ascii_digit());
    (is_word && word.len() < cell.len()).then_some(word.trim_end())
}
