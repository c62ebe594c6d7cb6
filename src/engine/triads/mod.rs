//! One small state, its rules, and two vector kernels that apply them: [`planes`] for batches and
//! [`boxes`] for one puzzle.
//!
//! A band or a stack, a *chute*, is three lines that cross three boxes. The three cells that a line
//! shares with a box are a *triad*. A digit lies in one triad of each line and of each box, so its
//! place in a chute is one of six permutations.
//!
//! ```text
//!           box 0    box 1    box 2
//! line 0  | 5 5 5  | . . .  | . . .  |
//! line 1  | . . .  | . . .  | 5 5 5  |      one permutation of the digit 5
//! line 2  | . . .  | 5 5 5  | . . .  |
//! ```
//!
//! The state says which permutations are left: 6 chutes x 9 digits x 6 bits. Cells are not stored. The
//! candidates of a cell are the digits that both of its triads allow.
//!
//! # The rules
//!
//! 1. A digit with one row and one column in a box is *placed*, and other digits lose that cell.
//! 2. A cell with one candidate takes it from the box's other rows and columns.
//! 3. A digit with no cell left in a triad leaves it.
//! 4. Three digits that need a triad leave no room there for others.
//! 5. A triad that lies on no permutation goes.
//!
//! An empty cell, a digit without a permutation, or two digits placed in one cell are a contradiction.
//!
//! # The split
//!
//! A digit is *open* in a chute if it has several permutations there, and *wide* if more than two. It is
//! *pointing* if some box has it in several of the chute's lines and in only one of the lines across.
//! Once the rules change nothing, a search splits:
//!
//! - the first chute with the least sum of open and pointing digits, other than none; bands come first;
//! - the first of its open digits, passing over pointing ones and then wide ones if others are left;
//! - in the first box where that digit has several triads. It is in the first of those, or it is not.
//!
//! On a state with a solution the rules have one fixed point, in whatever order they are applied. So
//! both kernels find the solutions in the same order.

pub mod boxes;
pub mod planes;
mod unrolled;
