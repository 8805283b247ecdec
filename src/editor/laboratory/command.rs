//! What a person can ask of the Lab tab.

use super::export::ExportKind;
use super::games::GameChoice;
use super::lab_run::RunId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabCommand {
    /// Opens the tab, or goes to it.
    Show,
    /// Closes the tab. Its runs go on.
    Close,
    /// Begins the run that the form asks for.
    Start,
    Select(RunId),
    /// Shows another run below the selected one, or none.
    Compare(Option<RunId>),
    Stop(RunId),
    Continue(RunId),
    /// Breeds on after the end.
    Extend(RunId),
    Repeat(RunId, SeedChoice),
    /// Puts a run's parameters in the form.
    EditParameters(RunId),
    /// Asks whether to delete a run.
    Delete(RunId),
    Export(RunId, ExportKind),
    CopyCommand(RunId),
    Watch(RunId, GameChoice),
    /// Puts the shape at this place among a run's finds in hand.
    TakeFind(RunId, usize),
    SaveFind(RunId, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeedChoice {
    Same,
    Fresh,
}
