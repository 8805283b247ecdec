//! The command that starts the server.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::Failure;
use crate::cli::options::board::BoardOptions;
use crate::cli::options::values;

#[derive(Args)]
pub struct ServeCommand {
    /// The pattern or saved board to start the first room from
    file: Option<PathBuf>,

    /// The address to listen on; any but loopback puts an invitation token in the link
    #[arg(
        long,
        value_name = "ADDRESS",
        default_value = "127.0.0.1:8080",
        value_parser = values::address
    )]
    listen: SocketAddr,

    /// Keep the first room's board in this .rle file, and start from it if it exists
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Keep every room in this folder, and start from those that are there
    #[arg(long, value_name = "FOLDER", conflicts_with = "save")]
    data: Option<PathBuf>,

    /// Replace the invitation that --save or --data has kept, and free every seat
    #[arg(long)]
    new_invitation: bool,

    /// Where the proxy in front of the server is reached, like https://example.org/life/
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,

    #[command(flatten)]
    board: BoardOptions,
}

#[cfg(not(feature = "net"))]
impl ServeCommand {
    pub fn execute(self) -> Result<(), Failure> {
        Err(Failure::MissingFeatures("net"))
    }
}

#[cfg(feature = "net")]
mod serving {
    use std::io::{self, Write};
    use std::path::Path;

    use super::{Failure, ServeCommand};
    use crate::cli::failure::UsageError;
    use crate::cli::input::load_optional;
    use crate::cli::options::board::DefaultGrid;
    use crate::cli::output::printing::print_message;
    use crate::cli::signals;
    use crate::net::{InitialRoom, Server, ServerOptions, Store, StoreError};

    impl ServeCommand {
        pub fn execute(self) -> Result<(), Failure> {
            let mut public_url = None;
            if let Some(url) = &self.public_url {
                public_url = Some(url.parse().map_err(UsageError::BadLink)?);
            }
            let store = self.open_store()?;
            let first = self.first_board(store.as_ref())?;
            let options = ServerOptions {
                listen: self.listen,
                save: store,
                public_url,
            };

            // This comes first, so that no signal can end the process in the middle of a save.
            signals::catch_as_normal_end();
            let server = Server::start_with(first, options)?;
            writeln!(io::stdout(), "Serving at {}", server.link)?;

            signals::wait();
            Ok(server.stop()?)
        }

        fn open_store(&self) -> Result<Option<Store>, StoreError> {
            let mut store = match (&self.save, &self.data) {
                (Some(file), _) => Store::in_file(file)?,
                (None, Some(folder)) => Store::in_folder(folder)?,
                (None, None) => return Ok(None),
            };
            if self.new_invitation {
                store.forget_guests();
            }
            Ok(Some(store))
        }

        /// The board that was kept last time, or else the one that the arguments describe.
        fn first_board(&self, store: Option<&Store>) -> Result<InitialRoom, Failure> {
            if let Some(files) = store.map(Store::first_room) {
                self.board.seed_and_threads.start_threads();
                if let Some(saved) = files.read_board()? {
                    self.warn_of_overridden(files.board_path());
                    return Ok(saved);
                }
            }

            let pattern = load_optional(self.file.as_ref())?;
            let world = self.board.build(pattern.as_ref(), DefaultGrid::WithEdges)?;
            let Some(pattern) = pattern else {
                return Ok(world.into());
            };
            let mut opening = InitialRoom::of(world, &pattern);
            if let Err(cause) = opening.take_history_from(&pattern) {
                print_message(format_args!(
                    "warning: serving only the cells of the file: {cause}"
                ));
            }
            Ok(opening)
        }

        fn warn_of_overridden(&self, saved: &Path) {
            let mut overridden = Vec::new();
            if let Some(file) = &self.file {
                overridden.push(file.display().to_string());
            }
            overridden.extend(self.board.given_board_flags());
            overridden.extend(self.board.given_random_flags());

            if !overridden.is_empty() {
                print_message(format_args!(
                    "warning: {} exists, so the board comes from it; ignoring {}",
                    saved.display(),
                    overridden.join(", ")
                ));
            }
        }
    }
}
