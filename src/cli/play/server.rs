//! Accepts connections, puts the guard before the routes, and adds the security headers.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::response::IntoResponse;
use hyper::header::{HeaderValue, SET_COOKIE};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

use super::guard::{Endpoints, Guard};
use crate::cli::system::SEARCH_STACK_BYTES;

const MAX_CONNECTIONS: usize = 64;
const MAX_HEAD_BYTES: usize = 64 << 10;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    // The next server at this address may be another version, with other files.
    ("cache-control", "no-store"),
];

/// Serves until the process is ended. `axum::serve` has no limit on connections or their heads.
pub fn serve(listener: std::net::TcpListener, guard: Guard, router: Router) -> io::Result<()> {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().thread_stack_size(SEARCH_STACK_BYTES).build()?.block_on(async {
        listener.set_nonblocking(true)?;
        let listener = TcpListener::from_std(listener)?;
        let (guard, permits) = (Arc::new(guard), Arc::new(Semaphore::new(MAX_CONNECTIONS)));
        loop {
            let permit = permits.clone().acquire_owned().await;
            let Ok((stream, _)) = listener.accept().await else {
                // One connection has failed, or file descriptors have run out for a moment.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            let connection = serve_connection(stream, guard.clone(), router.clone());
            tokio::spawn(async move { drop((connection.await, permit)) });
        }
    })
}

/// Hyper gives a request's head 30 s, and drops a response whose reader has gone.
async fn serve_connection(stream: TcpStream, guard: Arc<Guard>, router: Router) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let endpoints = Endpoints { local: stream.local_addr()?, peer: stream.peer_addr()? };
    let (guard, routes) = (&guard, &TowerToHyperService::new(router));
    let respond = service_fn(|request| async move {
        let (mut response, cookie) = match guard.admit(&request, endpoints) {
            Ok(cookie) => (routes.call(request).await?, cookie),
            Err(refusal) => (refusal.into_response(), None),
        };
        response.headers_mut().extend(cookie.map(|cookie| (SET_COOKIE, cookie)));
        for (name, value) in HEADERS {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        Ok::<_, Infallible>(response)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).max_buf_size(MAX_HEAD_BYTES);
    http.serve_connection(TokioIo::new(stream), respond).await.map_err(io::Error::other)
}
