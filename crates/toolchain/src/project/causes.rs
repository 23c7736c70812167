//! Mistakes that a build lets through, and that end in a forfeit whose cause would be hard to see.

use std::path::Path;

use referee_common::text;
use referee_record::{LikelyCause, ONE_PROCESS, Symptom, WORKING_DIRECTORY};

use super::Project;
use crate::pattern::Pattern;

struct CodeMistake {
    /// The group `seen` is quoted in the advice.
    in_code: Pattern,
    symptom: Symptom,
    advice: &'static str,
}

pub const USE_INT_MAIN: &str = "use int main and return 0";

static MISTAKES: [CodeMistake; 3] = [
    CodeMistake {
        in_code: Pattern::new(r"(?m)^\s*(?<seen>void\s+main)\s*\((?:\s*void\s*|\s*|\s*int\b[^)]*)\)"),
        symptom: Symptom::StatusAfterMove,
        advice: USE_INT_MAIN,
    },
    CodeMistake {
        in_code: Pattern::new(
            r"(?:^|[^\w.]|os\.|process::|exec\.)(?<seen>fork\(\)|popen|multiprocessing|ProcessPoolExecutor|child_process|ProcessBuilder|Command(?:::new)?\()",
        ),
        symptom: Symptom::CrashOrNoOutput,
        advice: ONE_PROCESS,
    },
    CodeMistake {
        in_code: Pattern::new(
            r#"(?<seen>["'][^"'\n]*[^."'\n][/\\]game\.(?:in|out)["']|"\.\./game\.(?:in|out)")"#,
        ),
        symptom: Symptom::CrashOrNoOutput,
        advice: WORKING_DIRECTORY,
    },
];

static MISSING_RETURN: Pattern = Pattern::new(r"(?m)^\S.*: warning: .*\[-Wreturn-type\]");

impl Project<'_> {
    /// `log` is what the compiler said when it built `main`.
    pub fn likely_causes(&self, main: &Path, language: &str, log: &str) -> Vec<LikelyCause> {
        let mut causes = Vec::new();
        // Only in C++ may a compiler assume that the end of such a function is never reached.
        if let Some(warning) = MISSING_RETURN.find(log).filter(|_| language == "cpp") {
            let warning = text::shorten(&warning.whole(), 200);
            let advice = format!(
                "likely cause: a missing return, which -O2 turns into a crash or an endless loop ({warning})"
            );
            causes.push(LikelyCause { symptom: Symptom::CrashOrLimit, advice });
        }
        let Some(main) = self.code_file(main) else { return causes };
        let mut roots = self.unclaimed_helpers(&[main]);
        roots.retain(|helper| helper.is_in_language_of(main));
        let code = self.with_imports(&[&[main][..], &roots].concat());
        for CodeMistake { in_code, symptom, advice } in &MISTAKES {
            let seen =
                code.iter().find_map(|file| Some((file, in_code.find(self.text(file))?.group("seen")?)));
            if let Some((file, seen)) = seen {
                let advice = format!(
                    "likely cause: {} in {}; {advice}",
                    text::shorten(seen, 80),
                    self.show(&file.path)
                );
                causes.push(LikelyCause { symptom: *symptom, advice });
            }
        }
        causes
    }
}
