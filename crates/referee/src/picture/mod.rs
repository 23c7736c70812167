//! What a judge shows, in its `display` or in a seat's view: a scene, or else text. The pages and the terminal draw
//! only what has been read here. A scene that is refused changes no result.

mod grid;
mod svg;

use referee_common::text;
use referee_record::Json;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use grid::Grid;

const MAX_SCENE_BYTES: usize = 64 << 10;

/// `web/shared/picture.js` draws it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Picture {
    Scene(Scene),
    /// Why a scene is not drawn.
    Refused(String),
    #[serde(untagged)]
    Text(String),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
    #[serde(flatten)]
    drawing: Drawing,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    caption: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum Drawing {
    Grid(Grid),
    Image { svg: String },
}

impl Picture {
    pub fn of(shown: &Json) -> Picture {
        match shown.fields().and_then(|mut fields| fields.swap_remove("scene")) {
            Some(scene) => Scene::read(&scene).map_or_else(Picture::Refused, Picture::Scene),
            None => Picture::Text(shown.text()),
        }
    }

    /// Whether it is a grid with a cell at this column and row.
    pub fn has_cell(&self, cell: [usize; 2]) -> bool {
        matches!(self, Picture::Scene(Scene { drawing: Drawing::Grid(grid), .. }) if grid.has_cell(cell))
    }

    /// For a terminal, in whole lines.
    pub fn text(&self) -> String {
        let text = match self {
            Picture::Text(text) => text.clone(),
            Picture::Refused(reason) => format!("The judge's scene is not drawn: {reason}"),
            Picture::Scene(Scene { drawing: Drawing::Grid(grid), caption }) => grid.text() + caption,
            Picture::Scene(Scene { drawing: Drawing::Image { .. }, caption }) => {
                format!("(An image, which only the report and `play --web` show.)\n{caption}")
            }
        };
        text::indent(&text::lines(&text), 2)
    }
}

impl Scene {
    fn read(scene: &Json) -> Result<Scene, String> {
        let bytes = scene.as_str().len();
        if bytes > MAX_SCENE_BYTES {
            return Err(format!("it has {bytes} bytes, and the limit is {} KiB", MAX_SCENE_BYTES >> 10));
        }
        let scene: Value = serde_json::from_str(scene.as_str()).map_err(|error| error.to_string())?;
        let drawing = match part::<Option<String>>(&scene, "svg")? {
            _ if !scene["grid"].is_null() => Drawing::Grid(Grid::read(&scene)?),
            Some(image) => Drawing::Image { svg: svg::read(&image)? },
            None => return Err("it has neither a `grid` nor an `svg`".into()),
        };
        Ok(Scene { drawing, caption: part(&scene, "caption")? })
    }
}

/// The value of a scene's key, or the default if there is none.
fn part<'a, T: Deserialize<'a> + Default>(scene: &'a Value, key: &str) -> Result<T, String> {
    let read = Option::<T>::deserialize(&scene[key]).map(Option::unwrap_or_default);
    read.map_err(|error| format!("its `{key}` is wrong: {}", text::shorten(&error.to_string(), 200)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn picture(scene: Value) -> Picture {
        Picture::of(&Json::of(&json!({"scene": scene})))
    }

    #[test]
    fn a_grid_lines_up_with_its_labels_marks_and_wide_characters() {
        let scene = json!({
            "grid": ["..X", ["将", 10, "p"]], "columns": "abc", "rows": [2, 1], "marks": [[2, 0]], "caption": "X to move",
            "legend": {"X": {"shape": "disc", "seat": 0}, "p": {"seat": 7, "text": "\u{1b}"}},
        });
        let expected = [
            "          a       b       c",
            "  2       .       .      [X]",
            "  1      将      10  \\u{1b}",
            "  X to move",
        ];
        assert_eq!(Vec::from_iter(picture(scene).text().lines()), expected);
    }

    #[test]
    fn a_wrong_scene_is_refused_with_its_cause() {
        let cases = [
            (json!("board"), "neither a `grid` nor an `svg`"),
            (json!({"grid": "..X"}), "its `grid` is wrong"),
            (json!({"grid": []}), "no cell"),
            (json!({"grid": [".".repeat(101)]}), "101 by 1"),
            (json!({"grid": ["."], "caption": "x".repeat(64 << 10)}), "the limit is 64 KiB"),
            (json!({"grid": ["."], "marks": [[0, 1]]}), "[0, 1]"),
            (json!({"grid": ["."], "legend": {"X": {"shape": "blob"}}}), "expected one of `disc`"),
            (json!({"grid": ["."], "legend": {"X": {"seat": 8}}}), "seat 8"),
            (json!({"svg": "<html/>"}), "does not start with <svg>"),
            (json!({"svg": "<svg><g></svg>"}), "not well formed"),
            (json!({"svg": "<svg>&#160;&lt;&nbsp;</svg>"}), "only HTML knows"),
            (json!({"svg": "<svg><g>"}), "not well formed"),
            (json!({"svg": "<!DOCTYPE svg [<!ENTITY a \"b\">]><svg/>"}), "entities"),
        ];
        for (scene, cause) in cases {
            let refused = picture(scene);
            assert!(
                matches!(&refused, Picture::Refused(reason) if reason.contains(cause)),
                "{}",
                refused.text()
            );
        }
    }

    #[test]
    fn an_image_gets_the_namespace_that_a_browser_needs() {
        let whole = r#"<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" width="9"/>"#;
        for svg in [whole, r#"<?xml version="1.0"?><svg width="9"/>"#] {
            assert_eq!(json!(picture(json!({"svg": svg}))), json!({"scene": {"svg": whole}}));
        }
    }
}
