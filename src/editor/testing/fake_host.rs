//! Stands in for a host's server. Its other player accepts every duel, never moves, and asks for
//! a rematch when the host resigns.

use std::sync::Arc;

use super::fake_connections::participants_with_seat;
use crate::engine::{Board, Grid, Strain};
use crate::game::DuelSetup;
use crate::session::{
    ConnectionEvent, DuelRequest, Host, Participants, PendingChallenge, RoomDuels, SessionError,
};
use crate::simulation::{
    AnyAction, DuelAction, DuelSimulation, DuelSimulationError, DuelSnapshot, Simulation, Speed,
};

const DUELS_HISTORY: usize = 1 << 20;

pub struct FakeHost {
    seat: Strain,
    duel: Option<FakeDuel>,
}

struct FakeDuel {
    setup: DuelSetup,
    simulation: DuelSimulation,
    has_host_left: bool,
    is_rematch_offered: bool,
}

impl FakeDuel {
    fn begin(setup: DuelSetup) -> Result<Self, DuelSimulationError> {
        let board = Box::new(Board::new(Grid::STARTER));
        let simulation = Simulation::new(board, Speed::default(), DUELS_HISTORY);
        Ok(Self {
            setup,
            simulation: DuelSimulation::from(simulation).dedicated_to(setup)?,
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
            rules: self.simulation.snapshot().board.world.rules(),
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
            duel: None,
        }
    }
}

impl Host for FakeHost {
    fn participants(&self) -> Participants {
        let duels = self.duel.as_ref().map(|duel| duel.duels(self.seat.other()));
        Participants {
            duels: Some(duels.unwrap_or_default()),
            ..participants_with_seat(self.seat)
        }
    }

    fn sit(&mut self, seat: Strain) -> Result<(), SessionError> {
        self.seat = seat;
        Ok(())
    }

    fn route(&mut self, action: AnyAction) -> Result<Option<AnyAction>, SessionError> {
        match (action, &mut self.duel) {
            (AnyAction::Duel(DuelAction::Start(setup)), _) => {
                self.duel = Some(FakeDuel::begin(setup)?)
            }
            (action, Some(duel)) if !duel.has_host_left => {
                duel.simulation.apply(action)?;
                duel.simulation.settle();
            }
            (action, _) => return Ok(Some(action)),
        }
        Ok(None)
    }

    fn order(&mut self, order: DuelRequest) -> Result<(), SessionError> {
        let duel = self.duel.as_mut().ok_or(DuelSimulationError::NoDuel)?;
        match order {
            DuelRequest::Accept | DuelRequest::Rematch => *duel = FakeDuel::begin(duel.setup)?,
            DuelRequest::Decline => duel.is_rematch_offered = false,
            DuelRequest::Resign => {
                duel.simulation.apply(DuelAction::Resign(self.seat))?;
                duel.is_rematch_offered = true;
            }
            DuelRequest::Leave => duel.has_host_left = true,
            DuelRequest::Join => duel.has_host_left = false,
        }
        Ok(())
    }

    fn duel(&self) -> Option<Arc<DuelSnapshot>> {
        let duel = self.duel.as_ref().filter(|duel| !duel.has_host_left)?;
        Some(duel.simulation.snapshot().visible_to(Some(self.seat)))
    }

    fn poll(&mut self) -> Vec<ConnectionEvent> {
        Vec::new()
    }
}
