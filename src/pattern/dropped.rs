//! What a file held that its pattern does not. Writing the pattern over that file would destroy it.

use std::fmt;

use super::listed;
use crate::engine::Strain;
use crate::world::Kind;

/// Something that was left out in reading a file, or in making a board of it. It prints as a noun phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dropped {
    /// The states of LifeHistory or LifeSuper that say more than dead or alive.
    Marks,
    BoundaryCells,
    /// Bytes that were not UTF-8.
    Characters,
    /// Notes past the limits on their length or their number.
    LongNotes,
    /// Lines whose keyword means nothing to Duolife.
    UnknownLines,
    HeaderField(String),
    Generation,
    /// Runs of strains that do not add up to the cells.
    Strains,
    /// MCell's coloring of live cells.
    Ages,
    Diversities,
    /// The rows that an elementary rule does not start from.
    LowerRows,
    OtherPattern,
    /// Somebody else's `@RULE` section.
    RuleFile,
    /// The frames of Golly's timeline, but for the present one.
    Timeline,
    /// The post that the pattern stood in.
    SurroundingText,
    /// All but the live cells, on the way into another kind of world.
    World(&'static Kind),
    /// Whose the cells were, where they have been given to the other user.
    Owner(Strain),
    Territory,
    /// Duolife's own lines about cells that the file may no longer have.
    StaleLines {
        subjects: Vec<&'static str>,
        cause: StaleCause,
    },
}

/// Why the lines that are tied to a file's cells are not trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StaleCause {
    #[error("another program has changed its cells, their position or the generation")]
    OtherCells,
    #[error("another program has cut off Duolife's last lines, with the checksum of the cells")]
    NoChecksum,
}

impl Dropped {
    /// What to say when the file is opened. The rest changes neither the cells nor how they run, so
    /// it is mentioned only when the file is to be replaced.
    pub(super) fn warning(&self) -> Option<String> {
        let warning = match self {
            Self::RuleFile
            | Self::SurroundingText
            | Self::Marks
            | Self::LongNotes
            | Self::UnknownLines
            | Self::World(_)
            | Self::Owner(_)
            | Self::Territory
            | Self::Ages => {
                return None;
            }
            Self::BoundaryCells => {
                "its boundary cells were left out, so it may evolve differently than in Golly"
            }
            Self::Characters => "some characters of its notes were not UTF-8, and were replaced",
            Self::HeaderField(name) => {
                return Some(format!(
                    "the header's field {name} is unknown, and was left out"
                ));
            }
            Self::Generation => "its generation is no number of 64 bits, so it starts again at 0",
            Self::Strains => {
                "its lines of strains do not match the grid, so every cell is User 1's"
            }
            Self::Diversities => {
                "MCell's diversities, such as noise and black holes, were left out"
            }
            Self::LowerRows => "under an elementary rule, only its top row is run",
            Self::OtherPattern => "it holds more than one pattern, and only one was read",
            Self::Timeline => "it is a timeline, of which only the present generation was read",
            Self::StaleLines { subjects, cause } => {
                return Some(format!(
                    "{cause}, so it opens without {}",
                    listed(subjects, "or")
                ));
            }
        };
        Some(warning.to_owned())
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Marks => write!(f, "the marks of LifeHistory or LifeSuper"),
            Self::BoundaryCells => write!(f, "the boundary cells"),
            Self::Characters => write!(f, "the characters that are not UTF-8"),
            Self::LongNotes => write!(f, "the text past the limits on notes"),
            Self::UnknownLines => write!(f, "the lines that Duolife does not know"),
            Self::HeaderField(name) => write!(f, "the header's field {name}"),
            Self::Generation => write!(f, "the generation"),
            Self::Strains => write!(f, "the strains that do not match the cells"),
            Self::Ages => write!(f, "MCell's ages"),
            Self::Diversities => write!(f, "MCell's diversities"),
            Self::LowerRows => write!(f, "the rows below the top one"),
            Self::OtherPattern => write!(f, "the other patterns"),
            Self::RuleFile => write!(f, "the @RULE section"),
            Self::Timeline => write!(f, "the timeline's other frames"),
            Self::SurroundingText => write!(f, "the text around the pattern"),
            Self::World(kind) => write!(f, "the cells as the {} world has them", kind.name),
            Self::Owner(strain) => write!(f, "the cells as User {}'s", strain.index() + 1),
            Self::Territory => write!(f, "the territory"),
            Self::StaleLines { subjects, .. } => {
                write!(f, "{} of its earlier cells", listed(subjects, "and"))
            }
        }
    }
}
