//! A request that is not carried out, with its HTTP status.

use std::fmt::Display;

use axum::response::{IntoResponse, Response};
use hyper::StatusCode;
use hyper::header::CONTENT_TYPE;
use sokoban_klotski::page::Refusal;
use sokoban_klotski::report::{Translations, json};

pub struct Failure(Box<Response>);

impl Failure {
    pub fn new(status: StatusCode, cause: impl Display) -> Self {
        Self((status, cause.to_string()).into_response().into())
    }
}

/// The page shows these, so the body has the cause in every language.
impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal {
            Refusal::Invalid(_) => StatusCode::BAD_REQUEST,
            Refusal::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        let cause = json::line(&Translations::of(refusal));
        Self((status, [(CONTENT_TYPE, "application/json")], cause).into_response().into())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        *self.0
    }
}
