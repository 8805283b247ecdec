use super::error_of;
use crate::engine::{Rect, Rule};
use crate::pattern::course::{read_agents, read_rule};
use crate::world::CellState;
use crate::world::pasture::{SHEEP, WOLF};

const BOARD: Rect = Rect::new(0, 0, 5, 5);

/// Each animal's species, x and y.
fn agents(text: &str) -> Vec<(CellState, i64, i64)> {
    let mut agents = Vec::new();
    for animal in read_agents(text.as_bytes(), BOARD).unwrap() {
        agents.push((animal.state, animal.at.x, animal.at.y));
    }
    agents
}

fn agents_error(text: &str) -> String {
    read_agents(text.as_bytes(), BOARD).unwrap_err().to_string()
}

#[test]
fn a_rule_reads_as_spreadsheets_save_it() {
    for text in [
        "2;3\n3",
        "2.0\t3E+00\n;;\n \n3",
        "\u{feff}2,3\r\n3,\r\n",
        "sep=;\n\"2\";\"3\";\n3;;\n\n",
    ] {
        assert_eq!(read_rule(text.as_bytes()), Ok(Rule::LIFE));
    }
}

#[test]
fn agents_read_as_spreadsheets_save_them() {
    for text in [
        "1,2;3,4;\n0,1",
        "\"1,2\",\"3,4\"\r\n\"0,1\",\r\n",
        "Type,x,y\nSheep,1,2\nsheep;3;4\n\nWOLF, 0, 1",
    ] {
        assert_eq!(agents(text), [(SHEEP, 1, 2), (SHEEP, 3, 4), (WOLF, 0, 1)]);
    }
}

#[test]
fn an_empty_first_line_means_no_sheep() {
    assert_eq!(agents("\n0,1"), [(WOLF, 0, 1)]);
}

#[test]
fn an_animal_off_the_board_is_an_error() {
    assert_eq!(
        agents_error("1,2\n5,1"),
        "line 2, column 1: 5,1 is off the board of 5 x 5"
    );
}

#[test]
fn an_animal_between_cells_is_an_error() {
    assert_eq!(
        agents_error("Sheep,1,2.5"),
        "line 1, column 9: \"2.5\" is not a whole number"
    );
}

#[test]
fn a_cell_of_a_world_is_0_or_1() {
    assert_eq!(
        error_of("0;1\n1;2"),
        "line 2, column 3: a cell is 0 or 1, not \"2\""
    );
}
