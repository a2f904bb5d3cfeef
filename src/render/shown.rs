//! One result, kept to be shown when the run is over.

use sokoban_klotski::Reason;

use super::scene::Scene;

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
    /// About how much memory it takes, in a list that grows by doubling.
    pub fn bytes(&self) -> usize {
        const SHORT_TEXTS: usize = 192;
        let notes = self.message.iter().chain(&self.assumed).map(String::len).sum::<usize>();
        let texts = self.title.len() + self.verdict.capacity() + notes + SHORT_TEXTS;
        2 * size_of::<Self>() + texts + self.scene.as_ref().map_or(0, Scene::bytes)
    }
}
