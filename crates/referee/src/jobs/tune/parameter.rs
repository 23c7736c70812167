//! A number to tune. The search knows it only by its position in its range, from 0 to 1.

use std::str::FromStr;

use referee_common::{Result, refuse};
use serde::{Deserialize, Serialize};

const MAX_PARAMETERS: usize = 100;
const MAX_NAME_BYTES: usize = 64;
const MAX_VALUE: f64 = 1e12;
const MIN_RANGE: f64 = 1e-9;
/// A value with a fraction has enough decimals to tell at least so many apart in its range.
const STEPS_IN_RANGE: f64 = 1000.0;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    /// These three are as they were written.
    start: String,
    low: String,
    high: String,
}

impl FromStr for Parameter {
    type Err = String;

    fn from_str(text: &str) -> Result<Parameter, String> {
        let form = "give a name, a start and a range, such as DEPTH=4:1:12";
        let (name, numbers) = text.rsplit_once('=').ok_or(form)?;
        let [start, low, high] = Vec::from_iter(numbers.split(':').map(str::trim))[..] else {
            return Err(form.into());
        };
        let name = name.trim();
        if name.is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control) {
            return Err(format!("a name has 1 to {MAX_NAME_BYTES} characters; {form}"));
        } else if let Some(wrong) = [start, low, high].iter().find(|text| !number(text).abs().le(&MAX_VALUE))
        {
            return Err(format!("{wrong:?} is not a number of at most 12 digits"));
        } else if number(high) - number(low) < MIN_RANGE {
            return Err(format!("its range from {low} to {high} is empty; the order is START:LOW:HIGH"));
        } else if !(number(low)..=number(high)).contains(&number(start)) {
            return Err(format!(
                "its start {start} is not between {low} and {high}; the order is START:LOW:HIGH"
            ));
        }
        Ok(Parameter { name: name.into(), start: start.into(), low: low.into(), high: high.into() })
    }
}

fn number(text: &str) -> f64 {
    text.parse().unwrap_or(f64::NAN)
}

impl Parameter {
    pub fn as_written(&self) -> String {
        format!("{}={}:{}:{}", self.name, self.start, self.low, self.high)
    }

    pub fn start(&self) -> f64 {
        number(&self.start)
    }

    pub fn low(&self) -> f64 {
        number(&self.low)
    }

    pub fn high(&self) -> f64 {
        number(&self.high)
    }

    pub fn is_whole(&self) -> bool {
        [&self.start, &self.low, &self.high].iter().all(|text| text.parse::<i64>().is_ok())
    }

    fn range(&self) -> f64 {
        self.high() - self.low()
    }

    pub fn start_position(&self) -> f64 {
        (self.start() - self.low()) / self.range()
    }

    /// The distance between the positions of two whole numbers, or 0.
    pub fn grain(&self) -> f64 {
        if self.is_whole() { 1.0 / self.range() } else { 0.0 }
    }

    /// Not rounded.
    pub fn at(&self, position: f64) -> f64 {
        self.low() + position * self.range()
    }

    /// The nearest value that a bot is given.
    pub fn value_at(&self, position: f64) -> f64 {
        let decimals =
            if self.is_whole() { 0.0 } else { (STEPS_IN_RANGE / self.range()).log10().ceil().max(1.0) };
        let rounded = number(&format!("{:.*}", decimals as usize, self.at(position)));
        // Adding zero turns -0 into 0.
        rounded.clamp(self.low(), self.high()) + 0.0
    }
}

pub fn refuse_unfit(parameters: &[Parameter]) -> Result<()> {
    if parameters.len() > MAX_PARAMETERS {
        refuse!("at most {MAX_PARAMETERS} parameters can be tuned at once");
    }
    for (index, Parameter { name, .. }) in parameters.iter().enumerate() {
        if parameters[..index].iter().any(|earlier| earlier.name == *name) {
            refuse!("--param names {name} twice");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_whole_only_if_all_three_are_written_so() {
        let values = |text: &str| {
            [0.0, 0.123_456, 1.0].map(|at| text.parse::<Parameter>().unwrap().value_at(at).to_string())
        };
        assert_eq!(values("A=0:-1:9"), ["-1", "0", "9"]);
        assert_eq!(values("A=0:0:1.0"), ["0", "0.123", "1"]);
        assert_eq!(values("Move Overhead = 1e-4 : 0 : 2e-3"), ["0", "0.000247", "0.002"]);
    }

    #[test]
    fn a_bad_range_is_refused_with_its_cause() {
        for (text, cause) in [
            ("A", "such as"),
            ("A=1:2", "such as"),
            ("=1:0:2", "a name has"),
            ("A=1:0:inf", "\"inf\" is not a number"),
            ("A=0,5:0:1", "\"0,5\" is not a number"),
            ("A=1:1:1", "is empty"),
            ("A=1:5:10", "not between 5 and 10"),
        ] {
            assert!(text.parse::<Parameter>().is_err_and(|error| error.contains(cause)), "{text}");
        }
    }
}
