//! Puts a recording into a pattern, for a file.

use std::io::{self, Write};
use std::sync::{Arc, Weak};

use data_encoding::BASE64;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::duel::StoredDuel;
use super::stored::{StoredEditInfo, StoredRun, StoredWorld};
use super::{Recording, changes};
use crate::engine::{Progress, Strain};
use crate::pattern::Pattern;
use crate::world::World;

/// Base64 makes 76 letters of these.
const BYTES_A_LINE: usize = 57;

/// Remembers the edits that it wrote last, so that saving a run again costs only what is new.
#[derive(Default)]
pub struct RecordingWriter {
    written: Vec<WrittenEdit>,
}

struct WrittenEdit {
    /// Weak, since it is only compared, and must not keep the cells in memory.
    world: Weak<dyn World>,
    gzipped: Vec<u8>,
}

impl RecordingWriter {
    /// The present as a whole board, with the rest of the recording if there is any. An army that
    /// is hidden from `viewer` is not among its cells.
    pub fn pattern_of(
        &mut self,
        recording: &Recording,
        viewer: Option<Strain>,
        progress: &Progress,
    ) -> io::Result<Pattern> {
        let board = Pattern::from_world(&*recording.visible_to(viewer));
        Ok(board.with_recording_lines(self.lines_of(recording, progress)?))
    }

    /// What a pattern of the present needs to be the whole recording, which may be nothing.
    pub fn lines_of(
        &mut self,
        recording: &Recording,
        progress: &Progress,
    ) -> io::Result<Vec<String>> {
        if !recording.has_history() {
            return Ok(Vec::new());
        }

        self.write_new_edits(recording, progress)?;
        let mut bytes = gzipped_line(&run_of(recording))?;
        for edit in &self.written {
            bytes.extend(&edit.gzipped);
        }
        let lines = bytes.chunks(BYTES_A_LINE).map(|chunk| BASE64.encode(chunk));
        Ok(lines.collect())
    }

    fn write_new_edits(&mut self, recording: &Recording, progress: &Progress) -> io::Result<()> {
        // An edit is written as a change to the one before, so one new edit outdates all after it.
        let pairs = self.written.iter().zip(recording.edits());
        let unchanged = pairs
            .take_while(|(written, edit)| written.world.ptr_eq(&Arc::downgrade(&edit.world)))
            .count();
        self.written.truncate(unchanged);

        let edits = recording.edits();
        for index in unchanged..edits.len() {
            progress.check().map_err(io::Error::other)?;
            let world = &edits[index].world;
            let previous = edits[..index].last().map(|edit| &*edit.world);
            self.written.push(WrittenEdit {
                world: Arc::downgrade(world),
                gzipped: gzipped_line(&stored_world(&**world, previous)?)?,
            });
        }
        Ok(())
    }
}

fn run_of(recording: &Recording) -> StoredRun {
    let mut chart = Vec::new();
    for (generation, counts) in recording.run.chart.iter() {
        chart.push((*generation, counts.values().to_vec()));
    }
    StoredRun {
        end: recording.end(),
        edits: recording.edits().iter().map(StoredEditInfo::of).collect(),
        chart,
        duel: recording.duel().map(StoredDuel::of),
    }
}

fn stored_world(world: &dyn World, previous: Option<&dyn World>) -> io::Result<StoredWorld> {
    let mut record = world.record();
    let areas = previous.and_then(|previous| changes::changed_areas(&previous.record(), &record));

    let mut changed = None;
    if let Some(areas) = areas {
        record = changes::only_within(record, &areas).map_err(io::Error::other)?;
        let as_numbers = areas
            .iter()
            .map(|area| [area.x, area.y, area.width, area.height]);
        changed = Some(as_numbers.collect());
    }

    let board = Pattern::from_record(record).to_compact_text()?;
    Ok(StoredWorld { board, changed })
}

fn gzipped_line(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');

    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&line)?;
    encoder.finish()
}
