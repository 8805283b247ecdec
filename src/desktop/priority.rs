//! Lets the window go first when there are too few cores for both it and other work.

use thread_priority::ThreadPriority;

/// On a scale from 0 to 99.
const LOW: u8 = 25;

/// Lowers the priority of the calling thread.
pub fn lower_priority() {
    // Where this is refused, the window is only a little slower.
    if let Ok(low) = LOW.try_into()
        && let Err(error) = ThreadPriority::Crossplatform(low).set_for_current()
    {
        tracing::debug!(%error, "cannot lower a thread's priority");
    }
}

/// Does parallel work on new threads of low priority. In the shared pool, a large board would wait
/// for all of it before taking a step.
pub fn in_own_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(rayon::current_num_threads())
        .start_handler(|_| lower_priority())
        .build();
    match pool {
        Ok(pool) => pool.install(work),
        Err(error) => {
            tracing::warn!(%error, "cannot start a pool of threads, so a job shares the boards' pool");
            work()
        }
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn work_in_its_own_pool_takes_no_thread_from_the_boards() {
        let pools_threads = || rayon::broadcast(|_| thread::current().id());

        let shared = pools_threads();
        let own = in_own_pool(pools_threads);

        assert_eq!(own.len(), shared.len());
        assert!(own.iter().all(|thread| !shared.contains(thread)));
    }
}
