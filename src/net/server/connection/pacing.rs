//! Holds updates back from a paced client until it has drawn the earlier ones.

use std::collections::VecDeque;

/// One to draw, and one on its way.
const MAX_UNDRAWN_UPDATES: usize = 2;

/// The updates that a paced client has not drawn yet.
#[derive(Default)]
pub struct UndrawnUpdates {
    /// How many binary messages of each are left, oldest first.
    updates: VecDeque<usize>,
}

impl UndrawnUpdates {
    pub fn is_full(&self) -> bool {
        self.updates.len() >= MAX_UNDRAWN_UPDATES
    }

    pub fn add_update(&mut self, messages: usize) {
        if messages > 0 {
            self.updates.push_back(messages);
        }
    }

    /// Notes that a message has been drawn, and says whether one was waiting for that.
    pub fn take_message(&mut self) -> bool {
        let Some(messages) = self.updates.front_mut() else {
            return false;
        };
        *messages -= 1;
        if *messages == 0 {
            self.updates.pop_front();
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_update_is_drawn_once_all_its_messages_are() {
        let mut undrawn = UndrawnUpdates::default();
        undrawn.add_update(2);
        undrawn.add_update(1);

        undrawn.take_message();
        assert!(undrawn.is_full());

        undrawn.take_message();
        assert!(!undrawn.is_full());
    }

    #[test]
    fn an_update_without_cells_needs_no_drawing() {
        let mut undrawn = UndrawnUpdates::default();

        undrawn.add_update(0);

        assert!(!undrawn.take_message());
    }
}
