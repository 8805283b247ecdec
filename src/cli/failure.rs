//! Why a command failed, in the command line's own words, and the exit status that says so.

use std::io;
use std::path::PathBuf;

use crate::cli::output::printing::print_message;
use crate::engine::{BoardError, Edges};
use crate::lab::Shard;
use crate::lab::experiment::{Difference, MergeError};
use crate::lab::run_file::{PairingShardError, RunFileError};
use crate::lab::tournament::RuleConflict;
use crate::pattern::{FileError, SetupError, plain};

pub const BAD_INPUT: u8 = 1;
pub const BAD_USAGE: u8 = 2;
pub const INTERRUPTED: u8 = 130;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Usage(#[from] UsageError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}{advice}", advice = advice_on(.0))]
    RuleConflict(#[from] RuleConflict),
    #[error(
        "{} holds the results of an earlier run; name another folder, or give --replace",
        plain(&.0.to_string_lossy())
    )]
    FolderHoldsResults(PathBuf),
    #[error(transparent)]
    Resume(#[from] ResumeError),
    #[error("Duolife has no rule {0}; say what to use with --rule")]
    UnsupportedRule(String),
    #[error("Duolife has no grid {0}; say what to use with --edges")]
    UnsupportedGrid(String),
    #[error(
        "{cells} cells over {width} x {height} are past the limit for printing; count them with \
         --json, or save them as macrocell with -o OUT.mc"
    )]
    TooLargeToPrint { cells: u64, width: u64, height: u64 },
    #[error("{} would lose {lost}; write to another file", path.display())]
    WouldLose { path: PathBuf, lost: String },
    #[error("{} holds {found} pattern files; the limit is 1 to {limit}", folder.display())]
    FolderOfShapes {
        folder: PathBuf,
        found: usize,
        limit: usize,
    },
    #[error("only the strains world can be analyzed")]
    NothingToAnalyze,
    #[cfg(not(all(feature = "desktop", feature = "net")))]
    #[error("this build lacks that; build Duolife with --features {0}")]
    MissingFeatures(&'static str),
    #[cfg(feature = "desktop")]
    #[error(transparent)]
    Window(#[from] crate::desktop::WindowFailure),
    #[cfg(feature = "net")]
    #[error(transparent)]
    Server(#[from] crate::net::ServerError),
    #[cfg(feature = "net")]
    #[error(transparent)]
    Store(crate::net::StoreError),
    /// The server can start from the file, but must not save over it.
    #[cfg(feature = "net")]
    #[error("{0}\nIt was left alone. To start from it, give it as FILE and --save another name.")]
    NotForSaving(crate::net::StoreError),
    /// Each has been reported already.
    #[error("some files could not be read")]
    SomeFilesFailed,
    /// Each is reported in turn.
    #[error("several things failed")]
    Several(Vec<Failure>),
}

/// Arguments that cannot work, whatever the files hold.
#[derive(Debug, thiserror::Error)]
pub enum UsageError {
    #[error("give a FILE, or --random with --size")]
    NothingToRun,
    #[error("OUT must end in .cells, .rle, .mc or .mc.gz")]
    ConvertExtension,
    #[error("OUT must end in .cells, .rle, .mc, .mc.gz, .png or .gif")]
    RunExtension,
    #[error("--one-strain writes RLE or macrocell, so OUT must end in .rle, .mc or .mc.gz")]
    OneStrainExtension,
    #[error("{} and {} are the same file", .0[0], .0[1])]
    OutputsAreOneFile([&'static str; 2]),
    #[error("{flag} would overwrite {}, which is an input", path.display())]
    OutputIsInput { flag: &'static str, path: PathBuf },
    #[error("{flag} means nothing in the {world} world")]
    MeaninglessFlag { flag: String, world: &'static str },
    #[error("--edges {0} needs --size")]
    EdgesWithoutSize(Edges),
    #[error("--random needs --size")]
    RandomWithoutSize,
    #[error("only the strains world has --territory")]
    TerritoryWithoutStrains,
    #[error("only the strains world has a --verdict")]
    VerdictWithoutStrains,
    #[error("--share needs --random, with two strains")]
    ShareWithoutSoup,
    #[error("--engine tree skips generations, and {0} needs every one")]
    TreeSkipsGenerations(&'static str),
    #[error("--engine tree needs the unbounded plane, and this board has edges")]
    TreeWithEdges,
    #[error("an elementary rule has no strains; give a --rule such as B3/S23")]
    ElementaryRuleForStrains,
    #[error("an elementary row is bounded or wraps")]
    UnboundedRow,
    #[error("--save-trial takes 1 to {games}, and saves to an .rle file")]
    BadTrial { games: u64 },
    #[error("a tournament needs two or more shapes")]
    TooFewShapes,
    #[error("a match takes two shapes")]
    NotTwoShapes,
    #[error("there is no run to go on with, so give {0}")]
    NothingToResume(&'static str),
    #[error("--shard splits the soups of a census, so it needs --soups")]
    ShardWithoutSoups,
    #[error("a shard saves no shapes; give --output to --merge")]
    FolderForShard,
    #[error("a census takes one FILE, or several shards with --merge")]
    SeveralBoards,
    #[error("{0} means nothing for the soups of a census")]
    NotForSoups(String),
    #[cfg(feature = "net")]
    #[error(transparent)]
    BadLink(crate::net::LinkError),
}

/// Why a command cannot go on from a checkpoint, or from shards.
#[derive(Debug, thiserror::Error)]
pub enum ResumeError {
    #[error("{}: {cause}", plain(&file.to_string_lossy()))]
    BadFile { file: PathBuf, cause: RunFileError },
    #[error("{}: {cause}", plain(&file.to_string_lossy()))]
    BadShard { file: PathBuf, cause: MergeError },
    #[error("{}: {cause}", plain(&file.to_string_lossy()))]
    BadPairingShard {
        file: PathBuf,
        cause: PairingShardError,
    },
    #[error(transparent)]
    Merge(MergeError),
    #[error(transparent)]
    PairingMerge(PairingShardError),
    #[error("--checkpoint needs an ordinary file")]
    NotAFile,
    #[error("{} is the checkpoint of a run that is still going", plain(&.0.to_string_lossy()))]
    InUse(PathBuf),
    #[error("{} holds several shards, and a checkpoint is one run", plain(&.0.to_string_lossy()))]
    SeveralRuns(PathBuf),
    #[error("the checkpoint is of shard {0}; name another file")]
    OtherShard(Shard),
    #[error(
        "the checkpoint is of a run {}; leave out what differs to go on with it, or name another file",
        in_words(.0)
    )]
    CheckpointDiffers(Difference),
    #[error("the shards were played {}", in_words(.0))]
    ShardsDiffer(Difference),
}

fn in_words(difference: &Difference) -> String {
    match difference {
        Difference::Flag {
            flag,
            stored: Some(value),
        } => format!("with another {flag} ({value})"),
        Difference::Flag { flag, stored: None } => format!("without {flag}"),
        Difference::Inputs => "with other patterns".to_owned(),
    }
}

impl Failure {
    /// Every failure among the outcomes of steps that did not depend on each other.
    pub fn all(outcomes: impl IntoIterator<Item = Result<(), Self>>) -> Result<(), Self> {
        let failures: Vec<Self> = outcomes.into_iter().filter_map(Result::err).collect();
        if failures.is_empty() {
            return Ok(());
        }
        Err(Self::Several(failures))
    }

    /// Says what went wrong, unless there is nothing to add, and gives the exit status.
    pub fn report(&self) -> u8 {
        match self {
            // The reader closed the pipe, as `head` does when it has enough.
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            Self::Board(BoardError::Cancelled) => INTERRUPTED,
            Self::SomeFilesFailed => BAD_INPUT,
            Self::Several(failures) => {
                let mut status = 0;
                for failure in failures {
                    status = status.max(failure.report());
                }
                status
            }
            Self::Usage(_) => {
                self.print();
                BAD_USAGE
            }
            _ => {
                self.print();
                BAD_INPUT
            }
        }
    }

    fn print(&self) {
        for line in format!("error: {self}").lines() {
            print_message(line);
        }
    }
}

impl From<SetupError> for Failure {
    fn from(error: SetupError) -> Self {
        match error {
            SetupError::UnsupportedRule(rule) => Self::UnsupportedRule(rule),
            SetupError::UnsupportedGrid(grid) => Self::UnsupportedGrid(grid),
            SetupError::Board(error) => Self::Board(error),
        }
    }
}

#[cfg(feature = "net")]
impl From<crate::net::StoreError> for Failure {
    fn from(error: crate::net::StoreError) -> Self {
        use crate::net::StoreError::{OtherFormat, WouldLoseContent, WouldLoseHistory};

        match error {
            OtherFormat(_) | WouldLoseContent { .. } | WouldLoseHistory { .. } => {
                Self::NotForSaving(error)
            }
            _ => Self::Store(error),
        }
    }
}

/// What follows the cause of a conflict.
fn advice_on(conflict: &RuleConflict) -> String {
    match conflict {
        RuleConflict::Differs { setting, .. } => format!("; say which to use with --{setting}"),
        RuleConflict::TwoRules(_) => "; say which to use with --rule".to_owned(),
        RuleConflict::SecondRuleAmongMany(_) => "; save each shape with its own rule".to_owned(),
        RuleConflict::Rules(_) => String::new(),
    }
}
