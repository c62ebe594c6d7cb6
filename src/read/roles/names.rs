//! What the names of columns, keys and attributes mean.

use crate::names::{is_in, letters, place_in};
use crate::notation::rule_signs::{RULE, RULE_LIST, RULE_OR_WORD};
use crate::read::schema::ReadOptions;

/// The surest first.
const PUZZLE: &str = "puzzle quiz quizze question sudoku grid board given problem mission task input \
    unsolved initial cell puzzlestring";
const SOLUTION: &str = "solution answer secondsolution";
/// Names that hold solutions in some data sets, and anything else in others.
const GOAL: &str = "sol soln target output result label y ideal expected completion response";
const PREDICTION: &str =
    "prediction predicted pred ypred yhat modeloutput modelanswer modelresponse";
const REPLY: &str = "response completion generation generated guess attempt";
/// Words by which a longer name, such as `expected_output`, stands for the truth.
const TRUTH: &str = "expected true truth correct target gold ref input ideal";
/// The columns of this program's output that hold other grids or name cells, and bear on no answer.
const OURS: &str =
    "reason step redundant candidate minimal shuffled canonical neighbour technique stat move hint";

/// How sure a name is to stand for the solution or the prediction, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClaimRank {
    /// `solution` or `prediction`: whatever it holds is meant as one.
    Named,
    /// `solution_grid` or `pred_9`, which could also be a count or a method.
    Likely,
    /// `target` or `response`.
    Possible,
    /// `output` for a prediction, which is as often the truth.
    Doubtful,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    /// The size of the record's board.
    Size,
    Rule,
    RuleOrWord,
    RuleList,
    /// `type`, whose value may name a variant.
    Kind,
    /// Nothing under the name bears on an answer.
    Ours,
    /// The user has asked to leave it out.
    Ignored,
}

impl Topic {
    pub fn may_state_a_rule(self) -> bool {
        !matches!(self, Self::Ours | Self::Ignored)
    }
}

/// All that a name says of its field.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meaning {
    /// How sure it is to stand for the puzzle: 0 is the surest.
    pub puzzle: Option<usize>,
    pub solution: Option<ClaimRank>,
    pub prediction: Option<ClaimRank>,
    pub topic: Option<Topic>,
}

impl Meaning {
    /// What `name` means, unless the user's `options` give its role to another name.
    pub fn of(name: &str, options: &ReadOptions) -> Self {
        let is = |asked: &String| name.eq_ignore_ascii_case(asked);
        if options.ignores(name) {
            return Self { topic: Some(Topic::Ignored), ..Self::default() };
        }
        let mut meaning = Self::usual(name);
        if let Some(asked) = &options.column {
            meaning.puzzle = is(asked).then_some(0);
        }
        if let Some(asked) = &options.solution {
            meaning.solution = is(asked).then_some(ClaimRank::Named);
        }
        if let Some(asked) = &options.prediction {
            meaning.prediction = is(asked).then_some(ClaimRank::Named);
        }
        if options.solution.iter().chain(&options.prediction).any(is) {
            (meaning.puzzle, meaning.topic) = (None, None);
        }
        meaning
    }

    pub fn usual(name: &str) -> Self {
        let letters = letters(name);
        let stem = letters.trim_end_matches(|it: char| it.is_ascii_digit());
        let has_any = |parts: &str| parts.split(' ').any(|part| letters.contains(part));
        let is_truth = has_any(TRUTH);
        let prediction = match () {
            _ if is_in(PREDICTION, &letters) => Some(ClaimRank::Named),
            _ if is_in(REPLY, &letters) => Some(ClaimRank::Possible),
            _ if letters == "output" => Some(ClaimRank::Doubtful),
            _ if has_any("pred guess") => Some(ClaimRank::Likely),
            _ if has_any("model llm") && has_any("answer solution") => Some(ClaimRank::Likely),
            _ if has_any("response output completion") && !is_truth => Some(ClaimRank::Possible),
            _ => None,
        };
        // In this program's output, the solution that was supplied has the prefix `input_`.
        let solution = match () {
            _ if is_in(SOLUTION, stem.trim_start_matches("input")) => Some(ClaimRank::Named),
            _ if prediction.is_some_and(|it| it <= ClaimRank::Likely) => None,
            _ if has_any("solution solved answer") && !has_any("unsolved") => {
                Some(ClaimRank::Likely)
            }
            _ if is_in(GOAL, &letters) || is_truth && has_any("output truth") => {
                Some(ClaimRank::Possible)
            }
            _ => None,
        };
        let topics = [
            ("size row col column", Topic::Size),
            (RULE, Topic::Rule),
            (RULE_OR_WORD, Topic::RuleOrWord),
            (RULE_LIST, Topic::RuleList),
            ("type kind", Topic::Kind),
            (OURS, Topic::Ours),
        ];
        let bare = letters.trim_start_matches("input");
        let topic = topics.into_iter().find(|&(names, topic)| {
            is_in(names, bare.trim_end_matches('+'))
                && (topic != Topic::Size || !["row", "col", "column"].contains(&bare))
        });
        Self {
            puzzle: place_in(PUZZLE, &letters),
            solution,
            prediction,
            topic: topic.map(|it| it.1),
        }
    }

    /// Whether the name surely stands for solutions. One such as `result` often wraps a server's whole
    /// answer, so it does not count here.
    pub fn is_solution(self) -> bool {
        self.solution.is_some_and(|rank| rank <= ClaimRank::Likely)
    }
}

pub fn is_puzzle_word(word: &str) -> bool {
    is_in(PUZZLE, &letters(word))
}
