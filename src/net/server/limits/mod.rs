//! What visitors may use of a server.
//!
//! | Module | Limits |
//! |---|---|
//! | [`capacity`] | Connections and visitors |
//! | [`rate`] | One client's messages a second |
//! | [`bandwidth`] | The bytes a second that watchers are sent |
//! | [`transfers`] | The time and memory that uploads and downloads take |
//! | [`patterns`] | The size of a pattern that a visitor sends |
//! | [`simulation`] | A board's memory and its share of the cores |

pub mod bandwidth;
pub mod capacity;
pub mod patterns;
pub mod rate;
pub mod simulation;
pub mod transfers;

use std::sync::Arc;

use tokio::sync::Semaphore;

use bandwidth::WatcherBandwidth;
use capacity::FileBudget;
use simulation::CpuQueue;
use transfers::TransferQuota;

/// A save takes a thread and some open files, so a hundred busy rooms must take turns.
const CONCURRENT_SAVES: usize = 4;

/// The limits that all the rooms of one server share, or all the boards that one editor hosts.
pub struct ServerLimits {
    pub player_transfers: TransferQuota,
    /// Watchers have a quota of their own, so that no player waits for them.
    pub watcher_transfers: TransferQuota,
    pub watcher_bandwidth: Arc<WatcherBandwidth>,
    pub save_turns: Semaphore,
    pub cpu: CpuQueue,
    pub open_files: FileBudget,
}

impl Default for ServerLimits {
    fn default() -> Self {
        Self {
            player_transfers: TransferQuota::for_players(),
            watcher_transfers: TransferQuota::for_watchers(),
            watcher_bandwidth: Arc::default(),
            save_turns: Semaphore::new(CONCURRENT_SAVES),
            cpu: CpuQueue::default(),
            open_files: FileBudget::obtain(),
        }
    }
}
