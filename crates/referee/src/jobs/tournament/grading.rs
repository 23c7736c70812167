//! Fitting `[grading]` to a tournament's contestants.

use referee_common::names::NormalName;
use referee_common::{Context, Result, refuse, text};
use referee_record::{Adjustment, Contestant, Grading, Manifest};

use super::options::RunOptions;

/// Sets the manifest's grading, with the names that the results use.
pub fn add_to(manifest: &mut Manifest, options: &RunOptions, context: &Context) -> Result<()> {
    let Some(written) = &options.settings.grading else { return Ok(()) };
    let is_played_alone = manifest.terms.game.players() == 1;
    if is_played_alone && !written.against.is_empty() {
        refuse!("[grading]: a game of one player has no opponents; use `score` in place of `against`");
    } else if !is_played_alone && written.score.is_some() {
        refuse!("[grading]: `score` is for a game of one player; use `against` or `place`");
    }
    for bot in written.against.keys() {
        refuse_unfit_opponent(bot, manifest)?;
    }
    let mut adjust = Vec::new();
    for adjustment in &written.adjust {
        match find_contestant(&adjustment.name, manifest) {
            Ok(who) => {
                if who.failure.is_some() || who.disqualified.is_some() {
                    context.warn(format!(
                        "[grading.adjust]: {:?} does not build or is disqualified, so the grade stays 0; change it in the sheet",
                        who.name
                    ));
                }
                adjust.push(Adjustment { name: who.name.clone(), ..adjustment.clone() });
            }
            // An entry that goes away does not stop a watch.
            Err(error) if options.is_watched => context.warn(error.to_string()),
            Err(error) => return Err(error),
        }
    }
    manifest.grading = Some(Grading { adjust, ..written.clone() });
    Ok(())
}

fn refuse_unfit_opponent(bot: &str, manifest: &Manifest) -> Result<()> {
    let house = Vec::from_iter(manifest.contestants.iter().filter(|who| who.house));
    match house.iter().find(|who| who.name == bot) {
        None if house.is_empty() => {
            refuse!("[grading] names the house bot {bot:?}, and there is none; add it under [house]")
        }
        None => refuse!(
            "[grading] names the house bot {bot:?}, which is not under [house]; the house bots are {}",
            text::list(house.iter().map(|who| &who.name))
        ),
        Some(Contestant { failure: Some(why), .. }) => {
            refuse!("[grading] gives points for beating the house bot {bot:?}, which does not build: {why}")
        }
        Some(_) => Ok(()),
    }
}

/// By its name in the results, or else by the name or the id of one of its students.
fn find_contestant<'a>(word: &str, manifest: &'a Manifest) -> Result<&'a Contestant> {
    let contestants = || manifest.contestants.iter().filter(|who| !who.house);
    if let Some(who) = contestants().find(|who| who.name == word) {
        return Ok(who);
    }
    let name = NormalName::of(word);
    let goes_by_it = |who: &&Contestant| {
        let mut other_ids = manifest.students_of(&who.name).flat_map(|student| &student.other_ids);
        let is_it = |own: &&str| *own == word || NormalName::of(own).is_same(&name);
        manifest.identifiers(who).iter().any(is_it) || other_ids.any(|id| id == word)
    };
    match Vec::from_iter(contestants().filter(goes_by_it))[..] {
        [only] => Ok(only),
        [] if manifest.absent().any(|student| student.goes_by(word)) => {
            refuse!(
                "[grading.adjust]: {word:?} has no submission, and so no grade to adjust; remove that line"
            )
        }
        [] => {
            let nearest = text::nearest(word, contestants().map(|who| &*who.name)).unwrap_or_default();
            refuse!("[grading.adjust]: there is no contestant {word:?}; did you mean {nearest:?}?")
        }
        ref several => {
            let names = text::list(several.iter().map(|who| &who.name));
            refuse!("[grading.adjust]: {word:?} may be any of {names}; name one of them")
        }
    }
}
