//! What each command of the Lab tab does.

use crate::editor::dialogs::Dialog;
use crate::editor::files::{self, FilePurpose, FileSubject};
use crate::editor::jobs::Job;
use crate::editor::laboratory::{
    self, LabCommand, LabForm, LabRun, PreparedRun, Question, ReportExport, RunId, WatchedGame,
};
use crate::editor::library::Shape;
use crate::editor::permissions::Permissions;
use crate::editor::platform::Effect;
use crate::editor::state::Editor;
use crate::editor::tools;

impl Editor {
    /// Keeps what the user has set in the Lab's form so far.
    pub fn revise_lab_form(&mut self, form: LabForm) {
        self.laboratory.revise_form(form);
    }

    pub(super) fn ask_question(&mut self, question: Question) {
        self.show_lab();
        self.laboratory.ask(question);
        if question.needs_only_the_board() {
            self.start_from_form();
        }
    }

    pub(super) fn perform_in_lab(&mut self, command: LabCommand) {
        use LabCommand as L;

        let lab = &mut self.laboratory;
        match command {
            L::Show => self.show_lab(),
            L::Close => self.tabs.close_lab(),
            L::Start => self.start_from_form(),
            L::Select(id) => lab.select(Some(id)),
            L::Compare(id) => lab.compare(id),
            L::EditParameters(id) => lab.edit_parameters(id),
            L::Stop(id) => {
                if let Some(run) = lab.run(id) {
                    run.stop();
                }
            }
            L::Continue(id) => self.play(id, LabRun::play),
            L::Extend(id) => self.play(id, LabRun::extend),
            L::Repeat(id, seed) => {
                if let Some(run) = lab.run(id) {
                    let job = laboratory::repeat_job(run.view(), seed, lab.place_for_new_run());
                    self.start(job, Self::begin_run);
                }
            }
            L::Delete(id) => {
                if let Some(number) = lab.run(id).map(LabRun::number) {
                    self.ask(Dialog::DeleteRun(id, number));
                }
            }
            L::Export(id, kind) => {
                if let Some(view) = lab.run(id).map(LabRun::view) {
                    let subject = FileSubject::Report(ReportExport { view, kind });
                    self.with_files(|context| files::pick(context, FilePurpose::Report, subject));
                }
            }
            L::CopyCommand(id) => {
                if let Some(run) = lab.run(id) {
                    self.effects.push_back(Effect::Copy(run.command()));
                    self.feedback.say("The command is on the clipboard.");
                }
            }
            L::Watch(id, choice) => {
                if let Some(view) = lab.run(id).map(LabRun::view) {
                    self.start(laboratory::watch_job(view, choice), Self::watch);
                }
            }
            L::TakeFind(id, index) => {
                if let Some(find) = self.find_of(id, index) {
                    self.take_find(find);
                }
            }
            L::SaveFind(id, index) => {
                if let Some(find) = self.find_of(id, index) {
                    let subject = FileSubject::Find(Box::new(find));
                    self.with_files(|context| files::pick(context, FilePurpose::Find, subject));
                }
            }
        }
    }

    fn show_lab(&mut self) {
        if !self.tabs.is_lab_in_front() {
            self.laboratory
                .follow(self.tabs.front(), self.preferences.scoring());
        }
        self.tabs.show_lab();
        if let Some(folder) = self.laboratory.take_folder_to_load() {
            self.start(laboratory::load_job(folder), |editor, loaded| {
                editor.laboratory.add_loaded(loaded)
            });
        }
    }

    fn start_from_form(&mut self) {
        let form = self.laboratory.form().clone();
        if form.objection(self.tabs.front()).is_some() {
            return;
        }
        self.laboratory.refuse(None);
        let place = self.laboratory.place_for_new_run();
        let job = laboratory::prepare_job(form, self.tabs.front_mut(), place);
        self.start(job, Self::begin_run);
    }

    fn begin_run(&mut self, prepared: PreparedRun) {
        match prepared {
            Ok((view, files)) => {
                let id = self.laboratory.add(view, files);
                self.laboratory.select(Some(id));
                self.play(id, LabRun::play);
            }
            Err(reason) => self.laboratory.refuse(Some(reason)),
        }
    }

    fn play(&mut self, id: RunId, make_job: fn(&mut LabRun) -> Option<Job<()>>) {
        if let Some(job) = self.laboratory.run_mut(id).and_then(make_job) {
            self.start(job, move |editor, ()| editor.announce_end(id));
        }
    }

    fn announce_end(&mut self, id: RunId) {
        if let Some(run) = self.laboratory.run(id)
            && !self.tabs.is_lab_in_front()
        {
            self.feedback.say(format!(
                "Run {} has ended. The Lab tab has its results.",
                run.number()
            ));
        }
    }

    pub(super) fn delete_run(&mut self, id: RunId) {
        if let Some(run) = self.laboratory.remove(id) {
            let job = laboratory::delete_job(run.view(), run.files().clone());
            self.start(job, |_, ()| {});
        }
    }

    fn watch(&mut self, game: Option<WatchedGame>) {
        let Some(game) = game else {
            return;
        };
        match self.tabs.open_from_front(game.contents, &self.preferences) {
            Ok(document) => document.say(game.caption),
            Err(error) => self.feedback.fail(error),
        }
    }

    fn find_of(&self, id: RunId, index: usize) -> Option<Shape> {
        self.laboratory.run(id)?.view().finds.get(index).cloned()
    }

    /// Puts a shape that the lab has found in hand on the board, and in the shape menu.
    fn take_find(&mut self, find: Shape) {
        self.tabs.show(self.front().id());
        if let Some(pattern) = find.pattern()
            && Permissions::of(self.front()).draw
        {
            tools::take_pattern(self.tabs.front_mut(), pattern);
        }
        self.library.add_opened(find, &mut self.preferences);
    }
}
