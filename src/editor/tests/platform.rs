//! The editor on a platform that has no disk.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use super::helpers::{assert_board, assert_tabs, editor_with};
use crate::editor::platform::{FileInfo, FileSystem, FileWriter};
use crate::editor::testing::TestEditor;
use crate::editor::{Dialog, FilePurpose};
use crate::engine::Progress;
use crate::pattern::{FileError, Pattern};

#[derive(Default)]
struct MemoryFiles {
    files: Mutex<HashMap<PathBuf, Vec<u8>>>,
    panics_on_write: bool,
}

impl FileSystem for MemoryFiles {
    fn info(&self, path: &Path) -> Option<FileInfo> {
        Some(FileInfo {
            path: path.into(),
            resolved: path.into(),
            modified: None,
            length: self.files.lock().get(path)?.len() as u64,
            is_read_only: false,
        })
    }

    fn exists(&self, path: &Path) -> bool {
        self.info(path).is_some()
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        Ok(self.files.lock()[path].clone())
    }

    fn read_pattern(&self, path: &Path) -> Result<Pattern, FileError> {
        Pattern::read(&self.read(path)?)
    }

    fn write(&self, path: &Path, _: &Progress, write: FileWriter) -> Result<(), FileError> {
        assert!(!self.panics_on_write, "a bug in a job");
        let mut bytes = Vec::new();
        write(&mut bytes).unwrap();
        self.files.lock().insert(path.into(), bytes);
        Ok(())
    }

    fn make_folder(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn try_lock(&self, _: &Path) -> Result<Option<Box<dyn Send>>, FileError> {
        Ok(Some(Box::new(())))
    }

    fn remove(&self, path: &Path) -> Result<(), FileError> {
        self.files.lock().remove(path);
        Ok(())
    }

    fn walk(&self, _: &Path, _: usize) -> io::Result<Box<dyn Iterator<Item = PathBuf>>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

/// Picks a file, and runs the jobs that follow on `files`.
fn choose(editor: &mut TestEditor, purpose: FilePurpose, name: &str, files: &MemoryFiles) {
    editor.holds_jobs = true;
    editor.choose(purpose, name.into());
    while let Some(job) = editor.platform.jobs.pop_front() {
        editor.finish(job.run(files));
        editor.settle();
    }
}

fn editor_with_unsaved_work() -> TestEditor {
    let mut editor = editor_with("I..");
    editor.click((2, 0));
    editor
}

#[test]
fn a_board_is_saved_and_opened_in_the_platforms_files() {
    let files = MemoryFiles::default();
    let mut first = editor_with_unsaved_work();
    choose(&mut first, FilePurpose::SaveBoard, "work.rle", &files);

    let mut second = TestEditor::blank();
    choose(&mut second, FilePurpose::Open, "work.rle", &files);

    assert_board(&second, "I.O");
    assert_tabs(&second, &["work"]);
}

#[test]
fn an_export_asks_before_it_replaces_a_file_whose_extension_was_added() {
    let files = MemoryFiles::default();
    files.files.lock().insert("a.png".into(), b"old".into());
    let mut editor = editor_with("O");

    choose(&mut editor, FilePurpose::Png, "a", &files);

    assert!(matches!(editor.dialog(), Some(Dialog::FileExists(..))));
    assert_eq!(files.read(Path::new("a.png")).unwrap(), b"old");
}

#[test]
fn a_job_that_panics_is_reported_and_leaves_the_work_unsaved() {
    let files = MemoryFiles {
        panics_on_write: true,
        ..MemoryFiles::default()
    };
    let mut editor = editor_with_unsaved_work();

    choose(&mut editor, FilePurpose::SaveBoard, "work.rle", &files);

    assert!(matches!(editor.dialog(), Some(Dialog::Error(text)) if text.contains("a bug")));
    assert!(editor.front().is_unsaved());
    assert!(editor.task().is_none());
}

#[test]
fn a_forecast_whose_job_fails_is_not_started_again() {
    let mut editor = editor_with("OOO..");
    editor.holds_jobs = true;
    editor.select((0, 0), (2, 0));
    editor.keys("O");
    assert!(editor.has_jobs());

    editor.platform.jobs.clear();
    editor.settle();

    assert!(!editor.has_jobs());
}
