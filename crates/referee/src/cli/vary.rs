//! `run --vary`: a copy of one bot for each value of a variable.

use referee_common::{Result, refuse};
use referee_record::BotSettings;
use referee_toolchain::BotSpec;

const MAX_COPIES: usize = 1000;

#[derive(Clone)]
pub struct Variation {
    variable: String,
    values: Vec<String>,
}

impl Variation {
    pub fn parse(text: &str) -> Result<Variation, String> {
        let (variable, values) =
            text.split_once('=').ok_or("give a variable and its values, such as DEPTH=2,4,6")?;
        BotSettings::check_variable(variable)?;
        let values = Vec::from_iter(values.split(',').map(|value| value.trim().to_owned()));
        for (index, value) in values.iter().enumerate() {
            if value.is_empty() {
                return Err("a value is empty".into());
            } else if values[..index].contains(value) {
                return Err(format!("the value {value:?} is given twice"));
            }
        }
        Ok(Variation { variable: variable.into(), values })
    }
}

/// A copy for each combination of values, named such as `mybot-DEPTH-2`.
pub fn copies(bot: BotSpec, variations: &[Variation]) -> Result<Vec<BotSpec>> {
    let mut copies = vec![bot];
    for Variation { variable, values } in variations {
        if copies[0].settings.env.contains_key(variable) {
            refuse!("--vary names {variable} twice; give all its values at once");
        } else if copies.len() * values.len() > MAX_COPIES {
            refuse!("--vary would make more than {MAX_COPIES} copies; give fewer values");
        }
        for bot in std::mem::take(&mut copies) {
            for value in values {
                let mut copy = bot.clone().named(&format!("{}-{variable}-{value}", bot.default_name(0)));
                copy.settings.env.insert(variable.clone(), value.clone());
                copies.push(copy);
            }
        }
    }
    Ok(copies)
}
