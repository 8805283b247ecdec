//! The flags that describe a board. They mean the same in every command.

use std::path::{Path, PathBuf};

use clap::Args;

use super::BOARD_HEADING;
use super::rules::RuleOptions;
use super::seed::SeedAndThreads;
use super::values;
use super::world_settings::WorldSettings;
use crate::cli::failure::{Failure, UsageError};
use crate::engine::{Edges, Point, Rect, Soup};
use crate::pattern::{Pattern, Setup, course, disk};
use crate::world::{ELEMENTARY, ELEMENTARY_RULE, Kind, World};

const DEFAULT_DENSITY: f64 = 0.35;

/// The grid that a shape gets when neither its file nor a flag gives it a size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DefaultGrid {
    Plane,
    WithEdges,
}

#[derive(Args, Debug)]
pub struct BoardOptions {
    /// The board's size; with --edges unbounded, the size of the random cells
    #[arg(long, value_name = "WxH", value_parser = values::size, help_heading = BOARD_HEADING)]
    pub size: Option<(u64, u64)>,

    /// wrap, bounded or unbounded (default: the file's, else wrap where there is a size)
    #[arg(
        long,
        value_parser = values::edges(),
        hide_possible_values = true,
        help_heading = BOARD_HEADING
    )]
    edges: Option<Edges>,

    /// Where the top-left corner of the file's frame goes (default: a saved board's own place,
    /// else centered)
    #[arg(
        long,
        value_name = "X,Y",
        value_parser = values::position,
        allow_hyphen_values = true,
        help_heading = BOARD_HEADING
    )]
    at: Option<Point>,

    #[command(flatten)]
    pub rules: RuleOptions,

    /// Start from random cells: a density from 0 to 1, or like 35%
    #[arg(long, value_name = "DENSITY", value_parser = values::density, help_heading = BOARD_HEADING)]
    pub random: Option<f64>,

    /// How many strains --random makes
    #[arg(
        long,
        value_name = "1|2",
        default_value_t = 2,
        value_parser = clap::value_parser!(u8).range(1..=2),
        help_heading = BOARD_HEADING
    )]
    strains: u8,

    /// The first strain's share of the cells that --random makes (default: 50%)
    #[arg(long, value_name = "SHARE", value_parser = values::share, help_heading = BOARD_HEADING)]
    pub share: Option<f64>,

    #[command(flatten)]
    pub seed_and_threads: SeedAndThreads,

    /// strains, decay, pasture or elementary (default: the file's, else strains)
    #[arg(
        long,
        value_parser = values::world(),
        hide_possible_values = true,
        help_heading = BOARD_HEADING
    )]
    world: Option<&'static Kind>,

    /// A CSV file of sheep and wolves, for the pasture
    #[arg(long, value_name = "FILE", help_heading = BOARD_HEADING)]
    agents: Option<PathBuf>,

    #[command(flatten)]
    settings: WorldSettings,
}

impl BoardOptions {
    /// Whether any flag says what the board is like.
    pub fn has_board_flag(&self) -> bool {
        !self.given_board_flags().is_empty()
    }

    /// The flags that were given to say what the board is like.
    pub fn given_board_flags(&self) -> Vec<String> {
        let mut flags = names_of_given(&[
            ("--size", self.size.is_some()),
            ("--edges", self.edges.is_some()),
            ("--at", self.at.is_some()),
            ("--rule", self.rules.has_rule()),
            ("--second-rule", self.rules.has_second_rule()),
            ("--reproduction", self.rules.reproduction.is_some()),
            ("--kill", self.rules.kill.is_some()),
            ("--conversion", self.rules.conversion.is_some()),
            ("--random", self.random.is_some()),
            ("--world", self.world.is_some()),
            ("--agents", self.agents.is_some()),
        ]);
        for key in self.settings.given().keys() {
            flags.push(format!("--{key}"));
        }
        flags
    }

    /// The flags that were given which only affect the random cells.
    pub fn given_random_flags(&self) -> Vec<String> {
        names_of_given(&[
            ("--strains", self.strains != 2),
            ("--share", self.share.is_some()),
            ("--seed", self.seed_and_threads.given_seed().is_some()),
        ])
    }

    /// Asks for random cells, unless the flags describe a board that has a start of its own.
    pub fn default_to_random(&mut self) {
        let is_elementary =
            self.world == Some(ELEMENTARY) || self.rules.elementary_rule().is_some();
        if self.random.is_none() && !is_elementary {
            self.random = Some(DEFAULT_DENSITY);
        }
    }

    /// The world that a file and these flags describe.
    pub fn build(
        &self,
        pattern: Option<&Pattern>,
        default_grid: DefaultGrid,
    ) -> Result<Box<dyn World>, Failure> {
        let (world, _) = self.build_with_frame(pattern, default_grid)?;
        Ok(world)
    }

    /// The same, with where the file's frame lies on that world.
    pub fn build_with_frame(
        &self,
        pattern: Option<&Pattern>,
        default_grid: DefaultGrid,
    ) -> Result<(Box<dyn World>, Option<Rect>), Failure> {
        self.seed_and_threads.start_threads();

        let mut setup = self.setup(default_grid)?;
        self.check(&setup, pattern)?;
        self.add_randomness(&mut setup, pattern);

        let mut world = setup.world_for(pattern)?;
        if let Some(path) = &self.agents {
            world = with_agents(&*world, path)?;
        }
        let frame = pattern.and_then(|pattern| setup.frame_for(pattern));
        Ok((world, frame))
    }

    /// The files that these flags read.
    pub fn files(&self) -> Vec<&Path> {
        let mut files = self.rules.files();
        files.extend(self.agents.as_deref());
        files
    }

    pub fn has_grid_flag(&self) -> bool {
        self.size.is_some() || self.edges.is_some()
    }

    pub fn has_random_flag(&self) -> bool {
        self.random.is_some()
    }

    fn setup(&self, default_grid: DefaultGrid) -> Result<Setup, Failure> {
        let mut setup = Setup {
            kind: self.world,
            size: self.size,
            edges: self.edges,
            at: self.at,
            rules: self.rules.overrides()?,
            settings: self.settings.given().clone(),
            prefers_edges: default_grid == DefaultGrid::WithEdges,
            ..Setup::default()
        };
        if let Some(number) = self.rules.elementary_rule() {
            setup.kind = self.world.or(Some(ELEMENTARY));
            let key = ELEMENTARY_RULE.key.to_owned();
            setup.settings.insert(key, number.into());
        }
        Ok(setup)
    }

    /// A fresh seed is reported, so one is chosen only where it makes a difference.
    fn add_randomness(&self, setup: &mut Setup, pattern: Option<&Pattern>) {
        let kind = setup.kind_for(pattern);
        let is_saved_with_seed = pattern.is_some_and(|pattern| pattern.kind() == kind);
        let animals_need_seed = kind.has_markers && !is_saved_with_seed;
        if self.random.is_none() && !animals_need_seed {
            setup.seed = self.seed_and_threads.given_seed();
            return;
        }

        let seed = self.seed_and_threads.choose_seed();
        setup.seed = Some(seed);
        if let Some(density) = self.random {
            setup.soup = Some(Soup {
                density,
                two_strains: self.strains == 2,
                seed,
                share: self.share.unwrap_or(Soup::EVEN_SHARE),
            });
        }
    }

    fn check(&self, setup: &Setup, pattern: Option<&Pattern>) -> Result<(), UsageError> {
        let kind = setup.kind_for(pattern);
        if let Some(flag) = self.meaningless_flag(setup, kind) {
            let world = kind.name;
            return Err(UsageError::MeaninglessFlag { flag, world });
        }

        let is_mixed_soup = self.random.is_some() && self.strains == 2 && kind.has_strains;
        if self.share.is_some() && !is_mixed_soup {
            return Err(UsageError::ShareWithoutSoup);
        }

        if setup.size_for(pattern).is_some() {
            return Ok(());
        }
        if let Some(edges @ (Edges::Wrap | Edges::Bounded)) = self.edges {
            return Err(UsageError::EdgesWithoutSize(edges));
        }
        if self.random.is_some() {
            return Err(UsageError::RandomWithoutSize);
        }
        Ok(())
    }

    /// The first flag that a world of `kind` has no use for.
    fn meaningless_flag(&self, setup: &Setup, kind: &Kind) -> Option<String> {
        for key in setup.settings.keys() {
            if kind.settings.iter().any(|setting| setting.key == key) {
                continue;
            }
            if key == ELEMENTARY_RULE.key {
                return Some("an elementary --rule".to_owned());
            }
            return Some(format!("--{key}"));
        }

        let flag = if setup.rules.life.is_some() && kind.rule.is_none() {
            "a --rule of births and survivals"
        } else if self.rules.has_second_rule() && !kind.has_strains {
            "--second-rule"
        } else if self.rules.concerns_strains() && !kind.has_strains {
            "a switch for strains"
        } else if self.agents.is_some() && !kind.has_markers {
            "--agents"
        } else if self.edges == Some(Edges::Unbounded) && !kind.has_strains {
            "--edges unbounded"
        } else {
            return None;
        };
        Some(flag.to_owned())
    }
}

fn names_of_given(flags: &[(&str, bool)]) -> Vec<String> {
    let given = flags.iter().filter(|(_, is_given)| *is_given);
    given.map(|(name, _)| name.to_string()).collect()
}

/// `world` with the animals of a course file in place of its own.
fn with_agents(world: &dyn World, path: &Path) -> Result<Box<dyn World>, Failure> {
    let board = world.grid().extent();
    let mut record = world.record();
    record.markers = disk::open(path, |bytes| course::read_agents(bytes, board))?;
    Ok(record.build()?)
}
