//! Taking in all the submissions of one tournament.

use std::sync::Arc;

use referee_common::{Context, Result, files, refuse, text};
use referee_record::{LayoutKind, MessageForm, Recipe, Skipped};

use super::contest;
use super::download::Download;
use super::listing::ContestListing;
use super::naming;
use super::{Framework, IntakeOptions, MainChoice, Submission};

#[derive(Default)]
pub struct Submissions {
    /// Sorted by name.
    pub contestants: Vec<Submission>,
    pub judge: Option<Submission>,
    pub framework: Option<Arc<Framework>>,
    pub skipped: Vec<Skipped>,
    pub layout: LayoutKind,
    /// See [`referee_record::Manifest::layout_pattern`].
    pub layout_pattern: Option<String>,
    /// See [`super::Intake::is_unattended`].
    pub are_unattended: bool,
}

impl Submissions {
    pub fn take(options: &IntakeOptions) -> Result<Submissions> {
        let IntakeOptions { intake, encoding, cache, context, .. } = *options;
        let archive = intake.contest.as_deref().filter(|contest| !contest.is_dir());
        let download = archive.map(|path| Download::unpack(path, encoding, cache, context)).transpose()?;
        let listing = match &intake.contest {
            Some(contest) => {
                contest::list(contest, download.as_ref().map_or(contest, Download::folder), options)?
            }
            None => ContestListing::default(),
        };
        let mut all = Submissions {
            skipped: listing.skipped,
            layout: listing.layout,
            layout_pattern: listing.pattern.map(|pattern| pattern.source),
            are_unattended: intake.is_unattended,
            ..Submissions::default()
        };
        for submission in naming::name_all(listing.submissions, options, &mut all.skipped)? {
            context.cancel.check()?;
            let mut submission = submission.read_files(options)?;
            if submission.is_entry {
                submission.origin = intake.contest.as_deref().map(files::resolve);
            }
            all.contestants.push(submission);
        }
        all.judge = intake.judge.as_ref().map(|source| Submission::of_judge(source, options)).transpose()?;
        for word in &intake.simple_bots {
            if let Some(named) = all.named(word, "simple_bots", context)? {
                named.profile.form = MessageForm::Simple;
            }
        }
        for (word, file) in &intake.main_files {
            if let Some(named) = all.named(word, "[main]", context)? {
                named.main = MainChoice::Named(file.clone());
            }
        }
        for (word, reason) in &intake.disqualified {
            match all.named(word, "[disqualified]", context)? {
                Some(named) if named.is_house => {
                    refuse!("[disqualified]: {word:?} is a house bot; remove it from [house] instead")
                }
                Some(named) => named.disqualified = Some(reason.clone()),
                None => {}
            }
        }
        if let Some(spec) = &intake.framework {
            let framework = Framework::take(spec, options.languages, cache)?;
            for submission in all.contestants.iter_mut().filter(|submission| !submission.is_exempt) {
                context.cancel.check()?;
                framework.lay_over(submission, options.languages, cache)?;
            }
            framework.refuse_if_no_entry_fits(&all.contestants)?;
            all.framework = Some(framework);
        }
        Ok(all)
    }

    /// As [`Submissions::find`], but an entry that goes away does not stop an unattended run.
    fn named(&mut self, word: &str, place: &str, context: &Context) -> Result<Option<&mut Submission>> {
        match self.find(word, place) {
            Err(_) if self.are_unattended => {
                context.warn(format!("{place}: {word:?} names no one contestant, and is passed over"));
                Ok(None)
            }
            found => Ok(Some(&mut self.contestants[found?])),
        }
    }

    /// The position of the contestant that `word` names: by its name, its id, or the raw name of its entry.
    /// `place` is where the word stood, for the refusal.
    pub fn find(&self, word: &str, place: &str) -> Result<usize> {
        let names = || self.contestants.iter().map(|submission| submission.name.as_str());
        if let Some(index) = names().position(|name| name == word) {
            return Ok(index);
        }
        let is_alias = |&index: &usize| self.contestants[index].aliases.iter().any(|alias| alias == word);
        match Vec::from_iter((0..self.contestants.len()).filter(is_alias))[..] {
            [index] => Ok(index),
            [] => {
                let nearest = text::nearest(word, names()).unwrap_or_default();
                refuse!("{place}: there is no contestant {word:?}; did you mean {nearest:?}?")
            }
            ref several => {
                let names = text::list(several.iter().map(|&index| &self.contestants[index].name));
                refuse!("{place}: {word:?} may be any of {names}; name one of them")
            }
        }
    }

    /// The contestants, then the judge.
    pub fn all(&self) -> impl Iterator<Item = &Submission> {
        self.contestants.iter().chain(&self.judge)
    }

    /// Whether nobody else's code is among them. A variable such as `LD_PRELOAD` could bring some in.
    pub fn are_all_builtin(&self) -> bool {
        self.all().all(|submission| {
            matches!(submission.recipe, Recipe::Builtin { .. }) && submission.settings.env.is_empty()
        })
    }
}
