//! Stands in for a host's server. Its other player accepts every duel, never moves, and asks for
//! a rematch when the host resigns.

use std::sync::Arc;

use super::fake_connections::participants_with_seat;
use crate::engine::{Board, Grid, Strain};
use crate::game::DuelSetup;
use crate::session::{
    ConnectionEvent, DuelRequest, Host, Participants, PendingChallenge, RoomDuels, SessionError,
};
use crate::simulation::{Action, Simulation, SimulationError, Snapshot, Speed};

const DUELS_HISTORY: usize = 1 << 20;

pub struct FakeHost {
    seat: Strain,
    bout: Option<FakeDuel>,
}

struct FakeDuel {
    setup: DuelSetup,
    simulation: Simulation,
    has_host_left: bool,
    is_rematch_offered: bool,
}

impl FakeDuel {
    fn begin(setup: DuelSetup) -> Result<Self, SimulationError> {
        let board = Box::new(Board::new(Grid::STARTER));
        let simulation = Simulation::new(board, Speed::default(), DUELS_HISTORY);
        Ok(Self {
            setup,
            simulation: simulation.devoted_to(setup)?,
            has_host_left: false,
            is_rematch_offered: false,
        })
    }

    fn duels(&self, rival: Strain) -> RoomDuels {
        let challenge = PendingChallenge {
            by: rival,
            kind: self.setup.kind,
            size: self.setup.size,
            budget: self.setup.budget,
            rules: self.simulation.snapshot().world.rules(),
            is_rematch: true,
        };
        RoomDuels {
            challenge: self.is_rematch_offered.then_some(challenge),
            is_one_elsewhere: self.has_host_left,
        }
    }
}

impl FakeHost {
    pub fn new() -> Self {
        Self {
            seat: Strain::First,
            bout: None,
        }
    }
}

impl Host for FakeHost {
    fn participants(&self) -> Participants {
        let duels = self.bout.as_ref().map(|bout| bout.duels(self.seat.other()));
        Participants {
            duels: Some(duels.unwrap_or_default()),
            ..participants_with_seat(self.seat)
        }
    }

    fn sit(&mut self, seat: Strain) -> Result<(), SessionError> {
        self.seat = seat;
        Ok(())
    }

    fn route(&mut self, action: Action) -> Result<Option<Action>, SessionError> {
        match (action, &mut self.bout) {
            (Action::StartDuel(setup), _) => self.bout = Some(FakeDuel::begin(setup)?),
            (action, Some(bout)) if !bout.has_host_left => {
                bout.simulation.apply(action)?;
                bout.simulation.settle();
            }
            (action, _) => return Ok(Some(action)),
        }
        Ok(None)
    }

    fn order(&mut self, order: DuelRequest) -> Result<(), SessionError> {
        let bout = self.bout.as_mut().ok_or(SimulationError::NoDuel)?;
        match order {
            DuelRequest::Accept | DuelRequest::Rematch => *bout = FakeDuel::begin(bout.setup)?,
            DuelRequest::Decline => bout.is_rematch_offered = false,
            DuelRequest::Resign => {
                bout.simulation.apply(Action::Resign(self.seat))?;
                bout.is_rematch_offered = true;
            }
            DuelRequest::Leave => bout.has_host_left = true,
            DuelRequest::Join => bout.has_host_left = false,
        }
        Ok(())
    }

    fn duel(&self) -> Option<Arc<Snapshot>> {
        let bout = self.bout.as_ref().filter(|bout| !bout.has_host_left)?;
        Some(bout.simulation.snapshot().seen_by(Some(self.seat)))
    }

    fn poll(&mut self) -> Vec<ConnectionEvent> {
        Vec::new()
    }
}
