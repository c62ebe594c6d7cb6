//! Running one call without the GIL, while Ctrl-C is still heard.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;
use sudoku_dlx::{Engine, Solver};

use crate::value_error;

const POLL: Duration = Duration::from_millis(20);

/// The name of the engine, and the number of threads or 0 for all.
#[derive(FromPyObject)]
pub struct Settings(String, usize);

/// What the work of a call is given.
pub struct Call {
    pub solver: Solver,
    interrupted: Arc<AtomicBool>,
}

impl Call {
    /// Once this is so, the result no longer matters.
    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }
}

impl Settings {
    /// Does `work` on threads of its own. A pool that outlived the call would not survive a fork.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Call) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let engine: Engine = self.0.parse().map_err(value_error)?;
        let pool = ThreadPoolBuilder::new().num_threads(self.1).build();
        let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
        let interrupted = Arc::new(AtomicBool::new(false));
        let call = Call {
            solver: Solver::new().engine(engine).interrupt(Arc::clone(&interrupted)),
            interrupted,
        };
        let (sender, receiver) = channel();
        let receiver = Mutex::new(receiver);
        let wait = || receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(POLL);
        pool.in_place_scope(|scope| {
            let call = &call;
            scope.spawn(move |_| _ = sender.send(work(call)));
            let mut signal = Ok(());
            loop {
                match py.detach(wait) {
                    Ok(result) => return signal.and(result),
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(value_error("the work has panicked"));
                    }
                    Err(RecvTimeoutError::Timeout) => {
                        signal = signal.and_then(|()| py.check_signals())
                    }
                }
                call.interrupted.store(signal.is_err(), Relaxed);
            }
        })
    }
}
