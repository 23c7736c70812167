//! A contestant whose files have not been read yet, and the name that it gets.

use std::collections::BTreeMap;

use referee_common::names::composed;
use referee_common::{Result, refuse};
use referee_record::{BotSettings, Contestant, IoMode, Member, Skipped};

use super::IntakeOptions;
use super::entry::{Entry, EntryKind};
use super::spec::{self, BotSource, BotSpec};

#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub id: Option<String>,
    /// What a platform's download calls it.
    pub download_name: Option<String>,
    pub submitters: Vec<Member>,
    /// The other words by which a tournament file or a flag may name it.
    pub aliases: Vec<String>,
    pub source: BotSource,
    /// Where it comes from, for a message.
    pub shown: String,
    pub io: Option<IoMode>,
    pub settings: BotSettings,
    /// Whether it comes from the contest, rather than being named by itself.
    pub is_entry: bool,
    pub is_house: bool,
    pub notes: Vec<String>,
}

impl Entrant {
    pub fn new(name: &str, source: BotSource, shown: String) -> Entrant {
        Entrant {
            name: name.into(),
            id: None,
            download_name: None,
            submitters: Vec::new(),
            aliases: Vec::new(),
            source,
            shown,
            io: None,
            settings: BotSettings::default(),
            is_entry: false,
            is_house: false,
            notes: Vec::new(),
        }
    }

    pub fn of_entry(entry: &Entry) -> Entrant {
        let path = BotSource::Path(entry.path.clone());
        let shown = path.to_string();
        let source = match entry.kind {
            EntryKind::Link => BotSource::Unusable("it is a link, and links are not followed"),
            _ => path,
        };
        Entrant { aliases: entry.raw_names(), is_entry: true, ..Entrant::new(&entry.stem, source, shown) }
    }

    pub fn of_spec(name: &str, spec: &BotSpec) -> Entrant {
        Entrant {
            io: spec.io,
            settings: spec.settings.clone(),
            ..Entrant::new(name, spec.source.clone(), spec.source.to_string())
        }
    }

    /// Whether its name already stands for somebody else in these results. What the tournament file says of that
    /// name, such as a disqualification, is then not about this entrant. `kept` is its name in the earlier run.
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
        let is_entry_of =
            |who: &Contestant| who.migrated.iter().any(|it| it.entry_name.as_ref() == Some(&self.name));
        let is_renamed =
            matches!(self.source, BotSource::Path(_)) && find(&|who| who.name == self.name).is_none();
        find(&is_entry_of).filter(|_| is_renamed)
    }
}

/// The contest's entrants and the bots that are named one by one, sorted by their final names.
pub fn name_all(
    entries: Vec<Entrant>,
    options: &IntakeOptions,
    skipped: &mut Vec<Skipped>,
) -> Result<Vec<Entrant>> {
    let intake = options.intake;
    let earlier = options.earlier.map_or(&[][..], |earlier| &earlier.contestants);
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for entrant in &entries {
        *uses.entry(entrant.name.clone()).or_default() += 1;
    }
    let mut all = Vec::new();
    for mut entrant in entries {
        let kept = entrant.earlier_name(earlier);
        let has_withdrawn_namesake = kept.is_none()
            && options.earlier.iter().flat_map(|earlier| &earlier.rejudges).any(|past| {
                past.name == entrant.name
                    && past.id.is_some()
                    && entrant.id.is_some()
                    && past.id != entrant.id
            });
        if has_withdrawn_namesake || entrant.is_later_namesake(kept, earlier) {
            let own_name = composed(&entrant.name);
            entrant.aliases.retain(|alias| composed(alias) != own_name);
        }
        let given = entrant.aliases.iter().find_map(|alias| intake.names.get(alias));
        let is_taken = has_withdrawn_namesake
            || uses[&entrant.name] > 1
            || earlier.iter().any(|who| who.name == entrant.name);
        let name = match (given.map(String::as_str).or(kept), &entrant.id) {
            (Some(name), _) => name.into(),
            (None, Some(id)) if is_taken => format!("{} ({id})", entrant.name),
            (None, _) => entrant.name.clone(),
        };
        all.push(Entrant { name, ..entrant });
    }
    let taken: Vec<&str> = all.iter().map(|entrant| entrant.name.as_str()).collect();
    let specs = Vec::from_iter(intake.named_bots().cloned());
    for (index, (name, spec)) in spec::names(&specs, &taken).iter().zip(&specs).enumerate() {
        let entrant = Entrant { is_house: index >= intake.bots.len(), ..Entrant::of_spec(name, spec) };
        let kept = entrant.earlier_name(earlier).filter(|_| spec.name.is_none());
        // A flag may also name an executable without what follows its last dot.
        let cut = name.rsplit_once('.').filter(|_| spec.name.is_none()).map(|(stem, _)| stem.into());
        all.push(Entrant { name: kept.unwrap_or(name).into(), aliases: Vec::from_iter(cut), ..entrant });
    }
    all.sort_by(|a, b| a.name.cmp(&b.name));
    if intake.is_unattended {
        let clashes = all.chunk_by(|a, b| a.name == b.name).filter(|same| same.len() > 1);
        let names = Vec::from_iter(clashes.map(|same| same[0].name.clone()));
        for entrant in all.extract_if(.., |entrant| entrant.is_entry && names.contains(&entrant.name)) {
            let reason = format!("another entry would also be the contestant {:?}", entrant.name);
            skipped.push(Skipped { name: entrant.shown, reason, warning: true });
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
