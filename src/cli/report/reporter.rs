//! Writes one result in the chosen format.

use sokoban_klotski::Message;
use sokoban_klotski::render::Screen;
use sokoban_klotski::report::{Answer, Figures, Record, Status, Subject, audit, csv, json, text};

use super::joiner::Part;
use super::sok;
use super::terminal::stdout_screen;
use crate::cli::args::{Common, Format};
use crate::cli::input::Place;

/// The most text that `--show` makes of one result.
const MAX_SHEET_BYTES: usize = 8 << 20;

pub struct Reporter {
    format: Format,
    seed: u64,
    columns: Option<csv::Columns>,
    /// Of the table, where the text format is one.
    heading: Option<String>,
    screen: Screen,
    /// How much text `--show` may make of one result, if it is given.
    sheet_bytes: Option<usize>,
    is_on_terminal: bool,
    is_quiet: bool,
}

impl Reporter {
    pub fn new(options: &Common, blank: &Figures, is_on_terminal: bool) -> Self {
        let is_drawn = options.output.is_none() && options.format == Format::Text;
        let language = options.language();
        let affordable = options.memory_limit.map_or(usize::MAX, |limit| limit / 32);
        Self {
            format: options.format,
            seed: options.seed,
            columns: (options.format == Format::Csv).then(|| csv::Columns::new(blank)),
            heading: match (options.format, blank) {
                (Format::Text, Figures::Audit(blank)) => Some(audit::heading(blank, language)),
                _ => None,
            },
            screen: if is_drawn {
                stdout_screen(language)
            } else {
                Screen { language, ..Screen::PLAIN }
            },
            sheet_bytes: options.show.then_some(affordable.min(MAX_SHEET_BYTES)),
            is_on_terminal,
            is_quiet: options.quiet,
        }
    }

    /// What comes before the first result.
    pub fn header(&self) -> String {
        self.columns.as_ref().map(csv::Columns::header).or(self.heading.clone()).unwrap_or_default()
    }

    /// A job that was interrupted may have no answer.
    pub fn part(
        &self,
        place: &Place,
        subject: &Subject,
        is_last_of_level: bool,
        id: &dyn Fn() -> u64,
        answer: Option<&Answer>,
    ) -> Part {
        let record = |answer| Record::new(id(), subject, answer, self.seed);
        Part::Text(match (self.format, answer) {
            (Format::Sok, _) => return Part::Sok(sok::Found::new(place, answer, is_last_of_level)),
            (_, None) => return Part::Absent,
            (Format::Text, Some(answer @ Answer { figures: Figures::Audit(audit), .. })) => {
                return Part::Row(audit::row(subject, audit, answer, self.screen.language));
            }
            (Format::Text, Some(answer)) => {
                text::result(subject, answer, self.sheet_bytes, self.screen)
            }
            (Format::Moves, Some(answer)) => {
                let moves =
                    answer.hint.as_ref().map(|hint| &hint.moves).or(answer.solution.as_ref());
                let moves = moves.filter(|_| answer.status == Status::Solved);
                format!("{}\n", moves.map_or("", String::as_str))
            }
            (Format::Json | Format::Csv, Some(answer)) => match &self.columns {
                Some(columns) => columns.row(&record(answer)),
                None => json::line(&record(answer)),
            },
        })
    }

    /// What has to be said on standard error as well, as nobody may see it in the results.
    pub fn complaint(&self, subject: &Subject, answer: &Answer) -> Option<String> {
        let is_due = match answer.status {
            Status::Solved | Status::Valid => false,
            Status::Invalid => !(self.format == Format::Text && self.is_on_terminal),
            _ => matches!(self.format, Format::Moves | Format::Sok) && !self.is_quiet,
        };
        let line = || Message::new("colon").with("first", subject).with("second", answer.verdict());
        is_due.then(|| line().text(self.screen.language))
    }
}
