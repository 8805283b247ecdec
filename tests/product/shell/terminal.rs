//! The program in a real terminal.

use crate::harness::{Folder, assert_contains, eventually};

const PROMPT: &str = "ready:";

/// A shell in a tmux server of its own.
struct Terminal {
    folder: Folder,
}

impl Terminal {
    fn open() -> Self {
        let terminal = Self {
            folder: Folder::new(),
        };
        terminal.tmux(&format!(
            "-u -f /dev/null new-session -d -x 80 -y 24 'PS1={PROMPT} bash --norc'"
        ));
        terminal.wait_for(PROMPT);
        terminal
    }

    fn tmux(&self, arguments: &str) -> String {
        let command = format!("LC_ALL=C.UTF-8 tmux -S socket {arguments}");
        self.folder.shell(&command).text()
    }

    fn type_line(&self, line: &str) {
        self.tmux(&format!("send-keys '{line}' Enter"));
    }

    /// `keys` are tmux's names for them, separated by spaces.
    fn press(&self, keys: &str) {
        self.tmux(&format!("send-keys {keys}"));
    }

    /// Gives the screen, with its color codes, once it shows `text`.
    #[track_caller]
    fn wait_for(&self, text: &str) -> String {
        eventually(text, || {
            let screen = self.tmux("capture-pane -p -e");
            screen.contains(text).then_some(screen)
        })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.folder.shell("tmux -S socket kill-server");
    }
}

/// Starts `watch` on a glider, and gives the screen once it has paused at generation 4.
fn watch_glider(terminal: &Terminal) -> String {
    terminal.type_line(
        "stty -g > before; \
         COLORTERM=truecolor duolife watch shared-glider --size 20x20 -n 4 --speed 10; \
         stty -g > after; echo ended $?",
    );
    terminal.wait_for("Generation 4  User 1: 3  User 2: 2  Paused")
}

/// Starts `watch` on a pasture without colors, and gives the screen while it runs.
fn watch_pasture(terminal: &Terminal) -> String {
    terminal.type_line(
        "stty -g > before; \
         NO_COLOR=1 duolife watch sheep-and-wolves; \
         stty -g > after; echo ended $?",
    );
    terminal.wait_for("Sheep: ")
}

/// Waits for `watch` to end, and asserts that the terminal is as it was before.
#[track_caller]
fn assert_restored(terminal: &Terminal) {
    terminal.wait_for("ended 0");

    let folder = &terminal.folder;
    assert_eq!(folder.read("after"), folder.read("before"));
    assert_eq!(terminal.tmux("display -p '#{alternate_on}'"), "0\n");
    assert_eq!(terminal.tmux("display -p '#{cursor_flag}'"), "1\n");
}

#[test]
#[ignore = "needs tmux"]
fn watch_draws_both_strains_in_their_colors_and_lists_its_keys() {
    const BLUE: &str = "2;45;140;230";
    const ORANGE: &str = "2;235;130;20";

    let screen = watch_glider(&Terminal::open());

    assert_contains(&screen, "▀");
    assert_contains(&screen, BLUE);
    assert_contains(&screen, ORANGE);
    assert_contains(&screen, "q quit");
}

#[test]
#[ignore = "needs tmux"]
fn watch_uses_no_colors_when_asked_not_to() {
    const SET_FOREGROUND: &str = "38;";
    const SET_BACKGROUND: &str = "48;";

    let screen = watch_pasture(&Terminal::open());

    assert_contains(&screen, "█");
    assert!(!screen.contains(SET_FOREGROUND), "{screen}");
    assert!(!screen.contains(SET_BACKGROUND), "{screen}");
}

#[test]
#[ignore = "needs tmux"]
fn watch_steps_forward_and_back() {
    let terminal = Terminal::open();
    watch_glider(&terminal);

    terminal.press("n n");
    terminal.wait_for("Generation 6 ");

    terminal.press("b");
    terminal.wait_for("Generation 5 ");
}

#[test]
#[ignore = "needs tmux"]
fn watch_fits_the_board_again_after_a_pan() {
    let terminal = Terminal::open();
    let fitted = watch_glider(&terminal);

    terminal.press("Left");
    eventually("a pan", || {
        let screen = terminal.wait_for("Paused");
        (screen != fitted).then_some(())
    });

    terminal.press("f");
    terminal.wait_for(&fitted);
}

#[test]
#[ignore = "needs tmux"]
fn watch_follows_a_resize_and_takes_the_keys_that_come_with_it() {
    let terminal = Terminal::open();
    watch_glider(&terminal);

    terminal.tmux("resize-window -x 60 -y 12 ';' send-keys - Space");

    let screen = terminal.wait_for("25 ms");
    let bottom_line = screen.lines().nth(11).unwrap();
    assert_contains(bottom_line, "q quit");
}

#[test]
#[ignore = "needs tmux"]
fn watch_restores_the_terminal_after_q() {
    let terminal = Terminal::open();
    watch_glider(&terminal);

    terminal.press("q");

    assert_restored(&terminal);
}

#[test]
#[ignore = "needs tmux"]
fn watch_restores_the_terminal_after_ctrl_c() {
    let terminal = Terminal::open();
    watch_pasture(&terminal);

    terminal.press("C-c");

    assert_restored(&terminal);
}

#[test]
#[ignore = "needs tmux"]
fn watch_restores_the_terminal_after_a_signal() {
    for (signal, status) in [("INT", "130\n"), ("TERM", "143\n"), ("HUP", "129\n")] {
        let terminal = Terminal::open();
        let script = "echo $$ > pid; exec env --default-signal duolife watch glider -n 1";
        terminal.folder.write("watch", script);
        terminal.type_line(
            "stty -g > before; bash watch; echo $? > status; stty -g > after; echo ended $?",
        );
        terminal.wait_for("Paused");

        let kill = format!("kill -{signal} $(cat pid)");
        terminal.folder.shell(&kill).assert_success();

        assert_restored(&terminal);
        assert_eq!(terminal.folder.read("status"), status);
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_long_run_shows_progress_and_ctrl_c_keeps_what_it_reached() {
    let terminal = Terminal::open();
    terminal.type_line("duolife run glider -n 3e10 --engine tiles -o out.rle; echo ended $?");
    terminal.wait_for("% ");

    terminal.press("C-c");

    let screen = terminal.wait_for("ended 130");
    assert_contains(&screen, "stopped at generation");
    let saved = terminal.folder.duolife("info out.rle --json").json();
    assert_eq!(saved["population"][0], 5);
}
