//! Turning bytes into text, and text into what is safe and easy to read.

use std::borrow::Cow;

/// `bytes` as text. Bytes that are not UTF-8 were most likely saved by Windows.
pub fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    #[cfg(feature = "files")]
    return str::from_utf8(bytes).map_or_else(
        |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
        Cow::from,
    );
    #[cfg(not(feature = "files"))]
    String::from_utf8_lossy(bytes)
}

/// Whether a spreadsheet would run `field`. Text that looks guarded counts too, so that the guard
/// can be taken off again without doubt.
pub fn is_formula(field: &[u8]) -> bool {
    let is_number =
        || str::from_utf8(field).is_ok_and(|text| text.parse::<f64>().is_ok_and(f64::is_finite));
    let first = field.iter().find(|&&byte| byte != b'\'' && !byte.is_ascii_whitespace());
    matches!(first, Some(b'=' | b'+' | b'-' | b'@')) && !is_number()
}

/// `text` with its control characters spelled out, so that a terminal shows and does not obey them.
pub fn printable(text: &str) -> Cow<'_, str> {
    // The last two are no characters, and XML forbids them.
    let is_active = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(is_active) {
        return text.into();
    }
    let spelled = |c: char| if is_active(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spelled).collect()
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A count with its noun: `1 line`, `2,000 lines`.
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
