//! The two things that are served: the page and the socket.

use std::sync::Arc;

use axum::Router;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::door::Ticket;
use super::gate::Gate;
use super::page::page;
use super::room::Room;
use super::socket;

pub fn router(room: Arc<Room>, gate: Gate) -> Router {
    Router::new()
        .route("/", get(page))
        .route("/socket", get(open_socket))
        .with_state(room)
        .layer(middleware::from_fn_with_state(Arc::new(gate), guard))
}

async fn guard(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    if let Err(forbidden) = gate.check(request.uri(), request.headers()) {
        let headers = [(header::CONNECTION, "close")];
        return (StatusCode::FORBIDDEN, headers, forbidden.to_string()).into_response();
    }
    next.run(request).await
}

async fn open_socket(
    State(room): State<Arc<Room>>,
    ConnectInfo(ticket): ConnectInfo<Ticket>,
    upgrade: WebSocketUpgrade,
) -> Response {
    socket::open(upgrade, ticket, room)
}
