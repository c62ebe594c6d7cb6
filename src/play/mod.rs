//! The board in the browser: a page that sends positions, and a server that answers them.
//!
//! The server keeps no game. [`http`] reads a request within bounds, [`routes`] says what it asks for,
//! [`findings`] answers it with the solver, and [`hints`] with the techniques.

mod collection;
mod findings;
mod game;
mod hints;
mod http;
mod layout;
mod routes;
#[cfg(test)]
mod tests;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, thread};

use collection::Collections;
use http::{HttpStatus, Response, Timed};

use crate::read::Input;
use crate::read::InputError;
use crate::solver::Solver;

/// The time for the work on one request, unless the solver has a timeout of its own.
const TIME_FOR_WORK: Duration = Duration::from_secs(60);
/// How often to look at the interrupt flag.
const POLL: Duration = Duration::from_millis(50);

/// Serves a board on which to solve by hand, with live candidates, checks and hints.
///
/// It listens on the loopback address alone, and answers only its own page. The address of that page
/// and the form of its saved games stay the same between releases. Its other requests are internal.
///
/// ```no_run
/// use sudoku_dlx::{Input, PlayServer, Solver};
///
/// let mut server = PlayServer::bind(0)?;
/// server.add(Input::file("puzzles/hard.txt"))?;
/// println!("open http://{}/", server.address());
/// server.serve(&Solver::new())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PlayServer {
    listener: TcpListener,
    address: SocketAddr,
    collections: Collections,
    /// The time for a request to arrive, and for each write of its answer.
    time_for_transfer: Duration,
    most_connections: usize,
}

/// What all connections share.
struct Site {
    solver: Solver,
    collections: Collections,
}

impl PlayServer {
    /// Listens on this port of 127.0.0.1, or with 0 on any free one.
    ///
    /// # Errors
    ///
    /// If the port is in use, or not allowed.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self {
            address: listener.local_addr()?,
            listener,
            collections: Collections::built_in().map_err(io::Error::other)?,
            time_for_transfer: Duration::from_secs(10),
            most_connections: 64,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Offers the puzzles of `input` ahead of the built-in ones. Only the first few are read now.
    ///
    /// # Errors
    ///
    /// If it cannot be read, has no record, or is on a board above 9 x 9.
    pub fn add(&mut self, input: Input<'static>) -> Result<(), InputError> {
        self.collections.add(input)
    }

    /// Answers requests until the [interrupt](Solver::interrupt) of `solver` is set. Its
    /// [timeout](Solver::timeout) bounds the work on each; without one, that is a minute.
    ///
    /// # Errors
    ///
    /// If the system refuses a thread or a connection.
    pub fn serve(self, solver: &Solver) -> io::Result<()> {
        let (solver, _stops_all_work) = solver.for_background();
        let time = solver.settings.budget.timeout.unwrap_or(TIME_FOR_WORK);
        let site = Arc::new(Site { solver: solver.timeout(time), collections: self.collections });
        let budget = site.solver.settings.budget.clone();
        // Only a connection ends the wait for one.
        thread::Builder::new().spawn(move || {
            while !budget.is_interrupted() {
                thread::sleep(POLL);
            }
            _ = TcpStream::connect(self.address);
        })?;
        while !site.solver.settings.budget.is_interrupted() {
            let stream = match self.listener.accept() {
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => continue,
                accepted => accepted?.0,
            };
            _ = stream.set_write_timeout(Some(self.time_for_transfer));
            if Arc::strong_count(&site) > self.most_connections {
                _ = Response::refusal(HttpStatus::Busy, "too many connections").write_to(&stream);
                continue;
            }
            let site = Arc::clone(&site);
            thread::Builder::new().spawn(move || site.converse(&stream, self.time_for_transfer))?;
        }
        Ok(())
    }
}

impl Site {
    /// Answers the one request of a connection. Its failure concerns nobody else.
    fn converse(&self, stream: &TcpStream, time_for_transfer: Duration) -> io::Result<()> {
        let mut arriving = Timed::new(stream, time_for_transfer);
        let request = match http::read_request(&mut arriving) {
            Ok(request) => request,
            Err(refusal) => {
                refusal.write_to(stream)?;
                // To close with bytes unread would reset the connection, and lose the refusal.
                stream.shutdown(Shutdown::Write)?;
                return io::copy(&mut arriving, &mut io::sink()).map(drop);
            }
        };
        // The page hangs up on a question that a later move has made stale, which ends the work.
        let (solver, stops_work) = self.solver.for_background();
        stream.set_read_timeout(None)?;
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, move || {
                _ = io::copy(&mut { stream }, &mut io::sink());
                drop(stops_work);
            })?;
            let response = routes::answer(&request, &solver, &self.collections);
            let written = match &*request.method {
                "HEAD" => io::Write::write_all(&mut { stream }, response.head().as_bytes()),
                _ => response.write_to(stream),
            };
            stream.shutdown(Shutdown::Both).and(written)
        })
    }
}

impl fmt::Debug for PlayServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlayServer").field("address", &self.address).finish_non_exhaustive()
    }
}
