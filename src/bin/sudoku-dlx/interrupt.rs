//! Ctrl-C.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// From now on Ctrl-C sets `interrupted`, and a second one ends the process at once.
pub fn catch(interrupted: &Arc<AtomicBool>) -> io::Result<()> {
    flag::register_conditional_shutdown(SIGINT, 130, Arc::clone(interrupted))?;
    flag::register(SIGINT, Arc::clone(interrupted)).map(drop)
}
