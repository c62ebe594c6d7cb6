//! The exact-cover reader never panics, and all ways to count what it reads agree.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use sudoku_dlx::exact_cover::{Listing, Remembered};
use sudoku_dlx::{Count, Engine, Solver};

static SOLVERS: LazyLock<[Solver; 2]> =
    LazyLock::new(|| [Engine::Dlx, Engine::Simd].map(|engine| Solver::new().engine(engine)));

fuzz_target!(|text: &[u8]| {
    let listing = match Listing::read(text, None) {
        Ok(listing) => listing,
        Err(error) => {
            let lines = 1..=text.split(|byte| b"\r\n".contains(byte)).count() as u64;
            let has_place = error.line().is_some_and(|line| lines.contains(&line));
            return assert!(
                has_place || error.cause().starts_with("no items") || error.setting().is_some(),
                "{error}"
            );
        }
    };
    let (problem, [links, bits]) = (listing.problem(), &*SOLVERS);
    assert!(
        (0..problem.options())
            .all(|option| listing.option(option).is_some_and(|it| !it.is_empty()))
    );
    if problem.options() > 12 {
        return;
    }
    let count = links.covers(problem).unwrap().count();
    assert_eq!(bits.count_covers(problem, None), Ok(Count::Exact(count as u64)));
    let cost = |options: Vec<usize>| options.iter().map(|&it| problem.cost(it)).sum::<u64>();
    let cheapest = links.cheapest_covers(problem, 1).covers.pop().map(|it| it.cost);
    assert_eq!(cheapest, links.covers(problem).unwrap().map(cost).min());
    let Remembered::Exact(remembered) = links.count_covers_remembering(problem, 4096) else {
        panic!("nothing stops it");
    };
    assert_eq!(remembered.to_u128(), Some(count as u128));
});
