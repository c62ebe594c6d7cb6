//! The cheapest roster for a week: two of five workers each day, and each worker on two or three days.

use std::error::Error;

use sudoku_dlx::Solver;
use sudoku_dlx::exact_cover::Problem;

const DAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
/// How much each worker minds each day.
const COSTS: [[u64; 7]; 5] = [
    [1, 1, 2, 2, 3, 9, 9],
    [4, 2, 1, 1, 2, 5, 8],
    [2, 5, 5, 1, 1, 3, 3],
    [3, 3, 3, 6, 6, 2, 4],
    [1, 2, 4, 4, 2, 7, 6],
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut problem = Problem::new();
    let days = DAYS.iter().map(|_| problem.bounded(2..=2)).collect::<Result<Vec<_>, _>>()?;
    for costs in COSTS {
        // Nobody works on both days of the weekend.
        let (worker, weekend) = (problem.bounded(2..=3)?, problem.secondary());
        for (day, cost) in costs.into_iter().enumerate() {
            problem.add_option_costing(
                cost,
                [days[day], worker].into_iter().chain((day >= 5).then_some(weekend)),
            )?;
        }
    }

    let best = Solver::new().cheapest_covers(&problem, 1).covers.pop().ok_or("no roster")?;
    for (day, name) in DAYS.iter().enumerate() {
        let workers =
            best.options.iter().filter(|&option| option % 7 == day).map(|option| option / 7 + 1);
        println!("{name}: workers {:?}", Vec::from_iter(workers));
    }
    println!("cost {}", best.cost);
    assert_eq!(best.cost, 30);
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
