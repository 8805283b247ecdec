//! One duel: its own simulation, and the people whose sides those are.

use std::sync::Arc;

use crate::engine::{Board, Grid, Rules, Strain};
use crate::game::{Duel, DuelSetup};
use crate::net::server::limits::simulation::limited_simulation;
use crate::net::server::refusal::Refusal;
use crate::net::server::room::seats::Visitor;
use crate::net::server::room::simulation::{Bell, Stage};
use crate::session::Worker;
use crate::simulation::{Action, Recording, SimulationError, Snapshot, Speed};

/// All that a duel is started from.
#[derive(Clone, Copy)]
pub struct Terms {
    pub setup: DuelSetup,
    pub rules: Rules,
    pub speed: Speed,
}

impl Terms {
    /// A setup, under the rules and at the speed of some board.
    pub fn new(setup: DuelSetup, model: &Snapshot) -> Self {
        Self {
            setup,
            rules: model.world.rules(),
            speed: model.speed,
        }
    }

    /// Fails if no duel can be played on these terms.
    pub fn check(&self) -> Result<(), SimulationError> {
        Duel::start(self.setup, self.rules)?;
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    /// At the duel, or cut off from it with the seat kept.
    Here,
    /// At the room's board, and free to come back.
    Left,
    /// Out of the seat. From then on the side is nobody's.
    Gone,
}

struct Duelist {
    /// A side belongs to a key and not to a seat, so whoever takes the seat inherits no army.
    key: String,
    name: String,
    presence: Presence,
}

pub struct Bout {
    stage: Arc<Stage>,
    setup: DuelSetup,
    /// The computer's side has none.
    duelists: [Option<Duelist>; 2],
    /// This is known a moment before a snapshot shows it.
    is_resigned: bool,
}

impl Bout {
    pub fn begin(
        terms: Terms,
        players: [Option<&Visitor>; 2],
        bell: &Bell,
    ) -> Result<Self, Refusal> {
        let mut board = Board::new(Grid::STARTER);
        board.set_rules(terms.rules);
        let simulation = limited_simulation(Recording::of(Arc::new(board)), terms.speed);
        let simulation = simulation.devoted_to(terms.setup)?;

        let snapshot = simulation.snapshot();
        let worker = Worker::start(simulation, |_| {})?;
        let duelist = |player: &Visitor| Duelist {
            key: player.key().into(),
            name: player.name().into(),
            presence: Presence::Here,
        };
        Ok(Self {
            stage: Arc::new(Stage::new(worker, snapshot, bell)),
            setup: terms.setup,
            duelists: players.map(|player| player.map(duelist)),
            is_resigned: false,
        })
    }

    pub fn stage(&self) -> &Arc<Stage> {
        &self.stage
    }

    pub fn setup(&self) -> DuelSetup {
        self.setup
    }

    pub fn is_in_play(&self) -> bool {
        !self.is_resigned && self.stage.snapshot().duel_in_play().is_some()
    }

    pub fn is_resigned(&self) -> bool {
        self.is_resigned
    }

    pub fn resign(&mut self, side: Strain) {
        self.is_resigned = true;
        self.stage.tell(Action::Resign(side));
    }

    fn duelist(&self, side: Strain) -> Option<&Duelist> {
        self.duelists[side.index()].as_ref()
    }

    /// The key of the person who plays a side, unless they have lost their seat.
    pub fn key_of(&self, side: Strain) -> Option<&str> {
        let duelist = self.duelist(side)?;
        (duelist.presence != Presence::Gone).then_some(duelist.key.as_str())
    }

    /// The names that the players had when they were last in their seats.
    pub fn names(&self) -> [&str; 2] {
        Strain::BOTH.map(|side| self.duelist(side).map_or("", |duelist| &duelist.name))
    }

    pub fn rename(&mut self, side: Strain, name: &str) {
        if let Some(duelist) = &mut self.duelists[side.index()] {
            name.clone_into(&mut duelist.name);
        }
    }

    /// The computer never leaves.
    pub fn is_present(&self, side: Strain) -> bool {
        self.duelist(side)
            .is_none_or(|duelist| duelist.presence == Presence::Here)
    }

    pub fn has_every_player_left(&self) -> bool {
        let mut duelists = self.duelists.iter().flatten();
        duelists.all(|duelist| duelist.presence != Presence::Here)
    }

    pub fn note_return(&mut self, side: Strain) {
        self.set_presence(side, Presence::Here);
    }

    pub fn note_leaving(&mut self, side: Strain) {
        self.set_presence(side, Presence::Left);
    }

    pub fn note_lost_seat(&mut self, side: Strain) {
        self.set_presence(side, Presence::Gone);
    }

    fn set_presence(&mut self, side: Strain, presence: Presence) {
        if let Some(duelist) = &mut self.duelists[side.index()] {
            duelist.presence = presence;
        }
    }
}
