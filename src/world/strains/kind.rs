//! The description of the two-strain world. It is the default kind, so records, counts and clips
//! need it before they know of any [`World`](crate::world::World).

use crate::engine::Strain::{First, Second};
use crate::engine::{Grid, Rule};
use crate::world::kind::KindId;
use crate::world::{Brushes, CountKind, Kind, Look};

pub static STRAINS: &Kind = &Kind {
    id: KindId::Strains,
    name: "strains",
    label: "Two Strains",
    summary: "Life with two species",
    about: "A dead cell with three live neighbors is born, and a live cell with two or three \
            survives. Both strains count as neighbors. A newborn takes the strain of most of its \
            parents. A cell is the territory of the strain that last lived on it.",
    hint: "Click or drag to draw, right-click for shapes, then press Space to start.",
    legend: &[
        ("User 1", Look::Strain(First)),
        ("User 2", Look::Strain(Second)),
    ],
    letters: ".OI",
    counts: &[
        CountKind {
            key: "first",
            label: "User 1",
            look: Look::Strain(First),
            heading: "Population",
        },
        CountKind {
            key: "second",
            label: "User 2",
            look: Look::Strain(Second),
            heading: "Population",
        },
        CountKind {
            key: "first_territory",
            label: "User 1",
            look: Look::Strain(First),
            heading: "Territory",
        },
        CountKind {
            key: "second_territory",
            label: "User 2",
            look: Look::Strain(Second),
            heading: "Territory",
        },
    ],
    settings: &[],
    brushes: Brushes::Strains,
    grid: Grid::STARTER,
    has_strains: true,
    rule: Some(Rule::LIFE),
    has_markers: false,
    has_selection: true,
    lettered_rule: None,
};
