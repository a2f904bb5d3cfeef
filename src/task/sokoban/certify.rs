//! `solve sokoban --certificate`.

use std::sync::Arc;

use crate::report::{Answer, Certification};
use crate::{Attempt, Message, Sokoban, SokobanOptions, SokobanReport, Stop, ToMessage};

/// The share of a level's limits for solving it. The rest is for writing the certificate.
pub const SOLVING_SHARE: f64 = 0.6;

/// Stores the text of a level's certificate, or says why it did not.
pub type SaveCertificate = Arc<dyn Fn(&Sokoban, &str) -> Result<(), Message> + Send + Sync>;

/// Writes a certificate for `report`, and notes in `answer` whatever it lacks.
pub fn certify(
    level: &Sokoban,
    (report, answer): (&SokobanReport, &mut Answer),
    options: &SokobanOptions,
    save: &SaveCertificate,
    attempt: &Attempt,
) {
    let written = match report.lower_bound.map(|_| level.certify(report, options, attempt)) {
        None => Err(Message::new("certificate-only-pushes")),
        Some(Err(Stop::GaveUp)) => Err(Message::new("certificate-large-level")),
        Some(Err(stop @ Stop::Cancelled)) => Err(stop.to_message()),
        Some(Err(stop)) => Err(Message::new("certificate-large-proof").with("stop", stop)),
        Some(Ok(certificate)) => save(level, &certificate.text).map(|()| certificate),
    };
    match &written {
        Err(cause) => answer.add_note(Message::new("certificate-not-written").with("cause", cause)),
        Ok(certificate) if Some(certificate.lower_bound) < report.lower_bound => {
            let length = Message::length(certificate.lower_bound, "pushes");
            answer.add_note(Message::new("certificate-partial").with("length", length))
        }
        Ok(_) => {}
    }
    let (certified_bound, text) = written.ok().map(|it| (it.lower_bound, it.text)).unzip();
    answer.certification = Some(Certification { certified_bound, text });
}
