//! What each request asks for: a file of the page, or an answer as JSON.

use std::io::{BufReader, Read};

use serde_json::{Value, json};

use super::collection::Collections;
use super::findings::Inquiry;
use super::game::Game;
use super::http::{HttpStatus, LARGEST_BODY, Request, Response, too_large};
use crate::batch::Stop;
use crate::generate::{Recipe, Symmetry};
use crate::logic::{Level, Technique, Techniques};
use crate::message::Message;
use crate::read::InputError;
use crate::read::{Input, decode};
use crate::solver::Solver;
use crate::text::to_text;
use crate::write::web;

/// All that is served beside the puzzles. No path ever reaches the file system.
const FILES: &[(&str, &str)] = &[
    ("/", include_str!("page/index.html")),
    ("/play/page/icon.svg", include_str!("page/icon.svg")),
    ("/play/page/style.css", include_str!("page/style.css")),
    ("/play/page/main.js", include_str!("page/main.js")),
    ("/play/page/answer.js", include_str!("page/answer.js")),
    ("/play/page/board.js", include_str!("page/board.js")),
    ("/play/page/collections.js", include_str!("page/collections.js")),
    ("/play/page/controls.js", include_str!("page/controls.js")),
    ("/play/page/dialogs.js", include_str!("page/dialogs.js")),
    ("/play/page/game.js", include_str!("page/game.js")),
    ("/play/page/help.js", include_str!("page/help.js")),
    ("/play/page/live.js", include_str!("page/live.js")),
    ("/play/page/server.js", include_str!("page/server.js")),
    ("/play/page/settings.js", include_str!("page/settings.js")),
    ("/play/page/store.js", include_str!("page/store.js")),
    ("/play/page/techniques.js", include_str!("page/techniques.js")),
    ("/write/web/browser.js", web::BROWSER),
    ("/write/web/drawing.js", web::DRAWING),
    ("/write/web/proof.js", web::PROOF),
    ("/write/web/theme.css", web::THEME),
];

pub fn answer(request: &Request, solver: &Solver, collections: &Collections) -> Response {
    let file = FILES.iter().find(|(path, _)| *path == request.path);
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
    if question == "paste" {
        return collections.paste(pasted(body)?);
    }
    let asked: Value = serde_json::from_slice(body).map_err(Response::malformed)?;
    let allowance = solver.settings.budget.start();
    let inquiry = || Game::read(&asked).map(|game| Inquiry { game, solver, allowance });
    let collection = || collections.named(text(&asked, "collection")?).ok_or_else(not_found);
    let nests = asked["nests"] == true;
    Ok(match question {
        "setup" => setup(collections),
        "count" => collection()?.count(),
        "pick" => collection()?.pick(number(&asked, "number")?, allowance)?,
        "generate" => generate(&asked, solver)?,
        "look" => Game::read(&asked)?.look(),
        "rate" => inquiry()?.rate(if nests { Techniques::WITH_NESTED } else { Techniques::ALL })?,
        "check" => inquiry()?.check()?,
        "solution" => inquiry()?.solution()?,
        "reduce" => inquiry()?.reduce(techniques(&asked)?)?,
        "hint" => {
            let beyond = if nests { Technique::NestedChain } else { Technique::Trial };
            inquiry()?.hint(techniques(&asked)?.with(beyond).with(Technique::Trial))?
        }
        _ => return Err(not_found()),
    })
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
fn pasted(body: &[u8]) -> Result<Input<'static>, Response> {
    let (decoded, _) = decode(Box::new(body), None)?;
    let mut text = Vec::new();
    BufReader::new(decoded)
        .take(LARGEST_BODY as u64 + 1)
        .read_to_end(&mut text)
        .map_err(InputError::from)?;
    if text.len() > LARGEST_BODY {
        return Err(too_large());
    }
    Ok(Input::text(to_text(&text)))
}

fn generate(asked: &Value, solver: &Solver) -> Result<Value, Response> {
    let level: Level = text(asked, "level")?.parse().map_err(Response::malformed)?;
    let (recipe, seed) =
        (Recipe::new().level(level).symmetry(Symmetry::HalfTurn), number(asked, "seed")?);
    let puzzle = solver.generate(&recipe, seed).map_err(Response::malformed)?.next();
    let label = format!("Generated: {level}, seed {seed}");
    Ok(json!({"puzzle": puzzle.ok_or(Stop::Timeout)?.to_string(), "label": label}))
}

fn techniques(asked: &Value) -> Result<Techniques, Response> {
    text(asked, "techniques")?.parse().map_err(Response::malformed)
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
