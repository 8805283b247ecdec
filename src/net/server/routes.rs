//! The two things that are served: the page and the socket.

use std::sync::Arc;

use axum::Router;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tokio::sync::Semaphore;

use super::gate::Gate;
use super::page::page;
use super::refusal::Refusal;
use super::room::Room;
use super::socket;
use crate::net::protocol::MAX_MESSAGE_BYTES;

#[derive(Clone)]
struct Entrance {
    room: Arc<Room>,
    max_visitors: usize,
    /// One for each visitor that there is still room for.
    permits: Arc<Semaphore>,
}

pub fn router(room: Arc<Room>, gate: Gate, max_visitors: usize) -> Router {
    let entrance = Entrance {
        room,
        max_visitors,
        permits: Arc::new(Semaphore::new(max_visitors)),
    };
    Router::new()
        .route("/", get(page))
        .route("/socket", get(open_socket))
        .with_state(entrance)
        .layer(middleware::from_fn_with_state(Arc::new(gate), guard))
}

async fn guard(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    if let Err(forbidden) = gate.check(request.uri(), request.headers()) {
        let headers = [(header::CONNECTION, "close")];
        return (StatusCode::FORBIDDEN, headers, forbidden.to_string()).into_response();
    }
    next.run(request).await
}

async fn open_socket(State(entrance): State<Entrance>, upgrade: WebSocketUpgrade) -> Response {
    upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(4096)
        .on_upgrade(move |socket| admit(socket, entrance))
}

async fn admit(socket: WebSocket, entrance: Entrance) {
    let outcome = match entrance.permits.try_acquire() {
        Ok(_permit) => socket::serve(socket, entrance.room).await,
        Err(_) => {
            let limit = entrance.max_visitors;
            socket::turn_away(socket, &Refusal::TooManyVisitors { limit }).await
        }
    };
    // A socket that fails has nobody left to tell.
    outcome.ok();
}
