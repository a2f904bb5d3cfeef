//! Matches saved results to jobs, and keeps or drops those that match none.
//!
//! Equal boards have equal ids, so a result is matched first to the job at its own position. One that
//! is left over, as when a level has moved or its file is renamed, matches any job with its id.

use std::io;
use std::path::Path;

use sokoban_klotski::report::Status;

use super::index::{FileId, FileIds, Row, RowState, equal_range};
use super::rewrite::LineWriter;
use super::saved::{Label, Lines, is_torn};
use crate::cli::batch::plan::{Job, Plan};
use crate::cli::batch::tally::Tally;
use crate::cli::input::Puzzle;

/// The state of a job according to the saved results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    Nothing,
    Finished,
    /// It is chosen, and is to be tried again.
    Unfinished,
}

pub struct Claims {
    pub rows: Vec<Row>,
    pub old: Lines,
    pub draft: LineWriter,
    pub kept: Tally,
    /// For each job, chosen or not.
    pub by_job: Vec<Claim>,
    /// The number of a job, and where an unfinished result of it starts in the draft.
    pub retries: Vec<(usize, u64)>,
}

impl Claims {
    pub fn claim_in_place<P: Puzzle>(
        &mut self,
        plan: &Plan<P>,
        files: &mut FileIds,
    ) -> io::Result<()> {
        self.rows.sort_unstable_by_key(|it| (it.file, it.level, it.id, !it.is_finished, it.offset));
        for (number, job) in plan.all_jobs().enumerate() {
            self.by_job.push(Claim::Nothing);
            let place = (files.of(&job.item.place.source.name), job.item.place.level as u32);
            let here = equal_range(&self.rows, |row| (row.file, row.level), place);
            if job.is_chosen && job.is_last_of_level {
                self.rows[here.clone()].iter_mut().for_each(|row| row.is_selected = true);
            }
            let id = if here.is_empty() { continue } else { job.id(&plan.signature) };
            let own = equal_range(&self.rows[here.clone()], |row| row.id, id);
            for index in own.map(|index| here.start + index) {
                if self.rows[index].state == RowState::Open
                    && self.by_job[number] != Claim::Finished
                {
                    self.claim(index, number, &job)?;
                }
            }
        }
        Ok(())
    }

    pub fn claim_moved<P: Puzzle>(&mut self, plan: &Plan<P>) -> io::Result<()> {
        // The message of an invalid level names lines, which have moved with it.
        let is_free = |row: &Row| row.state == RowState::Open && row.status != Status::Invalid;
        self.rows.sort_unstable_by_key(|it| (!is_free(it), it.id, !it.is_finished, it.offset));
        let free = self.rows.partition_point(is_free);
        if free == 0 {
            return Ok(());
        }
        for (number, job) in plan.all_jobs().enumerate() {
            if self.by_job.get(number) != Some(&Claim::Nothing) {
                continue;
            }
            // Rows with one id are claimed in their order, so they stay sorted by this key.
            let (key, id) = (|row: &Row| (row.id, is_free(row)), job.id(&plan.signature));
            if let Some(index) = equal_range(&self.rows[..free], key, (id, true)).next()
                && (job.is_chosen || self.rows[index].file != FileId::OTHER)
            {
                self.claim(index, number, &job)?;
            }
        }
        Ok(())
    }

    fn claim<P: Puzzle>(&mut self, index: usize, number: usize, job: &Job<P>) -> io::Result<()> {
        let (row, label) = (&mut self.rows[index], Label::of(&job.item.place, job.solution_name()));
        let is_retried = job.is_chosen && !row.is_finished;
        self.by_job[number] = if is_retried { Claim::Unfinished } else { Claim::Finished };
        if job.is_chosen && row.is_finished {
            self.kept.add(row.status);
        }
        row.state = RowState::Stays;
        if is_retried || row.label != label.digest() {
            let offset = self.draft.write(&label.apply(self.old.read_at(row.offset)?)?)?;
            self.retries.extend(is_retried.then_some((number, offset)));
            row.state =
                if row.file == FileId::OTHER { RowState::Stays } else { RowState::Rewritten };
        }
        Ok(())
    }

    /// Sends every other line to the draft or to the file of dropped ones, and counts the latter.
    pub fn copy_the_rest<P: Puzzle>(&mut self, path: &Path, plan: &Plan<P>) -> io::Result<usize> {
        let counts: Vec<_> = plan.input.sources().map(|source| source.count).collect();
        let was_removed = |row: &Row| {
            let (count, level) =
                (counts.get(row.file.0 as usize).copied().flatten(), row.level as usize);
            count.is_some_and(|count| level > count && plan.lists(level))
        };
        self.rows.sort_unstable_by_key(|row| row.offset);
        let mut rows = std::mem::take(&mut self.rows).into_iter().peekable();
        let (mut lines, mut dropped, mut count) = (Lines::open(path)?, None, 0);
        while let Some((offset, line)) = lines.read()? {
            let row = rows.next_if(|row| row.offset < offset + line.len() as u64);
            let line = &line[row.as_ref().map_or(0, |row| row.offset - offset) as usize..];
            let stays = match row {
                None if is_torn(line) => continue,
                Some(Row { state: RowState::Rewritten, .. }) => continue,
                Some(row) => {
                    row.state == RowState::Stays || !(row.is_selected || was_removed(&row))
                }
                None => false,
            };
            let writer = match &mut dropped {
                _ if stays => &mut self.draft,
                Some(writer) => writer,
                None => dropped.insert(LineWriter::dropped_of(path)?),
            };
            writer.write(line)?;
            count += usize::from(!stays);
        }
        dropped.map(LineWriter::save).transpose()?;
        Ok(count)
    }
}
