//! The name that each submission gets.

use std::collections::BTreeMap;

use referee_common::names::composed;
use referee_common::{Result, refuse};
use referee_record::{Contestant, Skipped};

use super::spec::{self, BotSource};
use super::{IntakeOptions, Submission};

impl Submission {
    /// Whether its name already stands for somebody else in these results. What the tournament file says of that
    /// name, such as a disqualification, is then not about this submission. `kept` is its name in the earlier run.
    fn is_later_namesake(&self, kept: Option<&str>, earlier: &[Contestant]) -> bool {
        let Some(id) = &self.id else { return false };
        match kept {
            Some(kept) => kept == format!("{} ({id})", self.name),
            None => earlier
                .iter()
                .any(|who| who.id.is_some() && *who.download_name.as_ref().unwrap_or(&who.name) == self.name),
        }
    }

    /// What the earlier run of the same results called it.
    fn earlier_name<'a>(&self, earlier: &'a [Contestant]) -> Option<&'a str> {
        let find =
            |test: &dyn Fn(&Contestant) -> bool| earlier.iter().find(|who| test(who)).map(|who| &*who.name);
        if self.id.is_some() {
            return find(&|who| who.id == self.id);
        }
        let is_entry_of = |who: &Contestant| who.stated.entry_name.as_ref() == Some(&self.name);
        let is_renamed =
            matches!(self.source, BotSource::Path(_)) && find(&|who| who.name == self.name).is_none();
        find(&is_entry_of).filter(|_| is_renamed)
    }
}

/// The contest's submissions and the bots that are named one by one, sorted by their final names.
pub fn name_all(
    entries: Vec<Submission>,
    options: &IntakeOptions,
    skipped: &mut Vec<Skipped>,
) -> Result<Vec<Submission>> {
    let intake = options.intake;
    let earlier = options.earlier.map_or(&[][..], |earlier| &earlier.contestants);
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for submission in &entries {
        *uses.entry(submission.name.clone()).or_default() += 1;
    }
    let mut all = Vec::new();
    for mut submission in entries {
        let kept = submission.earlier_name(earlier);
        let has_withdrawn_namesake = kept.is_none()
            && options.earlier.iter().flat_map(|earlier| &earlier.rejudges).any(|past| {
                past.name == submission.name
                    && past.id.is_some()
                    && submission.id.is_some()
                    && past.id != submission.id
            });
        if has_withdrawn_namesake || submission.is_later_namesake(kept, earlier) {
            let own_name = composed(&submission.name);
            submission.aliases.retain(|alias| composed(alias) != own_name);
        }
        let given = submission.aliases.iter().find_map(|alias| intake.names.get(alias));
        let is_taken = has_withdrawn_namesake
            || uses[&submission.name] > 1
            || earlier.iter().any(|who| who.name == submission.name);
        let name = match (given.map(String::as_str).or(kept), &submission.id) {
            (Some(name), _) => name.into(),
            (None, Some(id)) if is_taken => format!("{} ({id})", submission.name),
            (None, _) => submission.name.clone(),
        };
        all.push(Submission { name, ..submission });
    }
    let taken: Vec<&str> = all.iter().map(|submission| submission.name.as_str()).collect();
    let specs = Vec::from_iter(intake.named_bots().cloned());
    for (index, (name, spec)) in spec::names(&specs, &taken).iter().zip(&specs).enumerate() {
        let submission =
            Submission { is_house: index >= intake.bots.len(), ..Submission::of_spec(name, spec) };
        let kept = submission.earlier_name(earlier).filter(|_| spec.name.is_none());
        // A flag may also name an executable without what follows its last dot.
        let cut = name.rsplit_once('.').filter(|_| spec.name.is_none()).map(|(stem, _)| stem.into());
        all.push(Submission {
            name: kept.unwrap_or(name).into(),
            aliases: Vec::from_iter(cut),
            ..submission
        });
    }
    all.sort_by(|a, b| a.name.cmp(&b.name));
    if intake.is_unattended {
        let clashes = all.chunk_by(|a, b| a.name == b.name).filter(|same| same.len() > 1);
        let names = Vec::from_iter(clashes.map(|same| same[0].name.clone()));
        for submission in
            all.extract_if(.., |submission| submission.is_entry && names.contains(&submission.name))
        {
            let reason = format!("another entry would also be the contestant {:?}", submission.name);
            skipped.push(Skipped { name: submission.shown, reason, warning: true });
        }
    }
    if let Some([one, other, ..]) = all.chunk_by(|a, b| a.name == b.name).find(|same| same.len() > 1) {
        refuse!(
            "{} and {} would both be the contestant {:?}; remove one, or rename it \
             (NAME=BOT on the command line, [names] in a tournament file)",
            one.shown,
            other.shown,
            one.name
        );
    }
    Ok(all)
}
