//! How many visitors there is room for, given the system's limit on open files.
//!
//! Each connection is an open file, and macOS allows a process only 256 unless it asks for more.
//! With none left, a visitor would get no answer and the board could not be saved.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Four full rooms, or every room with its players and some watchers.
const MAX_VISITORS: usize = 1024;
/// The connections beyond the visitors' serve the page, and let players into full rooms.
const CONNECTIONS_A_VISITOR: usize = 2;
/// Enough for a full server.
const WANTED_FILES: u64 = 4096;
/// Kept for saving, and for all else that is open: a dozen files in `serve`, and more in an editor.
const RESERVED_FILES: usize = 96;

/// The open files that connections may take. An editor's servers share one budget, so that together
/// they leave it enough files to save.
#[derive(Clone)]
pub struct FileBudget {
    connections: usize,
    unused: Arc<Semaphore>,
}

impl FileBudget {
    /// Raises the limit on open files if it can, and fits a budget within it.
    pub fn obtain() -> Self {
        Self::of(connections_for(raise_limit()))
    }

    pub fn of(connections: usize) -> Self {
        Self {
            connections,
            unused: Arc::new(Semaphore::new(connections)),
        }
    }

    pub fn capacity(&self) -> Capacity {
        Capacity::within(self.connections)
    }

    pub fn is_used_up(&self) -> bool {
        self.unused.available_permits() == 0
    }

    /// Waits until a connection can be counted against the budget.
    pub async fn claim(&self) -> Option<OwnedSemaphorePermit> {
        self.unused.clone().acquire_owned().await.ok()
    }
}

/// One server's limits.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub visitors: usize,
    pub connections: usize,
}

impl Capacity {
    fn within(connections: usize) -> Self {
        let visitors = MAX_VISITORS.min(connections / CONNECTIONS_A_VISITOR);
        Self {
            visitors,
            connections: visitors * CONNECTIONS_A_VISITOR,
        }
    }
}

fn connections_for(file_limit: usize) -> usize {
    // Even a tiny limit leaves a third for connections.
    let reserved = RESERVED_FILES.min(file_limit * 2 / 3);
    file_limit - reserved
}

/// Raises the limit on open files as far as is wanted and allowed, and gives the result.
fn raise_limit() -> usize {
    let limit = match rlimit::increase_nofile_limit(WANTED_FILES) {
        Ok(raised) => raised,
        Err(error) => {
            tracing::warn!(%error, "cannot raise the limit on open files");
            present_limit()
        }
    };
    // The limit may be infinite.
    limit.min(WANTED_FILES) as usize
}

#[cfg(unix)]
fn present_limit() -> u64 {
    match rlimit::Resource::NOFILE.get_soft() {
        Ok(limit) => limit,
        Err(error) => {
            tracing::warn!(%error, "cannot read the limit on open files");
            WANTED_FILES
        }
    }
}

/// Windows has no such limit on sockets.
#[cfg(not(unix))]
fn present_limit() -> u64 {
    WANTED_FILES
}

#[cfg(test)]
mod tests {
    use super::*;

    fn capacity_for(file_limit: usize) -> Capacity {
        Capacity::within(connections_for(file_limit))
    }

    #[test]
    fn plenty_of_files_give_the_protocols_limits() {
        let capacity = capacity_for(4096);

        assert_eq!(capacity.visitors, 1024);
        assert_eq!(capacity.connections, 2048);
    }

    #[test]
    fn some_files_are_kept_for_saving() {
        assert_eq!(capacity_for(256).connections, 160);
    }

    #[test]
    fn a_tiny_limit_still_takes_a_few_visitors() {
        assert_eq!(capacity_for(32).visitors, 5);
    }
}
