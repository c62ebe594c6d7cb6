//! What holds for any input. The seed is fixed; `PROPTEST_CASES` runs more cases.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::spelling::{BLANKS, Cells, FORMS, SAVINGS, patterned, save, spell};
use super::{read, read_in_pieces, samples};

/// Any cells, whether or not they clash. Sparse ones bring empty rows and boxes.
fn puzzles() -> impl Strategy<Value = Vec<Cells>> {
    let puzzle = (11..60u8).prop_flat_map(|range| prop::collection::vec(0..range, 81));
    let cell = |&value: &u8| if (1..=9).contains(&value) { char::from(b'0' + value) } else { '.' };
    prop::collection::vec(puzzle.prop_map(move |values| values.iter().map(cell).collect()), 1..5)
}

/// Sample files and generated ones, joined and then damaged in a few places.
pub fn damaged() -> impl Strategy<Value = Vec<u8>> {
    let generated = (puzzles(), 0..FORMS, select(&BLANKS[..]))
        .prop_map(|(p, form, blank)| spell(&p, form, blank).into_bytes());
    let file = prop_oneof![select(samples()).prop_map(|sample| sample.1), generated];
    let byte = prop_oneof![select(&b"\n\n\r ,;\t|-.01\"[]{}<>#\\"[..]), any::<u8>()];
    let edits = prop::collection::vec(
        (any::<Index>(), prop_oneof![0..2usize, 0..40usize], prop::option::of(byte)),
        0..6,
    );
    (prop::collection::vec(file, 1..4), edits).prop_map(|(files, edits)| {
        let mut bytes = files.concat();
        for (place, removed, inserted) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..(start + removed).min(bytes.len()), inserted);
        }
        bytes
    })
}

pub fn seeded() -> ProptestConfig {
    let usual = ProptestConfig::default();
    let cases = usual.cases / 2;
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..usual }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn puzzles_read_back_from_every_form(puzzles in puzzles(), blank in select(&BLANKS[..]), saving in 0..SAVINGS) {
        for form in 0..FORMS {
            let text = spell(&puzzles, form, blank);
            prop_assert_eq!(read(save(&text, saving)).texts().join("\n"), puzzles.join("\n"), "form {}:\n{}", form, text);
        }
    }

    #[test]
    fn every_form_serves_other_sizes(side in select(&[2, 4][..]), bits in any::<[u64; 4]>(), form in 0..FORMS, blank in select(&BLANKS[..])) {
        // A given in each row and column leaves no doubt where a spreadsheet's grid lies.
        let is_given = |cell: usize| cell.is_multiple_of(side * side + 1) || bits[cell / 64] >> (cell % 64) & 1 == 1;
        let puzzles = [0, 1].map(|turn| patterned(side, turn, |cell| is_given(cell) && cell != 1));
        let text = spell(&puzzles, form, blank);
        prop_assert_eq!(read(&text).texts().join("\n"), puzzles.join("\n"), "form {}:\n{}", form, text);
    }

    #[test]
    fn the_short_ways_that_drop_labels_read_the_same_records(bytes in damaged()) {
        let mut expected = read(&bytes);
        expected.entries.iter_mut().for_each(|entry| entry.fields.clear());
        let found = read_in_pieces(&bytes, usize::MAX, false);
        prop_assert_eq!((found.entries, found.skipped, found.error), (expected.entries, expected.skipped, expected.error));
    }

    #[test]
    fn arbitrary_bytes_are_read_in_order_without_a_panic(bytes in prop::collection::vec(prop_oneof![any::<u8>(), select(&b"\n .1|,"[..])], 0..600)) {
        prop_assert!(read(&bytes).entries.is_sorted_by_key(|entry| entry.line));
    }

    #[test]
    fn a_lost_given_is_refused_and_spoils_no_other_record(puzzles in puzzles(), victim in any::<Index>(), place in any::<Index>()) {
        let (victim, mut marked) = (victim.index(puzzles.len()), puzzles.clone());
        let place = place.index(81);
        marked[victim].replace_range(place..=place, "@");
        // The forms in which a blank is written, so that a lost cell can be told.
        for form in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 14, 15, 18, 19] {
            let text = spell(&marked, form, '.').replace('@', "");
            let found: Vec<_> = read(&text).entries.into_iter().map(|entry| entry.puzzle.ok()).collect();
            let expected: Vec<_> = puzzles.iter().enumerate().map(|(index, p)| (index != victim).then(|| p.clone())).collect();
            prop_assert_eq!(found, expected, "form {}:\n{}", form, text);
        }
    }
}
