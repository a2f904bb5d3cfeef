//! What each path answers. `web/play/solver.js` is the client.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, Request, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use encoding_rs::Encoding;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sokoban_klotski::page::{self, Collection, Export, Refusal, Written};
use sokoban_klotski::{Memory, ToMessage};
use tokio::sync::Semaphore;

use super::failure::Failure;
use super::searches::Searches;
use crate::cli::input;

const MAX_BODY_MIB: usize = 4;
const MAX_BODY_BYTES: usize = MAX_BODY_MIB << 20;
const SMALL_BODY_BYTES: usize = 16 << 10;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);
const JSON: &str = "application/json";

/// Permits for work that is no search, but would block the thread that serves every connection.
static BLOCKING_JOBS: Semaphore = Semaphore::const_new(2);

type Reply = Result<Response, Failure>;

#[derive(Clone)]
struct Site {
    encoding: Option<&'static Encoding>,
    memory: Memory,
    searches: Arc<Searches>,
}

pub fn router(
    collections: &[Collection],
    encoding: Option<&'static Encoding>,
    memory: Memory,
    searches: Searches,
) -> Router {
    let collections = Bytes::from(json(&collections));
    Router::new()
        .route("/api/collections", get(([(CONTENT_TYPE, JSON)], collections)))
        .route("/api/search", post(search))
        .route("/api/stop", post(stop))
        .route("/api/read", post(read))
        .route("/api/boards", post(boards))
        .route("/api/export", post(export))
        .fallback(get(file))
        .with_state(Site { encoding, memory, searches: searches.into() })
}

/// The page's files are built in, so no request reads the disk.
async fn file(uri: Uri) -> Reply {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty());
    let name = name.unwrap_or("play/index.html");
    let media_type = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("ftl") => "text/plain; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    let not_found = || Failure::new(StatusCode::NOT_FOUND, "there is no such page");
    reply(media_type, page::file(name).ok_or_else(not_found)?)
}

async fn search(State(site): State<Site>, upload: Upload) -> Reply {
    reply("application/jsonl", Body::new(site.searches.start(upload.parse()?).await?))
}

async fn stop(State(site): State<Site>, upload: Upload) -> Reply {
    site.searches.stop(upload.parse()?);
    reply(JSON, "null")
}

async fn read(State(Site { encoding, memory, .. }): State<Site>, upload: Upload) -> Reply {
    let work = move || {
        // Moving the whole upload here keeps its memory reserved until the work ends.
        let Upload { bytes, _reserved } = { upload };
        let text = input::decode(bytes.into(), encoding, &memory).map_err(Refusal::invalid)?;
        Ok(json(&Collection::read("", &text, &memory)?))
    };
    blocking(JSON, work).await
}

async fn boards(State(site): State<Site>, upload: Upload) -> Reply {
    let work = move || Ok(json(&page::boards(&upload.parse::<Vec<Written>>()?, &site.memory)?));
    blocking(JSON, work).await
}

async fn export(State(site): State<Site>, upload: Upload) -> Reply {
    let work = move || upload.parse::<Export>()?.write(&site.memory);
    blocking("application/octet-stream", work).await
}

async fn blocking(
    media_type: &'static str,
    work: impl FnOnce() -> Result<Vec<u8>, Refusal> + Send + 'static,
) -> Reply {
    let permit = BLOCKING_JOBS.acquire().await;
    let (bytes, _) =
        tokio::task::spawn_blocking(|| (work(), permit)).await.map_err(|_| Refusal::Bug)?;
    reply(media_type, bytes?)
}

fn reply(media_type: &'static str, body: impl Into<Body>) -> Reply {
    Ok(([(CONTENT_TYPE, media_type)], body.into()).into_response())
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("it has only text for keys")
}

/// A request's body, read within the limits on size, time and memory.
struct Upload {
    bytes: Bytes,
    _reserved: Memory,
}

impl Upload {
    fn parse<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        page::parse(&self.bytes)
    }
}

impl FromRequest<Site> for Upload {
    type Rejection = Failure;

    async fn from_request(request: Request, site: &Site) -> Result<Self, Failure> {
        let too_large =
            || Refusal::TooLarge(format!("a request may hold {MAX_BODY_MIB} MiB").to_message());
        let size = request.body().size_hint().upper().unwrap_or(MAX_BODY_BYTES as u64);
        if size > MAX_BODY_BYTES as u64 {
            return Err(too_large().into());
        }
        // The body is held as chunks, joined, and decoded. A small one reserves nothing, so that a
        // search that has all the memory can still be stopped.
        let need = 3 * (size as usize).saturating_sub(SMALL_BODY_BYTES);
        let _reserved = site.memory.reserve(need).map_err(Refusal::out_of_memory)?;
        let reading = axum::body::to_bytes(request.into_body(), MAX_BODY_BYTES);
        match tokio::time::timeout(BODY_TIMEOUT, reading).await {
            // The other cause is a broken connection, on which no reply arrives.
            Ok(bytes) => Ok(Self { bytes: bytes.map_err(|_| too_large())?, _reserved }),
            Err(late) => Err(Failure::new(StatusCode::REQUEST_TIMEOUT, late)),
        }
    }
}
