//! What a user asks the library for.

use super::shape::Shape;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// Each of these must be in a shape's name, description, group or file name.
    pub words: String,
    pub filter: Filter,
    /// None for every group.
    pub group: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    #[default]
    All,
    OneStrain,
    TwoStrains,
    Scenes,
    MyFiles,
}

impl Filter {
    pub const EACH: [Self; 5] = [
        Self::All,
        Self::Scenes,
        Self::MyFiles,
        Self::OneStrain,
        Self::TwoStrains,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::All => "All",
            Self::OneStrain => "One strain",
            Self::TwoStrains => "Two strains",
            Self::Scenes => "Scenes",
            Self::MyFiles => "My files",
        }
    }

    fn admits(self, shape: &Shape) -> bool {
        let strains = shape.facts().map(|facts| facts.strains);
        match self {
            Self::All => true,
            Self::OneStrain => strains == Some(1),
            Self::TwoStrains => strains == Some(2),
            Self::Scenes => shape.is_scene(),
            Self::MyFiles => shape.path().is_some(),
        }
    }
}

impl Query {
    /// Whether a shape's name alone has all of the words.
    pub fn names(&self, shape: &Shape) -> bool {
        let name = shape.name().to_lowercase();
        let words = self.words.to_lowercase();
        words.split_whitespace().all(|word| name.contains(word))
    }

    /// A test of whether a shape is one that is asked for.
    pub(super) fn matcher(&self) -> impl Fn(&Shape) -> bool {
        let words: Vec<String> = self
            .words
            .split_whitespace()
            .map(str::to_lowercase)
            .collect();
        move |shape| {
            let is_in_group = self.group.as_ref().is_none_or(|name| name == shape.group());
            is_in_group
                && self.filter.admits(shape)
                && words.iter().all(|word| shape.mentions(word))
        }
    }
}

#[cfg(test)]
impl Query {
    pub fn for_words(words: &str) -> Self {
        Self {
            words: words.into(),
            ..Self::default()
        }
    }
}
