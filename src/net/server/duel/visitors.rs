//! A room's connected visitors: whether each is at the board or the duel, and their unread news.

use std::collections::{HashMap, VecDeque};

use crate::net::server::room::seats::Visitor;

/// Someone who does not read gets only the latest news.
const MAX_UNREAD: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Location {
    Board,
    Duel,
}

struct VisitorEntry {
    key: String,
    location: Location,
    unread: VecDeque<String>,
}

/// By their visitors' numbers.
#[derive(Default)]
pub struct ConnectedVisitors(HashMap<u64, VisitorEntry>);

impl ConnectedVisitors {
    pub fn add(&mut self, visitor: &Visitor, location: Location) {
        let entry = VisitorEntry {
            key: visitor.key().into(),
            location,
            unread: VecDeque::new(),
        };
        self.0.insert(visitor.number(), entry);
    }

    pub fn remove(&mut self, visitor: &Visitor) {
        self.0.remove(&visitor.number());
    }

    fn get(&self, visitor: &Visitor) -> Option<&VisitorEntry> {
        self.0.get(&visitor.number())
    }

    pub fn is_at_duel(&self, visitor: &Visitor) -> bool {
        self.get(visitor)
            .is_some_and(|entry| entry.location == Location::Duel)
    }

    pub fn is_anyone_at_board(&self) -> bool {
        self.0
            .values()
            .any(|entry| entry.location == Location::Board)
    }

    pub fn move_all(&mut self, location: Location) {
        for entry in self.0.values_mut() {
            entry.location = location;
        }
    }

    pub fn move_one(&mut self, visitor: &Visitor, location: Location) {
        if let Some(entry) = self.0.get_mut(&visitor.number()) {
            entry.location = location;
        }
    }

    /// Two tabs of one browser can play each other with one key, so one may be spared.
    pub fn send_to_board(&mut self, key: &str, except: Option<&Visitor>) {
        for (&number, entry) in &mut self.0 {
            if entry.key == key && Some(number) != except.map(Visitor::number) {
                entry.location = Location::Board;
            }
        }
    }

    /// Tells everyone but the visitor whose own doing it was.
    pub fn announce(&mut self, message: &str, except: Option<&Visitor>) {
        for (&number, entry) in &mut self.0 {
            if Some(number) == except.map(Visitor::number) {
                continue;
            }
            if entry.unread.len() == MAX_UNREAD {
                entry.unread.pop_front();
            }
            entry.unread.push_back(message.into());
        }
    }

    pub fn take_announcements(&mut self, visitor: &Visitor) -> Vec<String> {
        match self.0.get_mut(&visitor.number()) {
            Some(entry) => entry.unread.drain(..).collect(),
            None => Vec::new(),
        }
    }
}
