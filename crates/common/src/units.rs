//! Times and sizes as people write them.

/// Splits "1.5 s" into 1.5 and "s".
fn measure(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    Some((number.parse().ok()?, unit.trim().to_lowercase()))
}

fn whole(value: f64, most: f64) -> Option<u64> {
    ((value - value.round()).abs() < 1e-6 && (1.0..=most).contains(&value.round()))
        .then_some(value.round() as u64)
}

pub fn milliseconds(text: &str) -> Result<u64, String> {
    let value = measure(text).and_then(|(number, unit)| match unit.as_str() {
        "ms" | "msec" | "millisecond" | "milliseconds" => Some(number),
        "s" | "sec" | "secs" | "second" | "seconds" => Some(number * 1e3),
        "min" | "minute" | "minutes" => Some(number * 60e3),
        _ => None,
    });
    value.and_then(|value| whole(value, 3_600e3)).ok_or_else(|| {
        format!("{text:?} is not a time; write one from 1ms to 60min with its unit, such as \"1s\", \"1.5s\" or \"500ms\"")
    })
}

/// K, M and G are powers of 1,024 however they are spelled, as contests use them.
pub fn mebibytes(text: &str) -> Result<u64, String> {
    let value = measure(text).and_then(|(number, unit)| match unit.as_str() {
        "k" | "kb" | "kib" => Some(number / 1024.0),
        "m" | "mb" | "mib" => Some(number),
        "g" | "gb" | "gib" => Some(number * 1024.0),
        _ => None,
    });
    value.and_then(|value| whole(value, 1024.0 * 1024.0)).ok_or_else(|| {
        format!("{text:?} is not a size; write whole MiB from 1M to 1024G with the unit, such as \"64M\" or \"2G\"")
    })
}

pub fn show_time(milliseconds: f64) -> String {
    match milliseconds {
        ..100.0 => format!("{} ms", (milliseconds * 10.0).round() / 10.0),
        ..1000.0 => format!("{milliseconds:.0} ms"),
        _ => format!("{} s", milliseconds.round() / 1000.0),
    }
}

pub fn show_memory(kib: u64) -> String {
    format!("{} MiB", (kib as f64 / 102.4).round() / 10.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_spellings_read_as_meant() {
        for (text, expected) in
            [("1s", 1000), ("1000ms", 1000), ("1.5s", 1500), (" 0.07 S", 70), ("2min", 120_000)]
        {
            assert_eq!(milliseconds(text), Ok(expected));
        }
        for text in ["64M", "64MB", "64 MiB", "64mb", "65536K", "0.0625G"] {
            assert_eq!(mebibytes(text), Ok(64));
        }
    }

    #[test]
    fn a_missing_unit_or_an_absurd_value_is_refused() {
        for text in ["", "1", "64", "0s", "0M", "-1s", "1,5s", "1e9s", "99999999999999999999G", "s", "1.2.3s"]
        {
            assert!(milliseconds(text).is_err() && mebibytes(text).is_err(), "{text}");
        }
    }
}
