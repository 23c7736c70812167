//! An assessment as Markdown, for the summary of a GitHub Actions job.

use referee_common::text;

use super::{Assessment, Gate};

pub fn render(assessment: &Assessment) -> String {
    let row = |gate: &Gate| {
        let result = if gate.passed { "pass" } else { "**FAIL**" };
        format!("| {} | {result} | {} |\n", literal(&gate.name), literal(&gate.detail))
    };
    let body = text::lines(assessment.body.trim_end());
    let longest_run = body.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!(
        "### {}: {}\n\n| Gate | Result | Measured |\n|---|---|---|\n{}\n{fence}text\n{body}\n{fence}\n\n",
        if assessment.passed() { "Passed" } else { "Failed" },
        literal(&assessment.title),
        assessment.gates.iter().map(row).collect::<String>()
    )
}

/// One line in which nothing is markup.
fn literal(line: &str) -> String {
    let escape = |c| "\\`*_[]<>&|~#$@:!".contains(c).then_some('\\').into_iter().chain([c]);
    text::plain(line).chars().flat_map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_cannot_leave_its_cell_or_its_fence() {
        let gates = vec![Gate::new("gate", false, "a|b\n<img>")];
        let summary = render(&Assessment {
            title: "[x](y)".into(),
            body: "````\n# out\n".into(),
            gates,
            json: ().into(),
        });
        assert!(summary.starts_with(r"### Failed: \[x\](y)"), "{summary}");
        assert!(summary.contains(r"| gate | **FAIL** | a\|b\\n\<img\> |"), "{summary}");
        assert!(summary.ends_with("`````text\n````\n# out\n`````\n\n"), "{summary}");
    }
}
