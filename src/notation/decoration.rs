//! Strips the tags, quoting, labels and remarks that forums and programs put around a grid's rows.

use std::ops::Range;

use super::Notation;
use super::cell::{is_missing_value, is_separator};
use super::plain::pieces;

/// The length of a row's label at the start of `line`: `Row 1:`, `r1`, `1.`, `A`, `| A `, R's `[1,]`,
/// `Answer:`, or a declaration such as `int grid[9][9] = `.
pub fn label_length(line: &[u8]) -> usize {
    let word = line.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let is_row = [&b"r"[..], b"row"].iter().any(|name| line[..word].eq_ignore_ascii_case(name));
    let rest = line[word..].trim_ascii_start();
    let number = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match line {
        _ if is_row
            && (1..=2).contains(&number)
            && rest.get(number).is_none_or(|it| b": \t|".contains(it)) =>
        {
            line.len() - rest.len() + number
        }
        [b'|', inner @ ..] => {
            let field = inner.split(|&byte| byte == b'|').next().unwrap_or_default();
            let bare: Vec<_> = field.iter().copied().filter(|it| !b"* ".contains(it)).collect();
            let is_label =
                !bare.is_empty() && label_length(&[&bare[..], b" "].concat()) == bare.len();
            if is_label { 1 + field.len() } else { 0 }
        }
        [b'[', b'1'..=b'9', b',', b']', ..] => 4,
        [b'[', b'1' | b'2', b'0'..=b'9', b',', b']', ..] => 5,
        [b'-', b' ', b'[' | b'"' | b'\'', ..] => 1,
        [b'1'..=b'9', b'.' | b')', b' ', ..] => 2,
        [b'1' | b'2', b'0'..=b'9', b'.' | b')', b' ', ..] => 3,
        _ if word == 0 => 0,
        [b'A'..=b'W' | b'a'..=b'w', b' ' | b'\t' | b':' | b',', ..] => {
            declaration_length(line).unwrap_or(1)
        }
        _ => declaration_length(line).or_else(|| caption_length(line)).unwrap_or(0),
    }
}

/// Whether `line` only opens or closes a block of code, by a tag such as `[code]` or by a fence.
pub fn is_markup(line: &str) -> bool {
    let mut words = line.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    let is_tag = |word: &str| ["code", "pre", "br"].iter().any(|it| it.eq_ignore_ascii_case(word));
    line.starts_with("```") || line.contains(['<', '[']) && words.all(is_tag)
}

/// The length of all before the first bracket that opens a list of several cells.
fn declaration_length(line: &[u8]) -> Option<usize> {
    let opens_row = |&start: &usize| {
        let list = line[start + 1..].split(|byte| b"[]{}()".contains(byte)).next();
        list.is_some_and(|list| pieces(list, is_separator).count() >= 4)
    };
    memchr::memchr3_iter(b'[', b'{', b'(', line).find(opens_row)
}

/// The length of the words and the colon that start `line`.
fn caption_length(line: &[u8]) -> Option<usize> {
    let words = line.iter().take_while(|&&byte| byte.is_ascii_alphabetic() || byte == b' ').count();
    (line.get(words) == Some(&b':')).then_some(words)
}

impl Notation {
    /// The ways to replace the decoration of `line` by spaces, the likeliest first.
    pub(super) fn undecorated(&self, line: &[u8]) -> impl Iterator<Item = Vec<u8>> {
        let mut bare = line.to_vec();
        for start in memchr::memchr2_iter(b'<', b'[', line) {
            let name =
                line[start + 1..].iter().take_while(|&&b| b.is_ascii_alphabetic() || b == b'/');
            let end = start + 1 + name.count();
            if end > start + 2 && matches!(line.get(end), Some(b'>' | b']')) {
                bare[start..=end].fill(b' ');
            }
        }
        let quoted = bare.iter().take_while(|byte| b"> \t".contains(byte)).count();
        let label = quoted + label_length(&bare[quoted..]);
        bare[..label].fill(b' ');
        let remark = self.remark_start(&bare);
        let gap = remark.and_then(|end| {
            let before = bare[..end].trim_ascii_end();
            let bracket = memchr::memrchr(b'(', before);
            bracket.max(memchr::memmem::rfind(before, b"  ")).max(memchr::memrchr(b'\t', before))
        });
        let ends =
            [Some(bare.len()), remark, gap, self.end_of_even_row(&bare)].into_iter().flatten();
        ends.map(move |end| bare[..end].to_vec())
            .filter(|bare| bare.trim_ascii() != line.trim_ascii())
    }

    /// Where the cells of a row end, in even groups, if a short remark such as a rating is set off from them.
    fn end_of_even_row(&self, line: &[u8]) -> Option<usize> {
        let groups: Vec<_> = pieces(line, is_separator).take(self.size + 4).collect();
        let size = groups
            .first()
            .map(Range::len)
            .filter(|size| [1, self.stack, self.size].contains(size))?;
        let (row, remark) = groups.split_at_checked(self.size / size)?;
        let (end, first) = (row.last()?.end, remark.first()?);
        let is_set_off = size == 1 || line[..end].contains(&b'.') && first.start > end + 1;
        let is_remark = remark.len() <= 3
            && first.len() > 1 + usize::from(self.size > 9)
            && !line[first.start..].contains(&b'|');
        (row.iter().all(|group| group.len() == size) && is_set_off && is_remark).then_some(end)
    }

    /// Where a remark starts: at a sign of comment, or at a word that follows something like a row.
    pub(super) fn remark_start(&self, line: &[u8]) -> Option<usize> {
        let signs = ["<-", " #", "//", " %", "/*", "; ..."]
            .map(|sign| memchr::memmem::find(line, sign.as_bytes()));
        // A `#` within the frame flags a cell.
        let sign =
            signs.into_iter().flatten().filter(|&start| !line[start..].contains(&b'|')).min();
        let is_word = |word: &[u8]| {
            word.iter().take(2).filter(|it| it.is_ascii_alphabetic() && !self.is_cell(**it)).count()
                == 2
                && !is_missing_value(word)
        };
        let word = pieces(line, is_separator).find(|range| is_word(&line[range.clone()]));
        // Neither a number nor a run of dashes makes a row of the prose after it.
        let is_like_a_row = |end: usize| {
            let start = line[..end].trim_ascii();
            !start.iter().all(u8::is_ascii_digit)
                && start.iter().any(|it| b".0123456789".contains(it))
        };
        sign.into_iter()
            .chain(word.map(|range| range.start).filter(|&end| is_like_a_row(end)))
            .min()
    }

    /// Whether a label stands before a whole frame. Its `r8` must not pass for a flagged 8.
    pub(super) fn is_labelled_frame(&self, line: &[u8]) -> bool {
        let line = line.trim_ascii_start();
        !line.starts_with(b"|")
            && label_length(line) > 0
            && memchr::memchr_iter(b'|', line).count() == self.size / self.stack + 1
    }
}
