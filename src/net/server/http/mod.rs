//! The HTTP side of a server.
//!
//! The [`listener`] accepts connections, and the [`RequestGuard`] rejects requests that are not
//! for this server or lack its invitation. The router here serves the two things that each room
//! has: the [`page`](mod@page) and the socket.

pub mod addresses;
pub mod guard;
pub mod listener;
mod page;

use std::sync::Arc;

use axum::Router;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::{StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;

use super::connection;
use super::connection::registry::ConnectionHandle;
use super::paths::Route;
use super::room::registry::RoomRegistry;
use guard::RequestGuard;
use page::page;

const NO_SUCH_ROOM: &str = "There is no such room. Ask for a new link, or go to the first room.";

#[derive(Clone)]
struct RouterState {
    rooms: Arc<RoomRegistry>,
    /// The path of the link that visitors are given.
    base: Arc<str>,
}

pub fn router(rooms: Arc<RoomRegistry>, guard: RequestGuard, base: &str) -> Router {
    let base = base.into();
    // The base is the operator's text, which a route would take for a pattern.
    Router::new()
        .fallback(get(respond))
        .with_state(RouterState { rooms, base })
        .layer(middleware::from_fn_with_state(
            Arc::new(guard),
            check_request,
        ))
}

async fn check_request(
    State(guard): State<Arc<RequestGuard>>,
    request: Request,
    next: Next,
) -> Response {
    if let Err(forbidden) = guard.check(request.uri(), request.headers()) {
        let headers = [(header::CONNECTION, "close")];
        return (StatusCode::FORBIDDEN, headers, forbidden.to_string()).into_response();
    }
    next.run(request).await
}

async fn respond(
    State(RouterState { rooms, base }): State<RouterState>,
    ConnectInfo(connection): ConnectInfo<ConnectionHandle>,
    uri: Uri,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    match Route::of(uri.path(), &base) {
        Some(Route::Page(id)) if rooms.has_room(id) => page().await,
        Some(Route::Socket(id)) => match (rooms.enter(id), upgrade) {
            (Some(room_handle), Ok(upgrade)) => connection::open(upgrade, connection, room_handle),
            (Some(_), Err(rejection)) => rejection.into_response(),
            (None, _) => not_found(),
        },
        Some(Route::MissingSlash) => add_slash(&uri),
        Some(Route::Page(_)) | None => not_found(),
    }
}

fn not_found() -> Response {
    (StatusCode::NOT_FOUND, NO_SUCH_ROOM).into_response()
}

/// The redirection is relative, since a proxy may have taken a part of the path off.
fn add_slash(uri: &Uri) -> Response {
    let (_, last_part) = uri.path().rsplit_once('/').unwrap_or_default();
    let location = match uri.query() {
        Some(query) => format!("./{last_part}/?{query}"),
        None => format!("./{last_part}/"),
    };
    Redirect::temporary(&location).into_response()
}
