//! The duel on a simulation's board: what it allows, and when the computer plays.
//!
//! The board stays with the simulation. A move here is made on a copy, which is given back to go
//! on the timeline, for the replay. So an illegal move changes nothing.

mod trail;

use std::time::Duration;

use super::action::Action;
use super::edit::Edit;
use super::error::SimulationError;
use super::recording::Recording;
use crate::engine::{Board, Point, Progress, Rules, Strain};
use crate::game::{Difficulty, Duel, DuelError, DuelSetup, Move, Phase, choose_army, choose_move};
use crate::lab::Verdict;
use crate::world::World;
use trail::TakeBackStack;

/// Long enough for a player to see what their own move led to.
const COMPUTERS_PAUSE: Duration = Duration::from_millis(600);
/// Long enough to find a marked move on the board.
const SHOWING_TIME: Duration = Duration::from_millis(1200);

#[derive(Debug, Default)]
pub struct DuelController {
    /// The duel being played, or one that is over and whose result still shows.
    duel: Option<Duel>,
    duels_started: u64,
    /// What each side can take back.
    trails: [TakeBackStack; 2],
    /// When a move was last shown or made, on the simulation's clock.
    moved_at: Duration,
    /// Whether the simulation is there for this duel alone, so that its board never comes free.
    is_sealed: bool,
}

impl DuelController {
    /// Takes up the duel of a recording, whose moves can be taken back as before.
    pub fn resume(recording: &Recording) -> Self {
        let mut dueling = Self::default();
        let Some(duel) = recording.duel() else {
            return dueling;
        };
        for edit in recording.edits() {
            if let Some(played) = duel.moves.get(&edit.world.generation())
                && duel.allows_take_back(played.by)
                && let Some(contest) = edit.world.contest()
            {
                dueling.trails[played.by.index()].push(contest.board().clone());
            }
        }
        dueling.duel = Some(duel.clone());
        dueling
    }

    pub fn duel(&self) -> Option<&Duel> {
        self.duel.as_ref()
    }

    /// Tells this duel from the ones before it.
    pub fn number(&self) -> u64 {
        self.duels_started
    }

    pub fn is_in_play(&self) -> bool {
        self.duel.as_ref().is_some_and(|duel| !duel.is_over())
    }

    pub fn seal(&mut self) {
        self.is_sealed = true;
    }

    /// Whether a run must go no further than this generation.
    pub fn ends_at(&self, generation: u64) -> bool {
        let is_binding = self.is_sealed || self.is_in_play();
        is_binding && self.last_generation() == Some(generation)
    }

    /// Refuses whatever would take the board away from a duel in play, or from a sealed one.
    pub fn check_allows(&self, action: &Action) -> Result<(), SimulationError> {
        if self.is_sealed && !self.is_in_play() && !suits_a_replay(action) {
            return Err(SimulationError::DuelOver);
        }
        if self.is_sealed && matches!(action, Action::StartDuel(_) | Action::EndDuel) {
            return Err(SimulationError::BoardInUse);
        }

        let is_allowed_in_a_duel = matches!(
            action,
            Action::SetSpeed(_)
                | Action::PauseAtVerdict(_)
                | Action::SetHistoryBudget(_)
                | Action::SetHidden(_)
                | Action::Edit { .. }
                | Action::StartDuel(_)
                | Action::Play(..)
                | Action::Show(..)
                | Action::TakeBack(_)
                | Action::Ready(_)
                | Action::Resign(_)
                | Action::EndDuel
        );
        let paces_the_armies = self.verdict_ahead().is_some()
            && matches!(
                action,
                Action::Start | Action::Stop | Action::Toggle | Action::Step
            );
        if self.is_in_play() && !is_allowed_in_a_duel && !paces_the_armies {
            return Err(SimulationError::BoardInUse);
        }
        Ok(())
    }

    /// Begins a duel, and gives the board that it starts from.
    pub fn start(&mut self, setup: DuelSetup, rules: Rules) -> Result<Board, SimulationError> {
        let (duel, board) = Duel::start(setup, rules)?;
        self.duel = Some(duel);
        self.trails = Default::default();
        self.duels_started += 1;
        Ok(board)
    }

    /// Drops the duel, whether it is over or not.
    pub fn clear(&mut self) {
        self.duel = None;
        self.trails = Default::default();
    }

    /// Commits a side to a move, which is then on view until [`play_shown`](Self::play_shown).
    pub fn show(
        &mut self,
        world: &dyn World,
        by: Strain,
        chosen: Move,
    ) -> Result<(), SimulationError> {
        let (mut duel, board) = self.working_copies(world)?;
        duel.show(&board, by, chosen)?;
        if duel.allows_take_back(by) {
            self.trails[by.index()].push(board);
        }
        self.duel = Some(duel);
        Ok(())
    }

    pub fn is_showing_a_move(&self) -> bool {
        self.duel.as_ref().and_then(Duel::move_shown).is_some()
    }

    /// Makes the move that is on view, and gives the board after it.
    pub fn play_shown(&mut self, world: &dyn World) -> Result<Board, SimulationError> {
        let (mut duel, mut board) = self.working_copies(world)?;
        duel.play_shown(&mut board)?;
        self.duel = Some(duel);
        Ok(board)
    }

    /// Applies an edit to what a side sees, and makes the result its army. It gives the whole
    /// board after that, or `None` if there was nothing to change.
    pub fn build(
        &mut self,
        world: &dyn World,
        edit: &Edit,
        by: Strain,
        gesture: Option<u64>,
    ) -> Result<Option<Board>, SimulationError> {
        let (duel, mut board) = self.working_copies(world)?;
        if !can_build_an_army(edit) {
            return Err(SimulationError::BoardInUse);
        }
        // The sides draw only while their halves are hidden.
        let Some(seen) = duel.seen_by(&board, Some(by)) else {
            return Err(SimulationError::BoardInUse);
        };

        let edited = match edit {
            Edit::Draw(stroke) => Edit::Draw(duel.affordable(&seen, by, stroke)?).apply(&seen, by),
            _ => edit.apply(&seen, by),
        };
        let Some(army) = edited? else {
            return Ok(None);
        };
        duel.build(&mut board, by, &army.live())?;
        self.trails[by.index()].push_edit(seen, edit, gesture);
        Ok(Some(board))
    }

    pub fn can_take_back(&self, by: Strain) -> bool {
        let is_allowed = self.duel().is_some_and(|duel| duel.allows_take_back(by));
        is_allowed && !self.trails[by.index()].is_empty()
    }

    /// Undoes a side's last move or stroke, even one that lost, and gives the board to go on from.
    pub fn take_back(&mut self, world: &dyn World, by: Strain) -> Result<Board, SimulationError> {
        let (Some(duel), Some(contest)) = (&mut self.duel, world.contest()) else {
            return Err(SimulationError::NoDuel);
        };
        if duel.allows_take_back(by)
            && let Some(earlier) = self.trails[by.index()].pop()
        {
            let mut board = contest.board().clone();
            duel.take_back(&mut board, by, earlier)?;
            return Ok(board);
        }
        Err(DuelError::NothingToTakeBack.into())
    }

    pub fn declare_ready(&mut self, world: &dyn World, by: Strain) -> Result<(), SimulationError> {
        let (mut duel, board) = self.working_copies(world)?;
        duel.declare_ready(&board, by)?;
        self.duel = Some(duel);
        Ok(())
    }

    /// Ends the duel with a side's defeat, and gives the board that may be shown from now on.
    pub fn resign(&mut self, world: &dyn World, by: Strain) -> Result<Board, SimulationError> {
        let (mut duel, mut board) = self.working_copies(world)?;
        duel.resign(&mut board, by);
        self.duel = Some(duel);
        self.trails = Default::default();
        Ok(board)
    }

    /// The side that loses a sealed duel if it cannot go on by itself.
    pub fn side_at_fault(&self) -> Option<Strain> {
        let duel = self.duel.as_ref().filter(|_| self.is_sealed)?;
        let computer = self.awaited_computer().map(|(side, _)| side);
        duel.move_shown().map(|shown| shown.by).or(computer)
    }

    /// The verdict that a built board is running toward.
    pub fn verdict_ahead(&self) -> Option<Verdict> {
        match self.duel.as_ref()?.phase {
            Phase::Running(verdict) => verdict,
            _ => None,
        }
    }

    /// Where a run of the duel's board stops: the armies' first run, and every replay.
    pub fn last_generation(&self) -> Option<u64> {
        self.duel.as_ref()?.last_generation()
    }

    /// Ends the duel if its armies have run to the verdict, and says whether they have.
    pub fn reach(&mut self, generation: u64) -> bool {
        if let Some(verdict) = self.verdict_ahead()
            && verdict.generation == generation
            && let Some(duel) = &mut self.duel
        {
            duel.end(verdict);
            return true;
        }
        false
    }

    /// Notes that a move has been shown or made, so that what follows waits a moment.
    pub fn note_move(&mut self, now: Duration) {
        self.moved_at = now;
    }

    /// When the duel is to go on by itself, with the computer's turn or the move on view.
    pub fn due(&self) -> Option<Duration> {
        if self.is_showing_a_move() {
            return Some(self.moved_at + SHOWING_TIME);
        }
        self.awaited_computer()?;
        Some(self.moved_at + COMPUTERS_PAUSE)
    }

    /// Works out the computer's turn, as the actions that a person would take.
    pub fn computers_turn(
        &self,
        world: &dyn World,
        progress: &Progress,
    ) -> Result<Vec<Action>, SimulationError> {
        let Some((side, level)) = self.awaited_computer() else {
            return Ok(Vec::new());
        };
        let (duel, board) = self.working_copies(world)?;

        // While armies are built, the computer sees no more than a watcher does.
        if let Some(empty) = duel.seen_by(&board, None) {
            let edit = Edit::Stamp {
                cells: choose_army(&duel, &empty, side, level.into(), progress)?,
                offset: Point::default(),
            };
            let place_army = Action::Edit {
                edit,
                by: side,
                gesture: None,
            };
            return Ok(vec![place_army, Action::Ready(side)]);
        }

        let chosen = choose_move(&board, side, level, duel.setup.seed, progress)?;
        Ok(vec![Action::Show(side, chosen)])
    }

    fn awaited_computer(&self) -> Option<(Strain, Difficulty)> {
        let duel = self.duel.as_ref()?;
        duel.setup.computer.filter(|&(side, _)| duel.awaits(side))
    }

    fn working_copies(&self, world: &dyn World) -> Result<(Duel, Board), SimulationError> {
        if let Some(duel) = &self.duel
            && !duel.is_over()
            && let Some(contest) = world.contest()
        {
            return Ok((duel.clone(), contest.board().clone()));
        }
        Err(SimulationError::NoDuel)
    }
}

fn suits_a_replay(action: &Action) -> bool {
    matches!(
        action,
        Action::Start
            | Action::Stop
            | Action::Toggle
            | Action::Step
            | Action::Reset
            | Action::SetSpeed(_)
            | Action::TakeBack(_)
    )
}

fn can_build_an_army(edit: &Edit) -> bool {
    matches!(
        edit,
        Edit::Click(_)
            | Edit::Draw(_)
            | Edit::Erase(_)
            | Edit::Stamp { .. }
            | Edit::Paste { .. }
            | Edit::Clear
    )
}
