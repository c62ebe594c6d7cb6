//! The names that data sets give their columns and keys.

const PUZZLE: [&str; 16] = [
    "puzzle",
    "quiz",
    "quizze",
    "question",
    "sudoku",
    "grid",
    "board",
    "given",
    "problem",
    "mission",
    "task",
    "input",
    "unsolved",
    "initial",
    "cell",
    "puzzlestring",
];
const SOLUTION: [&str; 5] = ["sol", "soln", "target", "output", "result"];
/// What data sets for learning call the solutions, beside those names.
const GOAL: [&str; 6] = ["label", "y", "ideal", "expected", "completion", "response"];
const PREDICTION: [&str; 15] = [
    "prediction",
    "predicted",
    "pred",
    "ypred",
    "yhat",
    "modeloutput",
    "modelanswer",
    "modelresponse",
    "output",
    "response",
    "completion",
    "generation",
    "generated",
    "guess",
    "attempt",
];
const RULES: [&str; 22] = [
    "cages",
    "killer",
    "killercage",
    "littlekiller",
    "thermo",
    "thermometer",
    "arrow",
    "kropki",
    "sandwich",
    "renban",
    "whisper",
    "palindrome",
    "inequalities",
    "antiknight",
    "antiking",
    "nonconsecutive",
    "diagonal",
    "windoku",
    "jigsaw",
    "regions",
    "constraints",
    "visualelements",
];

/// How sure `name` is to stand for the puzzle: 0 is the surest. `None` if it does not.
pub fn puzzle_rank(name: &str) -> Option<usize> {
    Letters::of(name).place_in(&PUZZLE)
}

/// How sure `name` is to stand for the solution to verify: 0 is the surest.
pub fn solution_rank(name: &str) -> Option<usize> {
    let has = |part: &str| {
        name.as_bytes().windows(part.len()).any(|w| w.eq_ignore_ascii_case(part.as_bytes()))
    };
    let is_one_of = |names: &[&str]| Letters::of(name).place_in(names).is_some();
    match ["solution", "solved", "answer"].into_iter().any(has) && !has("unsolved") {
        // In our own output, the supplied solution is the one that was carried through.
        true if name.starts_with("input_") => Some(0),
        true if is_one_of(&["solution", "solved", "answer"]) => Some(1),
        true => Some(2),
        false => is_one_of(&SOLUTION).then_some(3),
    }
}

/// How sure `name` is to stand for a model's prediction: 0 is the surest.
pub fn prediction_rank(name: &str) -> Option<usize> {
    let letters = Letters::of(name);
    // As `predicted_solution`, which is surer than `output`.
    let longer = || letters.bytes.starts_with(b"pred").then_some(2);
    letters.place_in(&PREDICTION).or_else(longer)
}

/// Whether `name` surely stands for solutions. One such as `result` often wraps a server's whole
/// answer, so it does not count here.
pub fn is_solution(name: &str) -> bool {
    solution_rank(name).is_some_and(|rank| rank < 3)
}

/// Whether one `word` of running text stands for a solution.
pub fn is_solution_word(word: &str) -> bool {
    let words = ["solution", "solved", "answer", "soln", "sol", "output", "completed"];
    words.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// Whether full grids under `name` are solutions, wherever their puzzles are.
pub fn is_goal(name: &str) -> bool {
    solution_rank(name).is_some() || Letters::of(name).place_in(&GOAL).is_some()
}

/// The rule of a variant that `name` stands for, if any.
pub fn variant_rule(name: &str) -> Option<&'static str> {
    let letters = Letters::of(name);
    RULES.into_iter().find(|known| letters.spell(known.strip_suffix('s').unwrap_or(known)))
}

/// Whether `value` is a count, a time or a flag, which a column such as `solutions` may also hold.
pub fn is_figure(value: &str) -> bool {
    let is_flag =
        ["true", "false", "yes", "no"].iter().any(|flag| flag.eq_ignore_ascii_case(value));
    is_flag
        || value.len() < 16
            && value.trim_end_matches('+').parse::<f64>().is_ok_and(|number| number < 1e16)
}

/// A name without letter case, spaces and punctuation. JSON has names in every record, so this is made
/// once for a list of known ones, and without allocating.
struct Letters {
    bytes: [u8; Self::MOST],
    length: usize,
}

impl Letters {
    /// More than any known name has.
    const MOST: usize = 24;

    fn of(name: &str) -> Self {
        let mut letters = Self { bytes: [0; Self::MOST], length: 0 };
        for byte in name.bytes().filter(|byte| !b" \t_-.".contains(byte)).take(Self::MOST) {
            letters.bytes[letters.length] = byte.to_ascii_lowercase();
            letters.length += 1;
        }
        letters
    }

    /// Whether they are `known`, or its plural.
    fn spell(&self, known: &str) -> bool {
        self.bytes[0] == known.as_bytes()[0]
            && matches!(self.bytes[..self.length].strip_prefix(known.as_bytes()), Some(b"" | b"s"))
    }

    fn place_in(&self, names: &[&str]) -> Option<usize> {
        names.iter().position(|known| self.spell(known))
    }
}
