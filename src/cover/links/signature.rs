//! A key that identifies a subproblem, for the memo of counts.

use super::{CLOSED, Links};
use crate::cover::Layout;

impl Links {
    /// Writes to `out` the open items, the live options and the uses of open bounded items, which
    /// determine the remaining solutions. Secondary items matter only through those options.
    pub fn signature(&self, live: &mut Vec<u64>, out: &mut Vec<u64>) {
        let is_open = |&item: &usize| self.keys[item] < CLOSED / 2;
        let options = self.nodes.last().map_or(0, |spacer| spacer.down as usize + 1);
        live.clear();
        live.resize((self.primaries + options).div_ceil(64), 0);
        let mut set_live = |bit: usize| live[bit / 64] |= 1 << (bit % 64);
        let open = (self.now.first_open..self.primaries).filter(is_open);
        for item in open.clone() {
            set_live(item);
            let mut node = self.nodes[item].down;
            while node as usize != item {
                set_live(self.primaries + self.option(node).unwrap_or(0));
                node = self.node(node).down;
            }
        }
        out.clear();
        for words in live.chunks(64) {
            out.push(
                words.iter().rev().fold(0, |present, &word| present << 1 | u64::from(word != 0)),
            );
            out.extend(words.iter().filter(|&&word| word != 0));
        }
        out.extend(
            open.filter(|&item| !self.is_once(item as u32)).map(|item| u64::from(self.uses[item])),
        );
    }
}
