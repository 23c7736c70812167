//! Keeps `web/shared/types.d.ts`, against which the pages' scripts are checked, equal to the types that they are sent.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::extras::page_data::Hint;
use crate::generated::assert_current;
use crate::pages::report::packed::PackedReplay;
use crate::pages::report::writer::Report;
use crate::pages::tuning::TuningPage;
use crate::server::state::PlayState;

/// By name.
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        let is_declared = T::output_path().is_some();
        if is_declared && !self.0.contains_key(&T::ident(&config)) {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            self.0.insert(T::ident(&config), declaration.replace(" \n", "\n"));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_current() {
    let mut all = Declarations(BTreeMap::new());
    all.visit::<Report>();
    all.visit::<PackedReplay>();
    all.visit::<PlayState>();
    all.visit::<Hint>();
    all.visit::<TuningPage>();
    let heading =
        "// Written from the Rust types by `REFEREE_UPDATE=1 cargo test --lib`. Do not edit it.\n\n";
    assert_current(
        "web/shared/types.d.ts",
        &(heading.to_owned() + &Vec::from_iter(all.0.into_values()).join("\n")),
    );
}
