//! A check of solutions that shares nothing with the search.

use bitvec::bitvec;

/// Whether `options` together contain each of the items `0..items` exactly once.
pub fn is_exact_cover<O>(items: usize, options: impl IntoIterator<Item = O>) -> bool
where
    O: IntoIterator<Item = usize>,
{
    let mut covered = bitvec![0; items];
    let mut named = options.into_iter().flatten();
    named.all(|item| item < items && !covered.replace(item, true)) && covered.all()
}
