//! The native half of the Python package. It only converts; the library does the work.

mod batch;
mod call;
mod cover;
mod making;
mod reading;
mod rows;
mod solving;
mod strategy;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::call::Settings;
    #[pymodule_export]
    use crate::cover::{Problem, cheapest_covers, count_covers, covers};
    #[pymodule_export]
    use crate::making::{automorphisms, canonical, generate, lines, minimize, shuffle, vary};
    #[pymodule_export]
    use crate::reading::read;
    #[pymodule_export]
    use crate::solving::{check, count, score, solutions, solve};
    #[pymodule_export]
    use crate::strategy::{candidates, explain, hint, rate};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
