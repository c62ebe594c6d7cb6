//! A cache of the implications of assumptions, which several forcing chains share.

use super::{ChainNode, Implications};

pub struct ImplicationCache {
    /// For each assumption, the index of its implications in `pool`.
    places: [Option<u16>; ChainNode::COUNT],
    pool: Vec<Implications>,
    used: usize,
}

impl Default for ImplicationCache {
    fn default() -> Self {
        Self { places: [None; ChainNode::COUNT], pool: Vec::new(), used: 0 }
    }
}

impl ImplicationCache {
    pub fn clear(&mut self) {
        self.places.fill(None);
        self.used = 0;
    }

    pub fn has(&self, assumption: ChainNode) -> bool {
        self.places[assumption.index()].is_some()
    }

    /// The slot for the implications of `assumption`. If the slot is new, the caller must fill it.
    pub fn entry(&mut self, assumption: ChainNode) -> &mut Implications {
        let place = *self.places[assumption.index()].get_or_insert_with(|| {
            self.used += 1;
            self.pool.resize_with(self.pool.len().max(self.used), Implications::default);
            self.used as u16 - 1
        });
        &mut self.pool[usize::from(place)]
    }

    /// All slots in use, in the order in which they were added.
    pub fn entries(&mut self) -> &mut [Implications] {
        &mut self.pool[..self.used]
    }
}

impl std::ops::Index<ChainNode> for ImplicationCache {
    type Output = Implications;

    fn index(&self, assumption: ChainNode) -> &Implications {
        &self.pool[usize::from(self.places[assumption.index()].expect("it has been followed"))]
    }
}
