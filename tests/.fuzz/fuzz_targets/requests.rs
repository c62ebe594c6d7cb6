//! The board's server answers whatever arrives, and never panics.
#![no_main]

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::LazyLock;
use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use sudoku_dlx::{PlayServer, Solver};

static SERVER: LazyLock<SocketAddr> = LazyLock::new(|| {
    let server = PlayServer::bind(0).unwrap();
    let address = server.address();
    std::thread::spawn(|| server.serve(&Solver::new().timeout(Duration::from_millis(20))));
    address
});

fuzz_target!(|input: &[u8]| {
    let mut stream = TcpStream::connect(*SERVER).unwrap();
    // `/NAME BODY` gets a sound head, since few mutations would keep its length right.
    match input.iter().position(|&byte| byte == b' ').filter(|_| input.starts_with(b"/")) {
        Some(end) if input[1..end].iter().all(u8::is_ascii_lowercase) => {
            let (name, body) = (String::from_utf8_lossy(&input[..end]), &input[end + 1..]);
            let head = format!(
                "POST /internal{name} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n",
                body.len()
            );
            stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        }
        _ => {
            stream.write_all(input).unwrap();
            _ = stream.shutdown(Shutdown::Write);
        }
    }
    let mut response = Vec::new();
    _ = stream.read_to_end(&mut response);
    assert!(response.starts_with(b"HTTP/1.1 "));
});
