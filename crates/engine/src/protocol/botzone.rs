//! Botzone's two forms, JSON and simple. In both, a bot is given its whole history on every turn.

use referee_common::text;
use referee_games::{Foul, words};
use serde_json::{Value, json};

use super::{BotMessage, Protocol, TurnLimits};

const KEEP_RUNNING: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";
const MAX_DATA: usize = 100 << 10;
const MAX_DEBUG: usize = 1 << 10;

/// What one bot has been asked and has answered in one game.
#[derive(Default)]
struct History {
    requests: Vec<Value>,
    responses: Vec<Value>,
    /// Comes back on the next turn only.
    data: Option<Value>,
    /// Comes back until it is replaced.
    globaldata: Option<Value>,
}

/// The parts of a bot's output, in either form.
#[derive(Default)]
struct OutputParts {
    response: Value,
    debug: Option<Value>,
    data: Option<Value>,
    globaldata: Option<Value>,
}

impl History {
    fn add(
        &mut self,
        OutputParts { response, debug, data, globaldata }: OutputParts,
    ) -> Result<BotMessage, Foul> {
        let size = |value: &Value| value.as_str().map_or_else(|| value.to_string().len(), str::len);
        if data.iter().chain(&globaldata).chain([&response]).any(|value| size(value) > MAX_DATA) {
            return Err(Foul::Malformed(format!(
                "wrote a response or data of more than {} KiB",
                MAX_DATA >> 10
            )));
        }
        self.data = data;
        self.globaldata = globaldata.or(self.globaldata.take());
        self.responses.push(response.clone());
        Ok(BotMessage {
            response,
            debug: debug.map(|debug| text::shorten(&text::of_json(&debug), MAX_DEBUG)),
        })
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
    fn input(&mut self, request: &Value, limits: TurnLimits) -> String {
        let history = &mut self.history;
        history.requests.push(request.clone());
        let or_empty = |value: &Option<Value>| value.clone().unwrap_or("".into());
        let input = json!({
            "requests": history.requests,
            "responses": history.responses,
            "data": or_empty(&history.data),
            "globaldata": or_empty(&history.globaldata),
            "time_limit": limits.time_ms as f64 / 1000.0,
            "memory_limit": limits.memory_mib,
        });
        input.to_string() + "\n"
    }

    fn read(&mut self, output: String) -> Result<BotMessage, Foul> {
        refuse_keep_running(&output)?;
        let whole: Value = serde_json::from_str(&output).map_err(|error| {
            let wrote = words::quote(&output);
            Foul::Malformed(format!(
                "wrote {wrote}, which is not one JSON value ({error}); a bot in the simple form is named in simple_bots"
            ))
        })?;
        let part = |key| whole.get(key).cloned();
        self.history.add(match part("response") {
            Some(response) => OutputParts {
                response,
                debug: part("debug"),
                data: part("data"),
                globaldata: part("globaldata"),
            },
            None => OutputParts { response: whole, ..OutputParts::default() },
        })
    }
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
    fn input(&mut self, request: &Value, _: TurnLimits) -> String {
        let history = &mut self.history;
        history.requests.push(request.clone());
        let mut input = format!("{}\n", history.requests.len());
        let mut add_line = |message: &Value| {
            input += flatten(message, &self.fields).trim_end();
            input.push('\n');
        };
        for (earlier, response) in history.requests.iter().zip(&history.responses) {
            add_line(earlier);
            add_line(response);
        }
        add_line(request);
        add_line(history.data.as_ref().unwrap_or(&Value::Null));
        add_line(history.globaldata.as_ref().unwrap_or(&Value::Null));
        input
    }

    fn read(&mut self, output: String) -> Result<BotMessage, Foul> {
        refuse_keep_running(&output)?;
        let mut lines = output.splitn(4, '\n').map(str::trim_end);
        let response = unflatten(lines.next().unwrap_or(""), &self.fields)?;
        let mut next = || lines.next().filter(|line| !line.is_empty()).map(Value::from);
        self.history.add(OutputParts { response, debug: next(), data: next(), globaldata: next() })
    }
}

/// A message in the simple form. An object gives its values, in the order of `fields` if there are any.
fn flatten(message: &Value, fields: &[String]) -> String {
    let join = |values: Vec<&Value>| {
        values.into_iter().map(|value| flatten(value, fields)).collect::<Vec<_>>().join(" ")
    };
    match message {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        Value::Array(items) => join(items.iter().collect()),
        Value::Object(object) if fields.is_empty() => join(object.values().collect()),
        Value::Object(object) => join(fields.iter().filter_map(|field| object.get(field)).collect()),
        other => other.to_string(),
    }
}

/// A line of the simple form as an object with these fields, or as a string if there are none.
fn unflatten(line: &str, fields: &[String]) -> Result<Value, Foul> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let value = |word: &str| {
        word.parse::<i64>()
            .map(Value::from)
            .or(word.parse::<serde_json::Number>().map(Value::from))
            .unwrap_or(word.into())
    };
    match fields.len() {
        0 => Ok(line.trim().into()),
        wanted if wanted == words.len() => {
            Ok(fields.iter().cloned().zip(words.into_iter().map(value)).collect())
        }
        _ => Err(Foul::Malformed(format!(
            "wrote {}; a response is \"{}\"",
            words::quote(line),
            fields.join(" ")
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: TurnLimits = TurnLimits { time_ms: 1500, memory_mib: 256 };

    fn json_turn(protocol: &mut BotzoneJson, request: u32, output: &str) -> Value {
        let input = serde_json::from_str(&protocol.input(&request.into(), LIMITS)).unwrap();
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
        assert_eq!(protocol.input(&json!({"y": 2, "x": -1}), LIMITS), "1\n-1 2\n\n\n");
        let message = protocol.read("3 up\r\nthinking\nkept\nalways\n".into());
        assert_eq!(
            message,
            Ok(BotMessage { response: json!({"x": 3, "y": "up"}), debug: Some("thinking".into()) })
        );
        assert_eq!(protocol.input(&json!({"x": 4, "y": 5}), LIMITS), "2\n-1 2\n3 up\n4 5\nkept\nalways\n");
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
