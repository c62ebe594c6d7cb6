//! Rewrites cells as programs and forums spell them into the usual spelling, each in its own place.

use super::Notation;
use super::cell::is_separator;
use super::plain::pieces;

impl Notation {
    /// `line` with its cells in the usual spelling, if it has them in another.
    pub(super) fn respelled(&self, line: &[u8]) -> Option<Vec<u8>> {
        self.whole_numbers(line)
            .or_else(|| self.question_marks(line))
            .or_else(|| self.unflagged(line))
    }

    /// A line of nothing but numbers, as `5.`, `5.00e+00` or with -1 for a blank, in plain digits.
    pub(super) fn whole_numbers(&self, line: &[u8]) -> Option<Vec<u8>> {
        let (mut plain, mut has_points) = (line.to_vec(), None);
        for range in pieces(line, is_separator) {
            let word = str::from_utf8(&line[range.clone()]).ok()?;
            let starts_well =
                word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
            let number: f64 = word.parse().ok().filter(|it: &f64| starts_well || it.is_nan())?;
            let text = if number.is_nan() || number == -1.0 {
                b"NA".into()
            } else if number.fract() == 0.0
                && number.is_sign_positive()
                && number <= self.size as f64
            {
                number.to_string().into_bytes()
            } else {
                return None;
            };
            // A point after only some digits is a blank that has lost its space.
            let has_point = word.contains('.');
            if !number.is_nan() && *has_points.get_or_insert(has_point) != has_point
                || word.len() > 1
                    && word.bytes().take(2).all(|it| it.is_ascii_digit())
                    && word.starts_with('0')
            {
                return None;
            }
            plain[range.clone()].fill(b' ');
            plain[range].get_mut(..text.len())?.copy_from_slice(&text);
        }
        (plain != line).then_some(plain)
    }

    /// A row of a Markdown table without the stars that make a cell bold, which could pass for blanks.
    pub(super) fn without_bold(&self, line: &[u8]) -> Option<Vec<u8>> {
        if !line.starts_with(b"|") || memchr::memchr_iter(b'|', line).count() <= self.size {
            return None;
        }
        let mut plain = line.to_vec();
        for range in pieces(line, |byte| byte == b'|' || byte == b' ') {
            if let [b'*', b'*', cell @ .., b'*', b'*'] = &line[range.clone()]
                && !cell.is_empty()
                && cell.iter().all(u8::is_ascii_alphanumeric)
            {
                plain[range.start..][..2].fill(b' ');
                plain[range.end - 2..][..2].fill(b' ');
            }
        }
        Some(plain)
    }

    /// A line of a LaTeX array without its commands, with commas between the cells. `\hline` becomes a rule.
    pub(super) fn without_latex(&self, line: &[u8]) -> Option<Vec<u8>> {
        if line.trim_ascii() == br"\hline" {
            return Some(b"------".into());
        } else if memchr::memchr_iter(b'&', line).count() + 1 < self.size || line.contains(&b'=') {
            return None;
        }
        let mut plain = line.to_vec();
        for start in memchr::memchr_iter(b'\\', line) {
            let rest = &line[start + 1..];
            let length = match rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count() {
                // The name and the columns of the array are no cells.
                _ if rest.starts_with(b"begin") || rest.starts_with(b"end") => {
                    let is_inside =
                        |&at: &usize| rest[at] == b'}' && rest.get(at + 1) != Some(&b'{');
                    (0..rest.len()).find(is_inside).map_or(rest.len(), |end| end + 1)
                }
                name => name,
            };
            plain[start..=start + length].fill(b' ');
        }
        // A further row on the same line needs a comma before it.
        for end in
            memchr::memmem::find_iter(line, br"\\").filter(|&end| line[end..].contains(&b'&'))
        {
            plain[end] = b',';
        }
        Some(
            plain
                .iter()
                .map(|&it| {
                    if it == b'&' {
                        b','
                    } else if it == b'$' {
                        b' '
                    } else {
                        it
                    }
                })
                .collect(),
        )
    }

    /// A question mark is a blank where there is no other, and no word that it could end.
    fn question_marks(&self, line: &[u8]) -> Option<Vec<u8>> {
        let is_cells = |word: &[u8]| word.iter().all(|&byte| byte == b'?' || self.is_symbol(byte));
        let mut plain = line.to_vec();
        for range in pieces(line, is_separator).filter(|range| is_cells(&line[range.clone()])) {
            plain[range].iter_mut().filter(|byte| **byte == b'?').for_each(|byte| *byte = b'_');
        }
        (plain != line).then_some(plain)
    }

    /// A row of pencil marks, without the signs and letters that point at some of them.
    fn unflagged(&self, line: &[u8]) -> Option<Vec<u8>> {
        const MOST_FLAGS: usize = 4;
        let is_flag = |byte: &u8| {
            byte.is_ascii_alphabetic() && !self.is_symbol(*byte)
                || b"*#-^+@~%$&()[]{}<>/\\'\"".contains(byte)
        };
        let (mut plain, mut cells, mut has_marks) = (line.to_vec(), 0, false);
        for range in pieces(line, |byte| b" \t|!:".contains(&byte)) {
            let (flags, digits): (Vec<u8>, Vec<u8>) =
                line[range.clone()].iter().partition(|it| is_flag(it));
            if flags.len() > if digits.is_empty() { 1 } else { MOST_FLAGS }
                || !digits.iter().all(|&digit| self.is_symbol(digit))
            {
                return None;
            }
            (cells, has_marks) =
                (cells + usize::from(!digits.is_empty()), has_marks || digits.len() > 1);
            plain[range.clone()].fill(b' ');
            plain[range][..digits.len()].copy_from_slice(&digits);
        }
        // Among single digits, a dash or a star is more likely a blank.
        let is_sure = has_marks
            || !line.iter().any(|&byte| self.is_blank(byte) || byte.is_ascii_alphabetic());
        (cells == self.size && is_sure && plain != line).then_some(plain)
    }
}
