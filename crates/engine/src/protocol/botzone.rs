//! Botzone's two forms, JSON and simple. In both, a bot is given its whole history on every turn.

use indexmap::IndexMap;
use referee_common::text;
use referee_games::{Foul, words};
use referee_record::{Json, JsonError};
use serde::Serialize;

use super::{BotMessage, Protocol, TurnLimits};

const KEEP_RUNNING: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";
const MAX_DATA: usize = 100 << 10;
/// Less than a judge may write, so that a judge has room to put a response inside its own answer.
const MAX_DEPTH: usize = 100;
const MAX_DEBUG: usize = 1 << 10;

/// What one bot has been asked and has answered in one game.
#[derive(Default)]
struct History {
    requests: Vec<Json>,
    responses: Vec<Json>,
    /// Comes back on the next turn only.
    data: Option<Json>,
    /// Comes back until it is replaced.
    globaldata: Option<Json>,
}

/// The parts of a bot's output, in either form.
struct OutputParts {
    response: Json,
    debug: Option<Json>,
    data: Option<Json>,
    globaldata: Option<Json>,
}

impl History {
    fn add(
        &mut self,
        OutputParts { response, debug, data, globaldata }: OutputParts,
    ) -> Result<BotMessage, Foul> {
        let size = |value: &Json| value.text().len();
        if data.iter().chain(&globaldata).chain([&response]).any(|value| size(value) > MAX_DATA) {
            return Err(Foul::Malformed(format!(
                "wrote a response or data of more than {} KiB",
                MAX_DATA >> 10
            )));
        }
        self.data = data;
        self.globaldata = globaldata.or(self.globaldata.take());
        self.responses.push(response.clone());
        Ok(BotMessage { response, debug: debug.map(|debug| text::shorten(&debug.text(), MAX_DEBUG)) })
    }
}

fn refuse_keep_running(output: &str) -> Result<(), Foul> {
    if output.contains(KEEP_RUNNING) {
        return Err(Foul::Malformed(format!(
            "printed {KEEP_RUNNING}; staying alive between turns is not offered"
        )));
    }
    Ok(())
}

#[derive(Default)]
pub struct BotzoneJson {
    history: History,
}

impl Protocol for BotzoneJson {
    fn input(&mut self, request: &Json, limits: TurnLimits) -> String {
        let history = &mut self.history;
        history.requests.push(request.clone());
        let empty = Json::of("");
        let input = JsonInput {
            requests: &history.requests,
            responses: &history.responses,
            data: history.data.as_ref().unwrap_or(&empty),
            globaldata: history.globaldata.as_ref().unwrap_or(&empty),
            time_limit: limits.time_ms as f64 / 1000.0,
            memory_limit: limits.memory_mib,
        };
        serde_json::to_string(&input).expect("its keys are strings") + "\n"
    }

    fn read(&mut self, output: String) -> Result<BotMessage, Foul> {
        refuse_keep_running(&output)?;
        let whole = Json::parse(&output, MAX_DEPTH).map_err(|error| {
            let advice = match error {
                JsonError::Syntax(_) => "; a bot in the simple form is named in simple_bots",
                JsonError::TooDeep { .. } => "",
            };
            Foul::Malformed(format!("wrote {}, which {error}{advice}", words::quote(&output)))
        })?;
        let mut fields = whole.fields().unwrap_or_default();
        let mut part = |key| fields.swap_remove(key);
        self.history.add(match part("response") {
            Some(response) => OutputParts {
                response,
                debug: part("debug"),
                data: part("data"),
                globaldata: part("globaldata"),
            },
            None => OutputParts { response: whole, debug: None, data: None, globaldata: None },
        })
    }
}

#[derive(Serialize)]
struct JsonInput<'a> {
    requests: &'a [Json],
    responses: &'a [Json],
    data: &'a Json,
    globaldata: &'a Json,
    /// In seconds.
    time_limit: f64,
    /// In MiB.
    memory_limit: u64,
}

pub struct BotzoneSimple {
    history: History,
    /// The order of an object's values on a line.
    fields: Vec<String>,
}

impl BotzoneSimple {
    pub fn new(fields: Vec<String>) -> BotzoneSimple {
        BotzoneSimple { history: History::default(), fields }
    }
}

impl Protocol for BotzoneSimple {
    fn input(&mut self, request: &Json, _: TurnLimits) -> String {
        let history = &mut self.history;
        history.requests.push(request.clone());
        let mut input = format!("{}\n", history.requests.len());
        let mut add_line = |message: &Json| {
            input += flatten(message, &self.fields).trim_end();
            input.push('\n');
        };
        for (earlier, response) in history.requests.iter().zip(&history.responses) {
            add_line(earlier);
            add_line(response);
        }
        add_line(request);
        for kept in [&history.data, &history.globaldata] {
            add_line(kept.as_ref().unwrap_or(&Json::of("")));
        }
        input
    }

    fn read(&mut self, output: String) -> Result<BotMessage, Foul> {
        refuse_keep_running(&output)?;
        let mut lines = output.splitn(4, '\n').map(str::trim_end);
        let response = unflatten(lines.next().unwrap_or(""), &self.fields)?;
        let mut next = || lines.next().filter(|line| !line.is_empty()).map(Json::of);
        self.history.add(OutputParts { response, debug: next(), data: next(), globaldata: next() })
    }
}

/// A message in the simple form. An object gives its values, in the order of `fields` if there are any.
fn flatten(message: &Json, fields: &[String]) -> String {
    let values = match message.fields() {
        Some(object) if fields.is_empty() => Some(object.into_values().collect()),
        Some(object) => Some(fields.iter().filter_map(|field| object.get(field).cloned()).collect()),
        None => message.items(),
    };
    match values {
        Some(values) => Vec::from_iter(values.iter().map(|value| flatten(value, fields))).join(" "),
        None if message.as_str() == "null" => String::new(),
        None => message.text(),
    }
}

/// A line of the simple form as an object with these fields, or as a string if there are none.
fn unflatten(line: &str, fields: &[String]) -> Result<Json, Foul> {
    let words: Vec<&str> = line.split_whitespace().collect();
    match fields.len() {
        0 => Ok(Json::of(line.trim())),
        wanted if wanted == words.len() => Ok(Json::of(&IndexMap::<_, _>::from_iter(
            fields.iter().zip(words.into_iter().map(number_or_string)),
        ))),
        _ => Err(Foul::Malformed(format!(
            "wrote {}; a response is \"{}\"",
            words::quote(line),
            fields.join(" ")
        ))),
    }
}

/// A whole number may have a `+` or leading zeros, which JSON does not allow.
fn number_or_string(word: &str) -> Json {
    if let Ok(whole) = word.parse::<i64>() {
        return Json::of(&whole);
    }
    let is_number = |_: &Json| word.starts_with(|c: char| c == '-' || c.is_ascii_digit());
    Json::parse(word, 0).ok().filter(is_number).unwrap_or_else(|| Json::of(word))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    const LIMITS: TurnLimits = TurnLimits { time_ms: 1500, memory_mib: 256 };

    fn json_turn(protocol: &mut BotzoneJson, request: u32, output: &str) -> Value {
        let input = serde_json::from_str(&protocol.input(&Json::of(&request), LIMITS)).unwrap();
        protocol.read(output.into()).unwrap();
        input
    }

    #[test]
    fn the_json_form_gives_the_history_with_data_for_one_turn_and_globaldata_for_all() {
        let mut protocol = BotzoneJson::default();
        let first = json_turn(&mut protocol, 1, r#"{"response": "a", "data": [7], "globaldata": "g"}"#);
        let second = json_turn(&mut protocol, 2, r#"{"x": 3}"#);
        let third = json_turn(&mut protocol, 3, "0");
        let limits = r#""time_limit":1.5,"memory_limit":256"#;
        assert_eq!(
            first.to_string(),
            format!(r#"{{"requests":[1],"responses":[],"data":"","globaldata":"",{limits}}}"#)
        );
        assert_eq!([&second["data"], &second["globaldata"]], [&json!([7]), &json!("g")]);
        assert_eq!([&third["data"], &third["globaldata"]], ["", "g"]);
        assert_eq!([&third["requests"], &third["responses"]], [&json!([1, 2, 3]), &json!(["a", {"x": 3}])]);
    }

    #[test]
    fn the_simple_form_gives_a_line_for_each_message_in_the_order_of_the_fields() {
        let mut protocol = BotzoneSimple::new(vec!["x".into(), "y".into()]);
        assert_eq!(protocol.input(&Json::of(&json!({"y": 2, "x": -1})), LIMITS), "1\n-1 2\n\n\n");
        let message = protocol.read("3 up\r\nthinking\nkept\nalways\n".into());
        assert_eq!(
            message,
            Ok(BotMessage {
                response: Json::of(&json!({"x": 3, "y": "up"})),
                debug: Some("thinking".into())
            })
        );
        assert_eq!(
            protocol.input(&Json::of(&json!({"x": 4, "y": 5})), LIMITS),
            "2\n-1 2\n3 up\n4 5\nkept\nalways\n"
        );
        assert_eq!(
            protocol.read("1".into()),
            Err(Foul::Malformed("wrote \"1\"; a response is \"x y\"".into()))
        );
    }

    #[test]
    fn data_may_fill_its_limit_but_not_pass_it() {
        let read =
            |size| BotzoneJson::default().read(json!({"response": 1, "data": "d".repeat(size)}).to_string());
        assert!(read(MAX_DATA).is_ok());
        assert_eq!(
            read(MAX_DATA + 1),
            Err(Foul::Malformed("wrote a response or data of more than 100 KiB".into()))
        );
    }
}
