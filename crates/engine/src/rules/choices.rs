//! The legal replies that a judge lists for a seat.

use indexmap::IndexMap;
use referee_record::{Json, Notation};

#[derive(Clone)]
pub struct Choice {
    /// As a bot's response would reach the judge.
    pub response: Json,
    /// The cells of the grid that stand for it, each as a column and a row from the top left.
    pub cells: Vec<[usize; 2]>,
    /// The cell that a person picks first, such as that of the piece that moves.
    pub from: Option<[usize; 2]>,
    /// What a person is shown in place of the response.
    pub label: Option<String>,
}

impl Choice {
    /// Reads one seat's list. A reply that is listed at several cells is one choice. The error follows "its choices".
    pub fn list(listed: &Json, notation: Notation) -> Result<Vec<Choice>, &'static str> {
        let mut choices: IndexMap<String, Choice> = IndexMap::new();
        for item in listed.items().ok_or("are not a list")? {
            let mut fields = item.fields().unwrap_or_default();
            let reply = fields.swap_remove("move").unwrap_or_else(|| {
                fields.clear();
                item
            });
            let cell = |key: &str| serde_json::from_str(fields.get(key).map_or("null", Json::as_str));
            let at: Option<[usize; 2]> = cell("at").map_err(|_| "have an `at` that is not [column, row]")?;
            let from = cell("from").map_err(|_| "have a `from` that is not [column, row]")?;
            let label = fields.get("label").map(Json::text);
            let text = notation.write_response(&reply);
            let response = notation.read_response(&text).unwrap_or(reply);
            choices
                .entry(text)
                .or_insert(Choice { response, cells: Vec::new(), from, label })
                .cells
                .extend(at);
        }
        Ok(choices.into_values().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(listed: &str, notation: Notation) -> Result<Vec<String>, &'static str> {
        let choices = Choice::list(&Json::parse(listed, 9).unwrap(), notation)?;
        Ok(choices.iter().map(|choice| format!("{} {:?}", choice.response.as_str(), choice.cells)).collect())
    }

    #[test]
    fn a_choice_is_text_for_bots_that_write_text_and_counts_once() {
        let listed = r#"[{"move": 4, "at": [3, 0]}, "pass", {"move": "4", "at": [3, 1]}]"#;
        assert_eq!(read(listed, Notation::Text).unwrap(), [r#""4" [[3, 0], [3, 1]]"#, r#""pass" []"#]);
    }

    #[test]
    fn any_value_may_be_a_choice_in_botzones_protocol() {
        let listed = r#"[{"x": 1.50}, {"move": {"move": 2}}]"#;
        assert_eq!(read(listed, Notation::Json).unwrap(), [r#"{"x":1.50} []"#, r#"{"move":2} []"#]);
        assert!(read("{}", Notation::Json).is_err());
        assert!(read(r#"[{"move": 1, "at": [-1, 0]}]"#, Notation::Json).is_err());
    }
}
