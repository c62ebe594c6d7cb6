//! A real server on a port of its own: what it refuses, and what it answers.

use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::JoinHandle;

use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};

use super::*;

const EASY: &str =
    "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
const SOLUTION: &str =
    "483921657967345821251876493548132976729564138136798245372689514814253769695417382";

/// It stops when this is dropped.
struct Serving {
    address: SocketAddr,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl Serving {
    fn start() -> Self {
        Self::with(Solver::new(), |_| {})
    }

    fn with(solver: Solver, prepare: impl FnOnce(&mut PlayServer)) -> Self {
        let (mut server, stop) = (PlayServer::bind(0).unwrap(), Arc::<AtomicBool>::default());
        prepare(&mut server);
        let (address, solver) = (server.address(), solver.interrupt(Arc::clone(&stop)));
        Self { address, stop, thread: Some(thread::spawn(move || server.serve(&solver))) }
    }

    fn send(&self, request: impl AsRef<[u8]>) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(100))).unwrap();
        stream.write_all(request.as_ref()).unwrap();
        stream
    }

    fn status(&self, target: &str, headers: &str) -> u16 {
        received(self.send(format!("{target} HTTP/1.1\r\n{headers}\r\n\r\n"))).0
    }

    fn post(&self, question: &str, body: impl AsRef<[u8]>) -> TcpStream {
        let length = body.as_ref().len();
        let head = format!(
            "POST /internal/{question} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"
        );
        self.send([head.as_bytes(), body.as_ref()].concat())
    }

    #[track_caller]
    fn ask(&self, question: &str, about: &Value) -> Value {
        let (status, body) = received(self.post(question, about.to_string()));
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.stop.store(true, SeqCst);
        self.thread.take().unwrap().join().unwrap().unwrap();
    }
}

/// The status and the body.
fn received(mut stream: TcpStream) -> (u16, String) {
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    assert!(response.contains("Content-Security-Policy: default-src 'self';"));
    (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
}

fn game(puzzle: &str) -> Value {
    let none = vec![0; 81];
    json!({"puzzle": puzzle, "entries": none, "marks": none, "struck": none, "applied": "none"})
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Serving::start();
    assert!(server.address.ip().is_loopback());
    for (headers, status) in [
        ("Host: 127.0.0.1:8729", 200),
        ("host: LOCALHOST", 200),
        ("Host: localhost:1\r\nOrigin: http://localhost:1", 200),
        ("Accept: */*", 400),
        ("Host: example.test", 403),
        ("Host: localhost.example.test:8729", 403),
        ("Host: localhost:1@example.test", 403),
        ("Host: localhost\r\nHost: example.test", 400),
        ("Host: localhost:1\r\nOrigin: http://localhost:2", 403),
        ("Host: localhost\r\nOrigin: http://example.test", 403),
        ("Host: localhost\r\nOrigin: null", 403),
    ] {
        assert_eq!(server.status("GET /", headers), status, "{headers}");
    }
}

#[test]
fn head_gets_no_body_and_a_client_that_waits_is_told_to_go_on() {
    let server = Serving::start();
    for (path, status) in [("/", 200), ("/nothing", 404)] {
        let head = format!("HEAD {path} HTTP/1.1\r\nHost: localhost\r\n\r\n");
        assert_eq!(received(server.send(head)), (status, String::new()));
    }
    let mut stream = server.send(
        "POST /internal/setup HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n",
    );
    let mut interim = [0; 25];
    stream.read_exact(&mut interim).unwrap();
    assert_eq!(&interim, b"HTTP/1.1 100 Continue\r\n\r\n");
    stream.write_all(b"{}").unwrap();
    assert_eq!(received(stream).0, 200);
}

#[test]
fn no_path_or_name_reaches_a_file() {
    let server = Serving::start();
    assert_eq!(server.status("GET /play/page/main.js?again", "Host: localhost"), 200);
    for target in ["GET /Cargo.toml", "GET /play/page/../mod.rs", "GET /internal/setup", "PUT /"] {
        assert_eq!(server.status(target, "Host: localhost"), 404, "{target}");
    }
    let file = json!({"collection": "puzzles/easy.txt", "number": 1});
    assert_eq!(received(server.post("pick", file.to_string())).0, 404);
}

#[test]
fn the_size_of_a_request_is_bounded() {
    let server = Serving::start();
    let status = |header: &str| {
        server.status("POST /internal/paste/x", &format!("Host: localhost\r\n{header}"))
    };
    assert_eq!(status("Content-Length: 1048577"), 413);
    assert_eq!(status("Content-Length: -1"), 400);
    assert_eq!(status("Transfer-Encoding: chunked"), 411);
    assert_eq!(status(&format!("Cookie: {}", "x".repeat(1 << 16))), 431);
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(format!("{EASY}\n").repeat(20_000).as_bytes()).unwrap();
    assert_eq!(received(server.post("paste/x", packed.finish().unwrap())).0, 413);
}

#[test]
fn a_request_that_trickles_in_is_cut_off() {
    let server =
        Serving::with(Solver::new(), |it| it.time_for_transfer = Duration::from_millis(200));
    let mut stream = server.send("GET / HTTP/1.1\r\nCookie: ");
    let mut writer = stream.try_clone().unwrap();
    thread::spawn(move || {
        while writer.write_all(b"x").is_ok() {
            thread::sleep(Duration::from_millis(20));
        }
    });
    let mut start = [0; 12];
    stream.read_exact(&mut start).unwrap();
    assert_eq!(&start, b"HTTP/1.1 408");
}

#[test]
fn connections_are_limited() {
    let server = Serving::with(Solver::new(), |it| it.most_connections = 2);
    let mut waiting = [server.send("GET "), server.send("GET ")];
    assert_eq!(received(server.send("")), (503, "too many connections".into()));
    waiting[0].write_all(b"/ HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    assert_eq!(waiting.into_iter().next().map(|it| received(it).0), Some(200));
}

#[test]
fn work_ends_at_the_timeout_or_when_the_page_hangs_up() {
    /// A puzzle each few milliseconds, without end.
    struct Endless;
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            thread::sleep(Duration::from_millis(2));
            format!("{EASY}\n").as_bytes().read(buffer)
        }
    }
    let last = json!({"collection": "endless", "number": u64::MAX}).to_string();
    for seconds in [0.05, 1000.0] {
        let solver = Solver::new().timeout(Duration::from_secs_f64(seconds));
        let server =
            Serving::with(solver, |it| it.add(Input::reader(Endless).name("endless")).unwrap());
        // An input opens before its end is known.
        assert_eq!(server.ask("count", &json!({"collection": "endless"}))["isComplete"], false);
        let stream = server.post("pick", &last);
        if seconds > 1.0 {
            stream.shutdown(Shutdown::Write).unwrap();
        }
        assert_eq!(received(stream).0, 503);
    }
}

#[test]
fn a_damaged_question_names_its_fault() {
    let server = Serving::start();
    for (key, value, cause) in [
        ("puzzle", json!(&EASY[1..]), "80"),
        ("puzzle", json!(5), "`puzzle` must be a string"),
        ("entries", json!(vec![10; 81]), "`entries` must be 81 numbers from 0 to 9"),
        ("marks", json!([1]), "`marks` must be 81 numbers"),
        ("applied", json!("guess"), "guess"),
    ] {
        let mut asked = game(EASY);
        asked[key] = value;
        let (status, body) = received(server.post("hint", asked.to_string()));
        assert!(status == 400 && body.contains(cause), "{status} {body}");
    }
}

#[test]
fn a_lone_candidate_is_not_an_entry_and_marks_rule_nothing_out() {
    let (server, mut asked) = (Serving::start(), game(&format!(".{}", &SOLUTION[1..])));
    (asked["struck"][0], asked["marks"][0]) = (json!(511 - (1 << 3)), json!(1));
    assert_eq!(server.ask("hint", &asked)["step"]["place"], json!([3]));
    let finding = server.ask("check", &asked);
    assert_eq!((&finding["struck"], &finding["unmarked"]), (&json!([]), &json!([3])));
    asked["struck"][0] = json!(1 << 3);
    let finding = server.ask("check", &asked);
    assert_eq!((&finding["wrong"], &finding["struck"]), (&json!([]), &json!([3])));
    assert!(!finding["text"].as_str().unwrap().contains('4'), "{finding}");
}

#[test]
fn a_picked_puzzle_reads_back_with_all_its_rules() {
    let (server, solver) = (Serving::start(), Solver::new());
    let others = [
        format!("{{\"puzzle\": \"{}\", \"rules\": \"x\"}}", ".".repeat(81)),
        "1.....\n.2....\n..3...\n...4..\n....5.\n.....6".into(),
        ".Shape~4x4.NoBoxes.Jigsaw~1112132233243444.Thermo~R1C1~R1C2".into(),
        ".Shape~5x5.AntiKing.~R1C1_1".into(),
        ".Shape~8x8.Cage~3~R1C1~R1C2".into(),
    ];
    let variants = include_str!("../../puzzles/variants.txt").lines().skip(1).map(String::from);
    for text in variants.chain(others) {
        let (_, name) = received(server.post("paste/a%20file", &text));
        let name: Value = serde_json::from_str(&name).unwrap_or_else(|_| panic!("{name}"));
        let picked = server.ask("pick", &json!({"collection": name, "number": 1}));
        let records = Input::text(text.clone()).open().unwrap().next().unwrap().unwrap();
        let puzzle = records.iter().next().unwrap().puzzle().unwrap();
        assert_eq!(game::read_puzzle(&picked).unwrap().view(), puzzle, "{text}");

        let mut asked = game(picked["puzzle"].as_str().unwrap());
        asked["rules"] = picked["rules"].clone();
        let shown =
            server.ask("solution", &asked)["solutions"][0].as_str().unwrap().replace('0', "");
        assert_eq!(shown, solver.search(puzzle, Some(1)).unwrap().solutions[0].to_string());
        assert!(
            server.ask("hint", &asked)["text"].as_str().unwrap().contains("for classic puzzles")
        );
    }
}

#[test]
fn each_paste_is_a_collection_until_many_more_have_come() {
    let server = Serving::start();
    let paste = |number: usize| received(server.post("paste/a.txt", format!("{EASY} {number}"))).1;
    assert_eq!([paste(0), paste(1), paste(0)], ["\"a.txt\"", "\"a.txt (2)\"", "\"a.txt\""]);
    (2..=64).for_each(|number| _ = paste(number));
    let count = |name| received(server.post("count", json!({"collection": name}).to_string())).0;
    assert_eq!([count("a.txt"), count("a.txt (2)"), count("easy")], [404, 200, 200]);
}

#[test]
fn a_board_that_the_page_cannot_show_is_refused_by_its_size() {
    let (status, cause) =
        received(Serving::start().post("paste/big", ".Shape~12x12.Cage~3~R1C1~R1C2"));
    assert!(status == 400 && cause.contains("up to 9 x 9, and this is 12 x 12"), "{cause}");
}

#[test]
fn several_solutions_are_shown_as_two_that_differ() {
    let finding = Serving::start().ask("hint", &game(&".".repeat(81)));
    let solutions = [0, 1].map(|it| finding["solutions"][it].as_str().unwrap().parse().unwrap());
    assert_ne!(solutions[0], solutions[1]);
    assert!(solutions.iter().all(|it| crate::Puzzle::EMPTY.is_solved_by(it)));
}
