//! With aliases, no page or file holds another student's name, id or refused text.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::cases;
use crate::common::{Desk, SMALLEST_SH};

/// Each field is a marker that nothing else in a page looks like.
struct Student {
    name: String,
    id: String,
    refused: String,
}

fn in_short_words(word: &str) -> String {
    format!("{} {} {}", &word[..3], &word[3..6], &word[6..])
}

impl Student {
    fn new(rng: &mut ChaCha8Rng) -> Student {
        let mut word = || String::from_iter((0..9).map(|_| rng.random_range('a'..='z')));
        let name = format!("{} {}", word(), word());
        let refused = word();
        // Many names have only short words.
        let (name, refused) = match rng.random() {
            true => (name, refused),
            false => (in_short_words(&name[..9]), in_short_words(&refused)),
        };
        Student { name, refused, id: rng.random_range(7_000_000..8_000_000).to_string() }
    }

    fn markers(&self) -> Vec<&str> {
        self.name
            .split(' ')
            .filter(|word| word.len() > 3)
            .chain([&*self.name, &*self.id, &*self.refused])
            .collect()
    }

    /// The first three kinds are those that leak most easily. All write their input to standard error.
    fn bot(&self, kind: usize, is_judged: bool) -> String {
        let Student { name, id, refused } = self;
        let reply = match (kind, is_judged) {
            (0, _) => refused.clone(),
            (1, true) => format!("fine, by {name}"),
            (1, false) => "1".into(),
            (2, true) => "fine".into(),
            (2, false) => return SMALLEST_SH.into(),
            (3, _) => format!("fine {id}"),
            (4, _) => {
                return format!(
                    "#!/bin/sh\nread -r input < game.in; echo $input {name} {refused} >&2; exit 1"
                );
            }
            _ => return format!("no program of {name}"),
        };
        format!("#!/bin/sh\nread -r input < game.in; echo $input >&2; printf '{reply}' > game.out")
    }
}

#[test]
fn no_marker_is_where_it_must_not_be() {
    needs!("sandbox", "sh", "python3");
    let games = [
        None,
        Some((2, "finish")),
        Some((2, "botzone")),
        Some((3, "finish")),
        Some((3, "at-once")),
        Some((3, "botzone")),
    ];
    for ((case, mut rng), game) in cases(6).zip(games.into_iter().cycle()) {
        let desk = Desk::new();
        let students = Vec::from_iter((0..5).map(|_| Student::new(&mut rng)));
        let mut roster = String::from("id,name\n");
        for (index, student @ Student { name, id, .. }) in students.iter().enumerate() {
            let kind = if index < 3 { index } else { rng.random_range(0..6) };
            desk.write(
                format!("class/{name}_{id}_assignsubmission_file_/game"),
                student.bot(kind, game.is_some()),
            );
            roster += &format!("{id},{name}\n");
        }
        let copied = students[..4].choose(&mut rng).unwrap();
        let mut file = format!(
            "submissions = 'class'\nroster = 'roster.csv'\n[disqualified]\n{} = 'copied from {} ({})'\n",
            students[4].id, copied.name, copied.id
        );
        if let Some((players, style)) = game {
            desk.write("judge.py", include_str!("echoing_judge.py"));
            file += &format!("[judge]\nprogram = 'judge.py'\nplayers = {players}\n");
            file += &format!("initdata = {{ players = {players}, style = '{style}' }}\n");
        }
        desk.write("roster.csv", roster).write("cup.toml", file);
        desk.typed("run cup.toml --out out").expect(0);
        desk.typed("publish out --out site --aliases").expect(0);
        desk.typed("feedback out --out pages --aliases").expect(0);

        let own_page = desk.read(format!("pages/{}.html", students[0].id));
        assert!(students[0].markers().iter().all(|marker| own_page.contains(marker)), "case {case}");
        for folder in ["site", "pages"] {
            for file in referee_common::files::walk(&desk.path(folder)).unwrap() {
                let path = format!("{folder}/{}", file.display());
                let text = desk.read(&path).to_lowercase();
                let others = students.iter().filter(|student| path != format!("pages/{}.html", student.id));
                for marker in others.flat_map(Student::markers) {
                    assert!(
                        !text.contains(marker) && !path.contains(marker),
                        "case {case}: {path} holds {marker}"
                    );
                }
            }
        }
        let is_judged = game.is_some();
        assert!(
            !is_judged || desk.read("site/index.html").contains(r#","fine","#),
            "case {case} shows no move"
        );
    }
}
