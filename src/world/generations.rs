//! A number of generations, as a user types it. No floating point is involved, so it is exact.

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerationsError {
    #[error("write a whole number, like 1000, 1e12 or 2^40")]
    NotWholeNumber,
    #[error("this is past the limit of {} generations", u64::MAX)]
    TooLarge,
}

/// Reads `1000`, `1,000,000`, `1_000_000`, `2^40`, `1e12` or `2.5e9`.
pub fn parse_generations(text: &str) -> Result<u64, GenerationsError> {
    let text = text.trim();
    let text = text.strip_prefix('+').unwrap_or(text);
    if let Some((base, exponent)) = text.split_once('^') {
        let exponent = whole_number(exponent.trim())?;
        return power(whole_number(base.trim())?, exponent);
    }
    if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let exponent = exponent.strip_prefix('+').unwrap_or(exponent);
        return scientific(mantissa, whole_number(exponent)?);
    }
    whole_number(text)
}

fn power(base: u64, exponent: u64) -> Result<u64, GenerationsError> {
    // Only 0 and 1 have powers this high, and theirs are all the same.
    let exponent = u32::try_from(exponent).unwrap_or(u32::MAX);
    base.checked_pow(exponent).ok_or(GenerationsError::TooLarge)
}

fn scientific(mantissa: &str, exponent: u64) -> Result<u64, GenerationsError> {
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    if !is_digits(whole) || !(fraction.is_empty() || is_digits(fraction)) {
        return Err(GenerationsError::NotWholeNumber);
    }
    let Some(zeros) = exponent.checked_sub(fraction.len() as u64) else {
        return Err(GenerationsError::NotWholeNumber);
    };

    let digits = whole_number(&format!("{whole}{fraction}"))?;
    if digits == 0 {
        return Ok(0);
    }
    let product = digits.checked_mul(power(10, zeros)?);
    product.ok_or(GenerationsError::TooLarge)
}

fn whole_number(text: &str) -> Result<u64, GenerationsError> {
    let digits = text.replace([',', '_'], "");
    if !is_digits(&digits) || !has_commas_between_thousands(text) {
        return Err(GenerationsError::NotWholeNumber);
    }
    digits.parse().map_err(|_| GenerationsError::TooLarge)
}

/// Anywhere else a comma may be a decimal mark, and `1,5` must not be read as 15.
fn has_commas_between_thousands(text: &str) -> bool {
    let Some((first, rest)) = text.split_once(',') else {
        return true;
    };
    (1..=3).contains(&first.len()) && rest.split(',').all(|group| group.len() == 3)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::GenerationsError::{NotWholeNumber, TooLarge};
    use super::parse_generations;

    #[test]
    fn every_form_is_exact() {
        for (text, value) in [
            ("0", 0),
            (" +12 ", 12),
            ("1,234,567", 1_234_567),
            ("1_000", 1000),
            ("2^40", 1 << 40),
            ("2 ^ 63", 1 << 63),
            ("10^19", 10_000_000_000_000_000_000),
            ("1^99999999999", 1),
            ("1e12", 1_000_000_000_000),
            ("2.50E+3", 2500),
            ("0e99", 0),
            ("9.007199254740993e15", (1 << 53) + 1),
            ("18446744073709551615", u64::MAX),
        ] {
            assert_eq!(parse_generations(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn a_number_past_64_bits_is_too_large() {
        for text in ["18446744073709551616", "2^64", "2e19", "1e99999999999"] {
            assert_eq!(parse_generations(text), Err(TooLarge), "{text}");
        }
    }

    #[test]
    fn nothing_is_rounded_or_guessed() {
        for text in [
            "", "-1", "1.5", "1,5", ",100", "1.25e1", "1e-3", "e3", "2^", "2^3^2", "1.xe3", "_",
        ] {
            assert_eq!(parse_generations(text), Err(NotWholeNumber), "{text}");
        }
    }
}
