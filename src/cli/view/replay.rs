//! Steps through solutions on the terminal's alternate screen.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use sokoban_klotski::render::{Replay, Seek};
use sokoban_klotski::report::ShownResult;
use sokoban_klotski::{Language, Message};

use crate::cli::report::stdout_screen;
use crate::cli::system::signals::Signals;

/// The longest that a signal waits to be seen.
const SIGNAL_POLL: Duration = Duration::from_millis(50);
const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 2;

pub fn replay(results: &[ShownResult], language: Language, signals: &Signals) -> io::Result<()> {
    let scenes = results.iter().filter_map(|result| Some((result, result.scene.as_ref()?)));
    let scenes: Vec<_> = scenes.collect();
    if scenes.is_empty() {
        return Ok(());
    }
    let _terminal = RawTerminal::enter()?;
    let (mut shown, mut speed) = (0, NORMAL_SPEED);
    loop {
        let (result, scene) = scenes[shown];
        let (replay, has_others) = (Replay::new(scene), scenes.len() > 1);
        let mut viewer = Viewer { result, replay, language, speed, due: None, has_others };
        shown = match viewer.run(signals)? {
            Leave::Quit => return Ok(()),
            Leave::Next => (shown + 1) % scenes.len(),
            Leave::Previous => (shown + scenes.len() - 1) % scenes.len(),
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
    replay: Replay,
    language: Language,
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
            if await_event(until_due.unwrap_or(SIGNAL_POLL).min(SIGNAL_POLL))? {
                if let Event::Key(key) = event::read()?
                    && !key.is_release()
                    && let Some(leave) = self.press(key, signals)
                {
                    return Ok(leave);
                }
            } else if self.due.is_some_and(|due| due <= Instant::now()) {
                self.replay.seek(Seek::NextStep);
                self.play();
            } else {
                continue;
            }
            self.draw()?;
        }
        Ok(Leave::Quit)
    }

    fn play(&mut self) {
        let pause =
            Duration::from_secs_f64(1.0 / (self.replay.steps_per_second() * SPEEDS[self.speed]));
        self.due = (!self.replay.is_at_end()).then(|| Instant::now() + pause);
    }

    fn press(&mut self, key: KeyEvent, signals: &Signals) -> Option<Leave> {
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
                if self.replay.is_at_end() {
                    self.replay.seek(Seek::Start);
                }
                self.play();
            }
            KeyCode::Right => self.stop_at(Seek::NextMove),
            KeyCode::Left => self.stop_at(Seek::PreviousMove),
            KeyCode::Down => self.stop_at(Seek::NextPiece),
            KeyCode::Up => self.stop_at(Seek::PreviousPiece),
            KeyCode::Home | KeyCode::Char('g') => self.stop_at(Seek::Start),
            KeyCode::End | KeyCode::Char('G') => self.stop_at(Seek::End),
            _ => {}
        }
        None
    }

    fn stop_at(&mut self, place: Seek) {
        self.replay.seek(place);
        self.due = None;
    }

    fn draw(&self) -> io::Result<()> {
        let say = |id: &'static str| Message::new(id).text(self.language);
        let state = say(if self.due.is_some() { "replay-playing" } else { "replay-paused" });
        let state = format!("{state} {}x", SPEEDS[self.speed]);
        let mut keys = say("replay-keys");
        keys.extend(self.has_others.then(|| format!("  {}", say("replay-level-keys"))));
        let [title, verdict] =
            [&self.result.title, &self.result.verdict].map(|it| it.get(self.language));
        let lines =
            self.replay.frame([title, verdict, &state, &keys], stdout_screen(self.language));

        let mut text = Vec::new();
        for (row, line) in (0..).zip(lines) {
            queue!(text, cursor::MoveTo(0, row), Clear(ClearType::UntilNewLine))?;
            text.extend(line.bytes());
        }
        let mut stdout = io::stdout();
        stdout.write_all(&text)?;
        stdout.flush()
    }
}
