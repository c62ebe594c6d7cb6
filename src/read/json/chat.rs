//! Conversations, as data sets for language models hold them: a user sets a puzzle, and the reply
//! is its solution.

use super::level::{JsonLevel, level, text};
use crate::notation::Cause;
use crate::read::roles::Interpreter;

const ROLE_KEYS: [&str; 2] = ["role", "from"];
const TEXT_KEYS: [&str; 5] = ["content", "value", "text", "parts", "message"];
const USERS: [&str; 2] = ["user", "human"];
/// Puzzles in a system prompt are worked examples, so they are not records.
const SYSTEMS: [&str; 2] = ["system", "developer"];
const REPLIERS: [&str; 4] = ["assistant", "gpt", "model", "bot"];

/// A turn of the user, with its puzzle and the last reply to it. All are JSON.
pub struct Exchange<'a> {
    pub turn: &'a str,
    pub puzzle: &'a str,
    pub reply: Option<&'a str>,
}

/// Whether a list of objects whose first key is `key` may be a conversation.
pub fn may_start_a_turn(key: &[u8]) -> bool {
    ROLE_KEYS.iter().chain(&TEXT_KEYS[..1]).any(|known| known.as_bytes() == key)
}

/// The exchanges of `json`, if it is a conversation. If no turn sets a puzzle, the user's last one
/// stands for the puzzle that is missing.
pub fn exchanges<'a>(json: &'a str, interpreter: &Interpreter) -> Option<Vec<Exchange<'a>>> {
    if !json.strip_prefix('[')?.trim_start().starts_with('{') {
        return None;
    }
    let JsonLevel::Array(turns) = level(json).ok()? else { return None };
    let (mut found, mut without_puzzle) = (Vec::<Exchange>::new(), None);
    let mut has_usual_role = false;
    for turn in turns {
        let JsonLevel::Object(members) = level(turn).ok()? else { return None };
        let role =
            text(members.iter().find(|(name, _)| ROLE_KEYS.contains(&&**name))?.1).to_lowercase();
        let texts = strings(turn);
        let is = |names: &[&str]| names.contains(&role.trim());
        has_usual_role |= is(&USERS) || is(&REPLIERS);
        let sets_puzzle =
            || texts.iter().any(|it| interpreter.is_puzzle(it) && !interpreter.is_full_grid(it));
        if is(&SYSTEMS) {
            continue;
        } else if is(&USERS) || !is(&REPLIERS) && sets_puzzle() {
            let exchange = |puzzle| Exchange { turn, puzzle, reply: None };
            found
                .extend(texts.iter().copied().filter(|it| interpreter.is_puzzle(it)).map(exchange));
            without_puzzle = texts.last().copied().map(exchange);
        } else if let Some(last) = found.last_mut() {
            let has_grid = |json: &&str| {
                interpreter.notation.read_reply(&text(json)) != Err(Cause::NoGrid)
                    || json.contains("<answer>")
            };
            last.reply =
                texts.iter().copied().rfind(has_grid).or(last.reply).or(texts.last().copied());
        }
    }
    let found = if found.is_empty() { vec![without_puzzle?] } else { found };
    has_usual_role.then_some(found)
}

/// The strings that a turn says, also where they are split into parts.
fn strings(json: &str) -> Vec<&str> {
    match level(json) {
        Ok(JsonLevel::Object(members)) => {
            let said = members.into_iter().filter(|(name, _)| TEXT_KEYS.contains(&&**name));
            said.flat_map(|(_, value)| strings(value)).collect()
        }
        Ok(JsonLevel::Array(parts)) => parts.into_iter().flat_map(strings).collect(),
        _ if json.starts_with('"') => vec![json],
        _ => Vec::new(),
    }
}
