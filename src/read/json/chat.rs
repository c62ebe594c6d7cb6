//! Conversations, as data sets for language models hold them: a user sets a puzzle, and the reply
//! is its solution.

use super::JsonRules;
use super::level::{Level, level, text};

const ROLE_KEYS: [&str; 2] = ["role", "from"];
const TEXT_KEYS: [&str; 5] = ["content", "value", "text", "parts", "message"];
const USERS: [&str; 2] = ["user", "human"];
/// Their puzzles are examples.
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
pub fn exchanges<'a>(json: &'a str, rules: JsonRules) -> Option<Vec<Exchange<'a>>> {
    let is_list_of_objects = json.strip_prefix('[')?.trim_start().starts_with('{');
    let Level::Array(turns) = is_list_of_objects.then(|| level(json).ok())?? else { return None };
    let (mut found, mut without_puzzle) = (Vec::<Exchange>::new(), None);
    let mut has_usual_role = false;
    for turn in turns {
        let Level::Object(members) = level(turn).ok()? else { return None };
        let role =
            text(members.iter().find(|(name, _)| ROLE_KEYS.contains(&&**name))?.1).to_lowercase();
        let texts = strings(turn);
        let is = |names: &[&str]| names.contains(&role.trim());
        has_usual_role |= is(&USERS) || is(&REPLIERS);
        let sets_puzzle = || texts.iter().any(|it| rules.is_puzzle(it) && rules.is_open(it));
        if is(&SYSTEMS) {
            continue;
        } else if is(&USERS) || !is(&REPLIERS) && sets_puzzle() {
            let exchange = |puzzle| Exchange { turn, puzzle, reply: None };
            found.extend(texts.iter().copied().filter(|it| rules.is_puzzle(it)).map(exchange));
            without_puzzle = texts.last().copied().map(exchange);
        } else if let Some(last) = found.last_mut() {
            let has_grid = |json: &&str| rules.grammar.read_reply(text(json).as_bytes()).is_some();
            last.reply = texts.into_iter().rfind(has_grid).or(last.reply);
        }
    }
    let found = if found.is_empty() { vec![without_puzzle?] } else { found };
    has_usual_role.then_some(found)
}

/// The strings that a turn says, also where they are split into parts.
fn strings(json: &str) -> Vec<&str> {
    match level(json) {
        Ok(Level::Object(members)) => {
            let said = members.into_iter().filter(|(name, _)| TEXT_KEYS.contains(&&**name));
            said.flat_map(|(_, value)| strings(value)).collect()
        }
        Ok(Level::Array(parts)) => parts.into_iter().flat_map(strings).collect(),
        _ if json.starts_with('"') => vec![json],
        _ => Vec::new(),
    }
}
