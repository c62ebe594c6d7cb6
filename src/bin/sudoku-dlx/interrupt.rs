//! Ctrl-C, and other signals that would end a run without a word.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::SIGINT;

/// From now on Ctrl-C sets `interrupted`.
pub fn catch(interrupted: &Arc<AtomicBool>) -> io::Result<()> {
    signal_hook::flag::register(SIGINT, Arc::clone(interrupted))?;
    #[cfg(unix)]
    watch_unix_signals()?;
    Ok(())
}

/// Lets a later Ctrl-C end a run that is stuck in a write, and turns a limit on the size of files
/// into an ordinary error.
#[cfg(unix)]
fn watch_unix_signals() -> io::Result<()> {
    use std::time::{Duration, Instant};

    /// `timeout -s INT` sends its signal twice, which must not cost the partial answer.
    const GRACE: Duration = Duration::from_millis(500);

    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    let mut signals = signal_hook::iterator::Signals::new([SIGINT])?;
    let watch = move || {
        let mut first = None;
        for _ in signals.forever() {
            if first.get_or_insert_with(Instant::now).elapsed() > GRACE {
                signal_hook::low_level::exit(130);
            }
        }
    };
    std::thread::Builder::new().name("signals".into()).spawn(watch).map(drop)
}
