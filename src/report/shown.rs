//! One result, kept to be shown when the run is over.

use std::path::Path;

use super::record::{Answer, Figures, Status};
use super::subject::{Subject, label};
use super::text::verdict;
use crate::Reason;
use crate::render::Scene;

#[derive(Default)]
pub struct ShownResult {
    /// Its place in its file, from 1.
    pub number: usize,
    pub title: String,
    /// With no folder: a page is made to be shared.
    pub file: Option<String>,
    pub status: &'static str,
    /// Of the solution, and what that counts.
    pub length: Option<(usize, &'static str)>,
    /// The metric in which the solution is proved shortest.
    pub optimal: Option<String>,
    pub verdict: String,
    /// Whether the scene holds only the next move of the solution.
    pub is_hint: bool,
    /// Whether the scene starts after some moves that were played.
    pub is_rest: bool,
    /// Proved for a search that gave up, and what that counts.
    pub lower_bound: Option<(u32, String)>,
    /// The part of the verdict that gives a cause or a note.
    pub message: Option<String>,
    /// What the reader assumed where the text of the puzzle did not say.
    pub assumed: Vec<String>,
    pub reason: Option<Reason>,
    /// An invalid level has none.
    pub scene: Option<Scene>,
}

impl ShownResult {
    pub fn new(subject: &Subject, answer: &Answer) -> Self {
        let file = subject.file.map(label).map(Path::new).and_then(Path::file_name);
        let length = match &answer.figures {
            Figures::Sokoban(length) | Figures::Shortened { length, .. } => {
                length.pushes.map(|count| (count, "pushes"))
            }
            Figures::Klotski(length) | Figures::KlotskiShortened { length, .. } => {
                length.moves.map(|count| (count, "moves"))
            }
            Figures::Audit(audit) => audit.length.pushes.map(|count| (count, "pushes")),
            Figures::Space(_) => None,
        };
        let untitled = || match file {
            Some(_) => format!("Level {}", subject.level),
            None => Subject { solution: None, ..subject.clone() }.to_string(),
        };
        let lower_bound = answer.lower_bound.filter(|&it| it > 1 && answer.status == Status::Limit);
        Self {
            number: subject.level,
            title: subject.own_title().map_or_else(untitled, str::to_owned),
            file: file.map(|file| file.display().to_string()),
            status: answer.status.name(),
            length: length.filter(|_| answer.status == Status::Solved),
            optimal: answer.optimal.clone(),
            verdict: verdict(answer),
            is_hint: answer.hint.is_some(),
            is_rest: answer.is_rest,
            lower_bound: lower_bound.map(|bound| (bound, answer.metric.clone())),
            message: answer.message.clone(),
            assumed: subject.assumed.clone(),
            reason: answer.reason.clone(),
            scene: answer.scene.clone(),
        }
    }

    /// About how much memory it takes, in a list that grows by doubling.
    pub fn bytes(&self) -> usize {
        const SHORT_TEXTS: usize = 192;
        let notes = self.message.iter().chain(&self.assumed).map(String::len).sum::<usize>();
        let texts = self.title.len() + self.verdict.capacity() + notes + SHORT_TEXTS;
        2 * size_of::<Self>() + texts + self.scene.as_ref().map_or(0, Scene::bytes)
    }
}
