//! Which grid beside a puzzle is read as its solution.

use super::names::{prediction_rank, solution_rank};
use crate::message::Setting;

/// What the grids that records claim stand for, and where they are.
#[derive(Clone, Default)]
pub struct ClaimSource {
    /// Whether they are a model's answers. The solutions of the input are then fields like any other.
    pub is_prediction: bool,
    /// The columns, keys or attributes that the user has named.
    pub solution: Option<String>,
    pub prediction: Option<String>,
}

impl ClaimSource {
    pub fn name(&self) -> Option<&str> {
        if self.is_prediction { self.prediction.as_deref() } else { self.solution.as_deref() }
    }

    /// Whether only a name can tell the claim, and not that it is a full grid.
    pub fn is_by_name(&self) -> bool {
        self.is_prediction || self.solution.is_some()
    }

    /// How sure `name` is to stand for the claim: 0 is the surest.
    pub fn rank(&self, name: &str) -> Option<usize> {
        match self.name() {
            Some(asked) => name.eq_ignore_ascii_case(asked).then_some(0),
            None if self.is_prediction => prediction_rank(name),
            None => solution_rank(name),
        }
    }

    pub fn setting(&self) -> Setting {
        if self.is_prediction { Setting::Prediction } else { Setting::Solution }
    }
}
