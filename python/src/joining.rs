//! `corpus.Result.join`.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use sudoku_dlx::OutputFile;

use crate::os_error;

/// Each piece is compressed apart, and after each Ctrl-C is heard.
const PIECE: u64 = 8 << 20;

#[pyfunction]
pub fn join(py: Python, parts: Vec<PathBuf>, path: PathBuf) -> PyResult<()> {
    let at = |path: &Path| {
        let name = path.display().to_string();
        move |error| os_error(&error, &name)
    };
    let mut whole = py.detach(|| OutputFile::create(&path)).map_err(at(&path))?;
    let mut piece = Vec::new();
    for name in &parts {
        let part = File::open(name).map_err(at(name))?;
        while py.detach(|| (&part).take(PIECE).read_to_end(&mut piece)).map_err(at(name))? > 0 {
            py.detach(|| whole.write_all(&piece)).map_err(at(&path))?;
            piece.clear();
            py.check_signals()?;
        }
    }
    py.detach(|| whole.finish()).map_err(at(&path))
}
