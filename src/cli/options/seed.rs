//! `--seed` and `--threads`.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use clap::Args;

use super::BOARD_HEADING;
use crate::cli::output::printing::print_message;
use crate::engine::fresh_seed;

const MAX_THREADS: usize = 1024;

#[derive(Args, Debug)]
pub struct SeedAndThreads {
    /// The same seed always gives the same result (default: a fresh one, which is reported)
    #[arg(long, value_name = "N", help_heading = BOARD_HEADING)]
    seed: Option<u64>,

    /// How many threads to use; it never changes a result (default: all cores)
    #[arg(long, value_name = "N", help_heading = BOARD_HEADING)]
    threads: Option<NonZeroUsize>,

    #[arg(skip)]
    fresh_seed: OnceLock<u64>,
}

impl SeedAndThreads {
    pub fn given_seed(&self) -> Option<u64> {
        self.seed
    }

    /// The seed that was given, or else a fresh one, which is reported.
    pub fn choose_seed(&self) -> u64 {
        if let Some(seed) = self.seed {
            return seed;
        }
        *self.fresh_seed.get_or_init(|| {
            let seed = fresh_seed();
            print_message(format_args!("seed: {seed}"));
            seed
        })
    }

    /// The seed that was given, or else that of a stored run, or else a fresh one.
    pub fn choose_seed_after(&self, stored: Option<u64>) -> u64 {
        self.seed.or(stored).unwrap_or_else(|| self.choose_seed())
    }

    /// The seed that was given, or that has been chosen.
    pub fn known_seed(&self) -> Option<u64> {
        self.seed.or(self.fresh_seed.get().copied())
    }

    pub fn start_threads(&self) {
        let Some(threads) = self.threads else {
            return;
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get().min(MAX_THREADS));
        if let Err(error) = pool.build_global() {
            // Usually an earlier call has started them.
            tracing::debug!("no threads were started: {error}");
        }
    }
}
