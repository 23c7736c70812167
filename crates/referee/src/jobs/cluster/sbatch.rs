//! The user's options for `sbatch`, where they meet those that the referee sets itself.

use referee_common::{Result, refuse};

pub struct SbatchOptions {
    /// The options to pass on.
    pub(super) words: Vec<String>,
    /// Such as `%4`, to follow the list of tasks, or nothing.
    pub(super) throttle: String,
}

impl SbatchOptions {
    /// The referee chooses the tasks, so only the throttle of an `--array` is kept.
    pub fn parse(given: &[String]) -> Result<SbatchOptions> {
        let mut options = SbatchOptions { words: Vec::new(), throttle: String::new() };
        let mut other_cluster = std::env::var_os("SBATCH_CLUSTERS").is_some_and(|names| !names.is_empty());
        let mut words = given.iter();
        while let Some(word) = words.next() {
            let name = word.split('=').next().unwrap_or(word);
            other_cluster |= word.starts_with("-M") || ["--cluster", "--clusters"].contains(&name);
            // `sbatch` takes any unambiguous start of a long option.
            let is_long_array = name.len() > 3 && "--array".starts_with(name);
            if !is_long_array && !word.starts_with("-a") {
                options.words.push(word.clone());
                continue;
            }
            let has_value = if is_long_array { word.contains('=') } else { word.len() > 2 };
            let value = if has_value { Some(word) } else { words.next() };
            if let Some((_, most)) = value.and_then(|value| value.split_once('%')) {
                if !most.parse::<u32>().is_ok_and(|most| most > 0) {
                    refuse!("--array: {most:?} is not a number of tasks; write it as in --sbatch=--array=%4");
                }
                options.throttle = format!("%{most}");
            }
        }
        if other_cluster {
            refuse!(
                "--slurm cannot follow or cancel jobs on another cluster; leave out --clusters and SBATCH_CLUSTERS, \
                 and run the referee where that cluster is the default"
            );
        }
        Ok(options)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(words: &str) -> Result<SbatchOptions> {
        SbatchOptions::parse(&Vec::from_iter(words.split(' ').map(String::from)))
    }

    #[test]
    fn a_throttle_is_found_in_every_spelling_and_other_options_pass() {
        for array in ["--array=%4", "--array=1-100%4", "--array 1-9%4", "--arr=%4", "-a%4", "-a 0-7%4"] {
            let options = parse(&format!("--account=x {array} --cluster-constraint=y")).unwrap();
            assert_eq!(
                (options.throttle.as_str(), options.words.join(" ")),
                ("%4", "--account=x --cluster-constraint=y".into())
            );
        }
        for refused in
            ["--array=%0", "--array=%x", "-M other", "-Mother", "--clusters=other", "--cluster other"]
        {
            assert!(parse(refused).is_err(), "{refused}");
        }
    }
}
