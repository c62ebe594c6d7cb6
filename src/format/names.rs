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
const SOLUTION: [&str; 6] = ["solution", "answer", "solved", "target", "output", "solutionstring"];

/// How sure `name` is to stand for the puzzle: 0 is the surest. `None` if it does not.
pub fn puzzle_rank(name: &str) -> Option<usize> {
    PUZZLE.iter().position(|known| is(name, known))
}

pub fn is_solution(name: &str) -> bool {
    SOLUTION.iter().any(|known| is(name, known))
}

/// Compares without regard to letter case, spaces, punctuation and a plural `s`.
fn is(name: &str, known: &str) -> bool {
    let letters = name.bytes().filter(|byte| !b" \t_-.".contains(byte));
    let letters = letters.map(|byte| byte.to_ascii_lowercase());
    letters.clone().eq(known.bytes()) || letters.eq(known.bytes().chain(*b"s"))
}
