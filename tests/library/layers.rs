//! The shape of the source: what may use what.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

/// Each module may use only those before it.
const LAYERS: &str = "text random names message input_error batch cover puzzle engine logic \
    generate read answer write solver task pipeline play exact_cover";

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files at or under `path`, each with its code, without comments.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if path.is_dir() {
        return path
            .read_dir()
            .unwrap()
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    vec![(path.strip_prefix(in_project("")).unwrap().into(), code.collect::<Vec<_>>().join("\n"))]
}

#[test]
fn modules_use_only_those_below_them() {
    let layers: Vec<_> = LAYERS.split_whitespace().collect();
    let layer = |name: &str| {
        layers.iter().position(|&it| it == name).unwrap_or_else(|| panic!("{name} is no layer"))
    };
    // Names from the root would hide their module. Only links in the docs may use them.
    let (import, for_docs) =
        (Regex::new(r"\bcrate::(\w+|\{)").unwrap(), Regex::new(r"#\[cfg\(doc\)\][^;]*;").unwrap());
    for (path, code) in sources(&in_project("src")) {
        let module = path.iter().nth(1).and_then(|it| Path::new(it).file_stem()?.to_str()).unwrap();
        if ["bin", "lib"].contains(&module) || path.to_string_lossy().contains("tests") {
            continue;
        }
        for used in import.captures_iter(&for_docs.replace_all(&code, "")) {
            assert!(layer(&used[1]) <= layer(module), "{path:?} uses {}", &used[1]);
        }
    }
}

#[test]
fn only_bench_and_trace_reach_past_the_solver() {
    let behind = Regex::new(r"\b(Runner|Strategist|Pruner|Budget|Goal|Outcome)\b").unwrap();
    let mut files = sources(&in_project("src/bin"));
    files.retain(|(_, code)| behind.is_match(code));
    assert!(!files.is_empty());
    for (path, _) in files {
        let is_allowed = path.iter().any(|part| part == "bench" || part == "trace.rs");
        assert!(is_allowed, "{path:?} reaches past the solver");
    }
}

#[test]
fn internal_is_a_short_list_of_names() {
    let root = &sources(&in_project("src/lib.rs"))[0].1;
    let list = root.split_once("pub mod internal {").unwrap().1.split_once("\n}").unwrap().0;
    let names = list.matches([',', ';']).count();
    assert!(!list.contains('*') && names <= 20, "{list}");
}
