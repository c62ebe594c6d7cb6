//! What each request asks for: a file of the page, or an answer as JSON.

use std::io::{BufReader, Read};

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::collection::Collections;
use super::findings::Inquiry;
use super::game::{Game, read_puzzle};
use super::http::{HttpStatus, LARGEST_BODY, Request, Response, too_large};
use super::layout::{layout, places_of};
use crate::batch::Stop;
use crate::generate::{Recipe, Symmetry};
use crate::logic::{Level, Technique, Techniques};
use crate::message::Message;
use crate::puzzle::BoardPuzzle;
use crate::read::{InputError, decode};
use crate::solver::Solver;
use crate::text::to_text;
use crate::write::web;

macro_rules! page_files {
    ($($name:literal)*) => {
        &[$((concat!("/play/page/", $name), include_str!(concat!("page/", $name)))),*]
    };
}

/// These and [`PAGE`] are all that is served beside the puzzles. No path ever reaches the file system.
const SHARED: &[(&str, &str)] = &[
    ("/", include_str!("page/index.html")),
    ("/write/web/browser.js", web::BROWSER),
    ("/write/web/drawing.js", web::DRAWING),
    ("/write/web/proof.js", web::PROOF),
    ("/write/web/shapes.js", web::SHAPES),
    ("/write/web/sheet.js", web::SHEET),
    ("/write/web/theme.css", web::THEME),
];
const PAGE: &[(&str, &str)] = page_files! {
    "icon.svg" "style.css" "main.js" "address.js" "answer.js" "board.js" "candidates.js" "collections.js"
    "controls.js" "focus.js" "game.js" "help.js" "keys.js" "layout.js" "live.js" "opening.js" "saving.js"
    "server.js" "settings.js" "storage.js" "store.js" "techniques.js"
};

pub fn answer(request: &Request, solver: &Solver, collections: &Collections) -> Response {
    let file = SHARED.iter().chain(PAGE).find(|(path, _)| *path == request.path);
    match (&*request.method, file, request.path.strip_prefix("/internal/")) {
        ("GET" | "HEAD", Some(&(path, text)), _) => {
            let media_type = match path.rsplit('.').next() {
                Some("js") => "text/javascript",
                Some("css") => "text/css",
                Some("svg") => "image/svg+xml",
                _ => "text/html",
            };
            Response { status: HttpStatus::Ok, media_type, body: text.into() }
        }
        ("POST", _, Some(question)) => match reply(question, &request.body, solver, collections) {
            Ok(json) => {
                let body = json.to_string().into();
                Response { status: HttpStatus::Ok, media_type: "application/json", body }
            }
            Err(refusal) => refusal,
        },
        _ => not_found(),
    }
}

fn reply(
    question: &str,
    body: &[u8],
    solver: &Solver,
    collections: &Collections,
) -> Result<Value, Response> {
    if let Some(name) = question.strip_prefix("paste/") {
        let name = percent_decode_str(name).decode_utf8_lossy();
        return Ok(collections.paste(&name, &pasted(body)?)?.into());
    }
    let asked: Value = serde_json::from_slice(body).map_err(Response::malformed)?;
    let allowance = solver.settings.budget.start();
    let inquiry = || {
        let game = Game::read(understood(&asked, solver)?, &asked)?;
        Ok::<_, Response>(Inquiry { game, solver, allowance })
    };
    let collection = || collections.named(text(&asked, "collection")?).ok_or_else(not_found);
    let scale = if asked["nests"] == true { Techniques::WITH_NESTED } else { Techniques::ALL };
    Ok(match question {
        "setup" => setup(collections),
        "count" => collection()?.count(),
        "pick" => collection()?.pick(number(&asked, "number")?, allowance)?,
        "generate" => generate(&asked, solver)?,
        "layout" => layout(understood(&asked, solver)?.view()),
        "clashes" => {
            let Game { filled, .. } = Game::read(read_puzzle(&asked)?, &asked)?;
            places_of(filled.board(), filled.view().clashing_cells())
        }
        "rate" => inquiry()?.rate(scale)?,
        "check" => inquiry()?.check()?,
        "solution" => inquiry()?.solution()?,
        "truth" => inquiry()?.true_candidates()?,
        "reduce" => inquiry()?.reduce(techniques(&asked, "applied")?)?,
        "hint" => {
            let allowed = match asked.get("limit") {
                Some(_) => techniques(&asked, "limit")?,
                None => scale,
            };
            inquiry()?.hint(techniques(&asked, "applied")?, allowed)?
        }
        _ => return Err(not_found()),
    })
}

/// The puzzle that is asked about, unless the solver cannot honour all its rules.
fn understood(asked: &Value, solver: &Solver) -> Result<BoardPuzzle, Response> {
    Ok(solver.searchable(read_puzzle(asked)?.view()).map_err(Response::malformed)?.into())
}

fn setup(collections: &Collections) -> Value {
    let switch = |it: Technique| json!({"name": it.name(), "group": it.group()});
    json!({
        "collections": collections.list(),
        "techniques": Techniques::ALL.without(Technique::Trial).iter().map(switch).collect::<Value>(),
        "levels": Level::ALL.iter().map(|level| level.name()).collect::<Value>(),
    })
}

/// The text of a paste or of a dropped file, which is bounded after any decompression too.
fn pasted(body: &[u8]) -> Result<String, Response> {
    let (decoded, _) = decode(Box::new(body), None)?;
    let mut text = Vec::new();
    BufReader::new(decoded)
        .take(LARGEST_BODY as u64 + 1)
        .read_to_end(&mut text)
        .map_err(InputError::from)?;
    if text.len() > LARGEST_BODY {
        return Err(too_large());
    }
    Ok(to_text(&text).into())
}

fn generate(asked: &Value, solver: &Solver) -> Result<Value, Response> {
    let level: Level = text(asked, "level")?.parse().map_err(Response::malformed)?;
    let (recipe, seed) =
        (Recipe::new().level(level).symmetry(Symmetry::HalfTurn), number(asked, "seed")?);
    let puzzle = solver.generate(&recipe, seed).map_err(Response::malformed)?.next();
    let label = format!("Generated: {level}, seed {seed}");
    Ok(json!({"puzzle": puzzle.ok_or(Stop::Timeout)?.to_string(), "label": label}))
}

/// The techniques of a list, without the trial that every list implies.
fn techniques(asked: &Value, key: &str) -> Result<Techniques, Response> {
    let listed: Techniques = text(asked, key)?.parse().map_err(Response::malformed)?;
    Ok(listed.without(Technique::Trial))
}

pub fn text<'a>(asked: &'a Value, key: &str) -> Result<&'a str, Response> {
    asked[key].as_str().ok_or_else(|| Response::malformed(format!("`{key}` must be a string")))
}

fn number(asked: &Value, key: &str) -> Result<u64, Response> {
    asked[key]
        .as_u64()
        .ok_or_else(|| Response::malformed(format!("`{key}` must be a whole number")))
}

fn not_found() -> Response {
    Response::refusal(HttpStatus::NotFound, "there is no such page or collection")
}

impl From<Stop> for Response {
    fn from(_: Stop) -> Self {
        Self::refusal(HttpStatus::Busy, "no answer in the time allowed")
    }
}

impl From<InputError> for Response {
    fn from(error: InputError) -> Self {
        Self::malformed(Message::from(error))
    }
}
