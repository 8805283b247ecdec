//! Everyone who is connected to a room: where they are, and what they have yet to hear.

use std::collections::{HashMap, VecDeque};

use crate::net::server::room::seats::Visitor;

/// Someone who does not read gets only the latest news.
const MOST_UNREAD: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    Board,
    Duel,
}

struct Attendee {
    key: String,
    spot: Spot,
    unread: VecDeque<String>,
}

/// By their visitors' numbers.
#[derive(Default)]
pub struct Crowd(HashMap<u64, Attendee>);

impl Crowd {
    pub fn add(&mut self, visitor: &Visitor, spot: Spot) {
        let attendee = Attendee {
            key: visitor.key().into(),
            spot,
            unread: VecDeque::new(),
        };
        self.0.insert(visitor.number(), attendee);
    }

    pub fn remove(&mut self, visitor: &Visitor) {
        self.0.remove(&visitor.number());
    }

    fn get(&self, visitor: &Visitor) -> Option<&Attendee> {
        self.0.get(&visitor.number())
    }

    pub fn is_at_duel(&self, visitor: &Visitor) -> bool {
        self.get(visitor)
            .is_some_and(|attendee| attendee.spot == Spot::Duel)
    }

    pub fn is_anyone_at_board(&self) -> bool {
        self.0.values().any(|attendee| attendee.spot == Spot::Board)
    }

    pub fn move_all(&mut self, spot: Spot) {
        for attendee in self.0.values_mut() {
            attendee.spot = spot;
        }
    }

    pub fn move_one(&mut self, visitor: &Visitor, spot: Spot) {
        if let Some(attendee) = self.0.get_mut(&visitor.number()) {
            attendee.spot = spot;
        }
    }

    /// Two tabs of one browser can play each other with one key, so one may be spared.
    pub fn send_to_board(&mut self, key: &str, except: Option<&Visitor>) {
        for (&number, attendee) in &mut self.0 {
            if attendee.key == key && Some(number) != except.map(Visitor::number) {
                attendee.spot = Spot::Board;
            }
        }
    }

    /// Tells everyone but the visitor whose own doing it was.
    pub fn announce(&mut self, message: &str, except: Option<&Visitor>) {
        for (&number, attendee) in &mut self.0 {
            if Some(number) == except.map(Visitor::number) {
                continue;
            }
            if attendee.unread.len() == MOST_UNREAD {
                attendee.unread.pop_front();
            }
            attendee.unread.push_back(message.into());
        }
    }

    pub fn take_news(&mut self, visitor: &Visitor) -> Vec<String> {
        match self.0.get_mut(&visitor.number()) {
            Some(attendee) => attendee.unread.drain(..).collect(),
            None => Vec::new(),
        }
    }
}
