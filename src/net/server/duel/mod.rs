//! A room's duels.
//!
//! The [`DuelManager`] holds the [`OpenChallenge`], the [`DuelInstance`] that it becomes, and each
//! visitor's [`Location`]: the board or the duel. From those it decides an action's
//! [`ActionTarget`], and whose army a visitor sees.
//!
//! A duel begins when its challenge is accepted, and takes everyone in the room to it. Once it is
//! over, each goes back to the board in their own time. It is dropped when both players have.

mod instance;
#[cfg(test)]
mod tests;
mod visitors;

use std::sync::Arc;
use std::time::Instant;

use super::refusal::Refusal;
use super::room::seats::{Seats, Visitor};
use super::room::simulation::{ChangeNotifier, SimulationHandle};
use crate::engine::{Strain, fresh_seed};
use crate::game::{DuelSetup, words};
use crate::lab::StrainNames;
use crate::net::protocol::{self, DuelSummary, Seat};
use crate::net::server::limits::simulation::CpuQueue;
use crate::session::DuelRequest;
use crate::simulation::{Action, AnyAction, DuelAction, DuelSimulationError, DuelSnapshot};
use instance::{DuelInstance, DuelSettings};
use visitors::{ConnectedVisitors, Location};

/// The parts of a room that its duels depend on, and the present time.
pub struct RoomContext<'a> {
    pub seats: &'a Seats,
    pub board: &'a SimulationHandle,
    pub notifier: &'a ChangeNotifier,
    pub cpu: &'a CpuQueue,
    pub now: Instant,
}

impl RoomContext<'_> {
    fn occupant(&self, seat: Strain) -> Option<&Visitor> {
        self.seats.occupant(seat, self.now)
    }

    fn keys(&self) -> [Option<String>; 2] {
        Strain::BOTH.map(|seat| Some(self.occupant(seat)?.key().into()))
    }

    fn name_of(&self, seat: Strain) -> String {
        let people = Strain::BOTH.map(|seat| self.occupant(seat).map_or("", Visitor::name));
        StrainNames::new(people).of(seat).into()
    }

    fn seat_of(&self, visitor: &Visitor) -> Result<Strain, Refusal> {
        self.seats.seat_of(visitor).ok_or(Refusal::Watching)
    }
}

/// Where a player's action is to be carried out.
pub enum ActionTarget {
    Board,
    Duel(Arc<SimulationHandle>),
    /// It began or ended a duel, and needs nothing more.
    Handled,
}

/// What one visitor knows of the room's duels.
#[derive(Default)]
pub struct DuelView {
    pub challenge: Option<protocol::Challenge>,
    /// The duel, if the visitor is not at it.
    pub other_duel: Option<DuelSummary>,
    /// Who plays, if the visitor is at the duel.
    pub players: Option<DuelPlayers>,
}

pub struct DuelPlayers {
    /// The strain that the visitor plays.
    pub strain: Option<Strain>,
    pub names: [String; 2],
    pub present: [bool; 2],
}

struct OpenChallenge {
    by: Strain,
    settings: DuelSettings,
    is_rematch: bool,
    /// Of the two people whom it is between.
    keys: [Option<String>; 2],
}

impl OpenChallenge {
    fn describe(&self) -> protocol::Challenge {
        let setup = self.settings.setup;
        let rules = setup.starting_rules(self.settings.rules);
        protocol::Challenge {
            by: Seat(self.by),
            kind: setup.kind,
            size: setup.size.into(),
            budget: setup.budget,
            rematch: self.is_rematch,
            picks_species: setup.offers_species(),
            rule: rules.life.to_string(),
            second_rule: rules.rule_of(Strain::Second).to_string(),
            kill: rules.kill,
            conversion: rules.conversion,
            unusual_rules: words::rules_of_setup(&setup, rules),
        }
    }
}

#[derive(Default)]
pub struct DuelManager {
    visitors: ConnectedVisitors,
    challenge: Option<OpenChallenge>,
    duel: Option<DuelInstance>,
    /// Whether the board has been paused because everyone is at the duel.
    is_board_paused: bool,
}

impl DuelManager {
    /// A newcomer watches a duel in play. A finished one is only for its players to come back to.
    pub fn arrive(&mut self, visitor: &Visitor, context: &RoomContext) {
        let mut location = Location::Board;
        if let Some(duel) = &self.duel {
            let strain = self.strain_of(visitor, context);
            if duel.is_in_play() || strain.is_some_and(|strain| duel.is_present(strain)) {
                location = Location::Duel;
            }
        }
        self.visitors.add(visitor, location);
    }

    pub fn depart(&mut self, visitor: &Visitor) {
        self.visitors.remove(visitor);
    }

    pub fn take_announcements(&mut self, visitor: &Visitor) -> Vec<String> {
        self.visitors.take_announcements(visitor)
    }

    fn duel_in_play(&self) -> Option<&DuelInstance> {
        self.duel.as_ref().filter(|duel| duel.is_in_play())
    }

    pub fn is_dueling(&self) -> bool {
        self.duel_in_play().is_some()
    }

    pub fn computers_seat(&self) -> Option<Strain> {
        let (seat, _) = self.duel_in_play()?.setup().computer?;
        Some(seat)
    }

    pub fn simulation(&self) -> Option<Arc<SimulationHandle>> {
        Some(self.duel.as_ref()?.simulation().clone())
    }

    /// The strain that a visitor plays in the duel, whose army they may therefore see.
    fn strain_of(&self, visitor: &Visitor, context: &RoomContext) -> Option<Strain> {
        let seat = context.seats.seat_of(visitor)?;
        let key = self.duel.as_ref()?.key_of(seat)?;
        (key == visitor.key()).then_some(seat)
    }

    /// The board or the duel that a visitor is at, as they may see it.
    pub fn view_for(
        &self,
        visitor: &Visitor,
        context: &RoomContext,
    ) -> (Arc<DuelSnapshot>, DuelView) {
        let mut view = DuelView {
            challenge: self.challenge.as_ref().map(OpenChallenge::describe),
            ..DuelView::default()
        };
        let Some(duel) = &self.duel else {
            return (context.board.snapshot(), view);
        };

        let snapshot = duel.simulation().snapshot();
        if !self.visitors.is_at_duel(visitor) {
            view.other_duel = snapshot.duel_status.duel.as_ref().map(DuelSummary::of);
            return (context.board.snapshot(), view);
        }

        let strain = self.strain_of(visitor, context);
        view.players = Some(DuelPlayers {
            strain,
            names: duel.names().map(String::from),
            present: Strain::BOTH.map(|strain| duel.is_present(strain)),
        });
        (snapshot.visible_to(strain), view)
    }

    // What visitors ask for

    /// Decides where a player's action belongs.
    pub fn route(
        &mut self,
        visitor: &Visitor,
        action: &AnyAction,
        context: &RoomContext,
    ) -> Result<ActionTarget, Refusal> {
        let by = context.seat_of(visitor)?;
        match action {
            AnyAction::Duel(DuelAction::Start(setup)) => {
                let settings = DuelSettings::new(*setup, &context.board.snapshot());
                self.propose(by, settings, false, context)?;
            }
            AnyAction::Duel(DuelAction::End) => self.resign_and_leave(visitor, context)?,
            _ if self.visitors.is_at_duel(visitor) => {
                return self.route_at_duel(visitor, action, context);
            }
            _ => return Ok(ActionTarget::Board),
        }
        Ok(ActionTarget::Handled)
    }

    fn route_at_duel(
        &self,
        visitor: &Visitor,
        action: &AnyAction,
        context: &RoomContext,
    ) -> Result<ActionTarget, Refusal> {
        let duel = self.duel.as_ref().ok_or(DuelSimulationError::NoDuel)?;
        let is_over = !duel.is_in_play();

        let strain = self.strain_of(visitor, context).ok_or(Refusal::Watching)?;
        if is_over && matches!(action, AnyAction::Duel(DuelAction::TakeBack(_))) {
            if duel.is_resigned() {
                return Err(DuelSimulationError::DuelOver.into());
            }
            // This revives the duel, and a person may have taken the computer's seat by now.
            check_opponent(strain, &duel.setup(), context)?;
        }
        Ok(ActionTarget::Duel(duel.simulation().clone()))
    }

    pub fn handle_duel_request(
        &mut self,
        visitor: &Visitor,
        request: DuelRequest,
        context: &RoomContext,
    ) -> Result<(), Refusal> {
        match request {
            DuelRequest::Accept => self.accept(context.seat_of(visitor)?, context),
            DuelRequest::Decline => self.decline(visitor, context),
            DuelRequest::Resign => self.resign(visitor, context),
            DuelRequest::Rematch => self.rematch(visitor, context),
            DuelRequest::Leave => self.leave(visitor, context),
            DuelRequest::Join => self.join(visitor, context),
        }
    }

    /// Begins a duel against the computer, or challenges the other player.
    fn propose(
        &mut self,
        by: Strain,
        settings: DuelSettings,
        is_rematch: bool,
        context: &RoomContext,
    ) -> Result<(), Refusal> {
        if self.is_dueling() {
            return Err(Refusal::DuelInPlay);
        }
        check_opponent(by, &settings.setup, context)?;
        if settings.setup.computer.is_some() {
            return self.begin(settings, context);
        }

        settings.check()?;
        self.challenge = Some(OpenChallenge {
            by,
            settings,
            is_rematch,
            keys: context.keys(),
        });
        Ok(())
    }

    fn begin(&mut self, settings: DuelSettings, context: &RoomContext) -> Result<(), Refusal> {
        self.challenge = None;
        let players = Strain::BOTH.map(|seat| context.occupant(seat));
        self.duel = Some(DuelInstance::begin(
            settings,
            players,
            context.notifier,
            context.cpu,
        )?);
        self.visitors.move_all(Location::Duel);
        Ok(())
    }

    fn accept(&mut self, by: Strain, context: &RoomContext) -> Result<(), Refusal> {
        match &self.challenge {
            Some(challenge) if challenge.by != by => self.begin(challenge.settings, context),
            _ => Err(Refusal::NoChallenge),
        }
    }

    fn decline(&mut self, visitor: &Visitor, context: &RoomContext) -> Result<(), Refusal> {
        let by = context.seat_of(visitor)?;
        let challenge = self.challenge.take().ok_or(Refusal::NoChallenge)?;

        let name = context.name_of(by);
        let news = if challenge.by == by {
            format!("{name} withdrew the challenge.")
        } else {
            format!("{name} declined the duel.")
        };
        self.visitors.announce(&news, Some(visitor));
        Ok(())
    }

    fn resign(&mut self, visitor: &Visitor, context: &RoomContext) -> Result<(), Refusal> {
        let strain = self.strain_of(visitor, context);
        let duel = self.duel.as_mut().filter(|duel| duel.is_in_play());
        let duel = duel.ok_or(DuelSimulationError::NoDuel)?;
        let strain = strain.ok_or(Refusal::Watching)?;

        duel.resign(strain);
        let news = format!("{} resigned.", context.name_of(strain));
        self.visitors.announce(&news, Some(visitor));
        Ok(())
    }

    fn rematch(&mut self, visitor: &Visitor, context: &RoomContext) -> Result<(), Refusal> {
        let by = context.seat_of(visitor)?;
        if let Some(challenge) = &self.challenge
            && challenge.is_rematch
            && challenge.by != by
        {
            return self.accept(by, context);
        }

        let duel = self.duel.as_ref().ok_or(DuelSimulationError::NoDuel)?;
        self.strain_of(visitor, context).ok_or(Refusal::Watching)?;
        let setup = DuelSetup {
            seed: fresh_seed(),
            ..duel.setup()
        };
        let settings = DuelSettings::new(setup, &duel.simulation().snapshot());
        self.propose(by, settings, true, context)
    }

    fn leave(&mut self, visitor: &Visitor, context: &RoomContext) -> Result<(), Refusal> {
        if let Some(strain) = self.strain_of(visitor, context)
            && let Some(duel) = &mut self.duel
        {
            if duel.is_in_play() {
                return Err(Refusal::LeavingInPlay);
            }
            duel.mark_left(strain);
        }
        self.visitors.move_one(visitor, Location::Board);
        Ok(())
    }

    fn resign_and_leave(
        &mut self,
        visitor: &Visitor,
        context: &RoomContext,
    ) -> Result<(), Refusal> {
        if self.is_dueling() {
            self.resign(visitor, context)?;
        }
        self.leave(visitor, context)
    }

    fn join(&mut self, visitor: &Visitor, context: &RoomContext) -> Result<(), Refusal> {
        let strain = self.strain_of(visitor, context);
        let duel = self.duel.as_mut().ok_or(DuelSimulationError::NoDuel)?;
        if let Some(strain) = strain {
            duel.mark_returned(strain);
        }
        self.visitors.move_one(visitor, Location::Duel);
        Ok(())
    }

    // What follows from changes to the seats

    /// Brings the challenge and the duel into line with the seats. It is needed even when nobody
    /// has acted, since a seat's reservation expires.
    pub fn reconcile(&mut self, context: &RoomContext) {
        self.drop_stale_challenge(context);
        for strain in Strain::BOTH {
            self.check_duelists_seat(strain, context);
        }
        if self
            .duel
            .as_ref()
            .is_some_and(DuelInstance::has_every_player_left)
        {
            self.duel = None;
            self.visitors.move_all(Location::Board);
            context.notifier.notify();
        }
        self.pause_or_resume_board(context.board);
    }

    fn drop_stale_challenge(&mut self, context: &RoomContext) {
        let Some(challenge) = &self.challenge else {
            return;
        };
        if challenge.keys != context.keys() {
            self.challenge = None;
            let news = "The challenge is off, since a player left their seat.";
            self.visitors.announce(news, None);
            context.notifier.notify();
        }
    }

    /// A player who has lost their seat is out of the duel, and loses it if it is in play.
    fn check_duelists_seat(&mut self, strain: Strain, context: &RoomContext) {
        let Some(duel) = &mut self.duel else {
            return;
        };
        let Some(key) = duel.key_of(strain) else {
            return;
        };
        if let Some(occupant) = context.occupant(strain)
            && occupant.key() == key
        {
            duel.rename(strain, occupant.name());
            return;
        }

        self.visitors
            .send_to_board(key, context.occupant(strain.other()));
        if duel.is_in_play() {
            let names = StrainNames::new(duel.names());
            let news = format!("{} left the game, and so resigned.", names.of(strain));
            self.visitors.announce(&news, None);
            duel.resign(strain);
        }
        duel.mark_seat_lost(strain);
        context.notifier.notify();
    }

    /// A running board waits while everyone is at the duel, and goes on when someone is back.
    fn pause_or_resume_board(&mut self, board: &SimulationHandle) {
        let is_unwatched = self.duel.is_some() && !self.visitors.is_anyone_at_board();
        if is_unwatched && board.snapshot().board.status.playback.is_moving() {
            board.send_without_waiting(Action::Stop);
            self.is_board_paused = true;
        } else if !is_unwatched && self.is_board_paused {
            board.send_without_waiting(Action::Start);
            self.is_board_paused = false;
        }
    }
}

/// Checks that the other seat is as a duel needs it: taken for a person, free for the computer.
fn check_opponent(by: Strain, setup: &DuelSetup, context: &RoomContext) -> Result<(), Refusal> {
    let is_alone = context.occupant(by.other()).is_none();
    match setup.computer {
        None if is_alone => Err(Refusal::NoOpponent),
        Some(_) if !is_alone => Err(Refusal::NotAlone),
        Some((seat, _)) if seat == by => Err(Refusal::SeatTaken),
        _ => Ok(()),
    }
}
