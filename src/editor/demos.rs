//! The things that an empty tab offers to try, each of which begins with one click.

use std::sync::Arc;

use super::document::{Contents, Document};
use super::duels;
use super::error::EditorError;
use super::preferences::Preferences;
use super::tabs::Tabs;
use crate::engine::{Board, Grid, Progress, Rect, Rules, Soup, fresh_seed};
use crate::game::{Difficulty, DuelKind, DuelSetup};
use crate::pattern::{Pattern, Setup};
use crate::simulation::{Action, Speed};
use crate::world::World;

#[derive(Debug, PartialEq, Eq)]
pub struct Demo {
    pub title: &'static str,
    /// Short enough for one line of the narrowest panel.
    pub summary: &'static str,
    /// The cells whose width its picture shows, and about whose middle row.
    pub pictured: Rect,
    /// The part to show at first, if the whole is too small to be made out.
    close_up: Option<Rect>,
    opens: DemoContent,
}

#[derive(Debug, PartialEq, Eq)]
enum DemoContent {
    /// A built-in scene, by its key, and the speed that suits it.
    Scene(&'static str, Speed),
    Duel,
}

pub static DEMOS: [Demo; 4] = [
    Demo {
        title: "Watch a Contest",
        summary: "Two strains and a comeback",
        pictured: Rect::new(17, 36, 62, 1),
        close_up: None,
        opens: DemoContent::Scene("comeback", Speed(25)),
    },
    Demo {
        title: "Meet the Mutualists",
        summary: "Gliders that need both strains",
        pictured: Rect::new(1, 8, 17, 1),
        close_up: None,
        opens: DemoContent::Scene("mutualist-flock", Speed(100)),
    },
    Demo {
        title: "Play a Duel",
        summary: "You against the computer",
        pictured: Rect::new(2, 8, 18, 1),
        close_up: None,
        opens: DemoContent::Duel,
    },
    Demo {
        title: "Visit the Pasture",
        summary: "Grass, sheep and wolves",
        pictured: Rect::new(85, 71, 12, 1),
        close_up: Some(Rect::new(60, 56, 38, 30)),
        opens: DemoContent::Scene("sheep-and-wolves", Speed(100)),
    },
];

impl Demo {
    /// A duel would take the place of a shared board, so it is not offered at one.
    pub(super) fn can_begin_from(&self, document: &Document) -> bool {
        self.opens != DemoContent::Duel || !document.session().is_shared()
    }

    /// A world to draw its picture from.
    pub fn illustration(&self) -> Result<Arc<dyn World>, EditorError> {
        match self.opens {
            DemoContent::Scene(key, _) => Ok(scene(key)?.world().clone()),
            DemoContent::Duel => {
                let mut board = Board::new(Grid::STARTER);
                board.fill(board.grid().extent(), Soup::new(0.35, 1))?;
                Ok(Arc::new(board))
            }
        }
    }
}

/// Whether a tab is as a new one is, so that the side panel would have nothing to tell of it.
pub fn deserves_welcome(document: &Document) -> bool {
    let board = document.board();
    document.is_untouched()
        && !document.has_chosen_grid()
        && board.kind().has_strains
        && board.rules() == Rules::default()
}

pub fn begin(tabs: &mut Tabs, preferences: &Preferences, demo: &Demo) -> Result<(), EditorError> {
    let DemoContent::Scene(key, speed) = demo.opens else {
        let mut setup = DuelSetup::new(DuelKind::Turns, fresh_seed());
        setup.computer = Some((tabs.front().user().other(), Difficulty::Easy));
        return duels::start(tabs, preferences, setup);
    };

    let contents = scene(key)?;
    let description = contents.notes.comments().join(" ");
    let document = tabs.open_from_front(contents, preferences)?;
    if let Some(area) = demo.close_up {
        document.fit_to(area);
    }
    document.act(Action::SetSpeed(speed));
    document.act(Action::Toggle);
    document.say(description);
    Ok(())
}

fn scene(key: &str) -> Result<Contents, EditorError> {
    let pattern = Pattern::built_in(key).unwrap_or_default();
    let world = Setup::default().world_for(Some(&pattern))?;
    Ok(Contents::from_pattern(
        world,
        &pattern,
        None,
        &Progress::default(),
    ))
}
