//! Parsing the names and ranges that settings are given by.

/// Text that names no rating, level, technique or the like.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{found}` is not {expected}")]
pub struct NameError {
    found: String,
    expected: String,
}

impl NameError {
    pub(crate) fn new(found: &str, expected: impl Into<String>) -> Self {
        Self { found: found.into(), expected: expected.into() }
    }

    /// The one of `choices` whose name is `text`, in any letter case.
    pub(crate) fn choose<T: Copy>(
        text: &str,
        choices: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> Result<T, Self> {
        let choices = choices.iter().copied();
        let names = || choices.clone().map(&name).collect::<Vec<_>>().join(", ");
        let chosen = choices.clone().find(|&choice| name(choice).eq_ignore_ascii_case(text.trim()));
        chosen.ok_or_else(|| Self::new(text, format!("one of {}", names())))
    }
}

/// Lets an enum display as its `name()`, and be parsed as one of `choices` by that name.
macro_rules! known_by_name {
    ($type:ty, $choices:expr) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::names::NameError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Self::Err::choose(text, $choices, Self::name)
            }
        }
    };
}
pub(crate) use known_by_name;

/// The ends of `A..B`, `A..=B`, `A..`, `..B` or `A`.
pub fn split_range(text: &str) -> (Option<&str>, Option<&str>) {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let [low, high] = [low, high.trim_start_matches('=')].map(str::trim);
    ((!low.is_empty()).then_some(low), (!high.is_empty()).then_some(high))
}

/// A name without letter case, spaces and punctuation.
pub fn letters(name: &str) -> String {
    name.chars().filter(|it| !" \t_-.".contains(*it)).map(|it| it.to_ascii_lowercase()).collect()
}

/// Whether `letters` spell one of the `names`, which have spaces between them, or its plural.
pub fn is_in(names: &str, letters: &str) -> bool {
    place_in(names, letters).is_some()
}

/// The place among `names` of the one that `letters` spell, or whose plural they spell.
pub fn place_in(names: &str, letters: &str) -> Option<usize> {
    names.split(' ').position(|name| matches!(letters.strip_prefix(name), Some("" | "s")))
}
