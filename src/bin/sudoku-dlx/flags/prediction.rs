//! Where the predictions are.

use std::ffi::OsString;

use clap::Args;
use sudoku_dlx::Input;

use super::InputFlags;
use crate::input::Argument;

#[derive(Args)]
pub struct PredictionFlags {
    /// The column or key that holds the predictions [default: prediction, response or the like]
    #[arg(long, value_name = "NAME")]
    prediction: Option<String>,

    /// Take the predictions from a file of their own, which has one for each record
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    predictions: Option<OsString>,
}

impl PredictionFlags {
    pub fn file(&self) -> Option<Argument> {
        self.predictions.as_deref().map(|name| Argument::new(name, "--predictions"))
    }

    /// `input`, with its predictions.
    pub fn apply(&self, input: Input<'static>, flags: &InputFlags) -> Input<'static> {
        let named = |input| self.prediction.as_deref().into_iter().fold(input, Input::prediction);
        match self.file() {
            Some(file) => input
                .predictions(named(flags.encoding.into_iter().fold(file.input(), Input::encoding))),
            None => named(input),
        }
    }
}
