//! A run's results going out to a file.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use super::question::Question;
use super::view::RunView;
use crate::lab::experiment::Detail;
use crate::pattern::disk;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportKind {
    Csv,
    Json,
    EachGame,
}

/// The results as they were when the file was asked for.
#[derive(Clone, Debug)]
pub struct ReportExport {
    pub view: Arc<RunView>,
    pub kind: ExportKind,
}

impl ReportExport {
    pub fn file_name(&self) -> String {
        let command = match self.view.question {
            Question::Mutualists => "mutualists",
            _ => self.view.run.common().command(),
        };
        match self.kind {
            ExportKind::Csv => format!("{command}.csv"),
            ExportKind::Json => format!("{command}.json"),
            ExportKind::EachGame => format!("{command}-games.csv"),
        }
    }

    /// The name that the user has given decides between CSV and JSON.
    pub fn write(&self, path: &Path, output: &mut dyn Write) -> io::Result<()> {
        let detail = Detail::of(self.kind == ExportKind::EachGame);
        let report = self.view.run.common().report(detail);

        let mut output = io::BufWriter::new(output);
        if disk::extension(path) == "json" {
            report.write_json(report.all_rows(), &mut output)?;
        } else {
            report.write_csv(report.all_rows(), &mut output)?;
        }
        output.flush()
    }
}
