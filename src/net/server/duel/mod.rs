//! A room's duels: the challenge, the duel beside the board, and who is at which of the two.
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
use super::room::simulation::{Bell, Stage};
use crate::engine::{Strain, fresh_seed};
use crate::game::DuelSetup;
use crate::lab::SideNames;
use crate::net::protocol::{self, DuelBeside, Seat};
use crate::session::DuelRequest;
use crate::simulation::{Action, SimulationError, Snapshot};
use instance::{Bout, Terms};
use visitors::{Crowd, Spot};

/// The rest of the room, at one moment.
pub struct Scene<'a> {
    pub seats: &'a Seats,
    pub board: &'a Stage,
    pub bell: &'a Bell,
    pub now: Instant,
}

impl Scene<'_> {
    fn occupant(&self, seat: Strain) -> Option<&Visitor> {
        self.seats.occupant(seat, self.now)
    }

    fn keys(&self) -> [Option<String>; 2] {
        Strain::BOTH.map(|seat| Some(self.occupant(seat)?.key().into()))
    }

    fn name_of(&self, seat: Strain) -> String {
        let people = Strain::BOTH.map(|seat| self.occupant(seat).map_or("", Visitor::name));
        SideNames::new(people).of(seat).into()
    }

    fn seat_of(&self, visitor: &Visitor) -> Result<Strain, Refusal> {
        self.seats.seat_of(visitor).ok_or(Refusal::Watching)
    }
}

/// Where a player's action is to be carried out.
pub enum Venue {
    Board,
    Duel(Arc<Stage>),
    /// It concerned the arena itself, which has dealt with it.
    Nowhere,
}

/// What one visitor knows of the room's duels.
#[derive(Default)]
pub struct DuelSight {
    pub challenge: Option<protocol::Challenge>,
    /// The duel, if the visitor is not at it.
    pub beside: Option<DuelBeside>,
    /// Who plays, if the visitor is at the duel.
    pub cast: Option<Cast>,
}

pub struct Cast {
    /// The side that the visitor plays.
    pub side: Option<Strain>,
    pub names: [String; 2],
    pub present: [bool; 2],
}

struct Challenge {
    by: Strain,
    terms: Terms,
    is_rematch: bool,
    /// Of the two people whom it is between.
    keys: [Option<String>; 2],
}

impl Challenge {
    fn describe(&self) -> protocol::Challenge {
        let setup = self.terms.setup;
        protocol::Challenge {
            by: Seat(self.by),
            kind: setup.kind,
            size: setup.size.into(),
            budget: setup.budget,
            rematch: self.is_rematch,
            rule: self.terms.rules.life.to_string(),
            kill: self.terms.rules.kill,
        }
    }
}

#[derive(Default)]
pub struct Arena {
    crowd: Crowd,
    challenge: Option<Challenge>,
    bout: Option<Bout>,
    /// Whether the board has been stopped because everyone is at the duel.
    is_board_held: bool,
}

impl Arena {
    /// A newcomer watches a duel in play. A finished one is only for its players to come back to.
    pub fn arrive(&mut self, visitor: &Visitor, scene: &Scene) {
        let mut spot = Spot::Board;
        if let Some(bout) = &self.bout {
            let side = self.side_of(visitor, scene);
            if bout.is_in_play() || side.is_some_and(|side| bout.is_present(side)) {
                spot = Spot::Duel;
            }
        }
        self.crowd.add(visitor, spot);
    }

    pub fn depart(&mut self, visitor: &Visitor) {
        self.crowd.remove(visitor);
    }

    pub fn take_news(&mut self, visitor: &Visitor) -> Vec<String> {
        self.crowd.take_news(visitor)
    }

    fn bout_in_play(&self) -> Option<&Bout> {
        self.bout.as_ref().filter(|bout| bout.is_in_play())
    }

    pub fn is_dueling(&self) -> bool {
        self.bout_in_play().is_some()
    }

    pub fn computers_seat(&self) -> Option<Strain> {
        let (seat, _) = self.bout_in_play()?.setup().computer?;
        Some(seat)
    }

    pub fn stage(&self) -> Option<Arc<Stage>> {
        Some(self.bout.as_ref()?.stage().clone())
    }

    /// The side that a visitor plays in the duel, whose army they may therefore see.
    fn side_of(&self, visitor: &Visitor, scene: &Scene) -> Option<Strain> {
        let seat = scene.seats.seat_of(visitor)?;
        let key = self.bout.as_ref()?.key_of(seat)?;
        (key == visitor.key()).then_some(seat)
    }

    /// The board or the duel that a visitor is at, as they may see it.
    pub fn sight(&self, visitor: &Visitor, scene: &Scene) -> (Arc<Snapshot>, DuelSight) {
        let mut sight = DuelSight {
            challenge: self.challenge.as_ref().map(Challenge::describe),
            ..DuelSight::default()
        };
        let Some(bout) = &self.bout else {
            return (scene.board.snapshot(), sight);
        };

        let snapshot = bout.stage().snapshot();
        if !self.crowd.is_at_duel(visitor) {
            sight.beside = snapshot.duel.as_ref().map(DuelBeside::of);
            return (scene.board.snapshot(), sight);
        }

        let side = self.side_of(visitor, scene);
        sight.cast = Some(Cast {
            side,
            names: bout.names().map(String::from),
            present: Strain::BOTH.map(|side| bout.is_present(side)),
        });
        (snapshot.seen_by(side), sight)
    }

    // What visitors ask for

    /// Decides where a player's action belongs.
    pub fn route(
        &mut self,
        visitor: &Visitor,
        action: &Action,
        scene: &Scene,
    ) -> Result<Venue, Refusal> {
        let by = scene.seat_of(visitor)?;
        match action {
            Action::StartDuel(setup) => {
                let terms = Terms::new(*setup, &scene.board.snapshot());
                self.propose(by, terms, false, scene)?;
            }
            Action::EndDuel => self.resign_and_leave(visitor, scene)?,
            _ if self.crowd.is_at_duel(visitor) => {
                return self.route_at_duel(visitor, action, scene);
            }
            _ => return Ok(Venue::Board),
        }
        Ok(Venue::Nowhere)
    }

    fn route_at_duel(
        &self,
        visitor: &Visitor,
        action: &Action,
        scene: &Scene,
    ) -> Result<Venue, Refusal> {
        let bout = self.bout.as_ref().ok_or(SimulationError::NoDuel)?;
        let is_over = !bout.is_in_play();

        let side = self.side_of(visitor, scene).ok_or(Refusal::Watching)?;
        if is_over && matches!(action, Action::TakeBack(_)) {
            if bout.is_resigned() {
                return Err(SimulationError::DuelOver.into());
            }
            // This revives the duel, and a person may have taken the computer's seat by now.
            check_opponent(side, &bout.setup(), scene)?;
        }
        Ok(Venue::Duel(bout.stage().clone()))
    }

    pub fn obey(
        &mut self,
        visitor: &Visitor,
        order: DuelRequest,
        scene: &Scene,
    ) -> Result<(), Refusal> {
        match order {
            DuelRequest::Accept => self.accept(scene.seat_of(visitor)?, scene),
            DuelRequest::Decline => self.decline(visitor, scene),
            DuelRequest::Resign => self.resign(visitor, scene),
            DuelRequest::Rematch => self.rematch(visitor, scene),
            DuelRequest::Leave => self.leave(visitor, scene),
            DuelRequest::Join => self.join(visitor, scene),
        }
    }

    /// Begins a duel against the computer, or challenges the other player.
    fn propose(
        &mut self,
        by: Strain,
        terms: Terms,
        is_rematch: bool,
        scene: &Scene,
    ) -> Result<(), Refusal> {
        if self.is_dueling() {
            return Err(Refusal::DuelInPlay);
        }
        check_opponent(by, &terms.setup, scene)?;
        if terms.setup.computer.is_some() {
            return self.begin(terms, scene);
        }

        terms.check()?;
        self.challenge = Some(Challenge {
            by,
            terms,
            is_rematch,
            keys: scene.keys(),
        });
        Ok(())
    }

    fn begin(&mut self, terms: Terms, scene: &Scene) -> Result<(), Refusal> {
        self.challenge = None;
        let players = Strain::BOTH.map(|seat| scene.occupant(seat));
        self.bout = Some(Bout::begin(terms, players, scene.bell)?);
        self.crowd.move_all(Spot::Duel);
        Ok(())
    }

    fn accept(&mut self, by: Strain, scene: &Scene) -> Result<(), Refusal> {
        match &self.challenge {
            Some(challenge) if challenge.by != by => self.begin(challenge.terms, scene),
            _ => Err(Refusal::NoChallenge),
        }
    }

    fn decline(&mut self, visitor: &Visitor, scene: &Scene) -> Result<(), Refusal> {
        let by = scene.seat_of(visitor)?;
        let challenge = self.challenge.take().ok_or(Refusal::NoChallenge)?;

        let name = scene.name_of(by);
        let news = if challenge.by == by {
            format!("{name} withdrew the challenge.")
        } else {
            format!("{name} declined the duel.")
        };
        self.crowd.announce(&news, Some(visitor));
        Ok(())
    }

    fn resign(&mut self, visitor: &Visitor, scene: &Scene) -> Result<(), Refusal> {
        let side = self.side_of(visitor, scene);
        let bout = self.bout.as_mut().filter(|bout| bout.is_in_play());
        let bout = bout.ok_or(SimulationError::NoDuel)?;
        let side = side.ok_or(Refusal::Watching)?;

        bout.resign(side);
        let news = format!("{} resigned.", scene.name_of(side));
        self.crowd.announce(&news, Some(visitor));
        Ok(())
    }

    fn rematch(&mut self, visitor: &Visitor, scene: &Scene) -> Result<(), Refusal> {
        let by = scene.seat_of(visitor)?;
        if let Some(challenge) = &self.challenge
            && challenge.is_rematch
            && challenge.by != by
        {
            return self.accept(by, scene);
        }

        let bout = self.bout.as_ref().ok_or(SimulationError::NoDuel)?;
        self.side_of(visitor, scene).ok_or(Refusal::Watching)?;
        let setup = DuelSetup {
            seed: fresh_seed(),
            ..bout.setup()
        };
        let terms = Terms::new(setup, &bout.stage().snapshot());
        self.propose(by, terms, true, scene)
    }

    fn leave(&mut self, visitor: &Visitor, scene: &Scene) -> Result<(), Refusal> {
        if let Some(side) = self.side_of(visitor, scene)
            && let Some(bout) = &mut self.bout
        {
            if bout.is_in_play() {
                return Err(Refusal::LeavingInPlay);
            }
            bout.note_leaving(side);
        }
        self.crowd.move_one(visitor, Spot::Board);
        Ok(())
    }

    fn resign_and_leave(&mut self, visitor: &Visitor, scene: &Scene) -> Result<(), Refusal> {
        if self.is_dueling() {
            self.resign(visitor, scene)?;
        }
        self.leave(visitor, scene)
    }

    fn join(&mut self, visitor: &Visitor, scene: &Scene) -> Result<(), Refusal> {
        let side = self.side_of(visitor, scene);
        let bout = self.bout.as_mut().ok_or(SimulationError::NoDuel)?;
        if let Some(side) = side {
            bout.note_return(side);
        }
        self.crowd.move_one(visitor, Spot::Duel);
        Ok(())
    }

    // What follows by itself

    /// Draws the consequences of whatever has changed. Time alone can be such a change, since a
    /// seat is kept only for a while.
    pub fn settle(&mut self, scene: &Scene) {
        self.settle_challenge(scene);
        for side in Strain::BOTH {
            self.follow_seat(side, scene);
        }
        if self.bout.as_ref().is_some_and(Bout::has_every_player_left) {
            self.bout = None;
            self.crowd.move_all(Spot::Board);
            scene.bell.send_replace(());
        }
        self.hold_or_release(scene.board);
    }

    fn settle_challenge(&mut self, scene: &Scene) {
        let Some(challenge) = &self.challenge else {
            return;
        };
        if challenge.keys != scene.keys() {
            self.challenge = None;
            let news = "The challenge is off, since a player left their seat.";
            self.crowd.announce(news, None);
            scene.bell.send_replace(());
        }
    }

    /// A player who has lost their seat is out of the duel, and loses it if it is in play.
    fn follow_seat(&mut self, side: Strain, scene: &Scene) {
        let Some(bout) = &mut self.bout else {
            return;
        };
        let Some(key) = bout.key_of(side) else {
            return;
        };
        if let Some(occupant) = scene.occupant(side)
            && occupant.key() == key
        {
            bout.rename(side, occupant.name());
            return;
        }

        self.crowd.send_to_board(key, scene.occupant(side.other()));
        if bout.is_in_play() {
            let names = SideNames::new(bout.names());
            let news = format!("{} left the game, and so resigned.", names.of(side));
            self.crowd.announce(&news, None);
            bout.resign(side);
        }
        bout.note_lost_seat(side);
        scene.bell.send_replace(());
    }

    /// A running board waits while everyone is at the duel, and goes on when someone is back.
    fn hold_or_release(&mut self, board: &Stage) {
        let is_deserted = self.bout.is_some() && !self.crowd.is_anyone_at_board();
        if is_deserted && board.snapshot().playback.is_moving() {
            board.tell(Action::Stop);
            self.is_board_held = true;
        } else if !is_deserted && self.is_board_held {
            board.tell(Action::Start);
            self.is_board_held = false;
        }
    }
}

/// Checks that the other seat is as a duel needs it: taken for a person, free for the computer.
fn check_opponent(by: Strain, setup: &DuelSetup, scene: &Scene) -> Result<(), Refusal> {
    let is_alone = scene.occupant(by.other()).is_none();
    match setup.computer {
        None if is_alone => Err(Refusal::NoOpponent),
        Some(_) if !is_alone => Err(Refusal::NotAlone),
        Some((seat, _)) if seat == by => Err(Refusal::SeatTaken),
        _ => Ok(()),
    }
}
