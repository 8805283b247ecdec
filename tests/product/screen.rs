//! The real editor on a virtual screen of its own, driven by xdotool and read by screenshots.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use duolife::{Board, Pattern, Rect};

use crate::harness::{Folder, PROGRAM, Running, eventually, finish};

type Color = [u8; 3];
/// A cell's width is a whole number of these.
const PARTS_PER_PIXEL: i64 = 32;

/// A column and a row, of pixels or of cells.
type Position = (i64, i64);

const OFF_THE_BOARD: Color = [43, 47, 56];
const MENU_BAR: Color = [28, 31, 38];
/// To the right of the last menu.
const IN_THE_MENU_BAR: Position = (700, 10);
pub const FIRST: Color = [45, 140, 230];
pub const SECOND: Color = [235, 130, 20];

/// The mouse buttons as xdotool numbers them.
pub const LEFT: u8 = 1;
pub const RIGHT: u8 = 3;

pub struct Screen {
    _manager: Running,
    _server: Running,
    display: String,
    pub folder: Folder,
}

impl Screen {
    pub fn new() -> Self {
        let folder = Folder::new();
        let arguments = "-displayfd 1 -screen 0 2400x1900x24 -nolisten tcp -noreset";
        let mut xvfb = folder.command("Xvfb");
        xvfb.args(arguments.split(' '));
        let mut server = Running::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let display = format!(":{}", server.first_line());

        let ready = folder.path("managed");
        let mut openbox = folder.command("openbox");
        openbox.args(["--startup", &format!("touch {}", ready.display())]);
        openbox.env("DISPLAY", &display);
        let manager = Running::start(openbox.stdout(Stdio::null()).stderr(Stdio::null()));
        wait_until("the window manager", || ready.exists());

        Self {
            _manager: manager,
            _server: server,
            display,
            folder,
        }
    }

    /// A command on this screen, with settings of its own and no desktop session.
    pub fn command(&self, program: &str) -> Command {
        let mut command = self.folder.command(program);
        command.env("DISPLAY", &self.display);
        command.env_remove("WAYLAND_DISPLAY");
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        for name in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
            command.env(name, self.folder.path(""));
        }
        command
    }

    /// Sends input, and leaves the window a moment to draw what follows from it.
    pub fn xdotool(&self, arguments: &str) -> String {
        let output = finish(self.command("xdotool").args(arguments.split(' ')), "").text();
        std::thread::sleep(Duration::from_millis(250));
        output
    }

    pub fn type_text(&self, text: &str) {
        let arguments = ["type", "--delay", "25", text];
        finish(self.command("xdotool").args(arguments), "").assert_success();
        self.xdotool("sleep 0.25");
    }

    /// The id of a window that can be seen.
    pub fn find(&self, class: &str) -> Option<String> {
        let arguments = ["search", "--onlyvisible", "--class", class];
        let found = finish(self.command("xdotool").args(arguments), "");
        found.output.lines().next().map(String::from)
    }

    pub fn open(&self, command: &mut Command) -> Window<'_> {
        let process = Running::start(command);
        let window = Window {
            screen: self,
            id: eventually("the editor", || self.find("duolife")),
            process,
        };
        wait_until("the first frame", || !window.picture().is_black());
        window
    }

    pub fn editor(&self, arguments: &[&str]) -> Window<'_> {
        self.open(self.command(PROGRAM).args(arguments))
    }

    /// Answers the system's file dialog with a path. `key` gets to its text field.
    pub fn choose_file(&self, key: &str, path: &Path) {
        let dialog = eventually("the file dialog", || self.find("zenity"));
        self.xdotool(&format!("windowactivate --sync {dialog} sleep 1 key {key}"));
        self.type_text(path.to_str().unwrap());
        self.xdotool("key Return");
        wait_until("the dialog closing", || self.find("zenity").is_none());
        self.xdotool("sleep 0.5");
    }

    /// The board of each autosave.
    pub fn autosaves(&self) -> Vec<Board> {
        let mut boards = Vec::new();
        for path in self.files_in("duolife/recovery") {
            let is_board = path.extension().is_some_and(|extension| extension == "rle");
            // The editor may have deleted it since it was listed.
            if is_board && let Ok(pattern) = Pattern::open(path) {
                boards.push(pattern.to_board().unwrap());
            }
        }
        boards
    }

    fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        match self.folder.path(folder).read_dir() {
            Ok(entries) => entries.map(|entry| entry.unwrap().path()).collect(),
            Err(_) => Vec::new(),
        }
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    eventually(what, || condition().then_some(()));
}

struct Picture {
    width: i64,
    pixels: Vec<Color>,
}

impl Picture {
    fn from_ppm(file: &[u8]) -> Self {
        // The magic number, the width, the height, the depth and the pixels.
        let parts: Vec<&[u8]> = file.splitn(5, u8::is_ascii_whitespace).collect();
        let (pixels, _) = parts[4].as_chunks();
        Self {
            width: String::from_utf8_lossy(parts[1]).parse().unwrap(),
            pixels: pixels.to_vec(),
        }
    }

    fn is_black(&self) -> bool {
        self.pixels.iter().all(|&pixel| pixel == [0; 3])
    }

    fn at(&self, (x, y): Position) -> Color {
        self.pixels[(y * self.width + x) as usize]
    }

    /// The part of the window that is the board: what lies inside the frame of off-board color.
    fn board(&self) -> Option<Rect> {
        let height = self.pixels.len() as i64 / self.width;
        let row: Vec<Color> = (0..self.width).map(|x| self.at((x, height / 2))).collect();
        let (x, width) = inside_frame(&row)?;
        let column: Vec<Color> = (0..height).map(|y| self.at((x + 1, y))).collect();
        let (y, height) = inside_frame(&column)?;
        Some(Rect::new(x, y, width, height))
    }
}

/// Where the board begins along a line of pixels, and its length.
fn inside_frame(line: &[Color]) -> Option<(i64, i64)> {
    let frame = line
        .windows(4)
        .position(|four| four == [OFF_THE_BOARD; 4])?;
    let thickness = line[frame..]
        .iter()
        .position(|&pixel| pixel != OFF_THE_BOARD)?;
    let start = frame + thickness;
    let length = line[start..]
        .iter()
        .position(|&pixel| pixel == OFF_THE_BOARD)?;
    Some((start as i64, length as i64))
}

pub struct Window<'a> {
    screen: &'a Screen,
    pub id: String,
    process: Running,
}

impl Window<'_> {
    fn picture(&self) -> Picture {
        let mut import = self.screen.command("import");
        import.args(["-silent", "-window", &self.id, "-depth", "8", "ppm:-"]);
        Picture::from_ppm(&import.output().unwrap().stdout)
    }

    /// Finds where the cells of a board this many wide are drawn.
    pub fn cells(&self, across: i64) -> Cells<'_> {
        eventually("the board", || {
            let board = self.picture().board()?;
            let pitch = (board.width * PARTS_PER_PIXEL + across - 1) / across;
            let cells = Cells {
                window: self,
                board,
                pitch,
                side: pitch / PARTS_PER_PIXEL,
            };
            (cells.start_of(across) == board.width).then_some(cells)
        })
    }

    /// Presses each of the keys, which are separated by spaces.
    pub fn keys(&self, keys: &str) {
        for key in keys.split(' ') {
            self.screen.xdotool(&format!("key {key}"));
        }
    }

    #[track_caller]
    pub fn wait_for_title(&self, title: &str) {
        let ask = format!("getwindowname {}", self.id);
        wait_until(title, || self.screen.xdotool(&ask).trim() == title);
    }

    /// Waits until a dialog has dimmed the window, and has had the frames that it takes to open.
    pub fn wait_for_dialog(&self) {
        wait_until("a dialog", || {
            self.picture().at(IN_THE_MENU_BAR) != MENU_BAR
        });
        self.screen.xdotool("sleep 1");
    }

    /// Presses the key that opens a dialog.
    pub fn open_dialog(&self, key: &str) {
        self.keys(key);
        self.wait_for_dialog();
    }

    /// Answers the question about autosaves, which comes once they have been read.
    pub fn recover(&self) {
        self.wait_for_dialog();
        self.keys("Return");

        let ask = format!("getwindowname {}", self.id);
        wait_until("the recovered tabs", || {
            self.screen.xdotool(&ask).contains('*')
        });
    }

    /// Ends the editor as `kill -9` does.
    pub fn kill(mut self) {
        self.process.0.kill().unwrap();
        wait_until("the window going", || self.screen.find("duolife").is_none());
    }

    /// Asks the editor to end, as the system does at shutdown, and waits until it has.
    pub fn terminate(mut self) {
        let script = format!("kill -s TERM {}", self.process.0.id());
        self.screen.folder.shell(&script).assert_success();
        assert_eq!(self.exit_status(), Some(128 + 15));
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        eventually("the editor's exit", || self.process.0.try_wait().unwrap()).code()
    }
}

pub struct Cells<'a> {
    window: &'a Window<'a>,
    board: Rect,
    /// The width of a cell, in parts of a pixel.
    pitch: i64,
    /// The pixels that every cell has each way. Some have one more.
    pub side: i64,
}

impl Cells<'_> {
    /// How many pixels into the board a column or a row starts.
    fn start_of(&self, line: i64) -> i64 {
        line * self.pitch / PARTS_PER_PIXEL
    }

    /// The pixel that is this many in from a cell's top-left corner.
    fn pixel(&self, (x, y): Position, inset: i64) -> Position {
        let left = self.board.x + self.start_of(x);
        let top = self.board.y + self.start_of(y);
        (left + inset, top + inset)
    }

    fn pointing(&self, cell: Position, inset: i64) -> String {
        let (x, y) = self.pixel(cell, inset);
        format!("mousemove --window {} {x} {y}", self.window.id)
    }

    pub fn click(&self, button: u8, cell: Position) {
        self.click_inside(button, cell, self.side / 2);
    }

    pub fn click_inside(&self, button: u8, cell: Position, inset: i64) {
        let pointing = self.pointing(cell, inset);
        let input = format!("{pointing} sleep 0.1 click {button}");
        self.window.screen.xdotool(&input);
    }

    pub fn drag(&self, button: u8, from: Position, to: Position) {
        let input = self.dragging(button, from, to);
        self.window
            .screen
            .xdotool(&format!("{input} mouseup {button}"));
    }

    /// A drag whose button stays down.
    pub fn begin_drag(&self, button: u8, from: Position, to: Position) {
        self.window.screen.xdotool(&self.dragging(button, from, to));
    }

    fn dragging(&self, button: u8, from: Position, to: Position) -> String {
        let start = self.pointing(from, self.side / 2);
        let end = self.pointing(to, self.side / 2);
        format!("{start} sleep 0.1 mousedown {button} {end}")
    }

    pub fn select(&self, from: Position, to: Position) {
        self.window.screen.xdotool("keydown shift");
        self.drag(LEFT, from, to);
        self.window.screen.xdotool("keyup shift");
    }

    #[track_caller]
    pub fn wait_for(&self, cell: Position, color: Color) {
        let middle = self.pixel(cell, self.side / 2);
        wait_until(&format!("{cell:?} in {color:?}"), || {
            self.window.picture().at(middle) == color
        });
    }
}
