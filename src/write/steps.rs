//! The steps of an explanation, as numbered paragraphs or as JSON.

use serde_json::{Value, json};

use crate::logic::{Explanation, Step};
use crate::puzzle::Candidate;

/// How steps are set as text.
#[derive(Clone, Copy)]
pub struct Prose {
    /// Whether a run of singles is one list of placements, without the reasons.
    pub folds_singles: bool,
    /// The column at which lines are broken, if they are.
    pub width: Option<usize>,
}

impl Prose {
    /// One paragraph for each step, after its number and its rating.
    pub fn write(self, out: &mut Vec<u8>, explanation: &Explanation) {
        let folds = |step: &Step| self.folds_singles && step.technique().is_single();
        let mut done = 0;
        for run in explanation.steps().chunk_by(|a, b| folds(a) && folds(b)) {
            let rating = run.iter().map(Step::rating).max().expect("a run has steps");
            let (numbers, text) = match run {
                [only] => (format!("{}.", done + 1), only.text().into()),
                _ => {
                    let placed: Vec<_> =
                        run.iter().flat_map(Step::placement).map(|it| it.to_string()).collect();
                    (
                        format!("{}-{}.", done + 1, done + run.len()),
                        format!("Singles: {}.", placed.join(", ")),
                    )
                }
            };
            self.paragraph(out, &format!("{numbers:>8} {rating:<4} "), &text);
            done += run.len();
        }
    }

    fn paragraph(self, out: &mut Vec<u8>, lead: &str, text: &str) {
        let margin = " ".repeat(lead.len());
        for (index, line) in text.lines().enumerate() {
            let words = line.trim_start();
            let indent = &line[..line.len() - words.len()];
            let first = format!("{}{indent}", if index == 0 { lead } else { &margin });
            let later = format!("{margin}{indent}{}", if indent.is_empty() { "" } else { "  " });
            let options = textwrap::Options::new(self.width.unwrap_or(usize::MAX))
                .word_splitter(textwrap::WordSplitter::NoHyphenation)
                .break_words(false)
                .initial_indent(&first)
                .subsequent_indent(&later);
            out.extend(textwrap::fill(words, options).bytes().chain(*b"\n"));
        }
    }
}

/// A JSON array with the row, the column and the digit of each candidate.
fn triples(candidates: &[Candidate]) -> String {
    let triple = |it: &Candidate| json!([it.cell().row(), it.cell().column(), it.digit()]);
    candidates.iter().map(triple).collect::<Value>().to_string()
}

/// The steps as a JSON array.
pub fn steps_as_json(explanation: &Explanation) -> String {
    let object = |step: &Step| {
        format!(
            r#"{{"technique":"{}","rating":{:.1},"place":{},"eliminate":{},"text":{}}}"#,
            step.technique(),
            step.rating().value(),
            triples(step.placement().as_slice()),
            triples(step.eliminations()),
            Value::from(step.text()),
        )
    };
    format!("[{}]", explanation.steps().iter().map(object).collect::<Vec<_>>().join(","))
}
