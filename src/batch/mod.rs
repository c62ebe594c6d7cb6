//! Running work on this machine: an ordered, bounded, parallel stream, budgets and vector levels.

mod budget;
mod pool;
mod progress;
mod stream;
mod vectors;
mod work;
mod work_limit;

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

pub use budget::{
    AbandonOnDrop, Allowance, Budget, Clock, Deadline, Stop, Stopwatch, WORK_OF_A_STINT,
};
pub use pool::Pool;
pub use progress::Progress;
pub use stream::{Feeder, Next, PieceSender, Stream};
pub use vectors::Vectors;
pub use work::Work;
pub use work_limit::WorkLimit;

/// What `work` gives for each index below `count`, on all threads. Any one of them may take long.
pub fn map_in_parallel<T: Send>(count: usize, work: &(dyn Fn(usize) -> T + Sync)) -> Vec<T> {
    let results: Vec<_> = (0..count).map(|_| Mutex::new(None)).collect();
    for_each_in_parallel(count, &|index| {
        *results[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(work(index));
    });
    results.into_iter().filter_map(|result| result.into_inner().ok()?).collect()
}

/// Runs `work` on up to `most` threads, this one among them. No thread waits for another before its
/// own call returns, so none takes up other work while the time of this is running.
pub fn on_threads(most: usize, work: &(dyn Fn() + Sync)) {
    if most <= 1 {
        return work();
    }
    rayon::in_place_scope(|scope| {
        (1..most.min(rayon::current_num_threads())).for_each(|_| scope.spawn(|_| work()));
        work();
    });
}

/// Does `work` on each of the `parts` of one search, on all threads, unless the allowance ends before some part's turn.
pub fn on_each_part<T: Send>(
    parts: &mut [T],
    allowance: Allowance,
    work: impl Fn(&mut T) + Sync,
) -> Result<(), Stop> {
    let (count, waiting) = (parts.len(), Mutex::new(parts.iter_mut()));
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(count, &|| {
        while allowance.check().is_ok()
            && let Some(part) = next()
        {
            work(part);
        }
    });
    if next().is_some() { allowance.check().and(Err(Stop::Interrupt)) } else { Ok(()) }
}

/// Not generic, so that rayon's machinery is compiled once.
fn for_each_in_parallel(count: usize, work: &(dyn Fn(usize) + Sync)) {
    // One puzzle is no reason to start rayon's global pool, and a pool of one thread is no help.
    if count <= 1 || rayon::current_num_threads() == 1 {
        return (0..count).for_each(work);
    }
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}
