//! Which row of a sheet holds its headings, and which columns say who a row is.

use super::cells::SheetRow;

/// The headings that the user has named. The others are recognised.
#[derive(Clone, Default)]
pub struct SheetColumns {
    pub id: Option<String>,
    pub name: Option<String>,
    /// Empty if the sheet has no teams, whatever its headings say.
    pub team: Option<String>,
}

pub struct SheetLayout {
    pub id: usize,
    /// In Moodle's worksheet: the word before each id, such as "Participant".
    pub id_prefix: Option<String>,
    /// The columns with other ids of a student, such as their email address.
    pub other_ids: Vec<usize>,
    /// The parts of the name.
    pub name: Vec<usize>,
    pub alias: Option<usize>,
    pub team: Option<usize>,
    /// Whether rows without an id follow the headings, as Canvas's "Points Possible" does.
    pub has_subheadings: bool,
    /// In Brightspace's sheet, the column that ends each row.
    end_marker: Option<usize>,
    /// Whether a row may hold only an id, as that of a student without a GitHub account does.
    pub allows_bare_ids: bool,
}

const ID: [&str; 4] = ["id", "canvas_user_id", "OrgDefinedId", "Username"];
/// In GitHub Classroom's roster, and in its grades. Moodle's worksheet has a column `Identifier` too.
const CLASSROOM_ID: [&str; 2] = ["identifier", "roster_identifier"];
const GITHUB_USER: &str = "github_username";
/// Brightspace ends each row with this column, and starts each id with a `#`.
const BRIGHTSPACE_END: &str = "End-of-Line Indicator";
const OTHER_IDS: [&str; 10] = [
    "Email",
    "Email address",
    "ID number",
    "Username",
    "Student ID",
    "SIS User ID",
    "SIS Login ID",
    "user_id",
    "login_id",
    GITHUB_USER,
];
const NAME: [&[&str]; 5] =
    [&["name"], &["Student"], &["Full name"], &["First Name", "Last Name"], &["FirstName", "LastName"]];
const TEAM: [&str; 5] = ["team", "group", "group_name", "Team name", "Group name"];
/// Moodle's worksheet has this column only if the assignment is for groups.
const MOODLE_TEAM: [&str; 11] = [
    "Gruppe",
    "Grupo",
    "Groupe",
    "Gruppo",
    "Groep",
    "Grupa",
    "Grupp",
    "Skupina",
    "Группа",
    "小组",
    "グループ",
];

/// Blackboard's columns are in this order in every language.
const BLACKBOARD_NAME: [usize; 2] = [1, 0];
const BLACKBOARD_ID: usize = 2;

impl SheetLayout {
    /// `None` unless `headings` are those of a known kind of sheet, with all the `named` ones. `next` is the row after them.
    pub fn of(headings: &SheetRow, next: Option<&SheetRow>, named: &SheetColumns) -> Option<SheetLayout> {
        // A title may be one such word.
        if headings.length == 1 && next.is_some_and(|next| next.length > 1) {
            return None;
        }
        let columns = |names: &[&str]| Vec::from_iter(names.iter().filter_map(|name| headings.column(name)));
        let first_of = |names: &[&str]| names.iter().find_map(|name| headings.column(name));
        // In German, the heading of Moodle's first column is "ID" too.
        let is_plain = headings.column("id").is_some() && headings.column("name").is_some();
        let is_classrooms = headings.column(GITHUB_USER).is_some();
        let is_brightspaces = first_of(&["OrgDefinedId", BRIGHTSPACE_END]).is_some();
        let id_prefix = next.and_then(|next| moodle_word(next.value(0))).filter(|_| {
            is_like_moodles(headings)
                && !(is_plain || is_classrooms || is_brightspaces)
                && named.id.is_none()
                && !is_blackboards(headings)
        });
        let id = match &named.id {
            Some(heading) => headings.column(heading)?,
            None if id_prefix.is_some() => 0,
            None if is_classrooms => {
                first_of(&ID).or(first_of(&CLASSROOM_ID)).or(first_of(&[GITHUB_USER]))?
            }
            None => first_of(&ID).or(is_blackboards(headings).then_some(BLACKBOARD_ID))?,
        };
        let name = match (&named.name, NAME.into_iter().map(columns).find(|parts| !parts.is_empty())) {
            (Some(heading), _) => vec![headings.column(heading)?],
            (None, Some(parts)) => parts,
            // Moodle's headings are in the site's language, and the name is second unless marking is anonymous.
            (None, None) if id_prefix.is_some() => vec![usize::from(headings.value(1) != "Status")],
            (None, None) if is_blackboards(headings) => BLACKBOARD_NAME.into(),
            (None, None) => Vec::new(),
        };
        let team = match named.team.as_deref() {
            Some("") => None,
            Some(heading) => Some(headings.column(heading)?),
            None => first_of(&TEAM).or(id_prefix.and(first_of(&MOODLE_TEAM))),
        };
        Some(SheetLayout {
            id,
            other_ids: columns(&OTHER_IDS),
            name,
            alias: headings.column("alias"),
            team,
            has_subheadings: headings.column("SIS Login ID").is_some()
                || (headings.value(id) == "ID" && headings.column("Student").is_some()),
            end_marker: headings.column(BRIGHTSPACE_END),
            allows_bare_ids: is_classrooms,
            id_prefix: id_prefix.map(String::from),
        })
    }

    /// Whether a column says who a row is.
    pub fn identifies(&self, column: usize) -> bool {
        let others = self.name.iter().chain(&self.other_ids).chain(&self.alias).chain(&self.team);
        others.chain(&self.end_marker).chain([&self.id]).any(|&own| own == column)
    }

    /// Empty if the row has none.
    pub fn name_in(&self, row: &SheetRow) -> String {
        let parts = Vec::from_iter(self.name.iter().map(|&column| row.value(column)));
        parts.join(" ").replace('\u{A0}', " ").trim().into()
    }

    /// A cell that holds an id, without Brightspace's mark.
    pub fn bare_id<'a>(&self, cell: &'a str) -> &'a str {
        cell.strip_prefix('#').filter(|_| self.end_marker.is_some()).unwrap_or(cell)
    }

    /// The id in a row, or what is wrong with it.
    pub fn id_in<'a>(&self, row: &'a SheetRow) -> Result<&'a str, String> {
        let id = self.bare_id(row.value(self.id));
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

/// The heading of a column of grades ends in a bar and a number.
fn is_blackboards(headings: &SheetRow) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let mut grades = headings.values().skip(BLACKBOARD_ID + 1);
    grades.any(|heading| heading.rsplit_once(" |").is_some_and(|(_, number)| is_number(number)))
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
