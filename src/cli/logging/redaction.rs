//! Takes secrets out of log entries. No code logs one on purpose, but an error or a panic can quote
//! a link or a message.

const PLACEHOLDER: &str = "[redacted]";
/// The server's invitations and seat keys have this many hexadecimal digits.
const SECRET_LENGTH: usize = 32;
const TOKEN_PARAMETER: &str = "token=";

/// `entry` without the token of any link, or any word that could be a key.
pub fn redacted(entry: &str) -> String {
    let mut result = String::new();
    let mut rest = entry;
    while let Some(start) = rest.find(char::is_alphanumeric) {
        let (punctuation, from_word) = rest.split_at(start);
        let end = from_word.find(|letter: char| !letter.is_alphanumeric());
        let (word, after_word) = from_word.split_at(end.unwrap_or(from_word.len()));

        result.push_str(punctuation);
        if result.ends_with(TOKEN_PARAMETER) || could_hold_key(word) {
            result.push_str(PLACEHOLDER);
        } else {
            result.push_str(word);
        }
        rest = after_word;
    }
    result + rest
}

fn could_hold_key(word: &str) -> bool {
    let mut digit_runs = word.split(|letter: char| !letter.is_ascii_hexdigit());
    digit_runs.any(|digits| digits.len() >= SECRET_LENGTH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_token_of_a_link_is_taken_out() {
        assert_eq!(
            redacted("cannot reach ws://host/socket?token=abc&room=2."),
            "cannot reach ws://host/socket?token=[redacted]&room=2."
        );
    }

    #[test]
    fn a_key_is_taken_out() {
        assert_eq!(
            redacted(r#"{"key":"0123456789abcdef0123456789abcdef"}"#),
            r#"{"key":"[redacted]"}"#
        );
    }

    #[test]
    fn other_text_stays() {
        let entry = " naïve.rle: generation 18446744073709551615…\n";
        assert_eq!(redacted(entry), entry);
    }
}
