//! Work that is kept through saves, kills and restarts of the real window.

use duolife::{Board, Edges, Grid, Pattern, Strain};

use super::{GUN, assert_same_cells, wait_for_file};
use crate::corpus;
use crate::harness::assert_contains;
use crate::screen::{FIRST, LEFT, SECOND, Screen, Window, wait_until};

fn go_to_generation(screen: &Screen, window: &Window, generation: u64) {
    window.open_dialog("ctrl+g");
    screen.type_text(&generation.to_string());
    window.keys("Return");
}

fn draw_row(board: &mut Board, (left, y): (i64, i64), length: i64) {
    for x in left..left + length {
        board.set((x, y), Some(Strain::Second)).unwrap();
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, zenity and the corpus"]
fn with_the_corpus_all_work_on_a_gun_outlasts_a_kill_a_save_and_a_restart() {
    // A board with edges lets the test find its cells. The gun goes in its middle.
    let screen = Screen::new();
    let window = screen.editor(&["--size", "100x100"]);
    window.keys("ctrl+o");
    screen.choose_file("ctrl+l", &corpus::path(GUN));
    window.wait_for_title("Gosper_glider_gun - Duolife");
    let cells = window.cells(100);
    let mut start = Board::new(Grid::new(Edges::Wrap, 100, 100).unwrap());
    let gun = Pattern::open(corpus::path(GUN)).unwrap();
    gun.place(&mut start, (32, 46), None).unwrap();

    // User 2 draws a row that will not last, runs, and draws a blinker.
    window.keys("2");
    cells.drag(LEFT, (10, 10), (11, 10));
    draw_row(&mut start, (10, 10), 2);
    go_to_generation(&screen, &window, 30);
    cells.drag(LEFT, (10, 20), (12, 20));
    let mut edited = start.clone();
    edited.step(30).unwrap();
    draw_row(&mut edited, (10, 20), 3);
    wait_until("the autosave", || {
        let boards = screen.autosaves();
        boards.iter().any(|board| board.cells().eq(edited.cells()))
    });
    window.kill();

    // The recovered tab rewinds. Its `.cells` file cannot hold the work, so Ctrl+S asks for another.
    let mut window = screen.editor(&[]);
    window.recover();
    window.wait_for_title("Gosper_glider_gun * - Duolife");
    window.keys("Home");
    window.cells(100).wait_for((10, 10), SECOND);
    window.keys("ctrl+s");
    screen.choose_file("ctrl+a", &screen.folder.path("work"));
    window.wait_for_title("work - Duolife");
    assert_same_cells(&wait_for_file(&screen, "work.rle"), &start);

    // Now that the tab has a file that holds everything, Ctrl+S asks nothing.
    go_to_generation(&screen, &window, 30);
    window.keys("ctrl+s");
    wait_until("the second save", || {
        let saved = wait_for_file(&screen, "work.rle").to_board().unwrap();
        saved.cells().eq(edited.cells())
    });
    window.keys("ctrl+q");
    assert_eq!(window.exit_status(), Some(0));

    // It reopens with the later edit, rewinds again, and gives a cropped shape.
    let window = screen.editor(&[]);
    window.keys("ctrl+shift+t");
    window.wait_for_title("work - Duolife");
    let cells = window.cells(100);
    cells.wait_for((10, 20), SECOND);
    window.keys("Home");
    cells.wait_for((10, 10), SECOND);
    cells.wait_for((32, 50), FIRST);
    cells.select((25, 40), (75, 60));
    window.keys("ctrl+shift+e");
    screen.choose_file("ctrl+a", &screen.folder.path("shape"));

    let shape = wait_for_file(&screen, "shape.cells");
    assert!(shape.cells().eq(gun.cells()));
    assert!(!screen.folder.read("shape.cells").contains("duolife/"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn sigterm_makes_a_last_autosave_even_of_a_stroke_in_progress() {
    let screen = Screen::new();
    let window = screen.editor(&[]);
    let cells = window.cells(100);
    cells.click(LEFT, (5, 5));
    wait_until("the first autosave", || !screen.autosaves().is_empty());

    cells.begin_drag(LEFT, (10, 10), (25, 10));
    window.terminate();

    let populations: Vec<_> = screen.autosaves().iter().map(Board::population).collect();
    assert_eq!(populations, [[17, 0]]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_file_that_another_program_changes_is_noticed_and_not_replaced_unasked() {
    let screen = Screen::new();
    screen.folder.write("mine.cells", "OOO\n");
    let window = screen.editor(&["mine.cells"]);
    window.wait_for_title("mine - Duolife");

    screen.folder.write("mine.cells", "!Theirs\nOO\nOO\n");
    window.wait_for_title("mine * - Duolife");
    window.open_dialog("ctrl+s");

    assert_contains(&screen.folder.read("mine.cells"), "Theirs");
}
