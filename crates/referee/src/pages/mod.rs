//! The web pages, put together from the files under `web/` into documents that need nothing else.

mod json;
pub mod report;
pub mod tuning;

use std::fmt::Write;

use include_dir::{Dir, File, include_dir};

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

const SHARED_STYLES: [&str; 4] = ["base.css", "boards.css", "picture.css", "plot.css"];

pub const REPORT: Page = Page {
    folder: "report",
    styles: &["report.css", "tables.css", "replay.css", "bracket.css", "ratings.css"],
};

pub const PLAY: Page = Page { folder: "play", styles: &["play.css"] };

const TUNING: Page = Page { folder: "tuning", styles: &[] };

/// It has all the scripts of its folder and of `shared`, and starts at its `main.js`.
pub struct Page {
    folder: &'static str,
    /// A later one overrides an earlier one.
    styles: &'static [&'static str],
}

fn text_of(path: &str) -> &'static str {
    WEB.get_file(path).and_then(File::contents_utf8).expect("only our own files are asked for")
}

impl Page {
    /// The document, as what comes before its data and what comes after.
    ///
    /// A page opened from disk may not import a file, so an import map gives each module as a `data:` URL.
    pub fn halves(&self) -> [String; 2] {
        let shared_styles = SHARED_STYLES.iter().map(|name| format!("shared/{name}"));
        let own_styles = self.styles.iter().map(|name| format!("{}/{name}", self.folder));
        let style = String::from_iter(shared_styles.chain(own_styles).map(|path| text_of(&path)));
        let folders = ["shared", self.folder].into_iter().filter_map(|folder| WEB.get_dir(folder));
        let paths = folders.flat_map(Dir::files).map(|file| file.path().to_string_lossy());
        let scripts = paths.filter(|path| path.ends_with(".js"));
        let imports =
            Vec::from_iter(scripts.map(|path| format!("\"#web/{path}\": \"{}\"", data_url(text_of(&path)))));
        let head = format!(
            "<style>\n{style}</style>\n\
             <script type=\"importmap\">{{\"imports\": {{\n{}\n}}}}</script>\n\
             <script type=\"module\">import \"#web/{}/main.js\";</script>",
            imports.join(",\n"),
            self.folder
        );
        let (before, after) =
            text_of("page.html").split_once("<!-- data -->").expect("page.html has a place for data");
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
