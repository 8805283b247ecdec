//! Numbers as people write them.

/// A number with its thousands set apart.
pub fn with_commas(number: u64) -> String {
    let digits = number.to_string();

    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        let digits_left = digits.len() - index;
        if index > 0 && digits_left.is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A fraction as a number of percent, with no more digits than it needs.
pub fn as_percent(fraction: f64) -> String {
    ((fraction * 1e8).round() / 1e6).to_string()
}

/// The fraction that a number of percent stands for.
pub fn parse_percent(digits: &str) -> Option<f64> {
    let percent: f64 = digits.parse().ok()?;
    // Dividing by 100 would round a second time, and make 0.33299999999999996 of 33.3.
    format!("{percent}e-2").parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_is_the_same_number_as_its_fraction() {
        assert_eq!(parse_percent("33.3"), Some(0.333));
        assert_eq!(parse_percent("100"), Some(1.0));
        assert_eq!(parse_percent("1e1"), Some(0.1));
        assert_eq!(parse_percent("half"), None);
    }
}
