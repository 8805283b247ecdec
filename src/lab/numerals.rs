//! Numbers as a sentence has them.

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
