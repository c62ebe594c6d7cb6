//! The metrics and the encoding of Helvetica, which every PDF reader has.

/// The height of a digit or capital, for a size of 1.
pub const CAP_HEIGHT: f32 = 0.71;

/// The widths of the characters from the space to the tilde, in thousandths of the size.
const WIDTHS: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];

/// A character's width at a size of 1: exact for digits and regular ASCII, otherwise an estimate.
pub fn width(character: char, is_bold: bool) -> f32 {
    let listed = (character as usize).checked_sub(32).and_then(|index| WIDTHS.get(index));
    let width =
        listed.map_or(if character < '\u{2000}' { 0.6 } else { 1.0 }, |&it| f32::from(it) / 1000.0);
    if is_bold && character.is_lowercase() { 1.09 * width } else { width }
}

/// `text` in the font's encoding, and whether a character had to be replaced by `?`.
pub fn encode(text: &str) -> (Vec<u8>, bool) {
    let byte = |character: char| {
        let mut buffer = [0; 4];
        let (bytes, _, is_missing) =
            encoding_rs::WINDOWS_1252.encode(character.encode_utf8(&mut buffer));
        (!is_missing).then(|| bytes[0])
    };
    let bytes = text.chars().map(|c| byte(c).unwrap_or(b'?')).collect();
    (bytes, text.chars().any(|c| byte(c).is_none()))
}
