//! What follows from the answer to each dialog.

use crate::editor::commands::{Command, random, resizing};
use crate::editor::dialogs::{Dialog, generation_of};
use crate::editor::error::EditorError;
use crate::editor::experiments::breeding::{BreedForm, ChampionUse};
use crate::editor::experiments::{self, WatchedGame};
use crate::editor::files::{self, FilePurpose, RecoveryChoice};
use crate::editor::library::Shape;
use crate::editor::platform::Effect;
use crate::editor::state::Editor;
use crate::editor::{colors, duels, sharing, tools};
use crate::session::DuelRequest;
use crate::simulation::{DuelAction, Speed};

#[derive(Clone, Debug)]
pub enum Answer {
    /// The main button.
    Confirm,
    /// The other choice of a dialog that has two, such as Don't Save.
    Alternative,
    /// Closes the dialog, and changes nothing.
    Dismiss,
    /// Deals with the recovered board at this index of the list, and leaves the others on offer.
    ForOneBoard(usize, RecoveryChoice),
    /// Puts one of the mutualists or mixed objects on offer in hand.
    TakeFind(Box<Shape>),
    /// Opens the chosen trial of the match, tournament or sweep last played.
    WatchTrial,
    /// Stops breeding, and does this with the best seed so far.
    UseChampion(ChampionUse),
}

impl Editor {
    /// Keeps what the user has typed into the open dialog so far.
    pub fn revise_dialog(&mut self, dialog: Dialog) {
        self.feedback.dialogs.revise(dialog);
    }

    pub fn answer(&mut self, answer: Answer) {
        let has_objection = self.dialog().and_then(Dialog::objection).is_some();
        if has_objection && matches!(answer, Answer::Confirm) {
            return;
        }
        let is_subject_open = self.show_subject_of_dialog();
        let Some(dialog) = self.feedback.dialogs.close() else {
            return;
        };
        self.experiments.remember(&dialog);
        if is_subject_open && let Err(error) = self.act_on(answer, dialog) {
            self.feedback.fail(error);
        }
        self.collect_messages();
    }

    fn act_on(&mut self, answer: Answer, dialog: Dialog) -> Result<(), EditorError> {
        match (answer, dialog) {
            (Answer::Confirm, dialog) => self.confirm(dialog)?,
            (Answer::Alternative, dialog) => self.choose_alternative(dialog),
            (Answer::WatchTrial, dialog) => self.watch_trial(dialog)?,
            (Answer::ForOneBoard(index, choice), Dialog::Recover(boards)) => {
                self.with_files(|context| files::answer_for_one(context, boards, index, choice));
            }
            (Answer::UseChampion(usage), Dialog::Breed(form)) => self.use_champion(form, usage),
            (Answer::TakeFind(find), _) => self.take_find(*find),
            (_, Dialog::Breed(form)) => self.keep_champion(&form),
            _ => {}
        }
        Ok(())
    }

    fn confirm(&mut self, dialog: Dialog) -> Result<(), EditorError> {
        let preferences = &mut self.preferences;
        let document = self.tabs.front_mut();
        match dialog {
            Dialog::Color(color) => colors::set_color_regardless(document, preferences, color),
            Dialog::Size(width, height) => {
                let plan = resizing::plan_size(document, width, height)?;
                self.resize(plan);
            }
            Dialog::Speed(milliseconds) => self.execute(Command::SetSpeed(Speed(milliseconds))),
            Dialog::Rule(text) => {
                if let Ok(rule) = text.parse() {
                    self.execute(Command::SetRule(rule));
                }
            }
            Dialog::GoTo(text) => {
                if let Ok(generation) = generation_of(&text) {
                    self.execute(Command::Seek(generation));
                }
            }
            Dialog::Position(form) => {
                if let Ok(cell) = form.cell() {
                    document.go_to(cell);
                }
            }
            Dialog::Random(form) => self.soup = random::random_start(document, form),
            Dialog::Notes(form) => form.apply_to(document),
            Dialog::Overhang(overhang) => tools::place_with_remedy(document, *overhang),
            Dialog::Shrink(resizing) => resizing::resize(document, preferences, resizing),

            Dialog::Gif(generations) => self.pick(FilePurpose::Gif(generations)),
            Dialog::Oversized(oversized) => {
                self.with_files(|context| files::open_with_room(context, *oversized));
            }
            Dialog::Unsaved(_, closing) => {
                self.with_files(|context| files::save(context, Some(closing)));
            }
            // The main button keeps the file, and asks for another.
            Dialog::WouldLose(request, ..) => self.effects.push_back(Effect::Pick(request)),
            Dialog::Revert(_) => self.with_files(files::revert),
            Dialog::FileExists(request, path) => {
                self.with_files(|context| files::replace(context, request, path));
            }
            Dialog::Path(request, text, _) => {
                self.with_files(|context| files::typed(context, request, &text));
            }
            Dialog::Recover(boards) => {
                self.with_files(|context| files::recover_all(context, boards));
            }

            Dialog::Match(_)
            | Dialog::Tournament(_)
            | Dialog::Census(_)
            | Dialog::Sweep(_)
            | Dialog::Breed(_) => self.start_experiment(dialog),

            Dialog::Duel(setup) => duels::start(&mut self.tabs, preferences, setup)?,
            Dialog::EndDuel => document.act(DuelAction::End),
            Dialog::Resign => duels::request(document, DuelRequest::Resign),
            Dialog::Forfeit(Some(closing)) => {
                self.with_files(|context| files::forfeit(context, closing));
            }
            Dialog::Forfeit(None) => self.leave_game(),
            Dialog::Host(options) => {
                sharing::host(&mut self.tabs, preferences, options)?;
                sharing::show_invitation(self.tabs.front(), &mut self.feedback.dialogs);
            }
            Dialog::Join { link, name } => {
                preferences.name = name;
                self.tabs.join(&link, preferences)?;
            }

            Dialog::Analysis(_)
            | Dialog::Invitation(_)
            | Dialog::Caveat(_)
            | Dialog::Error(_)
            | Dialog::Shortcuts
            | Dialog::Rules
            | Dialog::About => {}
        }
        Ok(())
    }

    fn choose_alternative(&mut self, dialog: Dialog) {
        match dialog {
            Dialog::Unsaved(_, closing) => {
                self.with_files(|context| files::give_up(context, closing));
            }
            Dialog::Recover(boards) => {
                self.with_files(|context| files::discard_all(context, boards));
            }
            Dialog::WouldLose(request, path, _) => {
                self.with_files(|context| files::overwrite(context, request, path));
            }
            Dialog::Oversized(oversized) => {
                self.with_files(|context| files::open_on_grown_board(context, *oversized));
            }
            Dialog::Match(_)
            | Dialog::Tournament(_)
            | Dialog::Census(_)
            | Dialog::Sweep(_)
            | Dialog::Breed(_) => {
                self.ask(dialog);
                self.pick(FilePurpose::Report);
            }
            _ => {}
        }
    }

    /// The dialog opens again, to show the progress and then the report.
    fn start_experiment(&mut self, mut dialog: Dialog) {
        match &mut dialog {
            Dialog::Breed(form) => {
                self.keep_champion(form);
                let job = form.start(self.tabs.front_mut());
                self.start(job, |_, ()| {});
            }
            other => {
                let document = self.tabs.front_mut();
                if let Some(job) = experiments::job_for(other, document, &self.library) {
                    self.start(job, |editor, report| {
                        editor.experiments.finish(report, &mut editor.feedback);
                    });
                }
            }
        }
        self.ask(dialog);
    }

    fn watch_trial(&mut self, dialog: Dialog) -> Result<(), EditorError> {
        let game = match dialog {
            Dialog::Match(form) => self
                .experiments
                .last_match()
                .map(|report| report.trial(&form)),
            Dialog::Tournament(form) => {
                let report = self.experiments.tournament();
                report.and_then(|report| report.trial(&form))
            }
            Dialog::Sweep(form) => {
                let report = self.experiments.sweep();
                if let Some(job) = report.and_then(|report| report.soup_job(&form)) {
                    self.start(job, Self::watch);
                }
                None
            }
            _ => None,
        };
        if let Some(game) = game {
            self.watch(game?);
        }
        Ok(())
    }

    fn watch(&mut self, game: WatchedGame) {
        match self.tabs.open_from_front(game.contents, &self.preferences) {
            Ok(document) => document.say(game.caption),
            Err(error) => self.feedback.fail(error),
        }
    }

    /// Stops breeding, and puts the best seed so far in the library.
    fn keep_champion(&mut self, form: &BreedForm) {
        form.stop();
        if let Some(leader) = form.leader() {
            self.library.add_opened(leader, &mut self.preferences);
        }
    }

    fn use_champion(&mut self, form: Box<BreedForm>, usage: ChampionUse) {
        self.keep_champion(&form);
        let Some(leader) = form.leader() else {
            return;
        };
        match usage {
            ChampionUse::PickUp => self.take_find(leader),
            ChampionUse::Watch => {
                if let Some(game) = form.sample_game() {
                    self.watch(game);
                }
            }
            ChampionUse::Save => {
                self.ask(Dialog::Breed(form));
                self.pick(FilePurpose::Champion);
            }
        }
    }

    /// Puts a shape that the lab has found in hand, and in the shape menu.
    fn take_find(&mut self, find: Shape) {
        if let Some(pattern) = find.pattern() {
            tools::take_pattern(self.tabs.front_mut(), pattern);
        }
        self.library.add_opened(find, &mut self.preferences);
    }
}
