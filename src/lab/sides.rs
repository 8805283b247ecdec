//! What the two sides are called.

use super::names::distinct_names;
use crate::engine::Strain;

/// What a side is called when nobody has given it a name.
pub fn user_name(strain: Strain) -> &'static str {
    match strain {
        Strain::First => "User 1",
        Strain::Second => "User 2",
    }
}

/// A name for each side. The two are never empty, and never the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideNames([String; 2]);

impl Default for SideNames {
    fn default() -> Self {
        Self::new(["", ""])
    }
}

impl SideNames {
    /// A side whose name is blank is called by its number.
    pub fn new(given: [&str; 2]) -> Self {
        let names = Strain::BOTH.map(|side| match given[side.index()].trim() {
            "" => user_name(side),
            name => name,
        });
        let distinct = distinct_names(&names);
        Self(Strain::BOTH.map(|side| distinct[side.index()].clone()))
    }

    pub fn of(&self, side: Strain) -> &str {
        &self.0[side.index()]
    }

    /// The label of a world's count or legend, with a side's name in place of its number.
    pub fn relabel<'a>(&'a self, label: &'a str) -> &'a str {
        for side in Strain::BOTH {
            if label == user_name(side) {
                return self.of(side);
            }
        }
        label
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_without_a_name_goes_by_its_number() {
        let names = SideNames::new(["Ada", " "]);

        assert_eq!(names.of(Strain::First), "Ada");
        assert_eq!(names.of(Strain::Second), "User 2");
    }

    #[test]
    fn two_players_of_one_name_can_be_told_apart() {
        let names = SideNames::new(["Ada", "Ada"]);

        assert_eq!(names.of(Strain::First), "Ada #1");
        assert_eq!(names.of(Strain::Second), "Ada #2");
    }

    #[test]
    fn only_the_label_of_a_side_is_replaced() {
        let names = SideNames::new(["Ada", "Bo"]);

        assert_eq!(names.relabel("User 2"), "Bo");
        assert_eq!(names.relabel("Sheep"), "Sheep");
    }
}
