//! A scene that is stepped through, one full screen at a time.

use anstyle::Style;

use super::scene::Scene;
use super::screen::{Line, Screen, printable};
use super::sheet;
use super::timeline::{Playhead, Timeline};
use crate::language::message;

/// Where to go in a [`Replay`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seek {
    /// Before the first move.
    Start,
    /// After the last move.
    End,
    /// On by one cell.
    NextStep,
    /// On by one step in Sokoban, or by one block's move.
    NextMove,
    /// Back by the same.
    PreviousMove,
    /// On until another box or block is moved.
    NextPiece,
    /// Back by the same.
    PreviousPiece,
}

/// A position among the moves of a [`Scene`]. It reads no keys and keeps no time.
pub struct Replay {
    timeline: Timeline,
    /// How many steps have been taken.
    taken: usize,
}

impl Replay {
    /// It is at the start.
    pub fn new(scene: &Scene) -> Self {
        Self { timeline: Timeline::new(scene), taken: 0 }
    }

    /// Goes forwards or backwards, but not past either end.
    pub fn seek(&mut self, to: Seek) {
        let (Timeline { is_sokoban, steps, piece_moves, .. }, taken) = (&self.timeline, self.taken);
        let mut ends = piece_moves.iter().map(|piece_move| piece_move.end);
        self.taken = match (to, is_sokoban) {
            (Seek::Start, _) => 0,
            (Seek::End, _) => steps.len(),
            (Seek::NextStep, _) | (Seek::NextMove, true) => steps.len().min(taken + 1),
            (Seek::PreviousMove, true) => taken.saturating_sub(1),
            (Seek::NextMove | Seek::NextPiece, _) => ends.find(|&end| end > taken).unwrap_or(taken),
            (Seek::PreviousMove | Seek::PreviousPiece, _) => {
                ends.rfind(|&end| end < taken).unwrap_or(0)
            }
        };
    }

    /// Whether every move has been made.
    pub fn is_at_end(&self) -> bool {
        self.taken == self.timeline.steps.len()
    }

    /// A pace at which the steps are easy to follow.
    pub fn steps_per_second(&self) -> f64 {
        if self.timeline.is_sokoban { 7.0 } else { 3.0 }
    }

    /// A line for each row of `screen`: the title, the verdict, the board, the move count with
    /// `state`, and the guide to the `keys`. A low screen keeps the board and the count.
    pub fn frame(&self, [title, verdict, state, keys]: [&str; 4], screen: Screen) -> Vec<String> {
        let mut playhead = self.timeline.start();
        playhead.seek(self.taken);
        let mut head = vec![
            Line::styled(Style::new().bold(), &printable(title)),
            Line::plain(&printable(verdict)),
        ];
        let mut foot = vec![
            Line::plain(&status(&playhead, state, screen)),
            Line::styled(Style::new().dimmed(), keys),
        ];
        let spare = screen.rows.saturating_sub(self.timeline.height);
        foot.truncate(spare.clamp(1, 2));
        head.truncate(spare.saturating_sub(2));

        let room = screen.rows.saturating_sub(head.len() + foot.len());
        let board = sheet::board_in_window(&playhead, screen, room);
        let gap = |wanted| (room >= board.len() + wanted).then(Line::default);
        let (above, below) = (gap(2), gap(1));
        let lines = head.into_iter().chain(above).chain(board).chain(below).chain(foot);
        let lines = lines.chain(std::iter::repeat(Line::default())).take(screen.rows);
        lines.map(|line| line.window(0, screen.columns).render(screen)).collect()
    }
}

fn status(playhead: &Playhead, state: &str, screen: Screen) -> String {
    let (timeline, piece_move) = (playhead.timeline, playhead.piece_move());
    let (done, all) = match timeline.is_sokoban {
        true => (playhead.taken(), timeline.steps.len()),
        false => (piece_move.map_or(0, |index| index + 1), timeline.piece_moves.len()),
    };
    let caption = piece_move.map_or(message!("replay-start"), |index| timeline.caption(index));
    let [count, caption] =
        [message!("move-of", done, all), caption].map(|it| it.text(screen.language));
    format!("{count}  {state}  {caption}")
}
