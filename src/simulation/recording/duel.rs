//! A duel as its setup and moves. It is read by playing it again, so only a legal one comes back.

use serde::{Deserialize, Serialize};

use super::{Recording, RecordingError};
use crate::engine::{Board, Point, Strain};
use crate::game::{Difficulty, Duel, DuelKind, DuelOutcome, DuelSetup, Move, Phase};
use crate::world::World;

#[derive(Serialize, Deserialize)]
pub struct StoredDuel {
    kind: DuelKind,
    size: (u32, u32),
    budget: u64,
    seed: u64,
    #[serde(default)]
    picks_species: bool,
    computer: Option<(StoredStrain, Difficulty)>,
    /// The moves of a Turns duel, from generation 0 on.
    moves: Vec<StoredMove>,
    /// Which strains of a Build duel have finished building.
    ready: [bool; 2],
    is_over: bool,
    resigned: Option<StoredStrain>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredStrain {
    First,
    Second,
}

type StoredCell = (i64, i64);

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredMove {
    Pass,
    Kill(StoredCell),
    Birth(StoredCell, [StoredCell; 2]),
}

impl StoredDuel {
    pub fn of(duel: &Duel) -> Self {
        let setup = duel.setup;
        let ready = match duel.phase {
            Phase::Building(ready) => ready,
            Phase::Running(_) | Phase::Over(_, DuelOutcome::Judged(_)) => {
                [setup.kind == DuelKind::Build; 2]
            }
            _ => [false; 2],
        };
        let moves = duel.moves.values().map(|played| played.chosen.into());
        Self {
            kind: setup.kind,
            size: setup.size,
            budget: setup.budget,
            seed: setup.seed,
            picks_species: setup.picks_species,
            computer: setup.computer.map(|(strain, level)| (strain.into(), level)),
            moves: moves.collect(),
            ready,
            is_over: duel.is_over(),
            resigned: duel.resigned_strain().map(StoredStrain::from),
        }
    }

    /// Plays the duel from the start of a recording, whose edits must be the ones that it leads to.
    pub fn replay(&self, recording: &Recording) -> Result<Duel, RecordingError> {
        let mut board = board_of(&**recording.start())?;
        let mut last_board = board_of(&**recording.last_edit())?;
        let (mut duel, usual_start) = Duel::start(self.setup(), board.rules())?;
        if board.grid() != usual_start.grid() || board.generation() != 0 {
            return Err(RecordingError::OtherDuel);
        }

        for &chosen in &self.moves {
            let Phase::Turn(by) = duel.phase else {
                return Err(RecordingError::OtherDuel);
            };
            duel.show(&board, by, chosen.into())?;
            // The last move may only have been on view.
            if board.generation() < last_board.generation() {
                duel.play_shown(&mut board)?;
            }
        }
        for strain in Strain::BOTH {
            if self.ready[strain.index()] {
                duel.declare_ready(&board, strain)?;
            }
        }

        if let Some(strain) = self.resigned {
            duel.resign(&mut last_board, strain.into());
            return Ok(duel);
        }
        if let Phase::Running(Some(verdict)) = duel.phase
            && (self.is_over || recording.present().generation() >= verdict.generation)
        {
            duel.end(verdict);
        }

        // While a strain is to move or build, the board that it sees has to be the duel's.
        let is_board_free = matches!(duel.phase, Phase::Running(_) | Phase::Over(..));
        let is_at_last_edit = recording.present().generation() == board.generation();
        if board != last_board || !(is_board_free || is_at_last_edit) {
            return Err(RecordingError::OtherDuel);
        }
        Ok(duel)
    }

    fn setup(&self) -> DuelSetup {
        DuelSetup {
            kind: self.kind,
            size: self.size,
            budget: self.budget,
            seed: self.seed,
            picks_species: self.picks_species,
            computer: self.computer.map(|(strain, level)| (strain.into(), level)),
        }
    }
}

fn board_of(world: &dyn World) -> Result<Board, RecordingError> {
    let contest = world.contest().ok_or(RecordingError::OtherDuel)?;
    Ok(contest.board().clone())
}

impl From<Strain> for StoredStrain {
    fn from(strain: Strain) -> Self {
        match strain {
            Strain::First => Self::First,
            Strain::Second => Self::Second,
        }
    }
}

impl From<StoredStrain> for Strain {
    fn from(stored: StoredStrain) -> Self {
        match stored {
            StoredStrain::First => Self::First,
            StoredStrain::Second => Self::Second,
        }
    }
}

impl From<Move> for StoredMove {
    fn from(chosen: Move) -> Self {
        let stored = |cell: Point| (cell.x, cell.y);
        match chosen {
            Move::Pass => Self::Pass,
            Move::Kill(cell) => Self::Kill(stored(cell)),
            Move::Birth(cell, price) => Self::Birth(stored(cell), price.map(stored)),
        }
    }
}

impl From<StoredMove> for Move {
    fn from(stored: StoredMove) -> Self {
        match stored {
            StoredMove::Pass => Self::Pass,
            StoredMove::Kill(cell) => Self::Kill(cell.into()),
            StoredMove::Birth(cell, price) => Self::Birth(cell.into(), price.map(Point::from)),
        }
    }
}
