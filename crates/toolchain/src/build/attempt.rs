//! One way to compile a source.

use std::collections::BTreeSet;

use super::compile::Candidate;
use crate::languages::second_tries::SecondTry;

#[derive(Clone)]
pub struct Attempt<'a> {
    pub candidate: &'a Candidate<'a>,
    /// The main source's name in the working copy.
    pub source: String,
    pub standard: Option<&'static SecondTry>,
    pub repairs: Vec<&'static SecondTry>,
    /// The headers that the compiler did not find.
    pub missing_headers: BTreeSet<String>,
    /// Whether the sources are rewritten as UTF-8, with plain spaces and line ends.
    pub is_cleaned: bool,
    /// Set once static linking has failed, as it does for arrays of over 2 GiB.
    pub is_dynamic: bool,
    /// Set once the compiler has asked for another name.
    pub is_renamed: bool,
}

impl<'a> Attempt<'a> {
    /// The source as it was given.
    pub fn new(candidate: &'a Candidate<'a>, source: String) -> Attempt<'a> {
        Attempt {
            candidate,
            source,
            standard: None,
            repairs: Vec::new(),
            missing_headers: BTreeSet::new(),
            is_cleaned: false,
            is_dynamic: false,
            is_renamed: false,
        }
    }

    pub fn second_tries(&self) -> impl Iterator<Item = &'static SecondTry> {
        self.candidate.second_try.into_iter().chain(self.repairs.iter().copied()).chain(self.standard)
    }
}
