//! Sets of digits, and other sets of nine things.

/// A set of digits. Bit 0 stands for the digit 1.
pub type Digits = u16;
pub const ALL_DIGITS: Digits = 0x1ff;

/// The number of bits in each set. A table, because baseline x86-64 has no instruction for it.
static SIZES: [u8; 512] = {
    let (mut sizes, mut set) = ([0; 512], 0);
    while set < 512 {
        sizes[set] = set.count_ones() as u8;
        set += 1;
    }
    sizes
};

pub const fn digit_bit(digit: u8) -> Digits {
    1 << (digit - 1)
}

pub const fn lowest_digit(digits: Digits) -> u8 {
    digits.trailing_zeros() as u8 + 1
}

pub const fn is_single(digits: Digits) -> bool {
    // Not `is_power_of_two`, which counts the bits.
    digits ^ digits.wrapping_sub(1) > digits.wrapping_sub(1)
}

pub fn size(set: u16) -> usize {
    SIZES[usize::from(set & ALL_DIGITS)].into()
}

/// The positions of the bits of `set`, ascending.
pub fn bits(mut set: u16) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The digits of `set`, ascending.
pub fn each_digit(set: Digits) -> impl Iterator<Item = u8> + Clone {
    bits(set).map(|bit| bit as u8 + 1)
}
