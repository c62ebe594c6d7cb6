//! Errors and panics, as a code for the caller and a text for its thread.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The `SUDOKU_DLX_ERROR_` codes of the header.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Code {
    Argument = -1,
    Invalid = -2,
    Unsupported = -3,
    ShortBuffer = -4,
    Timeout = -5,
    TooMany = -6,
    Internal = -7,
}

pub struct Failure(Code, String);

impl Code {
    pub fn because(self, cause: impl ToString) -> Failure {
        Failure(self, cause.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Does `work`, and keeps the cause of its failure or panic for [`last_error`].
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Code> {
    let result = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Code::Internal.because(format!("a bug in the library: {text}")))
    });
    result.map_err(|Failure(code, cause)| {
        let cause = CString::new(cause.replace('\0', "\\0")).unwrap_or_default();
        // A thread that is ending may have lost its locals already.
        _ = LAST_ERROR.try_with(|last| last.replace(cause));
        code
    })
}

pub fn last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[test]
fn a_panic_becomes_an_error_with_its_text() {
    assert_eq!(guarded::<()>(|| panic!("out of {}\0", 9)), Err(Code::Internal));
    assert_eq!(LAST_ERROR.take().to_str(), Ok("a bug in the library: out of 9\\0"));
}
