//! The system's file dialogs.

use std::path::PathBuf;
use std::pin::Pin;
use std::time::{Duration, Instant};
use std::{io, thread};

use rfd::{AsyncFileDialog, FileHandle};
use winit::window::Window;

use super::events::{EventSender, UserEvent};
use crate::editor::{FilePurpose, FileRequest};

/// Where the system has no file dialog, asking for one looks like a very quick Cancel.
const FASTER_THAN_A_PERSON: Duration = Duration::from_millis(400);

type Choice = Pin<Box<dyn Future<Output = Vec<FileHandle>> + Send>>;

/// Shows a dialog. Its answer arrives as an event.
pub fn show(mut request: FileRequest, window: &Window, events: EventSender) -> io::Result<()> {
    request.folders.retain(|folder| folder.is_dir());
    let began = Instant::now();
    // The dialog must be asked for on this thread, and waited for on another.
    let choice = ask(dialog_for(&request, window), request.purpose);
    thread::Builder::new().spawn(move || {
        let files = pollster::block_on(choice);
        let paths: Vec<PathBuf> = files.iter().map(|file| file.path().into()).collect();
        if paths.is_empty() && began.elapsed() < FASTER_THAN_A_PERSON {
            events.send(UserEvent::CannotPick(request));
        } else {
            events.send(UserEvent::Picked(request, paths));
        }
    })?;
    Ok(())
}

fn dialog_for(request: &FileRequest, window: &Window) -> AsyncFileDialog {
    let mut dialog = AsyncFileDialog::new()
        .set_title(request.purpose.title())
        .set_parent(window);
    if let Some(folder) = request.folders.first() {
        dialog = dialog.set_directory(folder);
    }

    let extensions = request.purpose.extensions();
    if request.purpose.writes() {
        // One filter for all, since some systems force the chosen filter's extension on the name.
        let extensions = with_gzip(extensions);
        let name = format!(".{} files", extensions.join(", ."));
        return dialog
            .add_filter(name, &extensions)
            .set_file_name(&request.file_name);
    }
    // The content decides a file's format, and macOS has no filter for all files.
    if request.purpose == FilePurpose::LibraryFolder || cfg!(target_os = "macos") {
        return dialog;
    }
    dialog
        .add_filter("Patterns", &in_both_cases(extensions))
        .add_filter("All files", &["*"])
}

/// A macrocell file may be gzipped, and macOS would add an extension to a name that ends in `.gz`.
fn with_gzip<'a>(extensions: &[&'a str]) -> Vec<&'a str> {
    let mut extensions = extensions.to_vec();
    if extensions.contains(&"mc") {
        extensions.push("gz");
    }
    extensions
}

fn in_both_cases(extensions: &[&str]) -> Vec<String> {
    let mut spellings = Vec::new();
    for extension in extensions {
        spellings.push(extension.to_lowercase());
        spellings.push(extension.to_uppercase());
    }
    spellings
}

fn ask(dialog: AsyncFileDialog, purpose: FilePurpose) -> Choice {
    match purpose {
        _ if purpose.takes_several_files() => {
            let files = dialog.pick_files();
            Box::pin(async { files.await.unwrap_or_default() })
        }
        FilePurpose::LibraryFolder => at_most_one(dialog.pick_folder()),
        _ if purpose.writes() => at_most_one(dialog.save_file()),
        _ => at_most_one(dialog.pick_file()),
    }
}

fn at_most_one(file: impl Future<Output = Option<FileHandle>> + Send + 'static) -> Choice {
    Box::pin(async { file.await.into_iter().collect() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_may_be_saved_under_a_name_that_ends_in_gz() {
        assert!(with_gzip(FilePurpose::SaveBoard.extensions()).contains(&"gz"));
    }

    #[test]
    fn a_picture_may_not() {
        assert_eq!(with_gzip(FilePurpose::Png.extensions()), ["png"]);
    }
}
