// The types of src/net/protocol.
// <!-- The rest is generated: UPDATE_DOCS=1 cargo test --lib generated -->

export type Request = { "type": "hello", version: number, name: string | null, key: string | null, seat: Seat | null, 
/**
 * Whether to leave a free seat to someone else.
 */
watch: boolean, features: Array<Feature>, } | { "type": "ping" } | { "type": "next" } | { "type": "rooms" } | { "type": "new_room" } | { "type": "view", x: number, y: number, width: number, height: number, 
/**
 * Whether to send the cells outside the view too, while there are few enough.
 */
beyond: boolean, territory: boolean, } | { "type": "name", name: string, } | { "type": "sit", seat: Seat, } | { "type": "leave" } | { "type": "download" } | { "type": "fetch" } | { "type": "preview", move: MoveMessage, } | { "type": "click", cell: [number, number], } | { "type": "draw", cells: Array<[number, number]>, } | { "type": "erase", cells: Array<[number, number]>, } | { "type": "stamp", cell: [number, number], shape: string | null, text: string | null, turns: number | null, 
/**
 * Whether to mirror it left to right, before it is turned.
 */
flip: boolean, uploaded: boolean, } | { "type": "open", text: string, uploaded: boolean, } | { "type": "upload", data: string, first: boolean, } | { "type": "new_board", edges: string, size: [number, number] | null, rule: string | null, second_rule: string | null, reproduction: boolean | null, kill: boolean | null, conversion: boolean | null, } | { "type": "undo" } | { "type": "clear" } | { "type": "random", density: number, strains: number | null, seed: number | null, share: number | null, } | { "type": "rules" } & RuleChanges | { "type": "start" } | { "type": "stop" } | { "type": "step" } | { "type": "reset" } | { "type": "speed", milliseconds: Speed, } | { "type": "duel", kind: DuelKind, computer: Difficulty | null, size: [number, number] | null, budget: number | null, seed: number | null, picks_species: boolean, } | { "type": "species", rule: string, } | { "type": "move", move: MoveMessage, 
/**
 * Whether the move is to be on view for a moment before the board steps.
 */
show: boolean, } | { "type": "take_back" } | { "type": "ready" } | { "type": "accept" } | { "type": "decline" } | { "type": "resign" } | { "type": "rematch" } | { "type": "leave_duel" } | { "type": "join_duel" } | { "type": "end_duel" };

export type Notice = { "type": "welcome", version: number, key: string, shapes: Array<ShapeListing>, features: Array<Feature>, rules: Array<RuleListing>, 
/**
 * Those that a Build duel may offer.
 */
species: Array<RuleListing>, room: RoomName, 
/**
 * The strains' colors, if the board's file has any.
 */
colors: [[number, number, number], [number, number, number]] | null, } | { "type": "state" } & State | { "type": "rooms", rooms: Array<RoomListing>, limit: number, } | { "type": "room", id: number, name: string, path: string, } | { "type": "news", message: string, } | { "type": "territory", tiles: string, } | { "type": "preview", born: Array<[number, number, Seat]>, dying: Array<[number, number]>, population: [number, number], } | { "type": "file", name: string, text: string, } | { "type": "board", text: string, more: boolean, } | { "type": "no_board", message: string, } | { "type": "error", message: string, } | { "type": "unknown" };

export type State = { generation: number, edges: string, size: [number, number] | null, 
/**
 * The rectangle around the live cells of an unbounded board.
 */
bounds: [number, number, number, number] | null, rule: string, second_rule: string, neighborhood: Neighborhood, reproduction: boolean, kill: boolean, conversion: boolean, duel: DuelState | null, seat: Seat | null, players: [Player | null, Player | null], watchers: number, 
/**
 * How many of this client's messages since its hello the state shows the result of.
 */
taken: number, 
/**
 * Whether a newer connection has taken this one's seat, with the same key.
 */
replaced: boolean, 
/**
 * Why the board cannot be saved just now.
 */
save_error: string | null, challenge: Challenge | null, duel_beside: DuelSummary | null, running: boolean, milliseconds: Speed, population: [number, number], territory: [number, number], verdict: string | null, 
/**
 * Whether the receiver can retract their last edit.
 */
can_undo: boolean, 
/**
 * Why the board has stopped by itself.
 */
halted: string | null, };

export type Challenge = { by: Seat, kind: DuelKind, size: [number, number], budget: number, rematch: boolean, picks_species: boolean, rule: string, second_rule: string, kill: boolean, conversion: boolean, 
/**
 * How those differ from the usual, if they do.
 */
unusual_rules: string | null, };

export type Computer = { seat: Seat, level: Difficulty, };

export type Difficulty = "easy" | "medium" | "hard";

export type DuelKind = "turns" | "build";

export type DuelPhase = "turn" | "building" | "running" | "over";

export type DuelState = { kind: DuelKind, phase: DuelPhase, 
/**
 * Whether the duel is waiting for each seat. A turn lasts while its move is on view.
 */
awaits: [boolean, boolean], budget: number, picks_species: boolean, 
/**
 * How its rules differ from the usual, if they do and are no secret.
 */
unusual_rules: string | null, winner: Seat | null, 
/**
 * How the duel stands, with the players called User 1 and User 2.
 */
status: string, 
/**
 * The status with the players' names.
 */
headline: string, computer: Computer | null, 
/**
 * The move that is on view before the board steps.
 */
showing: MoveReport | null, 
/**
 * The move that led to this generation.
 */
last_move: MoveReport | null, can_take_back: boolean, resigned: Seat | null, 
/**
 * Whether each seat's player is still at the duel.
 */
present: [boolean, boolean], };

export type DuelSummary = { kind: DuelKind, phase: DuelPhase, };

export type Feature = "beyond" | "board_tools" | "challenges" | "duel_aids" | "fetch" | "paced" | "rooms" | "species" | "taken" | "territory" | "upload" | "unknown";

export type MoveMessage = { "kind": "pass" } | { "kind": "kill", cell: [number, number], } | { "kind": "birth", cell: [number, number], price: [[number, number], [number, number]], };

export type MoveReport = { seat: Seat, move: MoveMessage, 
/**
 * Whose cell a kill took.
 */
victim: Seat | null, text: string, };

export type Neighborhood = "moore" | "hexagonal" | "von_neumann";

export type Player = { name: string, connected: boolean, };

export type RoomListing = { id: number, name: string, 
/**
 * Relative to the first room's link.
 */
path: string, players: [Player | null, Player | null], watchers: number, free_seats: number, dueling: boolean, };

export type RoomName = { id: number, name: string, };

export type RuleChanges = { rule: string | null, second_rule: string | null, reproduction: boolean | null, kill: boolean | null, conversion: boolean | null, };

export type RuleListing = { name: string, rule: string, about: string, };

export type Seat = number;

export type ShapeListing = { shape: string, name: string, group: string, size: [number, number], 
/**
 * Counted from its top-left corner.
 */
cells: Array<[number, number, Seat]>, 
/**
 * Whether it has both strains, and so keeps them when it is placed.
 */
mixed: boolean, about: string, };

export type Speed = number;
