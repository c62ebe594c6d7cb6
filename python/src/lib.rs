//! The native half of the Python package. It only converts; the library does the work.

mod batch;
mod call;
mod cover;
mod joining;
mod making;
mod reading;
mod rows;
mod solving;
mod strategy;

use std::io;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// With the number of `error`, Python picks the subclass, such as `FileNotFoundError`.
fn os_error(error: &io::Error, file: &str) -> PyErr {
    match error.raw_os_error() {
        Some(number) => PyOSError::new_err((number, error.to_string(), file.to_owned())),
        None if error.kind() == io::ErrorKind::InvalidInput => {
            value_error(format!("{file}: {error}"))
        }
        None => PyOSError::new_err(format!("{file}: {error}")),
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::call::Settings;
    #[pymodule_export]
    use crate::cover::{Problem, cheapest_covers, count_covers, covers};
    #[pymodule_export]
    use crate::joining::join;
    #[pymodule_export]
    use crate::making::{automorphisms, canonical, generate, lines, minimize, shuffle, vary};
    #[pymodule_export]
    use crate::reading::read;
    #[pymodule_export]
    use crate::solving::{check, count, score, solutions, solve};
    #[pymodule_export]
    use crate::strategy::{candidates, explain, hint, rate, technique_names};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(_module: &pyo3::Bound<pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        crate::call::keep_brief_calls_on_their_threads();
        Ok(())
    }
}
