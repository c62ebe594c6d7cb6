//! A search of a [`Problem`], whatever its layout and the vector level.

use std::any::Any;

use fearless_simd::{Simd, dispatch};

use super::bits::Bits;
use super::links::Links;
use super::{Layout, Problem, Search, SearchEvent, Unsupported, Work};
use crate::batch::Vectors;
use crate::random::Random;

/// A search, or a part of one.
pub struct ProblemSearch(Box<dyn DynSearch>);

trait DynSearch: Send + Sync {
    fn run(&mut self, steps: u64, limit: u64, kept: Option<&mut Vec<u32>>) -> (u64, bool);
    fn probe(&mut self, random: &mut Random) -> f64;
    fn split(&mut self, most: f64) -> Option<Box<dyn DynSearch>>;
    fn copy(&self) -> Box<dyn DynSearch>;
    fn share_left(&self) -> f64;
    fn work(&self) -> Work;
    fn layout(&self) -> &dyn Any;
}

impl ProblemSearch {
    /// A search on the links. If it `learns`, it prefers items at which it has failed, and the order
    /// of its solutions depends on how it is split.
    pub(crate) fn on_links(problem: &Problem, learns: bool, vectors: Vectors) -> Self {
        Self::on(Links::new(problem, learns), vectors)
    }

    pub(crate) fn on_bits(problem: &Problem, vectors: Vectors) -> Result<Self, Unsupported> {
        Ok(Self(boxed(Bits::new(problem)?, vectors)))
    }

    /// A search on the layout that is quicker in a short trial on the links. Both give the same solutions in the same order.
    pub(crate) fn on_quickest(problem: &Problem, vectors: Vectors) -> Self {
        let links = Links::new(problem, false);
        let bits = super::trial::are_bits_quicker(problem, links.clone(), vectors)
            .then(|| Self::on_bits(problem, vectors));
        bits.and_then(Result::ok).unwrap_or_else(|| Self::on(links, vectors))
    }

    pub(super) fn on(links: Links, vectors: Vectors) -> Self {
        Self(boxed(links, vectors))
    }

    /// Searches on for about `steps` guesses and solutions, or up to `limit` solutions. Returns how
    /// many it found, and whether it has ended. Each solution is appended to `kept` as its length
    /// and then its options.
    pub(crate) fn run(
        &mut self,
        steps: u64,
        limit: u64,
        kept: Option<&mut Vec<u32>>,
    ) -> (u64, bool) {
        self.0.run(steps, limit, kept)
    }

    pub(super) fn probe(&mut self, random: &mut Random) -> f64 {
        self.0.probe(random)
    }

    /// See [`Search::split`].
    pub(super) fn split(&mut self, most: f64) -> Option<Self> {
        self.0.split(most).map(Self)
    }

    pub(super) fn share_left(&self) -> f64 {
        self.0.share_left()
    }

    /// `None` for a search on the bits.
    pub(super) fn links(&self) -> Option<&Links> {
        self.0.layout().downcast_ref()
    }

    pub(crate) fn work(&self) -> Work {
        self.0.work()
    }
}

impl Clone for ProblemSearch {
    fn clone(&self) -> Self {
        Self(self.0.copy())
    }
}

fn boxed<L: Layout<Branch: Send + Sync> + Clone + Send + Sync + 'static>(
    layout: L,
    vectors: Vectors,
) -> Box<dyn DynSearch> {
    let search = Search::new(layout, 0);
    dispatch!(vectors.level(), simd => Box::new((simd, search)) as Box<dyn DynSearch>)
}

impl<S: Simd, L: Layout<Branch: Send + Sync> + Clone + Send + Sync + 'static> DynSearch
    for (S, Search<L>)
{
    fn run(&mut self, mut steps: u64, limit: u64, mut kept: Option<&mut Vec<u32>>) -> (u64, bool) {
        let (simd, search) = (self.0, &mut self.1);
        simd.vectorize(
            #[inline(always)]
            || {
                let mut found = 0;
                while found < limit && steps > 0 {
                    match search.advance(simd, &mut steps, &mut |_, _| {}) {
                        SearchEvent::Exhausted => return (found, true),
                        SearchEvent::Paused => break,
                        SearchEvent::Solution => {
                            (found, steps) = (found + 1, steps.saturating_sub(1))
                        }
                    }
                    if let Some(kept) = &mut kept {
                        keep(kept, search.taken());
                    }
                }
                (found, false)
            },
        )
    }

    fn probe(&mut self, random: &mut Random) -> f64 {
        let (simd, search) = (self.0, &mut self.1);
        simd.vectorize(
            #[inline(always)]
            || search.probe(simd, |ways| random.below(ways)),
        )
    }

    fn split(&mut self, most: f64) -> Option<Box<dyn DynSearch>> {
        Some(Box::new((self.0, self.1.split(most)?)))
    }

    fn copy(&self) -> Box<dyn DynSearch> {
        Box::new((self.0, self.1.clone()))
    }

    fn share_left(&self) -> f64 {
        self.1.share_left()
    }

    fn work(&self) -> Work {
        self.1.work()
    }

    fn layout(&self) -> &dyn Any {
        self.1.layout()
    }
}

#[inline(never)]
fn keep(kept: &mut Vec<u32>, options: impl Iterator<Item = usize>) {
    let start = kept.len();
    kept.push(0);
    kept.extend(options.map(|option| option as u32));
    kept[start] = (kept.len() - start - 1) as u32;
    kept[start + 1..].sort_unstable();
}
