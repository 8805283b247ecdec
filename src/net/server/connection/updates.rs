//! What a client is sent unasked: the tiles that have changed, and the state that they belong to.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::Message;
use data_encoding::BASE64;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep_until};

use super::notices;
use super::pacing::{Rest, Undrawn};
use super::socket::{Ending, Wire};
use super::tile_sync::{Changes, Feed, Wanted};
use crate::engine::{Layer, Point, Rect};
use crate::game::Phase;
use crate::net::protocol::{MAX_SIDE, MAX_TILES_BEYOND, Notice, view_around};
use crate::net::server::refusal::Refusal;
use crate::net::server::room::Room;
use crate::net::server::room::frames::{Frame, Plane};
use crate::net::server::room::seats::Visitor;
use crate::simulation::Snapshot;

const TERRITORY_INTERVAL: Duration = Duration::from_millis(250);

/// What a client has asked to see.
#[derive(Clone, Copy, Default)]
pub struct View {
    /// With none, it is the whole board or the middle of the plane.
    pub area: Option<Rect>,
    /// Whether to send the cells outside it too, while there are few enough.
    pub beyond: bool,
    pub territory: bool,
}

/// One update. It holds no world, since a stalled client may keep it waiting for long.
struct Update {
    cells: Changes,
    territory: Changes,
    state: Notice,
    /// Only a player's update keeps its frame, and so is never cut short.
    players_frame: Option<Arc<Frame>>,
}

pub struct Updates<'a> {
    room: &'a Room,
    view: View,
    cells: Feed,
    territory: Feed,
    /// Whether there may be something that the client has not been sent.
    is_behind: bool,
    /// Whether the client has asked for a state, which it gets even if it is slow to draw.
    is_state_owed: bool,
    /// There is none unless the client is paced.
    undrawn: Option<Undrawn>,
    rest: Option<Rest>,
    next_territory: Instant,
    /// Whether an update has left the territory out, since it was too soon.
    is_territory_behind: bool,
}

impl<'a> Updates<'a> {
    pub fn new(room: &'a Room, is_paced: bool) -> Self {
        Self {
            room,
            view: View::default(),
            cells: Feed::new(Plane::Cells),
            territory: Feed::new(Plane::Territory),
            is_behind: true,
            is_state_owed: false,
            undrawn: is_paced.then(Undrawn::default),
            rest: None,
            next_territory: Instant::now(),
            is_territory_behind: false,
        }
    }

    pub fn set_view(&mut self, mut view: View) -> Result<(), Refusal> {
        if let Some(area) = &mut view.area {
            let sides = 1..=MAX_SIDE;
            if !sides.contains(&area.width) || !sides.contains(&area.height) {
                return Err(Refusal::ViewSize);
            }
            *area = area.intersection(Rect::TILED_PLANE).unwrap_or_default();
        }
        if !view.territory {
            // The client forgets it too.
            self.territory = Feed::new(Plane::Territory);
        }
        self.view = view;
        Ok(())
    }

    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    pub fn fall_behind(&mut self) {
        self.is_behind = true;
    }

    pub fn owe_state(&mut self) {
        self.is_state_owed = true;
    }

    /// Notes that the client has drawn a message, and says whether one was waiting for that.
    pub fn note_drawn(&mut self) -> bool {
        self.undrawn.as_mut().is_some_and(Undrawn::take_message)
    }

    fn awaits_drawing(&self) -> bool {
        self.undrawn.as_ref().is_some_and(Undrawn::is_full)
    }

    pub fn is_due(&self) -> bool {
        let may_send = self.is_state_owed || !self.awaits_drawing();
        self.is_behind && may_send && self.rest.is_none()
    }

    /// Waits until something that was put off may be sent. It is cancel safe.
    pub async fn wait_out_pauses(&mut self) {
        if let Some(rest) = &self.rest {
            sleep_until(rest.end()).await;
            self.rest = None;
        } else if self.is_territory_behind {
            sleep_until(self.next_territory).await;
            self.is_territory_behind = false;
            self.is_behind = true;
        } else {
            pending().await
        }
    }

    pub async fn send(
        &mut self,
        wire: &mut Wire,
        visitor: &Visitor,
        taken: u64,
    ) -> Result<(), Ending> {
        let mut update = self.prepare(visitor, taken);

        let mut bytes = self.send_territory(wire, &mut update.territory).await?;
        bytes += self.send_cells(wire, &mut update.cells).await?;
        if !update.cells.is_empty() || !update.territory.is_empty() {
            // It was cut short, and the next makes up for it.
            self.is_behind = true;
        }

        for message in self.room.take_news(visitor) {
            wire.tell(&Notice::News { message }).await?;
        }
        wire.tell(&update.state).await?;

        if update.players_frame.is_none() && bytes > 0 {
            self.rest = Some(Rest::after(bytes));
        }
        Ok(())
    }

    fn prepare(&mut self, visitor: &Visitor, taken: u64) -> Update {
        let sight = self.room.sight(visitor);
        let snapshot = &sight.snapshot;
        let company = &sight.company;
        let frame = self.room.audience().frames.of(&snapshot.world);

        let mut update = Update {
            cells: Changes::default(),
            territory: Changes::default(),
            players_frame: company.seat.map(|_| frame.clone()),
            state: notices::state(&sight, taken),
        };

        self.is_state_owed = false;
        self.is_behind = self.awaits_drawing();
        if !self.awaits_drawing() {
            update.cells = self.changes_to_cells(snapshot, &frame);
            update.territory = self.changes_to_territory(snapshot, &frame);
        }
        update
    }

    fn in_view<'b>(&self, layer: &'b Layer, snapshot: &Snapshot) -> Wanted<'b> {
        let grid = snapshot.world.grid();
        let first_view = view_around(grid, Point::default());
        Wanted {
            layer,
            view: self.view.area.unwrap_or(first_view),
            board: grid.extent(),
        }
    }

    fn changes_to_cells(&mut self, snapshot: &Snapshot, frame: &Arc<Frame>) -> Changes {
        let Some(contest) = snapshot.world.contest() else {
            return Changes::default();
        };
        let layer = contest.board().layer();

        let mut wanted = self.in_view(layer, snapshot);
        if self.view.beyond && layer.fits_in_tiles(MAX_TILES_BEYOND) {
            wanted.view = Rect::TILED_PLANE;
        }
        self.cells.changes(frame, wanted)
    }

    fn changes_to_territory(&mut self, snapshot: &Snapshot, frame: &Arc<Frame>) -> Changes {
        let now = Instant::now();
        self.is_territory_behind = self.view.territory && now < self.next_territory;
        if !self.view.territory || self.is_territory_behind {
            return Changes::default();
        }

        let nothing = Layer::default();
        let wanted = self.in_view(shown_owners(snapshot).unwrap_or(&nothing), snapshot);
        let changes = self.territory.changes(frame, wanted);
        if !changes.is_empty() {
            self.next_territory = now + TERRITORY_INTERVAL;
        }
        changes
    }

    /// Gives the number of bytes.
    async fn send_cells(
        &mut self,
        wire: &mut Wire,
        changes: &mut Changes,
    ) -> Result<usize, Ending> {
        let mut bytes = 0;
        let mut messages = 0;
        while let Some(piece) = self.cells.next_piece(changes) {
            bytes += piece.len();
            messages += 1;
            wire.send(Message::binary(piece)).await?;
            let_others_go_first(changes).await;
        }

        if let Some(undrawn) = &mut self.undrawn {
            undrawn.add_update(messages);
        }
        Ok(bytes)
    }

    /// Gives the number of bytes.
    async fn send_territory(
        &mut self,
        wire: &mut Wire,
        changes: &mut Changes,
    ) -> Result<usize, Ending> {
        let mut bytes = 0;
        while let Some(piece) = self.territory.next_piece(changes) {
            let tiles = BASE64.encode(&piece);
            bytes += tiles.len();
            wire.tell(&Notice::Territory { tiles }).await?;
            let_others_go_first(changes).await;
        }
        Ok(bytes)
    }
}

/// Keeps a long update from holding a thread that other sockets are waiting for.
async fn let_others_go_first(changes: &Changes) {
    if !changes.is_empty() {
        yield_now().await;
    }
}

/// The territory, unless it could give a hidden army away.
fn shown_owners(snapshot: &Snapshot) -> Option<&Layer> {
    match &snapshot.duel {
        Some(duel) if matches!(duel.phase, Phase::Building(_)) => None,
        _ => snapshot.world.owners(),
    }
}
