//! The words that label a grid as the start or the goal, in the languages of most course files.

/// These say `goal` wherever they stand.
const GOAL: &str = "goal target objetivo objectif obiettivo ziel tujuan hedef целев 目标 目標 목표";
/// These say so only as a key, or with one of [`NOUNS`].
const END: &str = "final finale end finish solved desired meta but akhir конечное 最终 结束";
const START: &str = "start starting initial initiale inicial iniziale anfangs awal начальное 初始 \
    input level puzzle";
const NOUNS: &str = "state board position configuration grid layout tiles matrix the estado tablero \
    tabuleiro état etat stato zustand keadaan состояние 状态 狀態 布局";

/// The letters and digits of `text` in lower case, without any of [`NOUNS`].
fn without_nouns(text: &str) -> String {
    let letters = text.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    let nouns = NOUNS.split(' ').filter(|noun| letters.contains(noun));
    nouns.fold(letters.clone(), |letters, noun| letters.replace(noun, ""))
}

fn is_one_of(lists: &[&str], text: &str) -> bool {
    const LONGEST: usize = 40;
    let core = (text.len() <= LONGEST).then(|| without_nouns(text));
    core.is_some_and(|core| lists.iter().flat_map(|it| it.split(' ')).any(|word| word == core))
}

/// Whether `text` is a label such as `goal` or `final state`, and nothing more.
pub fn is_goal(text: &str) -> bool {
    let has_noun = || NOUNS.split(' ').any(|it| it != "the" && text.to_lowercase().contains(it));
    is_one_of(&[GOAL], text) || (is_one_of(&[END], text) && has_noun())
}

/// Whether a grid under the key `text` is a goal. `End:` says so, where a bare `End` does not.
pub fn is_goal_key(text: &str) -> bool {
    mentions_goal(text) || is_one_of(&[END], text)
}

pub fn is_start(text: &str) -> bool {
    is_one_of(&[START], text)
}

/// Whether `text` is only a word such as `board`.
pub fn is_noun(text: &str) -> bool {
    is_one_of(&[""], text)
}

/// Whether `text` is a goal's label, or speaks of a goal.
pub fn mentions_goal(text: &str) -> bool {
    let lower = text.to_lowercase();
    GOAL.split(' ').any(|word| lower.contains(word)) || is_goal(text)
}
