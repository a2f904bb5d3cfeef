//! Steps through solutions on the terminal's alternate screen.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anstyle::Style;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use sokoban_klotski::render::{Line, Playhead, Screen, Timeline, printable, sheet};
use sokoban_klotski::report::ShownResult;

use crate::cli::report::stdout_screen;
use crate::cli::system::signals::Signals;

/// The longest that a signal waits to be seen.
const WATCH: Duration = Duration::from_millis(50);
const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 2;
const KEYS: &str = "q quit  space play  ←→ move  ↑↓ piece  home end  +- speed";

pub fn replay(results: &[ShownResult], signals: &Signals) -> io::Result<()> {
    let timelines = results.iter().filter_map(|result| Some((result, result.scene.as_ref()?)));
    let timelines: Vec<_> = timelines.collect();
    if timelines.is_empty() {
        return Ok(());
    }
    let _terminal = RawTerminal::enter()?;
    let (mut shown, mut speed) = (0, NORMAL_SPEED);
    loop {
        let (result, scene) = timelines[shown];
        let timeline = Timeline::new(scene);
        let has_others = timelines.len() > 1;
        let mut viewer =
            Viewer { result, playhead: timeline.start(), speed, due: None, has_others };
        shown = match viewer.run(signals)? {
            Leave::Quit => return Ok(()),
            Leave::Next => (shown + 1) % timelines.len(),
            Leave::Previous => (shown + timelines.len() - 1) % timelines.len(),
        };
        speed = viewer.speed;
    }
}

/// Gives the terminal back as it was, after an error or a panic too.
struct RawTerminal;

impl RawTerminal {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let guard = Self;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(guard)
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// Once a terminal has hung up, crossterm tries to read it for ever, so the waiting is done here.
#[cfg(target_os = "linux")]
fn await_event(wait: Duration) -> io::Result<bool> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let terminal = std::fs::File::open("/dev/tty")?;
    // An event may have been read already, and be waiting in crossterm's queue.
    for wait in [Duration::ZERO, wait] {
        let mut watched = [PollFd::new(&terminal, PollFlags::IN)];
        let interrupted = poll(&mut watched, Timespec::try_from(wait).ok().as_ref()).is_err();
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            return Err(io::Error::other("the terminal has closed"));
        }
        if !interrupted && event::poll(Duration::ZERO)? {
            return Ok(true);
        }
    }
    Ok(false)
}

#[cfg(not(target_os = "linux"))]
use event::poll as await_event;

enum Leave {
    Quit,
    Next,
    Previous,
}

struct Viewer<'a> {
    result: &'a ShownResult,
    playhead: Playhead<'a>,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// When the next step is to be taken, if it is playing.
    due: Option<Instant>,
    has_others: bool,
}

impl Viewer<'_> {
    fn run(&mut self, signals: &Signals) -> io::Result<Leave> {
        self.draw()?;
        while !signals.is_pending() {
            let until_due = self.due.map(|due| due.saturating_duration_since(Instant::now()));
            if await_event(until_due.unwrap_or(WATCH).min(WATCH))? {
                if let Event::Key(key) = event::read()?
                    && !key.is_release()
                    && let Some(leave) = self.press(key, signals)
                {
                    return Ok(leave);
                }
            } else if self.due.is_some_and(|due| due <= Instant::now()) {
                self.playhead.seek(self.playhead.taken() + 1);
                self.play();
            } else {
                continue;
            }
            self.draw()?;
        }
        Ok(Leave::Quit)
    }

    fn is_at_end(&self) -> bool {
        self.playhead.taken() == self.playhead.timeline.steps.len()
    }

    fn play(&mut self) {
        let steps_a_second = if self.playhead.timeline.is_sokoban { 7.0 } else { 3.0 };
        let pause = Duration::from_secs_f64(1.0 / (steps_a_second * SPEEDS[self.speed]));
        self.due = (!self.is_at_end()).then(|| Instant::now() + pause);
    }

    fn press(&mut self, key: KeyEvent, signals: &Signals) -> Option<Leave> {
        let (timeline, taken) = (self.playhead.timeline, self.playhead.taken());
        let mut ends = timeline.piece_moves.iter().map(|piece_move| piece_move.end);
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                signals.interrupt()
            }
            KeyCode::Char('q') | KeyCode::Esc => return Some(Leave::Quit),
            KeyCode::Char('n') | KeyCode::PageDown => return Some(Leave::Next),
            KeyCode::Char('p') | KeyCode::PageUp => return Some(Leave::Previous),
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            KeyCode::Char('-') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Char(' ') | KeyCode::Enter if self.due.is_some() => self.due = None,
            KeyCode::Char(' ') | KeyCode::Enter => {
                self.playhead.seek(if self.is_at_end() { 0 } else { taken });
                self.play();
            }
            KeyCode::Right if timeline.is_sokoban => self.stop_at(taken + 1),
            KeyCode::Left if timeline.is_sokoban => self.stop_at(taken.saturating_sub(1)),
            KeyCode::Right | KeyCode::Down => {
                self.stop_at(ends.find(|&end| end > taken).unwrap_or(taken))
            }
            KeyCode::Left | KeyCode::Up => {
                self.stop_at(ends.rfind(|&end| end < taken).unwrap_or(0))
            }
            KeyCode::Home | KeyCode::Char('g') => self.stop_at(0),
            KeyCode::End | KeyCode::Char('G') => self.stop_at(usize::MAX),
            _ => {}
        }
        None
    }

    fn stop_at(&mut self, taken: usize) {
        self.playhead.seek(taken);
        self.due = None;
    }

    fn draw(&self) -> io::Result<()> {
        let screen = stdout_screen();
        let mut text = Vec::new();
        for (row, line) in (0..).zip(self.lines(screen)) {
            queue!(text, cursor::MoveTo(0, row), Clear(ClearType::UntilNewLine))?;
            text.extend(line.window(0, screen.columns).render(screen).bytes());
        }
        let mut stdout = io::stdout();
        stdout.write_all(&text)?;
        stdout.flush()
    }

    /// One for each row of the screen. In a low window the board and the move count come first.
    fn lines(&self, screen: Screen) -> Vec<Line> {
        let ShownResult { title, verdict, .. } = self.result;
        let keys = format!("{KEYS}{}", if self.has_others { "  n p level" } else { "" });
        let mut head = vec![
            Line::styled(Style::new().bold(), &printable(title)),
            Line::plain(&printable(verdict)),
        ];
        let mut foot =
            vec![Line::plain(&self.status()), Line::styled(Style::new().dimmed(), &keys)];
        let spare = screen.rows.saturating_sub(self.playhead.timeline.height);
        foot.truncate(spare.clamp(1, 2));
        head.truncate(spare.saturating_sub(2));

        let room = screen.rows.saturating_sub(head.len() + foot.len());
        let board = sheet::board_in_window(&self.playhead, screen.has_colour, screen.columns, room);
        let gap = |wanted| (room >= board.len() + wanted).then(Line::default);
        let (above, below) = (gap(2), gap(1));
        let lines = head.into_iter().chain(above).chain(board).chain(below).chain(foot);
        lines.chain(std::iter::repeat(Line::default())).take(screen.rows).collect()
    }

    fn status(&self) -> String {
        let (timeline, piece_move) = (self.playhead.timeline, self.playhead.piece_move());
        let (made, all) = match timeline.is_sokoban {
            true => (self.playhead.taken(), timeline.steps.len()),
            false => {
                (piece_move.map_or(0, |piece_move| piece_move + 1), timeline.piece_moves.len())
            }
        };
        let state = if self.due.is_some() { "playing" } else { "paused" };
        let words =
            piece_move.map_or("start", |piece_move| &timeline.piece_moves[piece_move].words);
        format!("Move {made} of {all}  {state} {}x  {words}", SPEEDS[self.speed])
    }
}
