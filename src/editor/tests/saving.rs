use super::helpers::{Folder, assert_board, assert_tabs, editor_with, editor_with_a_drawing};
use crate::editor::testing::TestEditor;
use crate::editor::{Button, Command, Dialog, FilePurpose};
use crate::engine::Edges;
use crate::pattern::Pattern;
use crate::testing::{board_of, solid_macrocell};

#[track_caller]
fn assert_caveat(editor: &TestEditor, words: &str) {
    match editor.dialog() {
        Some(Dialog::Caveat(caveat)) => assert!(caveat.contains(words), "{caveat}"),
        other => panic!("the dialog is {other:?}"),
    }
}

#[test]
fn save_shape_crops_the_selection_adds_the_extension_and_fills_the_menu() {
    let folder = Folder::new();
    let mut editor = editor_with("..../.OI./...O");
    editor.select((0, 0), (2, 2));
    editor.choose(FilePurpose::SaveShape, folder.path("pair"));
    assert_eq!(folder.read("pair.cells"), "!Name: pair\n!Strains: AB\nOO\n");

    editor.keys("Escape");
    editor.insert("pair", (0, 0));
    assert_board(&editor, "OI../.OI./...O");
}

#[test]
fn a_file_that_an_added_extension_would_replace_is_asked_about() {
    let folder = Folder::new();
    folder.file("pair.cells", "old");
    let mut editor = editor_with("OI../.OI./...O");
    editor.choose(FilePurpose::SaveLetters, folder.path("pair"));
    assert_eq!(folder.read("pair.cells"), "old");

    editor.confirm();
    assert_eq!(
        folder.read("pair.cells"),
        "!Name: pair\n!\nOI..\n.OI.\n...O\n"
    );
}

#[test]
fn a_typed_extension_chooses_the_format() {
    let folder = Folder::new();
    let mut editor = editor_with("OO.");
    editor.choose(FilePurpose::SaveShape, folder.path("shape.RLE"));
    editor.choose(FilePurpose::SaveBoard, folder.path("board.cells"));

    let rle = "#N shape\nx = 2, y = 1, rule = B3/S23\n2o!\n";
    assert_eq!(folder.read("shape.RLE"), rle);
    assert_eq!(folder.read("board.cells"), "!Name: board\n!\nOO\n");
}

#[test]
fn the_save_dialogs_propose_the_documents_name_and_folder() {
    let folder = Folder::new();
    let elsewhere = Folder::new();
    let mut editor = TestEditor::blank();
    editor.choose(FilePurpose::Open, folder.file("mine.rle", "3o!"));
    editor.choose(FilePurpose::Insert, elsewhere.file("other.rle", "o!"));

    for (key, name) in [
        ("Ctrl+Shift+E", "mine-shape.cells"),
        ("Ctrl+Shift+S", "mine.rle"),
    ] {
        editor.keys(key);
        let request = editor.request.take().unwrap();
        assert_eq!(request.file_name, name);
        assert_eq!(request.folders.first(), Some(&folder.path("")));
    }
}

#[test]
fn a_saved_board_comes_back_whole_with_its_colors() {
    let folder = Folder::new();
    let mut first = editor_with(".../IIO/...");
    first.run(Command::SetColor([9, 9, 9]));
    first.run(Command::KillRule);
    first.run(Command::Step);
    first.choose(FilePurpose::SaveBoard, folder.path("b.rle"));

    let mut second = TestEditor::blank();
    second.choose(FilePurpose::Open, folder.path("b.rle"));
    assert_eq!(second.world().record(), first.world().record());
    assert_eq!(second.style().palette.users, first.style().palette.users);
}

#[test]
fn a_save_names_the_tab_and_takes_its_mark_away() {
    let folder = Folder::new();
    let mut editor = editor_with_a_drawing();
    editor.choose(FilePurpose::SaveBoard, folder.path("first.rle"));
    assert_tabs(&editor, &["first"]);

    editor.click((6, 6));
    assert_tabs(&editor, &["first *"]);
    editor.run(Command::Undo);
    assert_tabs(&editor, &["first"]);
    editor.choose(FilePurpose::SaveBoard, folder.path("second.rle"));
    assert_tabs(&editor, &["second"]);
}

#[test]
fn a_save_has_the_cell_that_was_still_on_its_way() {
    let folder = Folder::new();
    let mut editor = TestEditor::blank();
    editor.begin_drag(Button::Left, false, &[(5, 5)]);
    editor.paths = vec![folder.path("b.rle")];
    editor.execute(Command::Pick(FilePurpose::SaveBoard));
    editor.carry_out_effects();
    editor.settle();

    let saved = Pattern::open(folder.path("b.rle")).unwrap();
    assert_eq!(saved.population(), [1, 0]);
}

#[test]
fn a_cells_file_holds_a_drawing_with_its_rule() {
    let folder = Folder::new();
    let mut editor = editor_with_a_drawing();
    editor.run(Command::SetRule("B36/S23".parse().unwrap()));
    editor.choose(FilePurpose::SaveShape, folder.path("a.cells"));

    let saved = Pattern::open(folder.path("a.cells")).unwrap();
    assert_eq!(saved.rules(), editor.board().rules());
    assert!(!editor.front().is_unsaved());
}

#[test]
fn a_save_that_cannot_hold_the_board_says_so_and_leaves_the_tab_unsaved() {
    let folder = Folder::new();
    let mut editor = editor_with("O..");
    editor.click((2, 0));
    editor.choose(FilePurpose::SaveBoard, folder.path("a.cells"));

    assert_caveat(&editor, "cannot hold");
    assert!(editor.front().is_unsaved());
}

#[test]
fn a_shape_is_joined_across_the_seam() {
    let folder = Folder::new();
    let board = board_of("O....O/O....O/....../......", Edges::Wrap);
    let mut editor = TestEditor::with(Box::new(board));
    editor.choose(FilePurpose::SaveShape, folder.path("block.cells"));
    assert_eq!(folder.read("block.cells"), "!Name: block\n!\nOO\nOO\n");
}

#[test]
fn the_rule_file_for_golly_is_proposed_under_the_rules_name() {
    let folder = Folder::new();
    let mut editor = editor_with("OI");
    editor.run(Command::KillRule);
    let name = editor
        .proposal(Command::Pick(FilePurpose::GollyRule))
        .unwrap();
    editor.choose(FilePurpose::GollyRule, folder.path(&name));

    let heading = format!("@RULE {}\n", name.strip_suffix(".rule").unwrap());
    assert!(folder.read(&name).starts_with(&heading));
}

#[test]
fn a_save_that_cannot_hold_the_ages_says_so() {
    let folder = Folder::new();
    let mut editor = editor_with("O..");
    editor.switch_world("decay");
    editor.keys("N");
    editor.choose(FilePurpose::SaveShape, folder.path("a.cells"));
    assert_caveat(&editor, "the ages");
}

#[test]
fn saving_all_of_a_plain_drawing_as_a_shape_counts_but_a_part_does_not() {
    let folder = Folder::new();
    let mut editor = editor_with_a_drawing();
    editor.click((50, 50));
    editor.select((0, 0), (9, 9));
    editor.choose(FilePurpose::SaveShape, folder.path("part.cells"));
    assert!(editor.front().is_unsaved());

    editor.keys("Escape");
    editor.choose(FilePurpose::SaveShape, folder.path("all.cells"));
    assert!(!editor.front().is_unsaved());
}

#[test]
fn a_tab_whose_file_another_has_replaced_is_unsaved_again() {
    let folder = Folder::new();
    let mut editor = editor_with_a_drawing();
    editor.choose(FilePurpose::SaveBoard, folder.path("b.rle"));
    editor.keys("Ctrl+N");
    editor.click((7, 7));
    editor.choose(FilePurpose::SaveBoard, folder.path("b.rle"));
    assert_tabs(&editor, &["b *", "b"]);
}

#[test]
fn cancel_stops_a_file_from_being_replaced() {
    let saves = [
        (FilePurpose::SaveBoard, "b.rle"),
        (FilePurpose::SaveShape, "b.cells"),
        (FilePurpose::Png, "b.png"),
        (FilePurpose::Gif(2), "b.gif"),
        (FilePurpose::Scores, "b.csv"),
    ];
    for (purpose, name) in saves {
        let folder = Folder::new();
        let mut editor = editor_with_a_drawing();
        editor.holds_jobs = true;
        editor.choose(purpose, folder.file(name, "old"));
        editor.run(Command::CancelTasks);
        editor.release_jobs();

        assert_eq!(folder.read(name), "old");
        assert_eq!(editor.message(), Some("Canceled. No file was changed."));
        assert!(editor.front().is_unsaved());
    }
}

#[test]
fn a_cancel_that_comes_too_late_says_that_the_file_was_saved() {
    let folder = Folder::new();
    let mut editor = editor_with_a_drawing();
    editor.holds_jobs = true;
    editor.choose(FilePurpose::SaveBoard, folder.path("b.rle"));
    let written = editor.run_job().unwrap();
    editor.run(Command::CancelTasks);
    editor.finish(written);
    assert_eq!(editor.message(), Some("Saved b.rle."));
}

#[test]
fn the_score_history_has_every_generation_and_follows_edits() {
    let folder = Folder::new();
    let mut editor = editor_with("OO.../OO...");
    editor.keys("N 2");
    editor.click((4, 0));
    editor.keys("N");
    editor.choose(FilePurpose::Scores, folder.path("s"));

    let scores = "generation,first,second,first_territory,second_territory\n\
                  0,4,0,4,0\n\
                  1,4,1,4,1\n\
                  2,4,0,4,1\n";
    assert_eq!(folder.read("s.csv"), scores);
}

#[test]
fn a_board_of_user_2_can_be_exported_under_the_plain_rule() {
    let folder = Folder::new();
    let mut editor = editor_with("II.");
    editor.choose(FilePurpose::OneStrain, folder.path("plain"));

    let text = folder.read("plain.rle");
    assert!(text.ends_with("rule = B3/S23:P3,1\n2o!\n"), "{text}");
}

#[test]
fn a_huge_board_is_saved_as_macrocell_unless_another_format_is_typed() {
    let folder = Folder::new();
    let mut editor = TestEditor::blank();
    editor.choose(
        FilePurpose::Open,
        folder.file("solid.mc", &solid_macrocell(20)),
    );

    editor.choose(FilePurpose::SaveBoard, folder.path("plain"));
    editor.choose(FilePurpose::SaveBoard, folder.path("small.mc.gz"));
    editor.choose(FilePurpose::SaveBoard, folder.path("refused.rle"));

    for name in ["plain.mc", "small.mc.gz"] {
        let saved = Pattern::open(folder.path(name)).unwrap();
        assert_eq!(saved.population(), [1 << 40, 0]);
    }
    assert!(!folder.path("refused.rle").exists());
}
