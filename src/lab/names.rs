//! What the two strains of a board, and the entrants of a match or a tournament, are called.

use std::collections::HashMap;

use crate::engine::Strain;

/// What a strain is called when nobody has given it a name.
pub fn user_name(strain: Strain) -> &'static str {
    match strain {
        Strain::First => "User 1",
        Strain::Second => "User 2",
    }
}

/// A name for each strain. The two are never empty, and never the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StrainNames([String; 2]);

impl Default for StrainNames {
    fn default() -> Self {
        Self::new(["", ""])
    }
}

impl StrainNames {
    /// A strain whose name is blank is called by its number.
    pub fn new(given: [&str; 2]) -> Self {
        let names = Strain::BOTH.map(|strain| match given[strain.index()].trim() {
            "" => user_name(strain),
            name => name,
        });
        let distinct = distinct_names(&names);
        Self(Strain::BOTH.map(|strain| distinct[strain.index()].clone()))
    }

    pub fn of(&self, strain: Strain) -> &str {
        &self.0[strain.index()]
    }

    /// The label of a world's count or legend, with a strain's name in place of its number.
    pub fn relabel<'a>(&'a self, label: &'a str) -> &'a str {
        for strain in Strain::BOTH {
            if label == user_name(strain) {
                return self.of(strain);
            }
        }
        label
    }
}

/// The names in order. One that is shared gets its place, counted from 1: `Glider #2`.
pub fn distinct_names(names: &[impl AsRef<str>]) -> Vec<String> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for name in names {
        *uses.entry(name.as_ref()).or_default() += 1;
    }

    let mut distinct = Vec::new();
    for (name, place) in names.iter().zip(1..) {
        let mut label = name.as_ref().to_owned();
        if uses[name.as_ref()] > 1 {
            // The numbered name may be another entrant's own.
            while uses.contains_key(label.as_str()) {
                label = format!("{label} #{place}");
            }
        }
        distinct.push(label);
    }
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_without_a_name_goes_by_its_number() {
        let names = StrainNames::new(["Ada", " "]);

        assert_eq!(names.of(Strain::First), "Ada");
        assert_eq!(names.of(Strain::Second), "User 2");
    }

    #[test]
    fn two_players_of_one_name_can_be_told_apart() {
        let names = StrainNames::new(["Ada", "Ada"]);

        assert_eq!(names.of(Strain::First), "Ada #1");
        assert_eq!(names.of(Strain::Second), "Ada #2");
    }

    #[test]
    fn only_the_label_of_a_side_is_replaced() {
        let names = StrainNames::new(["Ada", "Bo"]);

        assert_eq!(names.relabel("User 2"), "Bo");
        assert_eq!(names.relabel("Sheep"), "Sheep");
    }

    #[test]
    fn only_shared_names_are_numbered() {
        assert_eq!(distinct_names(&["A", "B", "A"]), ["A #1", "B", "A #3"]);
    }

    #[test]
    fn a_numbered_name_is_never_that_of_another_entrant() {
        let names = distinct_names(&["A", "A", "A #1"]);

        assert_eq!(names, ["A #1 #1", "A #2", "A #1"]);
    }
}
