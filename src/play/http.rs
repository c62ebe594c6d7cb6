//! One request and its response, within bounds of size and time.
//!
//! `httparse` reads the head. A small server crate would not do: those limit the wait for each read
//! but not for a whole request, and they read a body of any size to its end.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

/// The limit on the head is this high because browsers also send the cookies of other local
/// servers.
const LARGEST_HEAD: usize = 64 << 10;
pub const LARGEST_BODY: usize = 1 << 20;
const MOST_HEADERS: usize = 64;

/// The page may load nothing from elsewhere, and no other page may frame or embed it.
const SAFEGUARDS: &str = "Content-Security-Policy: default-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'\r\nCross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\nCache-Control: no-store\r\nConnection: close\r\n";

pub struct Request {
    pub method: String,
    /// Without any query.
    pub path: String,
    pub body: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HttpStatus {
    Ok = 200,
    Malformed = 400,
    Forbidden = 403,
    NotFound = 404,
    TooSlow = 408,
    LengthRequired = 411,
    BodyTooLarge = 413,
    HeadTooLarge = 431,
    Busy = 503,
}

#[derive(Debug)]
pub struct Response {
    pub status: HttpStatus,
    pub media_type: &'static str,
    pub body: Cow<'static, str>,
}

impl Response {
    pub fn refusal(status: HttpStatus, cause: impl Into<Cow<'static, str>>) -> Self {
        Self { status, media_type: "text/plain", body: cause.into() }
    }

    pub fn malformed(cause: impl ToString) -> Self {
        Self::refusal(HttpStatus::Malformed, cause.to_string())
    }

    pub fn write_to(&self, mut stream: &TcpStream) -> io::Result<()> {
        stream.write_all((self.head() + &self.body).as_bytes())
    }

    /// All that answers a `HEAD` request.
    pub fn head(&self) -> String {
        let Self { status, media_type, body } = self;
        format!(
            "HTTP/1.1 {} \r\nContent-Type: {media_type}; charset=utf-8\r\nContent-Length: {}\r\n\
             {SAFEGUARDS}\r\n",
            *status as u16,
            body.len(),
        )
    }
}

/// A stream whose reads, all together, have to end in time.
pub struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl<'a> Timed<'a> {
    pub fn new(stream: &'a TcpStream, time: Duration) -> Self {
        Self { stream, deadline: Instant::now() + time }
    }
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now()).filter(|it| !it.is_zero());
        self.stream.set_read_timeout(Some(left.ok_or(ErrorKind::TimedOut)?))?;
        self.stream.read(buffer)
    }
}

/// The request, or the response that refuses it.
pub fn read_request(stream: &mut Timed) -> Result<Request, Response> {
    let (mut buffer, mut filled) = (vec![0; LARGEST_HEAD], 0);
    while filled < LARGEST_HEAD {
        filled += match stream.read(&mut buffer[filled..]) {
            Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
            read => read,
        }
        .map_err(cut_short)?;
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        let httparse::Status::Complete(end) =
            head.parse(&buffer[..filled]).map_err(Response::malformed)?
        else {
            continue;
        };
        check_sender(&head)?;
        let mut body = vec![0; body_length(&head)?];
        if header(&head, "Expect")?.is_some_and(|it| it.eq_ignore_ascii_case("100-continue")) {
            stream.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").map_err(cut_short)?;
        }
        buffer[end..filled].chain(stream).read_exact(&mut body).map_err(cut_short)?;
        let path = head.path.and_then(|target| target.split('?').next()).unwrap_or_default();
        return Ok(Request {
            method: head.method.unwrap_or_default().into(),
            path: path.into(),
            body,
        });
    }
    Err(Response::refusal(HttpStatus::HeadTooLarge, "the head of the request is over 64 KiB"))
}

fn cut_short(error: io::Error) -> Response {
    match error.kind() {
        ErrorKind::TimedOut | ErrorKind::WouldBlock => {
            Response::refusal(HttpStatus::TooSlow, "the request took too long to arrive")
        }
        _ => Response::malformed("the request is cut short"),
    }
}

/// The value of a header that may come at most once.
fn header<'a>(head: &httparse::Request<'_, 'a>, name: &str) -> Result<Option<&'a str>, Response> {
    let mut named = head.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
    match (named.next(), named.next()) {
        (first, None) => {
            first.map(|it| str::from_utf8(it.value).map_err(Response::malformed)).transpose()
        }
        _ => Err(Response::malformed(format!("the header {name} comes twice"))),
    }
}

/// Refuses requests from pages of other sites, including a site whose name resolves to this host
/// (DNS rebinding).
fn check_sender(head: &httparse::Request) -> Result<(), Response> {
    let host =
        header(head, "Host")?.ok_or_else(|| Response::malformed("the request has no Host"))?;
    // Any port is accepted, since a tunnel may forward from a different one.
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    if port.parse::<u16>().is_err()
        || name != "127.0.0.1" && !name.eq_ignore_ascii_case("localhost")
    {
        return Err(Response::refusal(
            HttpStatus::Forbidden,
            "the Host must be 127.0.0.1 or localhost",
        ));
    }
    match header(head, "Origin")? {
        Some(origin) if origin.strip_prefix("http://") != Some(host) => {
            Err(Response::refusal(HttpStatus::Forbidden, "the Origin is another site"))
        }
        _ => Ok(()),
    }
}

fn body_length(head: &httparse::Request) -> Result<usize, Response> {
    if header(head, "Transfer-Encoding")?.is_some() {
        return Err(Response::refusal(HttpStatus::LengthRequired, "a body needs a Content-Length"));
    }
    match header(head, "Content-Length")?.map_or(Ok(0), str::parse) {
        Ok(length @ ..=LARGEST_BODY) => Ok(length),
        Ok(_) => Err(too_large()),
        Err(_) => Err(Response::malformed("the Content-Length is no number of bytes")),
    }
}

pub fn too_large() -> Response {
    let cause = "that is over 1 MiB; give so large a file to `sudoku-dlx play` as its input";
    Response::refusal(HttpStatus::BodyTooLarge, cause)
}
