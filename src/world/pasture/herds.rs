//! The animals of a pasture, in the order in which they act.

use std::sync::Arc;

use crate::engine::{BoardError, Rect};
use crate::world::{CellState, Marker, Markers};

pub const SHEEP: CellState = 2;
pub const WOLF: CellState = 3;
pub const MAX_ANIMALS: usize = 2_000_000;

/// Each animal is a marker whose value is its hunger. Clones share them until one is changed.
#[derive(Clone, Debug, Default)]
pub struct Herds {
    /// The sheep and then the wolves.
    animals: Arc<Vec<Marker>>,
}

impl Herds {
    pub fn new(mut sheep: Vec<Marker>, wolves: &[Marker]) -> Result<Self, BoardError> {
        Self::check_size(sheep.len() + wolves.len())?;
        sheep.extend_from_slice(wolves);
        Ok(Self {
            animals: Arc::new(sheep),
        })
    }

    pub fn check_size(animals: usize) -> Result<(), BoardError> {
        if animals > MAX_ANIMALS {
            return Err(BoardError::TooManyAnimals { limit: MAX_ANIMALS });
        }
        Ok(())
    }

    pub fn all(&self) -> &[Marker] {
        &self.animals
    }

    pub fn sheep(&self) -> &[Marker] {
        &self.animals[..self.first_wolf()]
    }

    pub fn wolves(&self) -> &[Marker] {
        &self.animals[self.first_wolf()..]
    }

    fn first_wolf(&self) -> usize {
        self.animals.partition_point(|animal| animal.state == SHEEP)
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Marker) -> bool) {
        Arc::make_mut(&mut self.animals).retain(is_kept);
    }

    pub fn bytes(&self) -> usize {
        self.animals.capacity() * size_of::<Marker>()
    }
}

/// Markers that are neither sheep nor wolves are left out.
impl Markers for Herds {
    fn add(&mut self, newcomers: &[Marker]) -> Result<(), BoardError> {
        if newcomers.is_empty() {
            return Ok(());
        }
        self.replace([self.all(), newcomers].concat())
    }

    fn replace(&mut self, mut animals: Vec<Marker>) -> Result<(), BoardError> {
        animals.retain(|animal| matches!(animal.state, SHEEP | WOLF));
        Self::check_size(animals.len())?;

        // The sort is stable, so each species keeps its order.
        animals.sort_by_key(|animal| animal.state);
        self.animals = Arc::new(animals);
        Ok(())
    }

    fn remove_in(&mut self, area: Rect) {
        self.retain(|animal| !area.contains(animal.at));
    }
}
