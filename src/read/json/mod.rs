//! JSON and JSON lines. [`cut()`] finds the values without parsing them; [`parse`] reads one.

mod chat;
mod cut;
mod level;
mod members;
mod rules;
mod walk;

pub(super) use cut::cut;
pub(super) use rules::JsonRules;
pub(super) use walk::parse;
