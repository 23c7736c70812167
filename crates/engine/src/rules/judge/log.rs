//! The log that a judge is given on every turn. It can be many megabytes long, so it is never copied.

use referee_record::Json;

pub struct JudgeLog {
    /// The start of the judge's input, with a comma after each entry, and then the rest of the latest input.
    text: String,
    entries_end: usize,
    pub entry_count: u64,
    /// What a judge is told of the seats and the game, where there is anything to tell.
    pub settings: Option<Json>,
}

impl JudgeLog {
    pub fn new() -> JudgeLog {
        let text = String::from(r#"{"log":["#);
        JudgeLog { entries_end: text.len(), entry_count: 0, settings: None, text }
    }

    pub fn push(&mut self, entry: &str) {
        self.text.truncate(self.entries_end);
        self.text.extend([entry, ","]);
        self.entries_end = self.text.len();
        self.entry_count += 1;
    }

    /// The judge's whole input, with `latest` as the last entry. That entry is not kept.
    pub fn input(&mut self, latest: &str, initdata: &Json) -> &str {
        self.text.truncate(self.entries_end);
        self.text.extend([latest, "],"]);
        if let Some(settings) = &self.settings {
            self.text.extend([r#""settings":"#, settings.as_str(), ","]);
        }
        self.text.extend([r#""initdata":"#, initdata.as_str(), "}\n"]);
        &self.text
    }
}
