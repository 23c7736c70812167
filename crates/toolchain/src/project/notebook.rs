//! The Python program in a Jupyter notebook: its code cells, without the commands that only Jupyter knows.

use serde::Deserialize;
use serde_json::Value;

use crate::pattern::Pattern;

/// The cell magics that run their cell as Python. Any other cell that starts with `%%` is left out.
const PYTHON_CELL_MAGICS: [&str; 4] = ["time", "timeit", "capture", "prun"];

/// A `%magic`, a `!shell` command, or a request for help such as `len?`. A variable may take its result.
static JUPYTER_COMMAND: Pattern = Pattern::new(
    r"^(?<indent>[ \t]*)(?:(?<assignment>[\w., ]+= *)?(?:%time +(?<timed>.+)|[%!].*)|\?.*|[\w.]+\?+ *)$",
);
static CALLS_DISPLAY: Pattern = Pattern::new(r"(?m)(?:^|[^\w.])display\(");
/// No statement may come before such an import.
static UP_TO_FUTURE_IMPORT: Pattern = Pattern::new(r"(?ms)\A.*^from __future__ [^\n]*\n");
/// Jupyter gives every notebook this function.
const DISPLAY: &str = "def display(*values, **options): pass\n";

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<NotebookCell>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
struct NotebookCell {
    cell_type: String,
    source: CellSource,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum CellSource {
    Whole(String),
    Lines(Vec<String>),
}

/// The error completes a sentence that starts with the file's name.
pub fn program(saved: &[u8]) -> Result<String, String> {
    let notebook: Notebook = serde_json::from_slice(saved.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(saved))
        .map_err(|_| "cannot be read as a Jupyter notebook; save it again, or hand in a .py file")?;
    let language = notebook.metadata["kernelspec"]["language"].as_str();
    if language.is_some_and(|language| !language.to_lowercase().starts_with("python")) {
        return Err("is a notebook in another language than Python".into());
    }
    let mut program = String::new();
    for cell in notebook.cells.into_iter().filter(|cell| cell.cell_type == "code") {
        let source = match cell.source {
            CellSource::Whole(text) => text,
            CellSource::Lines(lines) => lines.concat(),
        };
        program += &python_of_cell(&source);
    }
    if program.trim().is_empty() {
        return Err("has no cell with Python code; one that starts with %%writefile does not count".into());
    }
    if CALLS_DISPLAY.is_in(&program) {
        let opening = UP_TO_FUTURE_IMPORT.find(&program).map_or(0, |found| found.whole().len());
        program.insert_str(opening, DISPLAY);
    }
    Ok(program)
}

fn python_of_cell(source: &str) -> String {
    let magic = source.trim_start().strip_prefix("%%").and_then(|rest| rest.split_whitespace().next());
    if magic.is_some_and(|name| !PYTHON_CELL_MAGICS.contains(&name)) {
        return String::new();
    }
    // Jupyter takes the first line's indentation off the whole cell.
    let first_line = source.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let margin = &first_line[..first_line.len() - first_line.trim_start().len()];
    let mut python = String::new();
    let mut statement = OpenStatement::default();
    for line in source.lines().map(|line| line.strip_prefix(margin).unwrap_or(line)) {
        let replaced = if statement.goes_on() { None } else { without_jupyter_command(line) };
        let line = replaced.as_deref().unwrap_or(line);
        statement.read(line);
        python += line;
        python.push('\n');
    }
    python
}

/// `None` if the line is plain Python.
fn without_jupyter_command(line: &str) -> Option<String> {
    let found = JUPYTER_COMMAND.find(line)?;
    let indent = found.group("indent").unwrap_or_default();
    Some(match (found.group("assignment"), found.group("timed")) {
        (assignment, Some(timed)) => format!("{indent}{}{timed}", assignment.unwrap_or_default()),
        (Some(assignment), None) => format!("{indent}{assignment}[]"),
        (None, None) if indent.is_empty() => String::new(),
        (None, None) => format!("{indent}pass"),
    })
}

/// What the lines so far have left open. A line that continues a statement may start with `%` or `!=`.
#[derive(Default)]
struct OpenStatement {
    brackets: usize,
    /// The quotes that will end the open string.
    quotes: Option<&'static [u8]>,
    ends_in_backslash: bool,
}

impl OpenStatement {
    fn goes_on(&self) -> bool {
        self.brackets > 0 || self.quotes.is_some() || self.ends_in_backslash
    }

    fn read(&mut self, line: &str) {
        const QUOTES: [&[u8]; 4] = [b"\"\"\"", b"'''", b"\"", b"'"];
        self.ends_in_backslash = false;
        let mut rest = line.as_bytes();
        while let Some(&byte) = rest.first() {
            let mut length = 1;
            match (self.quotes, byte) {
                (_, b'\\') => {
                    self.ends_in_backslash = rest.len() == 1;
                    length = rest.len().min(2);
                }
                (Some(quotes), _) if rest.starts_with(quotes) => {
                    self.quotes = None;
                    length = quotes.len();
                }
                (None, b'#') => break,
                (None, b'"' | b'\'') => {
                    self.quotes = QUOTES.into_iter().find(|quotes| rest.starts_with(quotes));
                    length = self.quotes.map_or(1, <[u8]>::len);
                }
                (None, b'(' | b'[' | b'{') => self.brackets += 1,
                (None, b')' | b']' | b'}') => self.brackets = self.brackets.saturating_sub(1),
                _ => {}
            }
            rest = &rest[length..];
        }
    }
}
