//! The cases of Hensel's notation: the ways to arrange a cell's live neighbors, whichever way they
//! are turned or flipped.

use std::sync::LazyLock;

use super::block::{Block, Neighborhood};
use crate::engine::Orientation;

/// The cases of up to four neighbors, in the order of their letters. Those of five to seven are
/// the complements of those of three to one.
const PICTURES: [(char, &[u8; 11]); 31] = [
    ('c', b"O../.../..."),
    ('e', b".O./.../..."),
    ('a', b"OO./.../..."),
    ('c', b"O.O/.../..."),
    ('e', b".O./O../..."),
    ('i', b".../O.O/..."),
    ('k', b"O../..O/..."),
    ('n', b"..O/.../O.."),
    ('a', b"OO./O../..."),
    ('c', b"O.O/.../O.."),
    ('e', b".O./O.O/..."),
    ('i', b"OOO/.../..."),
    ('j', b".OO/O../..."),
    ('k', b".O./..O/O.."),
    ('n', b"O.O/O../..."),
    ('q', b".OO/.../O.."),
    ('r', b"O../O.O/..."),
    ('y', b"O../..O/O.."),
    ('a', b"OOO/O../..."),
    ('c', b"O.O/.../O.O"),
    ('e', b".O./O.O/.O."),
    ('i', b"O.O/O.O/..."),
    ('j', b".O./O.O/O.."),
    ('k', b"OO./..O/O.."),
    ('n', b"OOO/.../O.."),
    ('q', b".OO/..O/O.."),
    ('r', b"OO./O.O/..."),
    ('t', b"O../O.O/O.."),
    ('w', b".OO/O../O.."),
    ('y', b"O.O/..O/O.."),
    ('z', b"..O/O.O/O.."),
];

static CASES: LazyLock<Vec<Case>> = LazyLock::new(all_cases);

/// One arrangement of live neighbors, in all of its orientations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// A count that has only one case has no letter.
    pub letter: Option<char>,
    /// The first is how it is usually drawn. Their middles are dead.
    pub blocks: [Block; 8],
}

impl Case {
    fn new(letter: Option<char>, picture: Block) -> Self {
        let blocks = Orientation::ALL.map(|orientation| picture.turned(orientation));
        Self { letter, blocks }
    }

    /// The cases of so many neighbors, in the order of their letters.
    pub fn with_count(count: usize) -> impl Iterator<Item = &'static Self> {
        CASES.iter().filter(move |case| case.count() == count)
    }

    /// The case of a block's neighbors.
    pub fn of(block: Block) -> Option<&'static Self> {
        let neighbors = block.with_middle(false);
        CASES.iter().find(|case| case.blocks.contains(&neighbors))
    }

    pub fn picture(&self) -> Block {
        self.blocks[0]
    }

    pub fn count(&self) -> usize {
        self.picture().live_neighbors()
    }

    /// Such as `2a`.
    pub fn name(&self) -> String {
        let mut name = self.count().to_string();
        name.extend(self.letter);
        name
    }
}

fn all_cases() -> Vec<Case> {
    let mut cases = vec![
        Case::new(None, Block::EMPTY),
        Case::new(None, Block::EMPTY.complement()),
    ];
    for (letter, picture) in PICTURES {
        let block = Block::pictured(picture);
        cases.push(Case::new(Some(letter), block));
        if 2 * block.live_neighbors() < Neighborhood::Moore.size() {
            cases.push(Case::new(Some(letter), block.complement()));
        }
    }
    cases
}
