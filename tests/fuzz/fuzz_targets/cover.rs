//! The exact-cover reader never panics, and all ways to count what it reads agree.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use sudoku_dlx::exact_cover::{Listing, Remembered};
use sudoku_dlx::{Engine, Solver};

static SOLVERS: LazyLock<[Solver; 2]> =
    LazyLock::new(|| [Engine::Dlx, Engine::Simd].map(|engine| Solver::new().engine(engine)));

fuzz_target!(|text: &[u8]| {
    let Ok(listing) = Listing::read(text) else { return };
    let (problem, [links, bits]) = (listing.problem(), &*SOLVERS);
    assert!(
        (0..problem.options())
            .all(|option| listing.option(option).is_some_and(|it| !it.is_empty()))
    );
    if problem.options() > 12 {
        return;
    }
    let count = links.covers(problem).unwrap().count();
    assert!(bits.count_covers(problem, None).ok().is_none_or(|it| it.found() == count as u64));
    let Remembered::Exact(remembered) = links.count_covers_remembering(problem, 4096) else {
        panic!("nothing stops it");
    };
    assert_eq!(remembered.to_u128(), Some(count as u128));
});
