//! Running one call without the GIL, while Ctrl-C is still heard.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;
use sudoku_dlx::{CountMethod, Engine, Rule, Rules, Solver};

use crate::value_error;

const POLL: Duration = Duration::from_millis(20);
/// One puzzle is tried for this long on the calling thread, which meanwhile hears no Ctrl-C.
const BRIEF: Duration = Duration::from_millis(50);

/// The keywords that all calls share.
#[pyclass(frozen)]
pub struct Settings {
    engine: Option<Engine>,
    method: CountMethod,
    /// 0 for all cores.
    threads: usize,
    timeout: Option<Duration>,
    /// Whether a bad or slow puzzle is an answer, and not an exception.
    #[pyo3(get)]
    pub coerces: bool,
    pub rules: Rules,
    pub has_rules: bool,
}

#[pymethods]
impl Settings {
    #[new]
    fn new(
        search: (Option<String>, String, usize, Option<f64>),
        coerces: bool,
        boxes: Option<(usize, usize)>,
        others: Vec<String>,
        regions: Option<String>,
        symbols: Option<String>,
    ) -> PyResult<Self> {
        let (engine, method, threads, timeout) = search;
        let has_rules =
            boxes.is_some() || !others.is_empty() || regions.is_some() || symbols.is_some();
        let others = others.iter().map(|name| name.parse::<Rule>()).collect::<Result<Vec<_>, _>>();
        let rules = others.map_err(value_error)?.into_iter().fold(Rules::new(), Rules::rule);
        let rules =
            boxes.into_iter().fold(rules, |rules, (rows, columns)| rules.boxes(rows, columns));
        let rules = regions.as_deref().into_iter().fold(rules, Rules::regions);
        Ok(Self {
            engine: engine.map(|name| name.parse()).transpose().map_err(value_error)?,
            method: method.parse().map_err(value_error)?,
            threads,
            timeout: timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            coerces,
            rules: symbols.as_deref().into_iter().fold(rules, Rules::symbols),
            has_rules,
        })
    }

    /// The rows of the board, if the rules tell them.
    #[getter]
    fn size(&self) -> Option<usize> {
        self.rules.size()
    }
}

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

/// Gives rayon a global pool of one thread, and starts none for it, so that a fork loses nothing. The
/// library hands no work to such a pool, so a brief call runs on whichever thread makes it. A pool for
/// each calling thread would do the same, but rayon never frees those.
pub fn keep_brief_calls_on_their_threads() {
    // It fails only if the module is set up a second time.
    _ = ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
}

type BriefCalls = Vec<((Option<Engine>, CountMethod), Call)>;

thread_local! {
    static BRIEF_CALLS: RefCell<BriefCalls> = RefCell::default();
}

impl Settings {
    fn call(&self, timeout: Option<Duration>) -> Call {
        let interrupted = Arc::new(AtomicBool::new(false));
        let solver = self
            .engine
            .into_iter()
            .fold(Solver::new(), Solver::engine)
            .count_method(self.method)
            .interrupt(Arc::clone(&interrupted));
        Call { solver: timeout.into_iter().fold(solver, Solver::timeout), interrupted }
    }

    /// Does `work` on the calling thread with a short timeout, unless the caller's is shorter still.
    pub fn briefly<T: Send>(&self, py: Python, work: impl FnOnce(&Call) -> T + Send) -> Option<T> {
        let key = (self.engine, self.method);
        let with_call = |calls: &mut BriefCalls| {
            let place = calls.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
                calls.push((key, self.call(Some(BRIEF))));
                calls.len() - 1
            });
            work(&calls[place].1)
        };
        self.timeout
            .is_none_or(|time| time > 2 * BRIEF)
            .then(|| py.detach(|| BRIEF_CALLS.with_borrow_mut(with_call)))
    }

    /// Does `work` on threads of its own. A pool that outlived the call would not survive a fork.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Call) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
        let (call, (sender, receiver)) = (&self.call(self.timeout), channel());
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| _ = sender.send(work(call)));
            wait_for(py, receiver).inspect_err(|_| call.interrupted.store(true, Relaxed))
        })
    }
}

/// Waits for a result without the GIL, or until a signal raises an exception.
pub fn wait_for<T: Send>(py: Python, receiver: Receiver<PyResult<T>>) -> PyResult<T> {
    let receiver = Mutex::new(receiver);
    loop {
        match py
            .detach(|| receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(POLL))
        {
            Ok(result) => return result,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(value_error("the work has panicked"));
            }
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
        }
    }
}
