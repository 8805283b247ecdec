//! A duel, as a state tells of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::values::{MoveMessage, Seat};
use crate::engine::{Board, Strain};
use crate::game::{Difficulty, Duel, DuelKind, DuelOutcome, DuelSetup, Phase, PlayedMove};
use crate::game::{strain_names, words};
use crate::lab::StrainNames;
use crate::pattern::plain;
use crate::session;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum DuelPhase {
    Turn,
    Building,
    Running,
    Over,
}

impl DuelPhase {
    fn of(duel: &Duel) -> Self {
        match duel.phase {
            Phase::Turn(_) | Phase::Showing(_) => Self::Turn,
            Phase::Building(_) => Self::Building,
            Phase::Running(_) => Self::Running,
            Phase::Over(..) => Self::Over,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DuelState {
    pub kind: DuelKind,
    pub phase: DuelPhase,
    /// Whether the duel is waiting for each seat. A turn lasts while its move is on view.
    pub awaits: [bool; 2],
    pub budget: u64,
    pub picks_species: bool,
    /// How its rules differ from the usual, if they do and are no secret.
    pub unusual_rules: Option<String>,
    pub winner: Option<Seat>,
    /// How the duel stands, with the players called User 1 and User 2.
    pub status: String,
    /// The status with the players' names.
    pub headline: String,
    pub computer: Option<Computer>,
    /// The move that is on view before the board steps.
    pub showing: Option<MoveReport>,
    /// The move that led to this generation.
    pub last_move: Option<MoveReport>,
    pub can_take_back: bool,
    pub resigned: Option<Seat>,
    /// Whether each seat's player is still at the duel.
    pub present: [bool; 2],
}

/// A duel that waits for the other player's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Challenge {
    pub by: Seat,
    pub kind: DuelKind,
    pub size: [u32; 2],
    pub budget: u64,
    pub rematch: bool,
    pub picks_species: bool,
    pub rule: String,
    pub second_rule: String,
    pub kill: bool,
    pub conversion: bool,
    /// How those differ from the usual, if they do.
    pub unusual_rules: Option<String>,
}

impl From<Challenge> for session::PendingChallenge {
    fn from(challenge: Challenge) -> Self {
        Self {
            by: challenge.by.0,
            kind: challenge.kind,
            size: challenge.size.into(),
            budget: challenge.budget,
            unusual_rules: challenge.unusual_rules.as_deref().map(plain),
            is_rematch: challenge.rematch,
        }
    }
}

/// A duel in the room that a visitor is not at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DuelSummary {
    pub kind: DuelKind,
    pub phase: DuelPhase,
}

impl DuelSummary {
    pub fn of(duel: &Duel) -> Self {
        Self {
            kind: duel.setup.kind,
            phase: DuelPhase::of(duel),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Computer {
    pub seat: Seat,
    pub level: Difficulty,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveReport {
    pub seat: Seat,
    pub r#move: MoveMessage,
    /// Whose cell a kill took.
    pub victim: Option<Seat>,
    pub text: String,
}

impl MoveReport {
    fn of(played: PlayedMove, reader: Option<Strain>, names: &StrainNames) -> Self {
        Self {
            seat: Seat(played.by),
            r#move: played.chosen.into(),
            victim: played.victim.map(Seat),
            text: words::describe_move(played, reader, names),
        }
    }

    fn to_played(&self) -> PlayedMove {
        PlayedMove {
            by: self.seat.0,
            chosen: self.r#move.into(),
            victim: self.victim.map(|Seat(strain)| strain),
        }
    }
}

impl DuelState {
    /// The duel as told to a seat, or with `None` a watcher, who sees `board`. `people` are the
    /// names of those in the seats.
    pub fn of(
        duel: &Duel,
        board: &Board,
        seat: Option<Strain>,
        people: [&str; 2],
        can_take_back: bool,
    ) -> Self {
        let winner = match duel.phase {
            Phase::Over(winner, _) => winner.map(Seat),
            _ => None,
        };
        let computer = duel.setup.computer.map(|(strain, level)| Computer {
            seat: Seat(strain),
            level,
        });

        let names = strain_names(people, Some(duel));
        let numbers = strain_names(["", ""], Some(duel));
        let report = |played| MoveReport::of(played, seat, &names);
        let awaits = |strain| duel.awaits(strain) || duel.phase == Phase::Showing(strain);
        Self {
            kind: duel.setup.kind,
            phase: DuelPhase::of(duel),
            awaits: Strain::BOTH.map(awaits),
            budget: duel.setup.budget,
            picks_species: duel.setup.offers_species(),
            unusual_rules: words::rules_of_duel(duel, board.rules()),
            winner,
            status: words::status(duel, board, seat, &numbers),
            headline: words::status(duel, board, seat, &names),
            computer,
            showing: duel.move_shown().map(report),
            last_move: duel.move_before(board.generation()).map(report),
            can_take_back,
            resigned: duel.resigned_strain().map(Seat),
            present: [true; 2],
        }
    }

    /// As much of the duel as a guest can know.
    pub fn to_duel(&self, board: &Board) -> Duel {
        let whole = board.grid().rect().unwrap_or_default();
        let setup = DuelSetup {
            size: (whole.width as u32, whole.height as u32),
            budget: self.budget,
            picks_species: self.picks_species,
            computer: self
                .computer
                .map(|computer| (computer.seat.0, computer.level)),
            ..DuelSetup::new(self.kind, 0)
        };

        let mut moves = BTreeMap::new();
        if let Some(last) = &self.last_move {
            moves.insert(board.generation().saturating_sub(1), last.to_played());
        }
        if let Some(shown) = &self.showing {
            moves.insert(board.generation(), shown.to_played());
        }

        Duel {
            setup,
            phase: self.to_phase(),
            moves,
        }
    }

    fn to_phase(&self) -> Phase {
        if let Some(shown) = &self.showing {
            return Phase::Showing(shown.seat.0);
        }
        match self.phase {
            DuelPhase::Turn if self.awaits[Strain::Second.index()] => Phase::Turn(Strain::Second),
            DuelPhase::Turn => Phase::Turn(Strain::First),
            DuelPhase::Building => Phase::Building(self.awaits.map(|awaits| !awaits)),
            DuelPhase::Running => Phase::Running(None),
            DuelPhase::Over => {
                let winner = self.winner.map(|Seat(strain)| strain);
                Phase::Over(winner, DuelOutcome::Reported(plain(&self.headline)))
            }
        }
    }
}
