//! Botzone's two forms, JSON and simple. In both, a bot is given its whole history when it starts,
//! and only the new request if it has stayed alive.

mod fouls;
mod shapes;

use referee_common::text;
use referee_exec::RunReport;
use referee_games::{Foul, words};
use referee_record::{Json, JsonError, KEEP_RUNNING, MessageForm};
use serde::Serialize;

pub use fouls::{foul_after, foul_at_the_end};
pub use shapes::LineShapes;

use super::{BotMessage, Protocol, TurnLimits};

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

/// Whether a program printed the line with which it asks to stay alive, whatever became of it then.
pub fn asks_to_stay_alive(report: &RunReport) -> bool {
    String::from_utf8_lossy(report.stdout.bytes()).lines().any(|line| line.trim_end().ends_with(KEEP_RUNNING))
}

/// The output without that line at its end.
pub fn without_keep_running(output: &str) -> &str {
    output.trim_end().strip_suffix(KEEP_RUNNING).unwrap_or(output)
}

#[derive(Default)]
pub struct BotzoneJson {
    history: History,
    /// Whether `data` and `globaldata` are left out until they are set, rather than given as "".
    no_empty_data: bool,
}

impl BotzoneJson {
    pub fn new(form: MessageForm) -> BotzoneJson {
        BotzoneJson { history: History::default(), no_empty_data: form == MessageForm::JsonWithoutEmptyData }
    }
}

impl Protocol for BotzoneJson {
    fn ask(&mut self, request: &Json) {
        self.history.requests.push(request.clone());
    }

    fn newest_input(&self) -> String {
        format!("{}\n", self.history.requests.last().map_or("", Json::as_str))
    }

    fn whole_input(&self, limits: TurnLimits) -> String {
        let history = &self.history;
        let empty = (!self.no_empty_data).then(|| Json::of(""));
        let input = JsonInput {
            requests: &history.requests,
            responses: &history.responses,
            data: history.data.as_ref().or(empty.as_ref()),
            globaldata: history.globaldata.as_ref().or(empty.as_ref()),
            time_limit: limits.time_ms as f64 / 1000.0,
            memory_limit: limits.memory_mib,
        };
        serde_json::to_string(&input).expect("its keys are strings") + "\n"
    }

    fn read(&mut self, output: String) -> Result<BotMessage, Foul> {
        let output = without_keep_running(&output);
        let whole = Json::parse(output, MAX_DEPTH).map_err(|error| {
            let advice = match error {
                JsonError::Syntax(_) => "; if it uses the simple form, name it in simple_bots",
                JsonError::TooDeep { .. } => "",
            };
            Foul::Malformed(format!("wrote {}, which {error}{advice}", words::quote(output)))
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
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<&'a Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    globaldata: Option<&'a Json>,
    /// In seconds.
    time_limit: f64,
    /// In MiB.
    memory_limit: u64,
}

pub struct BotzoneSimple {
    history: History,
    shapes: LineShapes,
}

impl BotzoneSimple {
    pub fn new(shapes: LineShapes) -> BotzoneSimple {
        BotzoneSimple { history: History::default(), shapes }
    }
}

impl Protocol for BotzoneSimple {
    fn ask(&mut self, request: &Json) {
        self.history.requests.push(request.clone());
        self.shapes.choose_by(request);
    }

    fn newest_input(&self) -> String {
        let request = self.history.requests.last().map(|request| self.shapes.write(request));
        format!("{}\n", request.unwrap_or_default().trim_end())
    }

    fn whole_input(&self, _: TurnLimits) -> String {
        let history = &self.history;
        let mut input = format!("{}\n", history.requests.len());
        let mut add_line = |message: &Json| {
            input += self.shapes.write(message).trim_end();
            input.push('\n');
        };
        for (turn, request) in history.requests.iter().enumerate() {
            add_line(request);
            if let Some(response) = history.responses.get(turn) {
                add_line(response);
            }
        }
        for kept in [&history.data, &history.globaldata] {
            add_line(kept.as_ref().unwrap_or(&Json::of("")));
        }
        input
    }

    fn read(&mut self, output: String) -> Result<BotMessage, Foul> {
        let output = without_keep_running(&output);
        let mut lines = output.splitn(4, '\n').map(str::trim_end);
        let response = self.shapes.read(lines.next().unwrap_or(""))?;
        let mut next = || lines.next().filter(|line| !line.is_empty()).map(Json::of);
        self.history.add(OutputParts { response, debug: next(), data: next(), globaldata: next() })
    }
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
        let mut protocol = BotzoneSimple::new(LineShapes::of_fields(&["x", "y"]));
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
