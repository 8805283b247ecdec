//! A pattern as people post it: among prose, in a code block or a quote, and with a web page's
//! spaces.
//!
//! A text is first read as a plain pattern file. Only if that fails is it cut into *blocks*, at the
//! marks of code and of quotes, and searched for a pattern. The search must not mistake the sound
//! part of a damaged file for a whole pattern, so it skips only what cannot be cells.

mod blocks;
mod spaces;

pub(super) use self::blocks::starts_a_pattern;
use self::blocks::{PostBlock, PostPiece};
use super::{Dropped, FileError, Pattern, ReadLimits, apgcode, decode, detect, rle, signs};

/// A longer text is not searched, since its pieces would take many times its size.
const MAX_POST_BYTES: usize = 4 << 20;
/// More lines of dots than this in a row are taken for a picture.
const MAX_DEAD_ROWS: usize = 8;

pub fn read(text: &str, limits: ReadLimits) -> Result<Pattern, FileError> {
    let text = spaces::with_plain_spaces(text);
    let text = text.as_bytes();
    let error = match read_as_it_is(text, limits) {
        Ok(pattern) => return Ok(pattern),
        Err(error) => error,
    };

    if text.len() > MAX_POST_BYTES || detect::is_other_kind_of_file(text) {
        return Err(error);
    }
    let mut blocks = blocks::split(text);
    drop_quoted_headers(&mut blocks);
    match search(&blocks) {
        Some(find) => find.read(limits),
        None => Err(error),
    }
}

/// A sentence may quote a header. It is no pattern's if it is alone, and more of the post follows.
fn drop_quoted_headers(blocks: &mut [PostBlock<'_>]) {
    let Some(last_filled) = blocks.iter().rposition(|block| !block.is_empty()) else {
        return;
    };
    for block in &mut blocks[..last_filled] {
        if let [only] = block.as_slice()
            && rle::starts_with_size(only.text.trim_ascii())
            && memchr::memchr2(b'$', b'!', only.text).is_none()
            && only.characters_before() > 0
        {
            block.clear();
        }
    }
}

fn read_as_it_is(text: &[u8], limits: ReadLimits) -> Result<Pattern, FileError> {
    decode::located(text, |text| detect::read(text, limits))
}

/// A post's pieces, sorted into the pattern and the rest.
struct FoundPattern<'a> {
    pattern: Vec<PostPiece<'a>>,
    before: Vec<PostPiece<'a>>,
    after: Vec<PostPiece<'a>>,
    /// Whether a quote or a code block began before the pattern.
    is_marked: bool,
}

impl<'a> FoundPattern<'a> {
    /// The first pattern, from where `start_in` finds one in a piece to the end of its block.
    fn first(blocks: &[PostBlock<'a>], start_in: impl Fn(&[u8]) -> Option<usize>) -> Option<Self> {
        for (block_index, block) in blocks.iter().enumerate() {
            for (index, piece) in block.iter().enumerate() {
                if let Some(start) = start_in(piece.text)
                    && !is_ellipsis(&block[index..])
                {
                    return Some(Self::at(blocks, block_index, index, start));
                }
            }
        }
        None
    }

    fn at(blocks: &[PostBlock<'a>], block_index: usize, index: usize, start: usize) -> Self {
        let block = &blocks[block_index];
        let (lead_in, first) = block[index].split_at(start);
        let mut find = Self {
            pattern: Vec::new(),
            before: blocks[..block_index].concat(),
            after: blocks[block_index + 1..].concat(),
            is_marked: block_index > 0,
        };

        // Comments above it are its own, unless its format starts with a line of its own.
        let takes_comments = !signs::is_signature(first.text.trim_ascii());
        for &piece in &block[..index] {
            if takes_comments && piece.is_comment() {
                find.pattern.push(piece);
            } else {
                find.before.push(piece);
            }
        }
        if !lead_in.is_blank() {
            find.before.push(lead_in);
        }
        find.pattern.push(first);
        find.pattern.extend(&block[index + 1..]);
        find
    }

    /// Whether the text failed for what stands before the pattern, and not for the pattern itself.
    fn skips_something(&self) -> bool {
        self.is_marked || !self.before.is_empty()
    }

    fn read(self, limits: ReadLimits) -> Result<Pattern, FileError> {
        let mut pattern = read_as_it_is(&blocks::joined(&self.pattern), limits)
            .map_err(|error| self.placed_in_post(error))?;

        for piece in self.before.iter().chain(&self.after) {
            let line = piece.text.trim_ascii();
            if signs::starts_a_pattern(line) || is_row_with_life(line) {
                pattern.note_dropped(Dropped::OtherPattern);
            } else {
                pattern.note_dropped(Dropped::SurroundingText);
            }
        }
        Ok(pattern)
    }

    /// The joined pieces are on their own lines, but each starts its line.
    fn placed_in_post(&self, error: FileError) -> FileError {
        let Some((line, column)) = error.place() else {
            return error;
        };
        match self
            .pattern
            .iter()
            .find(|piece| piece.line_index + 1 == line)
        {
            Some(piece) => error.at(line, piece.characters_before() + column),
            None => error,
        }
    }
}

/// Looks for the surest signs of a pattern first.
fn search<'a>(blocks: &[PostBlock<'a>]) -> Option<FoundPattern<'a>> {
    if let Some(find) = FoundPattern::first(blocks, start_of_header) {
        return find.skips_something().then_some(find);
    }

    // A file that lost all its line breaks may look like one comment.
    if let [block] = blocks
        && block.len() == 1
        && let Some(find) = FoundPattern::first(blocks, start_of_header_after_words)
    {
        return Some(find);
    }

    // Cells with no header may be the end of a file whose start is damaged.
    if let Some(find) = FoundPattern::first(blocks, start_of_bare_cells) {
        let follows_prose = are_all_prose(&find.before);
        let has_life = find.pattern.iter().any(|piece| !is_dead_row(piece.text));
        if follows_prose && has_life && find.skips_something() {
            return Some(find);
        }
    }

    let mut find = FoundPattern::first(blocks, start_of_code)?;
    find.pattern.retain(|piece| !piece.is_comment());
    let (&line, later_lines) = find.pattern.split_first()?;
    let is_link = !apgcode::starts_like_one(line.text);
    if !is_link && !find.skips_something() {
        return None;
    }

    // A code is one word.
    let length = line.text.iter().position(u8::is_ascii_whitespace);
    let (code, rest) = line.split_at(length.unwrap_or(line.text.len()));
    find.after.extend(later_lines);
    if !rest.is_blank() {
        find.after.push(rest);
    }
    find.pattern = vec![code];
    Some(find)
}

/// Where a line has a format's signature or an RLE header. A header may follow some words.
fn start_of_header(line: &[u8]) -> Option<usize> {
    let words = line.trim_ascii_start();
    if signs::is_signature(words) || rle::starts_with_size(words) {
        return Some(0);
    }
    if matches!(words, [b'#' | b'!', ..]) {
        return None;
    }
    start_of_header_after_words(line)
}

fn start_of_header_after_words(line: &[u8]) -> Option<usize> {
    let start = memchr::memchr_iter(b'x', line).find(|&start| {
        let starts_word = start > 0 && !line[start - 1].is_ascii_alphanumeric();
        starts_word && rle::starts_with_size(&line[start..])
    })?;
    // A sentence may give a cell's x and y.
    let rest = &line[start..];
    let is_header = rest.contains(&b'$') || has_word_rule(rest);
    is_header.then_some(start)
}

fn start_of_bare_cells(line: &[u8]) -> Option<usize> {
    let words = line.trim_ascii();
    let has_count = words.iter().any(u8::is_ascii_digit);
    let is_runs = rle::is_bare_body(words)
        && (words.contains(&b'$') || (has_count && words.ends_with(b"o!")));
    if is_runs || is_dead_row(words) || is_row_with_life(words) {
        return Some(0);
    }
    start_of_runs_after_words(line)
}

/// Where a sentence ends in the whole of a pattern's runs.
fn start_of_runs_after_words(line: &[u8]) -> Option<usize> {
    let line = line.trim_ascii_end();
    let start = memchr::memrchr(b' ', line)? + 1;
    let (words, runs) = line.split_at(start);
    let is_whole = rle::is_bare_body(runs) && runs.contains(&b'$') && runs.ends_with(b"!");
    // The words might be earlier runs that were mistyped.
    let has_no_runs = !words.contains(&b'$') && !words.iter().any(u8::is_ascii_digit);
    let is_introduced = words.trim_ascii_end().ends_with(b":") && !words.contains(&b'$');
    (is_whole && (has_no_runs || is_introduced)).then_some(start)
}

/// Whether these pieces begin with dots that are no dead rows, since no live row follows them.
fn is_ellipsis(pieces: &[PostPiece<'_>]) -> bool {
    let mut lines = pieces.iter().map(|piece| piece.text.trim_ascii());
    if !lines.next().is_some_and(is_dead_row) {
        return false;
    }
    let mut later = lines.take(MAX_DEAD_ROWS);
    let first_other = later.find(|line| !is_dead_row(line));
    first_other.is_some_and(is_prose) || pieces.len() == 1
}

/// Where a line has a link to Catagolue, or is nothing but an apgcode.
fn start_of_code(line: &[u8]) -> Option<usize> {
    let mut start = 0;
    for word in line.split(u8::is_ascii_whitespace) {
        let is_lone_code = apgcode::starts_like_one(word) && word == line.trim_ascii();
        if is_lone_code || apgcode::is_link(word) {
            return Some(start);
        }
        start += word.len() + 1;
    }
    None
}

fn is_dead_row(line: &[u8]) -> bool {
    line.trim_ascii().iter().all(|&byte| byte == b'.')
}

/// A lone `I` is a word.
fn is_row_with_life(line: &[u8]) -> bool {
    blocks::is_row(line) && !is_dead_row(line) && line != b"I"
}

/// Whether none of these pieces can be cells. Among words, three dots are an ellipsis.
fn are_all_prose(pieces: &[PostPiece<'_>]) -> bool {
    let has_words = pieces.iter().any(|piece| is_prose(piece.text));
    let is_ellipsis = |line: &[u8]| has_words && line.trim_ascii() == b"...";
    pieces
        .iter()
        .all(|piece| is_prose(piece.text) || is_ellipsis(piece.text))
}

/// Whether a line has words, and is neither cells nor a header that were mistyped.
fn is_prose(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let is_no_cell = |byte: &&u8| byte.is_ascii_alphabetic() && !b"boxABIOX".contains(byte);
    let has_words = line.iter().filter(is_no_cell).count() >= 2 || !line.is_ascii();

    // A sentence may end in a dot, and a link has dots inside.
    let is_one_word = !line.contains(&b' ') && !line.contains(&b':');
    let inside = line.strip_suffix(b".").unwrap_or(line);
    let may_be_cells = is_one_word && inside.iter().any(|byte| b"$.".contains(byte));

    let may_be_header = line.contains(&b'=') && (line.starts_with(b"x") || has_word_rule(line));
    has_words && !may_be_cells && !may_be_header
}

fn has_word_rule(line: &[u8]) -> bool {
    memchr::memmem::find(line, b"rule").is_some()
}
