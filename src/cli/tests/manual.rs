//! Makes the manual's tables of flags from the code.

use clap::{Arg, Command, CommandFactory};

use crate::cli::Arguments;
use crate::testing::assert_generated;

/// A command that takes more board options than this does not name them one by one.
const MAX_NAMED: usize = 5;

fn is_board_option(flag: &Arg) -> bool {
    flag.get_help_heading().is_some()
}

fn row(flag: &Arg) -> String {
    let mut names = format!("`{flag}`");
    if let Some(letter) = flag.get_short() {
        names = format!("`-{letter}`, {names}");
    }

    let mut meaning = flag.get_help().unwrap().to_string().replace('|', "\\|");
    if let Some(default) = flag.get_default_values().first()
        && flag.get_action().takes_values()
    {
        meaning.push_str(&format!(" (default: {})", default.display()));
    }
    format!("| {names} | {meaning} |\n")
}

fn table(flags: &[&Arg]) -> String {
    let mut rows = String::new();
    for flag in flags {
        let is_automatic = matches!(flag.get_id().as_str(), "help" | "version");
        if !is_automatic && flag.get_help().is_some() {
            rows.push_str(&row(flag));
        }
    }

    if rows.is_empty() {
        return rows;
    }
    format!("\n| Argument | Meaning |\n|---|---|\n{rows}")
}

/// A command's board options, and its own flags.
fn flags_of(command: &Command) -> (Vec<&Arg>, Vec<&Arg>) {
    command
        .get_arguments()
        .partition(|flag| is_board_option(flag))
}

fn sentence_about(board_options: &[&Arg]) -> String {
    if board_options.is_empty() {
        return String::new();
    }
    if board_options.len() > MAX_NAMED {
        return " Takes the board options.".to_owned();
    }

    let mut names = Vec::new();
    for flag in board_options {
        names.push(format!("`--{}`", flag.get_long().unwrap()));
    }
    format!(" Takes {}.", names.join(", "))
}

fn section(command: &Command) -> String {
    let (board_options, own_flags) = flags_of(command);
    format!(
        "\n## {}\n\n{}.{}\n{}",
        command.get_name(),
        command.get_about().unwrap(),
        sentence_about(&board_options),
        table(&own_flags)
    )
}

#[test]
fn the_generated_tables_of_flags_match_the_code() {
    let mut program = Arguments::command();
    program.build();

    let (board_options, _) = flags_of(&program);
    let mut text = format!("## Board options\n{}", table(&board_options));
    for command in program.get_subcommands() {
        if !command.is_hide_set() && command.get_name() != "help" {
            text.push_str(&section(command));
        }
    }

    assert_generated("docs/flags.md", &text);
}
