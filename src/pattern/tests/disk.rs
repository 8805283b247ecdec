use std::path::PathBuf;
use std::{fs, io};

use tempfile::TempDir;

use crate::engine::Progress;
use crate::pattern::{Format, Pattern, disk};

fn folder_with_old_file() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.cells");
    fs::write(&path, "old").unwrap();
    (folder, path)
}

#[track_caller]
fn assert_holds_only_the_old_file(folder: &TempDir) {
    let text = fs::read_to_string(folder.path().join("kept.cells")).unwrap();
    assert_eq!(text, "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_failed_save_keeps_the_old_file_and_says_why() {
    let (folder, path) = folder_with_old_file();

    let outcome = disk::save(&path, |file| {
        file.write_all(b"half")?;
        Err(io::ErrorKind::StorageFull.into())
    });

    let error = outcome.unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("kept.cells: not saved: no storage space")
    );
    assert!(!error.to_string().contains("cancelled"));
    assert_holds_only_the_old_file(&folder);
}

#[test]
fn a_save_into_a_missing_folder_fails() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("no/such.rle");
    assert!(Pattern::default().save(path, Format::Rle).is_err());
}

#[test]
fn a_cancelled_save_stops_at_its_next_write() {
    let (folder, path) = folder_with_old_file();
    let progress = Progress::default();

    let outcome = disk::save_unless_cancelled(&path, &progress, |file| {
        file.write_all(b"half")?;
        progress.cancel();
        file.write_all(b"the rest")?;
        panic!("the save went on");
    });

    assert!(outcome.unwrap_err().to_string().contains("cancelled"));
    assert_holds_only_the_old_file(&folder);
}

#[test]
fn a_save_cancelled_after_its_last_write_keeps_the_old_file() {
    let (folder, path) = folder_with_old_file();
    let progress = Progress::default();

    let outcome = disk::save_unless_cancelled(&path, &progress, |file| {
        file.write_all(b"all")?;
        progress.cancel();
        Ok(())
    });

    assert!(outcome.unwrap_err().to_string().contains("cancelled"));
    assert_holds_only_the_old_file(&folder);
}

fn name_of_length(bytes: usize) -> String {
    format!("{}.rle", "a".repeat(bytes - ".rle".len()))
}

#[test]
fn a_file_with_a_long_name_is_saved() {
    for bytes in [128, 129, 250, 255] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name_of_length(bytes));

        disk::check_writable(&path).unwrap();
        disk::save(&path, |file| file.write_all(b"old")).unwrap();
        disk::save(&path, |file| file.write_all(b"new")).unwrap();

        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_failed_save_keeps_an_old_file_with_a_long_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name_of_length(250));
    fs::write(&path, "old").unwrap();

    let outcome = disk::save(&path, |file| {
        file.write_all(b"half")?;
        Err(io::ErrorKind::StorageFull.into())
    });

    assert!(outcome.is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_file_with_a_long_name_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name_of_length(250));
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();

    disk::save(&path, |file| file.write_all(b"new")).unwrap();

    let mode = fs::metadata(&path).unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o640);
}

#[test]
fn a_name_that_is_too_long_for_the_system_is_refused_before_writing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name_of_length(1000));

    assert!(disk::check_writable(&path).is_err());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
