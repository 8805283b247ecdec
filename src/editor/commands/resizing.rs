//! Changing a board's size or edges. No cell is dropped without a question.

use crate::editor::dialogs::Dialog;
use crate::editor::document::Document;
use crate::editor::error::EditorError;
use crate::editor::jobs;
use crate::editor::state::Editor;
use crate::engine::{BoardError, Edges, Grid, Point, Progress, Rect};
use crate::simulation::{Action, Edit, Playback};
use crate::world::World;

/// The empty cells on each side of the live ones, when a board is made to hold them.
const MARGIN: i64 = 10;

/// A new grid, where the cells go on it, and how many would be left off.
#[derive(Clone, Copy, Debug)]
pub struct Resizing {
    pub grid: Grid,
    offset: Point,
    pub dropped: u64,
    kind: ResizeKind,
}

/// What the user asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ResizeKind {
    /// This size, which new tabs then get too.
    Size,
    Edges,
}

impl Resizing {
    /// For a grid that has room for the whole of the present one.
    fn growing_to(grid: Grid, kind: ResizeKind) -> Self {
        Self {
            grid,
            offset: Point::default(),
            dropped: 0,
            kind,
        }
    }

    /// A board keeps its top-left corner, and the plane gets the grid around its live cells.
    fn of(world: &dyn World, grid: Grid, kind: ResizeKind) -> Self {
        let mut offset = Point::default();
        if world.grid().rect().is_none()
            && let Some(cells) = world.extent()
        {
            offset = grid.extent().center().minus(cells.center());
        }
        Self {
            grid,
            offset,
            kind,
            dropped: world.count_outside(grid.extent().moved(offset.negated())),
        }
    }
}

/// The board's edges, unless they only stand in for a grid that Duolife lacks.
pub fn edges_in_force(document: &Document) -> Option<Edges> {
    let lacks_grid = document
        .unsupported()
        .is_some_and(|lacked| lacked.grid().is_some());
    (!lacks_grid).then(|| document.board().grid().edges())
}

/// The board, or where there is none, the size last chosen.
pub fn usual_area(editor: &Editor) -> Rect {
    let board = editor.front().board().grid().rect();
    board.unwrap_or(editor.preferences().grid().extent())
}

pub fn set_size(editor: &mut Editor, width: u64, height: u64) {
    let present = editor.front().board().grid();
    let edges = match present.edges() {
        Edges::Unbounded => Edges::Wrap,
        edges => edges,
    };
    match Grid::new(edges, width, height) {
        Ok(grid) if grid.extent().encloses(present.extent()) => {
            resize(editor, Resizing::growing_to(grid, ResizeKind::Size));
        }
        Ok(grid) => resize_after_counting(editor, ResizeKind::Size, move |_| Ok(grid)),
        Err(error) => editor.fail(error),
    }
}

/// A board that is made from the plane is as large as its live cells need.
pub fn set_edges(editor: &mut Editor, edges: Edges) {
    let usual = usual_area(editor);
    if editor.front().board().grid().rect().is_none() {
        resize_after_counting(editor, ResizeKind::Edges, move |world| {
            grid_around(world, edges, usual)
        });
        return;
    }
    match Grid::new(edges, usual.width as u64, usual.height as u64) {
        Ok(grid) => resize(editor, Resizing::growing_to(grid, ResizeKind::Edges)),
        Err(error) => editor.fail(error),
    }
}

fn grid_around(world: &dyn World, edges: Edges, usual: Rect) -> Result<Grid, BoardError> {
    let cells = world.extent().unwrap_or_default();
    let side = |usual: i64, needed: i64| {
        if needed <= usual {
            usual as u64
        } else {
            (needed + 2 * MARGIN) as u64
        }
    };
    let width = side(usual.width, cells.width);
    let height = side(usual.height, cells.height);
    Grid::new(edges, width, height)
}

/// Holds the board still, counts what the new grid would drop, and asks if that is anything.
fn resize_after_counting(
    editor: &mut Editor,
    kind: ResizeKind,
    grid_for: impl FnOnce(&dyn World) -> Result<Grid, BoardError> + Send + 'static,
) {
    let was_running = editor.front().status().playback == Playback::Running;
    editor.act(Action::Stop);
    let document = editor.front_mut();
    let id = document.id();
    let actions_sent = document.actions_sent();
    let fetch = document.fetch();

    let count = move |progress: &Progress| -> Result<Resizing, EditorError> {
        let world = fetch.wait(progress)?.world;
        Ok(Resizing::of(&*world, grid_for(&*world)?, kind))
    };
    jobs::start(editor, "Resizing", count, move |editor, resizing| {
        if !editor.show_tab(id) {
            return;
        }
        let document = editor.front();
        if document.actions_sent() != actions_sent || document.session().is_shared() {
            editor.say(
                "The board changed while it was being resized, so it keeps its size. Try again.",
            );
        } else if resizing.dropped > 0 {
            editor.ask(Dialog::Shrink(resizing));
        } else {
            resize(editor, resizing);
            if was_running {
                editor.act(Action::Start);
            }
        }
    });
}

pub fn resize(editor: &mut Editor, resizing: Resizing) {
    if resizing.kind == ResizeKind::Size {
        let size = resizing.grid.extent();
        editor.preferences_mut().size = (size.width as u64, size.height as u64);
    }
    editor.front_mut().mark_grid_chosen();
    editor.edit(Edit::Resize(resizing.grid, resizing.offset));
}
