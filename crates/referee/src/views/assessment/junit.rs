//! An assessment as JUnit XML: one suite, with a test case for each gate.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use referee_common::text;

use super::{Assessment, Gate};

type Xml = Writer<Vec<u8>>;

/// XML cannot hold most control characters even as entities, so they are escaped first.
pub fn render(assessment: &Assessment) -> io::Result<Vec<u8>> {
    let Assessment { title, body, gates, .. } = assessment;
    let title = text::plain(title);
    let body = text::lines(body);
    let tests = gates.len().to_string();
    let failures = gates.iter().filter(|gate| !gate.passed).count().to_string();
    let totals = [("name", title.as_str()), ("tests", &tests), ("failures", &failures), ("errors", "0")];
    let suite = |xml: &mut Xml| {
        gates.iter().try_for_each(|gate| case(xml, gate, &title, &body))?;
        xml.create_element("system-out").write_text_content(BytesText::new(&body)).map(drop)
    };
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(totals).write_inner_content(|xml| {
        xml.create_element("testsuite").with_attributes(totals).write_inner_content(suite).map(drop)
    })?;
    xml.get_mut().push(b'\n');
    Ok(xml.into_inner())
}

fn case(xml: &mut Xml, gate: &Gate, suite: &str, body: &str) -> io::Result<()> {
    let name = text::plain(&gate.name);
    let detail = text::plain(&gate.detail);
    let case =
        xml.create_element("testcase").with_attributes([("name", name.as_str()), ("classname", suite)]);
    if gate.passed {
        return case.write_empty().map(drop);
    }
    let failure = |xml: &mut Xml| {
        let failure = xml.create_element("failure").with_attribute(("message", detail.as_str()));
        failure.write_text_content(BytesText::new(body)).map(drop)
    };
    case.write_inner_content(failure).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_and_control_characters_stay_text() {
        let gates = vec![Gate::new("good", true, ""), Gate::new("bad", false, "wrote \"<x>\"\0")];
        let assessment =
            Assessment { title: "a&b".into(), body: "]]></failure>\x1b".into(), gates, json: ().into() };
        let xml = String::from_utf8(render(&assessment).unwrap()).unwrap();
        assert!(xml.contains(r#"<testsuite name="a&amp;b" tests="2" failures="1" errors="0">"#), "{xml}");
        assert!(xml.contains(r#"<testcase name="good" classname="a&amp;b"/>"#), "{xml}");
        let failure = r#"message="wrote &quot;&lt;x&gt;&quot;\u{0}">]]&gt;&lt;/failure&gt;\u{1b}</failure>"#;
        assert!(xml.contains(failure), "{xml}");
    }
}
