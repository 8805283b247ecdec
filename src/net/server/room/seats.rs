//! Who plays which strain, and who only watches.
//!
//! Each [`Visitor`] has a secret *key*. When a player's connection drops, the seat is reserved for
//! a while, and a new connection with the same key takes it back.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::engine::Strain;
use crate::net::protocol::Player;
use crate::net::server::secret::{are_same_secret, new_secret};
use crate::pattern::plain;

/// How long a seat is kept for a player whose connection dropped. It is theirs until it is taken.
pub const SEAT_GRACE_PERIOD: Duration = Duration::from_secs(120);
const MAX_NAME_LENGTH: usize = 24;

fn plain_name(name: &str) -> String {
    plain(name).trim().chars().take(MAX_NAME_LENGTH).collect()
}

/// One connection, or the editor that hosts.
#[derive(Clone, Debug)]
pub struct Visitor {
    number: u64,
    key: String,
    name: String,
}

impl Visitor {
    /// What lets a later connection take this one's seat back.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Tells this connection from every other of its room.
    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

/// What a visitor asks for in their `hello`.
#[derive(Clone, Copy, Debug, Default)]
pub struct JoinRequest<'a> {
    pub name: &'a str,
    /// An earlier visitor's key, which takes that seat back.
    pub key: Option<&'a str>,
    pub preferred_seat: Option<Strain>,
    /// Whether to leave a free seat to someone else.
    pub only_watches: bool,
}

/// A seat as it is kept through a restart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedSeat {
    pub key: String,
    pub name: String,
    /// If not, its player was long gone, and anyone may take it.
    pub reserved: bool,
}

#[derive(Debug)]
struct SeatHolder {
    visitor: Visitor,
    /// Once the connection has dropped, when the seat is free for others.
    kept_until: Option<Instant>,
    /// Whether the connection is open, but has stopped answering.
    is_silent: bool,
}

impl SeatHolder {
    fn is_connected(&self) -> bool {
        self.kept_until.is_none()
    }

    fn has_expired(&self, now: Instant) -> bool {
        self.kept_until.is_some_and(|until| now >= until)
    }
}

#[derive(Debug, Default)]
pub struct Seats {
    holders: [Option<SeatHolder>; 2],
    last_number: u64,
    present: usize,
}

impl Seats {
    /// Lets a visitor in: to their own seat, else to a free one, else to watch.
    pub fn arrive(
        &mut self,
        request: JoinRequest,
        computers_seat: Option<Strain>,
        now: Instant,
    ) -> Visitor {
        self.present += 1;
        let mut visitor = self.next_visitor(new_secret(), request.name);

        if let Some((seat, earlier)) = self.seat_to_return_to(request) {
            visitor.key = earlier.key.clone();
            if visitor.name.is_empty() {
                visitor.name = earlier.name.clone();
            }
            self.give_seat(&visitor, seat);
            return visitor;
        }
        if request.only_watches {
            return visitor;
        }

        for seat in request.preferred_seat.into_iter().chain(Strain::BOTH) {
            if Some(seat) != computers_seat && self.sit_if_free(&visitor, seat, now) {
                break;
            }
        }
        visitor
    }

    fn next_visitor(&mut self, key: String, name: &str) -> Visitor {
        self.last_number += 1;
        Visitor {
            number: self.last_number,
            key,
            name: plain_name(name),
        }
    }

    /// Two tabs of one browser may sit in both seats with one key. Then a seat whose connection
    /// has dropped comes first, and after that the one that is preferred.
    fn seat_to_return_to(&self, request: JoinRequest) -> Option<(Strain, &Visitor)> {
        let key = request.key?;
        let mut own = Vec::new();
        for seat in request.preferred_seat.into_iter().chain(Strain::BOTH) {
            if let Some(holder) = &self.holders[seat.index()]
                && are_same_secret(key, &holder.visitor.key)
            {
                own.push((seat, holder));
            }
        }
        let (seat, holder) = own.iter().min_by_key(|(_, holder)| holder.is_connected())?;
        Some((*seat, &holder.visitor))
    }

    pub fn saved(&self, now: Instant) -> [Option<SavedSeat>; 2] {
        self.holders.each_ref().map(|holder| {
            let holder = holder.as_ref()?;
            Some(SavedSeat {
                key: holder.visitor.key.clone(),
                name: holder.visitor.name.clone(),
                reserved: !holder.has_expired(now),
            })
        })
    }

    /// Gives the seats to those who had them before a restart, as if they had just dropped.
    pub fn restore(&mut self, saved: [Option<SavedSeat>; 2], now: Instant) {
        self.holders = saved.map(|seat| {
            let seat = seat?;
            let kept_until = if seat.reserved {
                now + SEAT_GRACE_PERIOD
            } else {
                now
            };
            Some(SeatHolder {
                is_silent: false,
                visitor: self.next_visitor(seat.key, &seat.name),
                kept_until: Some(kept_until),
            })
        });
    }

    fn find_seat(&self, is_wanted: impl Fn(&Visitor) -> bool) -> Option<Strain> {
        for seat in Strain::BOTH {
            if let Some(holder) = &self.holders[seat.index()]
                && is_wanted(&holder.visitor)
            {
                return Some(seat);
            }
        }
        None
    }

    pub fn seat_of(&self, visitor: &Visitor) -> Option<Strain> {
        self.find_seat(|holder| holder.number == visitor.number)
    }

    /// Whether a visitor only watches because a newer connection came with the same key.
    pub fn is_replaced(&self, visitor: &Visitor) -> bool {
        self.seat_lost_by(visitor).is_some()
    }

    fn seat_lost_by(&self, visitor: &Visitor) -> Option<Strain> {
        if self.seat_of(visitor).is_some() {
            return None;
        }
        self.find_seat(|holder| holder.key == visitor.key)
    }

    /// Whoever has a seat now, or has it kept for them.
    fn holder(&self, seat: Strain, now: Instant) -> Option<&SeatHolder> {
        let holder = self.holders[seat.index()].as_ref()?;
        if holder.has_expired(now) {
            return None;
        }
        Some(holder)
    }

    fn holder_for(&mut self, visitor: &Visitor) -> Option<&mut SeatHolder> {
        let seat = self.seat_of(visitor)?;
        self.holders[seat.index()].as_mut()
    }

    pub fn occupant(&self, seat: Strain, now: Instant) -> Option<&Visitor> {
        Some(&self.holder(seat, now)?.visitor)
    }

    pub fn is_free(&self, seat: Strain, now: Instant) -> bool {
        self.holder(seat, now).is_none()
    }

    /// Moves a visitor to a seat if it is free or their key's, and says whether it was.
    pub fn sit_if_free(&mut self, visitor: &Visitor, seat: Strain, now: Instant) -> bool {
        if !self.is_free(seat, now) && self.seat_lost_by(visitor) != Some(seat) {
            return false;
        }
        self.give_seat(visitor, seat);
        true
    }

    /// Moves a visitor to a seat, whoever had it.
    fn give_seat(&mut self, visitor: &Visitor, seat: Strain) {
        self.leave_seat(visitor);
        self.holders[seat.index()] = Some(SeatHolder {
            is_silent: false,
            visitor: visitor.clone(),
            kept_until: None,
        });
    }

    pub fn leave_seat(&mut self, visitor: &Visitor) {
        if let Some(seat) = self.seat_of(visitor) {
            self.holders[seat.index()] = None;
        }
    }

    pub fn rename(&mut self, visitor: &mut Visitor, name: &str) {
        visitor.name = plain_name(name);
        if let Some(holder) = self.holder_for(visitor) {
            holder.visitor = visitor.clone();
        }
    }

    pub fn set_silent(&mut self, visitor: &Visitor, is_silent: bool) {
        if let Some(holder) = self.holder_for(visitor) {
            holder.is_silent = is_silent;
        }
    }

    pub fn depart(&mut self, visitor: &Visitor, now: Instant) {
        self.present -= 1;
        if let Some(holder) = self.holder_for(visitor) {
            holder.kept_until = Some(now + SEAT_GRACE_PERIOD);
        }
    }

    pub fn players(&self, now: Instant) -> [Option<Player>; 2] {
        Strain::BOTH.map(|seat| self.player(seat, now))
    }

    fn player(&self, seat: Strain, now: Instant) -> Option<Player> {
        let holder = self.holder(seat, now)?;
        Some(Player {
            name: holder.visitor.name.clone(),
            connected: holder.is_connected() && !holder.is_silent,
        })
    }

    pub fn watchers(&self) -> usize {
        let holders = self.holders.iter().flatten();
        let seated = holders.filter(|holder| holder.is_connected()).count();
        self.present - seated
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(name: &str) -> JoinRequest<'_> {
        JoinRequest {
            name,
            ..JoinRequest::default()
        }
    }

    fn with_key(key: &str) -> JoinRequest<'_> {
        JoinRequest {
            key: Some(key),
            ..JoinRequest::default()
        }
    }

    /// Seats with two players and a watcher, in that order.
    fn full_room(now: Instant) -> (Seats, [Visitor; 3]) {
        let mut seats = Seats::default();
        let visitors = ["a", "b", "c"].map(|name| seats.arrive(named(name), None, now));
        (seats, visitors)
    }

    #[test]
    fn the_first_two_visitors_get_the_seats() {
        let (seats, [first, second, third]) = full_room(Instant::now());

        assert_eq!(seats.seat_of(&first), Some(Strain::First));
        assert_eq!(seats.seat_of(&second), Some(Strain::Second));
        assert_eq!(seats.seat_of(&third), None);
    }

    #[test]
    fn a_dropped_players_seat_is_kept_from_a_stranger() {
        let now = Instant::now();
        let (mut seats, [_, second, _]) = full_room(now);
        seats.depart(&second, now);

        let stranger = seats.arrive(with_key("guess"), None, now);

        assert_eq!(seats.seat_of(&stranger), None);
        assert_eq!(seats.watchers(), 2);
    }

    #[test]
    fn a_key_takes_its_seat_back_until_someone_else_has_it() {
        let now = Instant::now();
        let (mut seats, [_, second, _]) = full_room(now);
        seats.depart(&second, now);

        let back = seats.arrive(with_key(second.key()), None, now + 2 * SEAT_GRACE_PERIOD);

        assert_eq!(seats.seat_of(&back), Some(Strain::Second));
        assert_eq!(seats.watchers(), 1);
    }

    #[test]
    fn a_dropped_players_seat_is_free_after_a_while() {
        let now = Instant::now();
        let (mut seats, [first, _, _]) = full_room(now);
        seats.depart(&first, now);

        let latecomer = seats.arrive(named("d"), None, now + SEAT_GRACE_PERIOD);

        assert_eq!(seats.seat_of(&latecomer), Some(Strain::First));
    }

    #[test]
    fn a_key_that_has_both_seats_returns_to_the_one_that_dropped() {
        let now = Instant::now();
        let mut seats = Seats::default();
        let older = seats.arrive(named("a"), None, now);
        let newer = seats.arrive(with_key(older.key()), None, now);
        seats.sit_if_free(&older, Strain::Second, now);
        seats.depart(&older, now);

        let back = seats.arrive(with_key(older.key()), None, now);

        assert_eq!(seats.seat_of(&back), Some(Strain::Second));
        assert_eq!(seats.seat_of(&newer), Some(Strain::First));
    }

    #[test]
    fn a_restart_does_not_reserve_a_seat_that_was_free_by_then() {
        let now = Instant::now();
        let (mut seats, [first, _, _]) = full_room(now);
        seats.depart(&first, now);

        let mut restarted = Seats::default();
        restarted.restore(seats.saved(now + SEAT_GRACE_PERIOD), now);

        assert!(restarted.is_free(Strain::First, now));
        assert!(!restarted.is_free(Strain::Second, now));
    }
}
