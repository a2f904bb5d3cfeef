//! A request that is not carried out, with its HTTP status.

use std::fmt::Display;

use axum::response::{IntoResponse, Response};
use hyper::StatusCode;
use sokoban_klotski::page::Refusal;

pub struct Failure(StatusCode, String);

impl Failure {
    pub fn new(status: StatusCode, cause: impl Display) -> Self {
        Self(status, cause.to_string())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal {
            Refusal::Invalid(_) => StatusCode::BAD_REQUEST,
            Refusal::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self::new(status, refusal)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
