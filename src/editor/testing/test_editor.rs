//! An editor with a shell that needs no window. It decides when each slow thing happens.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use super::fake_platform::FakePlatform;
use crate::editor::{Command, Disk, Editor, FileRequest, FinishedJob};
use crate::editor::{Launch, Preferences, Screen};
use crate::session::BoardView;

pub struct TestEditor {
    editor: Editor,
    pub platform: FakePlatform,
    /// The answer to the next file dialog.
    pub paths: Vec<PathBuf>,
    /// The last file dialog that was asked for.
    pub request: Option<FileRequest>,
    /// While this is set, jobs wait for [`run_job`](Self::run_job).
    pub holds_jobs: bool,
}

impl TestEditor {
    pub fn new(launch: Launch, preferences: Preferences, history_budget: usize) -> Self {
        let platform = FakePlatform::default();
        let mut editor = Editor::new(launch, preferences, &platform, history_budget)
            .expect("a fake worker can always be started");
        editor.set_screen(Screen {
            size: (400, 300),
            ..Screen::default()
        });
        editor.poll();

        Self {
            editor,
            platform,
            paths: Vec::new(),
            request: None,
            holds_jobs: false,
        }
    }

    pub fn board(&self) -> &BoardView {
        self.editor.front().board()
    }

    pub fn run(&mut self, command: Command) {
        self.editor.execute(command);
        self.settle();
    }

    /// Lets everything happen that is waiting to, but for the jobs that are held.
    pub fn settle(&mut self) {
        loop {
            self.deliver();
            self.editor.poll();
            let has_acted = self.carry_out_effects();
            if !self.holds_jobs
                && let Some(finished) = self.run_job()
            {
                self.editor.finish(finished);
            } else if !has_acted {
                return;
            }
        }
    }

    fn deliver(&mut self) {
        for worker in self.platform.connector.all() {
            worker.borrow_mut().deliver();
        }
    }

    /// Carries out effects, but leaves the simulations and jobs waiting. True if there were any.
    pub fn carry_out_effects(&mut self) -> bool {
        let mut has_acted = false;
        while self.editor.carry_out_effects(&mut self.platform) {
            for request in std::mem::take(&mut self.platform.file_dialogs) {
                self.request = Some(request.clone());
                self.editor.picked(request, std::mem::take(&mut self.paths));
            }
            has_acted = true;
        }
        has_acted
    }

    /// Does the work of the oldest job. The editor has yet to hear of it.
    pub fn run_job(&mut self) -> Option<FinishedJob> {
        let job = self.platform.jobs.pop_front()?;
        // It may wait for a board, and there is no other thread to send one.
        self.deliver();
        Some(job.run(&Disk))
    }

    pub fn has_jobs(&self) -> bool {
        !self.platform.jobs.is_empty()
    }
}

#[cfg(test)]
impl TestEditor {
    pub fn reply(&mut self, answer: crate::editor::Answer) {
        self.editor.answer(answer);
        self.settle();
    }

    pub fn launched(launch: Launch) -> Self {
        let budget = crate::simulation::HISTORY_BUDGET;
        Self::new(launch, Preferences::default(), budget)
    }

    /// An editor as it is at its first start.
    pub fn blank() -> Self {
        Self::launched(Launch::default())
    }

    /// An editor on a board that the user has chosen.
    pub fn with(world: Box<dyn crate::world::World>) -> Self {
        let contents = crate::editor::Contents {
            has_chosen_grid: true,
            ..crate::editor::Contents::new(world)
        };
        Self::launched(Launch {
            board: Some(contents),
            ..Launch::default()
        })
    }
}

impl Deref for TestEditor {
    type Target = Editor;

    fn deref(&self) -> &Editor {
        &self.editor
    }
}

impl DerefMut for TestEditor {
    fn deref_mut(&mut self) -> &mut Editor {
        &mut self.editor
    }
}
