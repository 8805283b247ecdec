//! What each command does.

use crate::editor::commands::{Command, Switch};
use crate::editor::commands::{colors, random, resizing, speeds, viewing};
use crate::editor::dialogs::{Dialog, NotesForm};
use crate::editor::document::DocumentId;
use crate::editor::effect::Effect;
use crate::editor::error::sentence;
use crate::editor::experiments::{analysis, breeding};
use crate::editor::experiments::{census, matches, sweep, tournament};
use crate::editor::files::{self, Closing};
use crate::editor::permissions::Permissions;
use crate::editor::state::Editor;
use crate::editor::tools::{self, Direction, FloatingSelection, Mode, Tool};
use crate::editor::{demos, games};
use crate::engine::{Edges, Rules, Strain};
use crate::game::Move;
use crate::lab::Scoring;
use crate::session::{DuelRequest, HostOptions};
use crate::simulation::{Action, Edit};
use crate::world::{Change, Kind, Mirror, Orientation};

const USUAL_GIF_LENGTH: u64 = 100;

pub fn perform(editor: &mut Editor, command: Command) {
    use Command as C;

    let front = editor.front().id();
    let user = editor.front().user();
    let rules = editor.front().board().rules();
    let speed = editor.front().status().speed;
    match command {
        C::New => new_tab(editor),
        C::Pick(purpose) => files::pick(editor, purpose, None),
        C::OpenRecent(path) => files::open(editor, front, vec![path]),
        C::ReopenLast => files::open_as_saved(editor, editor.files_to_reopen()),
        C::Save => files::save(editor, None),
        C::Revert => files::ask_to_revert(editor),
        C::IgnoreFileChange => editor.front_mut().ignore_file_change(),
        C::ExportGif => editor.ask(Dialog::Gif(USUAL_GIF_LENGTH)),
        C::EditNotes => editor.ask(Dialog::Notes(NotesForm::of(editor.front().info()))),
        C::CloseTab => files::close(editor, Closing::tab(front)),
        C::Close(id) => files::close(editor, Closing::tab(id)),
        C::Quit => files::close(editor, Closing::everything()),
        C::CancelTasks => editor.jobs_mut().cancel_all(),

        C::ShowTab(id) => show_tab(editor, id),
        C::NextTab => show_tab(editor, editor.tabs().next()),
        C::PreviousTab => show_tab(editor, editor.tabs().previous()),

        C::Undo if Permissions::of(editor.front()).take_back => editor.act(Action::TakeBack(user)),
        C::Undo => undo(editor),
        C::Redo => editor.act(Action::Redo),
        C::Cut => files::cut(editor),
        C::Copy => files::copy(editor),
        C::Paste => editor.request(Effect::Paste),
        C::Delete => delete_selection(editor),
        C::SelectAll => select_all(editor),
        C::Deselect => deselect(editor),
        C::FlipLeftRight => turn(editor, Orientation::FLIP_LEFT_RIGHT),
        C::FlipTopBottom => turn(editor, Orientation::FLIP_TOP_BOTTOM),
        C::RotateLeft => turn(editor, Orientation::COUNTERCLOCKWISE),
        C::RotateRight => turn(editor, Orientation::CLOCKWISE),
        C::SwapStrains => tools::rework(editor, Change::SwapStrains),
        C::GiveToUser => tools::rework(editor, Change::GiveTo(user)),
        C::RandomFill => random::fill_selection(editor),
        C::Nudge(by) => tools::nudge(editor, by),
        C::StepPhase(direction) => tools::step_phase(editor, direction),
        C::Place => tools::put_down(editor),
        C::SetOutcomeDistance(generations) => {
            editor.preferences_mut().outcome_generations = generations;
        }
        C::MoveOutcome(direction) => move_outcome(editor, direction),
        C::SetMode(mode) => editor.front_mut().toolbox_mut().set_mode(mode),
        C::SetBrush(brush) => editor.front_mut().toolbox_mut().set_brush(brush),
        C::SetMirror(mirror) => set_mirror(editor, mirror),
        C::MirrorInOtherStrain => toggle_mirrored_strain(editor),
        C::InsertShape(id) => files::use_shape(editor, id, Some(editor.pointer().menu_cell())),
        C::TakeShape(id) => files::use_shape(editor, id, None),

        C::ZoomIn => viewing::zoom(editor, true),
        C::ZoomOut => viewing::zoom(editor, false),
        C::Fit => editor.front_mut().fit(),
        C::FitLiveCells => viewing::fit_live_cells(editor),
        C::FitSelection => viewing::fit_selection(editor),
        C::Follow => viewing::toggle_follow(editor),
        C::GoToPosition => viewing::ask_for_position(editor),
        C::PanLeft => viewing::look_toward(editor, -1, 0),
        C::PanRight => viewing::look_toward(editor, 1, 0),
        C::PanUp => viewing::look_toward(editor, 0, -1),
        C::PanDown => viewing::look_toward(editor, 0, 1),
        C::Toggle(switch) => toggle(editor, switch),
        C::SetTheme(theme) => editor.preferences_mut().theme = theme,

        C::StartStop => editor.act(Action::Toggle),
        C::Step => editor.act(Action::Step),
        C::StepBack => editor.act(Action::StepBack),
        C::Reset => editor.act(Action::Reset),
        C::GoToGeneration => editor.ask(Dialog::GoTo(String::new())),
        C::Seek(generation) => editor.act(Action::Seek(generation)),
        C::MakeStart => make_start(editor),
        C::Clear => editor.edit(Edit::Clear),

        C::SetUser(user) => choose_user(editor, user),
        C::SwitchUser => choose_user(editor, user.other()),
        C::SetColor(color) => colors::set_color(editor, color),
        C::PickColor => editor.ask(Dialog::Color(editor.style().palette.users[user.index()])),
        C::SetSize(side) => resizing::set_size(editor, side, side),
        C::CustomSize => ask_for_size(editor),
        C::SetSpeed(speed) => speeds::set_speed(editor, speed),
        C::SetLeap(leap) => speeds::set_leap(editor, leap),
        C::CustomSpeed => editor.ask(Dialog::Speed(speed.0.max(1))),
        C::Faster => speeds::faster(editor),
        C::Slower => speeds::slower(editor),

        C::Contiguous => toggle_edges(editor, Edges::Wrap, Edges::Bounded),
        C::Unbounded => toggle_edges(editor, Edges::Unbounded, Edges::Wrap),
        C::RandomStart => random::ask_for_random_start(editor),
        C::Random => random::random_again(editor),
        C::ReproductionRule => editor.edit(Edit::Rules(Rules {
            reproduction: !rules.reproduction,
            ..rules
        })),
        C::KillRule => editor.edit(Edit::Rules(Rules {
            kill: !rules.kill,
            ..rules
        })),
        C::SetRule(life) => set_rules(editor, Rules { life, ..rules }),
        C::CustomRule => editor.ask(Dialog::Rule(rules.life.to_string())),
        C::SetWorld(kind) => switch_world(editor, kind),
        // The values that a slider passes through are undone together.
        C::Adjust(setting, value) => editor.edit_in_gesture(Edit::Setting(setting, value)),

        C::ScoreBy(scoring) => {
            editor.preferences_mut().scores_by_territory = scoring == Scoring::Territory;
        }
        C::Recount => editor.edit(Edit::Recount),
        C::Analyze => analysis::analyze(editor),
        C::FindMutualists => analysis::find_mutualists(editor),
        C::Breed => breeding::offer(editor),
        C::Match => matches::offer(editor),
        C::Tournament => tournament::offer(editor),
        C::Census => census::offer(editor),
        C::Sweep => sweep::offer(editor),

        C::NewDuel(kind) => games::offer_duel(editor, kind),
        C::ConfirmMove => games::confirm_move(editor),
        C::Pass => games::play(editor, Move::Pass),
        C::TakeBack => editor.act(Action::TakeBack(user)),
        C::AcceptDuel => games::order(editor, DuelRequest::Accept),
        C::DeclineDuel => games::order(editor, DuelRequest::Decline),
        C::GoToDuel => games::order(editor, DuelRequest::Join),
        C::Rematch => games::rematch(editor),
        C::Replay => games::replay(editor),
        C::EndDuel => games::end_duel(editor),
        C::Host => editor.ask(Dialog::Host(HostOptions {
            on_network: false,
            name: editor.preferences().name.clone(),
        })),
        C::Join => editor.ask(Dialog::Join {
            link: String::new(),
            name: editor.preferences().name.clone(),
        }),
        C::ShowInvitation => games::show_invitation(editor),
        C::Leave => games::ask_to_leave(editor),

        C::Try(demo) => demos::begin(editor, demo),
        C::ShowShortcuts => editor.ask(Dialog::Shortcuts),
        C::ShowRules => editor.ask(Dialog::Rules),
        C::ShowAbout => editor.ask(Dialog::About),
    }
}

fn new_tab(editor: &mut Editor) {
    editor.add_tab(editor.preferences().blank_board(), None);
}

fn show_tab(editor: &mut Editor, id: DocumentId) {
    editor.show_tab(id);
}

fn undo(editor: &mut Editor) {
    // A selection that has been nudged goes back with its cells.
    if let Some(source) =
        FloatingSelection::under_way(editor.front()).map(FloatingSelection::source)
    {
        editor.front_mut().select(Some(source));
    }
    editor.act(Action::Undo);
}

fn delete_selection(editor: &mut Editor) {
    if let Some(area) = editor.front().selection() {
        editor.edit(Edit::Delete(area));
    }
}

fn make_start(editor: &mut Editor) {
    editor.edit(Edit::MakeStart);
    editor.say("This is generation 0 now. Undo brings back the rest of the run.");
}

fn set_rules(editor: &mut Editor, rules: Rules) {
    editor.front_mut().mark_rule_chosen();
    editor.edit(Edit::Rules(rules));
}

fn move_outcome(editor: &mut Editor, direction: Direction) {
    let preferences = editor.preferences_mut();
    preferences.switches.outcome = true;
    if let Some(next) = tools::next_distance(preferences.outcome_generations, direction) {
        preferences.outcome_generations = next;
    }
}

fn set_mirror(editor: &mut Editor, mirror: Option<Mirror>) {
    let middle = editor.front().view().visible().center();
    editor.front_mut().toolbox_mut().set_mirror(mirror, middle);
}

fn toggle_mirrored_strain(editor: &mut Editor) {
    let toolbox = *editor.front().toolbox();
    let swaps_strains = !toolbox.swaps_strains();
    editor
        .front_mut()
        .toolbox_mut()
        .set_swaps_strains(swaps_strains);
    // Without a mirror, the choice would seem to do nothing.
    if swaps_strains && toolbox.mirror().is_none() {
        set_mirror(editor, Some(Mirror::LeftRight));
    }
}

fn select_all(editor: &mut Editor) {
    let document = editor.front_mut();
    let board = document.board();
    let whole = board.grid().rect();
    // Animals roam, so a box around them would be out of date at once.
    if board.kind().has_markers {
        document.select(whole);
    } else {
        document.select(board.occupied().or(whole));
    }
}

fn deselect(editor: &mut Editor) {
    let document = editor.front_mut();
    if document.tool().can_be_dropped() {
        document.set_tool(Tool::Idle);
    } else {
        document.select(None);
    }
}

fn turn(editor: &mut Editor, orientation: Orientation) {
    tools::rework(editor, Change::Turn(orientation));
}

fn toggle(editor: &mut Editor, switch: Switch) {
    editor.preferences_mut().switches.toggle(switch);
    if switch == Switch::PauseAtVerdict {
        games::apply_pause_at_verdict(editor);
    }
}

fn choose_user(editor: &mut Editor, user: Strain) {
    // Whoever picks a color up means to draw with it.
    if editor.front().mode() == Mode::Erase {
        editor.front_mut().toolbox_mut().set_mode(Mode::Draw);
    }
    if let Err(error) = editor.front_mut().choose_user(user) {
        editor.say(sentence(&error.to_string()));
    }
}

fn ask_for_size(editor: &mut Editor) {
    let area = resizing::usual_area(editor);
    editor.ask(Dialog::Size(area.width as u64, area.height as u64));
}

/// Gives the board these edges, or the others if it has them already.
fn toggle_edges(editor: &mut Editor, edges: Edges, others: Edges) {
    if resizing::edges_in_force(editor.front()) == Some(edges) {
        resizing::set_edges(editor, others);
    } else {
        resizing::set_edges(editor, edges);
    }
}

fn switch_world(editor: &mut Editor, kind: &'static Kind) {
    let board = editor.front().board();
    if kind == board.kind() {
        return;
    }
    if !board.is_empty() {
        let kept = if kind.has_selection {
            "which cells are alive"
        } else {
            "the top row"
        };
        let label = kind.label;
        editor.say(format!(
            "{label} keeps only {kept}. Undo brings the board back as it was."
        ));
    }
    // Another world has a rule and a grid of its own.
    if editor.front().unsupported().is_some() {
        editor.front_mut().mark_rule_chosen();
        editor.front_mut().mark_grid_chosen();
    }
    editor.edit(Edit::Switch(kind));
}
