//! Writing an output, which is a file or a *stream*: a pipe, a device or standard output.
//!
//! A stream's reader must not be able to hold up a program that a signal has stopped.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::cli::failure::Failure;
use crate::cli::input::is_standard_stream;
use crate::cli::signals;
use crate::pattern::disk::{self, Destination};

/// How long a write waits for the reader once a signal has come.
const STALL_TIMEOUT: Duration = Duration::from_secs(1);
/// The capacity of a pipe. A reader that takes less than this within [`STALL_TIMEOUT`] counts as
/// stalled.
const MAX_CHUNK: usize = 1 << 16;

/// Writes a file, a stream, or standard output for `-`. A file is replaced only once it is whole,
/// and a first signal lets it be finished.
pub fn write_to(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    tracing::debug!(?path, "writing");
    if is_standard_stream(path) {
        let stream = OutputStream::open(|| Ok(io::stdout()))?;
        return Ok(write_stream(stream, write)?);
    }

    let destination = Destination::of(path).map_err(|error| disk::not_saved(path, &error))?;
    if let Destination::File(_) = destination {
        signals::catch();
        return Ok(disk::save_unless_cancelled(path, &signals::WRITING, write)?);
    }

    let stream = OutputStream::open(move || destination.open_stream());
    match stream.and_then(|stream| write_stream(stream, write)) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(error.into()),
        Err(error) => Err(disk::not_saved(path, &error).into()),
    }
}

fn write_stream(
    stream: OutputStream,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut output = BufWriter::new(stream);
    write(&mut output)?;
    output.flush()
}

/// Opens and writes on a thread of its own, since a signal interrupts neither.
struct OutputStream {
    chunks: Sender<Vec<u8>>,
    outcomes: Receiver<io::Result<()>>,
    has_stalled: bool,
}

impl OutputStream {
    fn open<W: Write>(open: impl FnOnce() -> io::Result<W> + Send + 'static) -> io::Result<Self> {
        let (chunks, chunks_to_write) = mpsc::channel();
        let (outcome_sender, outcomes) = mpsc::channel();
        thread::Builder::new()
            .spawn(move || write_chunks(open(), chunks_to_write, &outcome_sender))?;

        let mut stream = Self {
            chunks,
            outcomes,
            has_stalled: false,
        };
        stream.wait_for_outcome()?;
        Ok(stream)
    }

    fn wait_for_outcome(&mut self) -> io::Result<()> {
        while !self.has_stalled {
            let was_stopped = signals::WORK.is_cancelled();
            match self.outcomes.recv_timeout(STALL_TIMEOUT) {
                Ok(outcome) => return outcome,
                Err(RecvTimeoutError::Timeout) => self.has_stalled = was_stopped,
                Err(RecvTimeoutError::Disconnected) => return Err(io::ErrorKind::BrokenPipe.into()),
            }
        }
        Err(io::Error::new(io::ErrorKind::TimedOut, Stalled))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("nothing is reading the output")]
struct Stalled;

impl Write for OutputStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(MAX_CHUNK)];
        if !self.has_stalled {
            // This fails only if the thread has ended, which the wait below reports.
            self.chunks.send(chunk.to_vec()).ok();
        }
        self.wait_for_outcome()?;
        Ok(chunk.len())
    }

    /// Every write has been flushed already.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Sends the outcome of the opening, and then of each chunk. A send fails only if the
/// [`OutputStream`] has timed out and gone, and that has reported an error of its own.
fn write_chunks(
    opened: io::Result<impl Write>,
    chunks: Receiver<Vec<u8>>,
    outcome_sender: &Sender<io::Result<()>>,
) {
    let mut output = match opened {
        Ok(output) => output,
        Err(error) => {
            outcome_sender.send(Err(error)).ok();
            return;
        }
    };
    outcome_sender.send(Ok(())).ok();

    for chunk in chunks {
        outcome_sender
            .send(write_and_flush(&mut output, &chunk))
            .ok();
    }
}

fn write_and_flush(output: &mut impl Write, chunk: &[u8]) -> io::Result<()> {
    output.write_all(chunk)?;
    output.flush()
}
