//! One duel: its own simulation, and the players of its two strains.

use std::sync::Arc;

use crate::engine::{Board, Grid, Rules, Strain};
use crate::game::{Duel, DuelSetup};
use crate::net::server::limits::simulation::CpuQueue;
use crate::net::server::refusal::Refusal;
use crate::net::server::room::seats::Visitor;
use crate::net::server::room::simulation::{ChangeNotifier, SimulationHandle};
use crate::session::Worker;
use crate::simulation::{DuelAction, DuelSimulationError, DuelSnapshot, Recording, Speed};

/// All that a duel is started from.
#[derive(Clone, Copy)]
pub struct DuelSettings {
    pub setup: DuelSetup,
    pub rules: Rules,
    pub speed: Speed,
}

impl DuelSettings {
    /// A setup, under the rules and at the speed of some board.
    pub fn new(setup: DuelSetup, model: &DuelSnapshot) -> Self {
        Self {
            setup,
            rules: model.board.world.rules(),
            speed: model.board.status.speed,
        }
    }

    /// Fails if no duel can be played on these terms.
    pub fn check(&self) -> Result<(), DuelSimulationError> {
        Duel::start(self.setup, self.rules)?;
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum DuelistStatus {
    /// At the duel, or disconnected with the seat still reserved.
    Present,
    /// At the room's board, and free to come back.
    Left,
    /// Out of the seat. From then on the strain is nobody's.
    SeatLost,
}

struct Duelist {
    /// A strain belongs to a key and not to a seat, so whoever takes the seat inherits no army.
    key: String,
    name: String,
    status: DuelistStatus,
}

pub struct DuelInstance {
    simulation: Arc<SimulationHandle>,
    setup: DuelSetup,
    /// The computer's strain has none.
    duelists: [Option<Duelist>; 2],
    /// This is known a moment before a snapshot shows it.
    is_resigned: bool,
}

impl DuelInstance {
    pub fn begin(
        settings: DuelSettings,
        players: [Option<&Visitor>; 2],
        notifier: &ChangeNotifier,
        cpu: &CpuQueue,
    ) -> Result<Self, Refusal> {
        let mut board = Board::new(Grid::STARTER);
        board.set_rules(settings.rules);
        let simulation = cpu.limited_simulation(Recording::of(Arc::new(board)), settings.speed);
        let simulation = simulation.dedicated_to(settings.setup)?;

        let snapshot = simulation.snapshot();
        let worker = Worker::start(simulation, |_| {})?;
        let duelist = |player: &Visitor| Duelist {
            key: player.key().into(),
            name: player.name().into(),
            status: DuelistStatus::Present,
        };
        Ok(Self {
            simulation: Arc::new(SimulationHandle::new(worker, snapshot, notifier)),
            setup: settings.setup,
            duelists: players.map(|player| player.map(duelist)),
            is_resigned: false,
        })
    }

    pub fn simulation(&self) -> &Arc<SimulationHandle> {
        &self.simulation
    }

    pub fn setup(&self) -> DuelSetup {
        self.setup
    }

    pub fn is_in_play(&self) -> bool {
        let snapshot = self.simulation.snapshot();
        !self.is_resigned && snapshot.duel_status.duel_in_play().is_some()
    }

    pub fn is_resigned(&self) -> bool {
        self.is_resigned
    }

    pub fn resign(&mut self, strain: Strain) {
        self.is_resigned = true;
        self.simulation
            .send_without_waiting(DuelAction::Resign(strain));
    }

    fn duelist(&self, strain: Strain) -> Option<&Duelist> {
        self.duelists[strain.index()].as_ref()
    }

    /// The key of the person who plays a strain, unless they have lost their seat.
    pub fn key_of(&self, strain: Strain) -> Option<&str> {
        let duelist = self.duelist(strain)?;
        (duelist.status != DuelistStatus::SeatLost).then_some(duelist.key.as_str())
    }

    /// The names that the players had when they were last in their seats.
    pub fn names(&self) -> [&str; 2] {
        Strain::BOTH.map(|strain| self.duelist(strain).map_or("", |duelist| &duelist.name))
    }

    pub fn rename(&mut self, strain: Strain, name: &str) {
        if let Some(duelist) = &mut self.duelists[strain.index()] {
            name.clone_into(&mut duelist.name);
        }
    }

    /// The computer never leaves.
    pub fn is_present(&self, strain: Strain) -> bool {
        self.duelist(strain)
            .is_none_or(|duelist| duelist.status == DuelistStatus::Present)
    }

    pub fn has_every_player_left(&self) -> bool {
        let mut duelists = self.duelists.iter().flatten();
        duelists.all(|duelist| duelist.status != DuelistStatus::Present)
    }

    pub fn mark_returned(&mut self, strain: Strain) {
        self.set_status(strain, DuelistStatus::Present);
    }

    pub fn mark_left(&mut self, strain: Strain) {
        self.set_status(strain, DuelistStatus::Left);
    }

    pub fn mark_seat_lost(&mut self, strain: Strain) {
        self.set_status(strain, DuelistStatus::SeatLost);
    }

    fn set_status(&mut self, strain: Strain, status: DuelistStatus) {
        if let Some(duelist) = &mut self.duelists[strain.index()] {
            duelist.status = status;
        }
    }
}
