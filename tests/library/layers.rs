//! The shape of the source: what may use what.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

/// Each module may use only those before it. Those joined by `|` do not see each other.
const LAYERS: &str = "text random names message batch cover puzzle notation engine logic \
    generate solver read|write run play exact_cover";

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
        layers
            .iter()
            .position(|it| it.split('|').any(|it| it == name))
            .unwrap_or_else(|| panic!("{name} is no layer"))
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
            assert!(
                &used[1] == module || layer(&used[1]) < layer(module),
                "{path:?} uses {}",
                &used[1]
            );
        }
    }
}

/// The crate forbids nothing to the command, so this holds it to what docs/architecture.md says.
#[test]
fn only_bench_and_trace_use_the_internal_engines() {
    let internal = Regex::new(r"\binternal\b(::\w+)?").unwrap();
    let mut uses = 0;
    for (path, code) in ["src/bin", "python/src", "c/src", "js/src"]
        .map(in_project)
        .iter()
        .filter(|it| it.exists())
        .flat_map(|it| sources(it))
    {
        let measures = path.iter().any(|part| part == "bench" || part == "trace.rs");
        for used in internal.find_iter(&code).map(|it| it.as_str()) {
            let is_allowed = used == "internal::wording" || used == "internal::engines" && measures;
            assert!(is_allowed && path.starts_with("src/bin"), "{path:?} uses {used}");
            uses += 1;
        }
    }
    assert!(uses > 0);
}

#[test]
fn internal_has_just_the_names_that_the_architecture_lists() {
    let root = &sources(&in_project("src/lib.rs"))[0].1;
    let list = root.split_once("pub mod internal {").unwrap().1.split_once("\n}").unwrap().0;
    let manual = fs::read_to_string(in_project("docs/architecture.md")).unwrap();
    assert!(!list.contains('*'), "{list}");
    for name in Regex::new(r"(\w+)[,;}]").unwrap().captures_iter(list) {
        assert!(manual.contains(&format!("`{}`", &name[1])), "{} is not listed", &name[1]);
    }
}

#[test]
fn a_type_name_means_one_thing() {
    let definition = Regex::new(r"(?m)^(?:pub\S* )?(?:struct|enum|trait|type) (\w+)").unwrap();
    let (mut places, mut twice) = (std::collections::HashMap::new(), Vec::new());
    for (path, code) in sources(&in_project("src")) {
        for name in definition.captures_iter(&code).map(|it| it[1].to_owned()) {
            // Each command has its own `Flags`.
            if name != "Flags" && !path.to_string_lossy().contains("tests") {
                twice.extend(
                    places.insert(name.clone(), path.clone()).map(|it| (name, it, path.clone())),
                );
            }
        }
    }
    assert!(twice.is_empty(), "{twice:?}");
}
