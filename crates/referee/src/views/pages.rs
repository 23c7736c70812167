//! The web pages, put together from the files under `web/` into documents that need nothing else.

use std::fmt::Write;

use referee_games::planes::Board;
use serde_json::{Value, json};

/// Files of `web/`, each with its path there.
type WebFiles = &'static [(&'static str, &'static str)];

macro_rules! files {
    ($folder:literal: $($name:literal)*) => {
        &[$((concat!($folder, "/", $name), include_str!(concat!("../../web/", $folder, "/", $name)))),*]
    };
}

const SHELL: &str = include_str!("../../web/page.html");

const SHARED: WebFiles = files!("shared":
    "base.css" "boards.css" "picture.css"
    "dom.js" "grid.js" "language.js" "masthead.js" "numbers.js" "pick15.js" "picture.js" "planes.js" "sky.js" "storage.js"
);

pub const REPORT: Page = Page {
    entry: "report/main.js",
    files: files!("report":
        "report.css" "tables.css" "replay.css" "bracket.css" "ratings.css"
        "about.js" "bracket.js" "contestant.js" "cross.js" "data.js" "follow.js" "forfeit.js" "history.js" "main.js" "matches.js" "pair.js"
        "parts.js" "place.js" "player.js" "ratings.js" "replay.js" "rounds.js" "scenes.js" "schedule.js" "standings.js"
    ),
};

pub const PLAY: Page = Page {
    entry: "play/main.js",
    files: files!("play":
        "play.css" "judged.js" "main.js" "menu.js" "pad.js" "pick15.js" "planes.js" "presses.js" "score.js"
        "server.js" "sketch.js"
    ),
};

pub struct Page {
    entry: &'static str,
    files: WebFiles,
}

impl Page {
    /// The document, as what comes before its data and what comes after.
    ///
    /// A page opened from disk may not import a file, so an import map gives each module as a `data:` URL.
    pub fn halves(&self) -> [String; 2] {
        let files = |ending| SHARED.iter().chain(self.files).filter(move |(path, _)| path.ends_with(ending));
        let style: String = files(".css").map(|(_, text)| *text).collect();
        let imports: Vec<String> =
            files(".js").map(|(path, text)| format!("\"#web/{path}\": \"{}\"", data_url(text))).collect();
        let head = format!(
            "<style>\n{style}</style>\n\
             <script type=\"importmap\">{{\"imports\": {{\n{}\n}}}}</script>\n\
             <script type=\"module\">import \"#web/{}\";</script>",
            imports.join(",\n"),
            self.entry
        );
        let (before, after) = SHELL.split_once("<!-- data -->").expect("page.html has a place for data");
        [before.replace("<!-- style and scripts -->", &head), after.into()]
    }
}

/// Escapes what a URL, a JSON string or a script element would each give a special meaning.
fn data_url(script: &str) -> String {
    let mut url = String::from("data:text/javascript;charset=utf-8,");
    for character in script.chars() {
        if character.is_ascii_control() || "%#\"\\<".contains(character) {
            let _ = write!(url, "%{:02X}", character as u8);
        } else {
            url.push(character);
        }
    }
    url
}

/// A board of the plane game, as both pages read it.
pub fn board_json(board: Board) -> Value {
    json!({"size": board.size(), "planes": board.planes()})
}
