//! Telling whether more of an input is at hand.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Bytes;

/// How the bytes of an input come, and so whether a pause in them can be noticed.
pub enum Delivery {
    /// They are all there.
    Stored,
    /// They may stall, as in a pipe. This is a second handle on them.
    Stream(File),
    /// They come from a reader that cannot be asked. This tells whether its last read was short.
    Reader(Arc<AtomicBool>),
}

impl Delivery {
    /// A stream that gives nothing for this long has ended what it was saying.
    pub const PAUSE: Duration = Duration::from_millis(100);

    /// The bytes of `reader`, and their delivery.
    pub fn of_reader(reader: Bytes<'_>) -> (Bytes<'_>, Self) {
        let was_short = Arc::default();
        (Box::new(Watched(reader, Arc::clone(&was_short))), Self::Reader(was_short))
    }

    /// Whether the input seems to have nothing more for this `time`.
    pub fn has_paused(&self, time: Duration) -> bool {
        matches!(self, Self::Reader(was_short) if was_short.load(Relaxed))
            || self.stays_silent(time)
    }

    /// Whether this is a stream that gives nothing within `time`.
    #[cfg(unix)]
    pub fn stays_silent(&self, time: Duration) -> bool {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        let wait = Timespec { tv_sec: 0, tv_nsec: time.subsec_nanos().into() };
        matches!(self, Self::Stream(file) if poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&wait)) == Ok(0))
    }

    #[cfg(not(unix))]
    pub fn stays_silent(&self, time: Duration) -> bool {
        matches!(self, Self::Stream(file) if time.is_zero() || io::IsTerminal::is_terminal(file))
    }
}

struct Watched<'a>(Bytes<'a>, Arc<AtomicBool>);

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&read| self.1.store(read < buffer.len(), Relaxed))
    }
}
