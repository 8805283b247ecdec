//! The page that a browser is given.

use axum::http::header;
use axum::response::{Html, IntoResponse, Response};

use super::seats::new_secret;

const HTML: &str = include_str!("../page/index.html");
const STYLE: &str = include_str!("../page/style.css");
const SCRIPT: &str = concat!(
    include_str!("../page/board.js"),
    include_str!("../page/pointer.js"),
    include_str!("../page/socket.js"),
    include_str!("../page/controls.js"),
    include_str!("../page/page.js"),
);

/// The whole page in one response, so that nothing else needs the token.
pub async fn page() -> Response {
    let nonce = new_secret();
    let style = format!("<style nonce=\"{nonce}\">{STYLE}</style>");
    let script = format!("<script type=\"module\" nonce=\"{nonce}\">{SCRIPT}</script>");
    let html = HTML
        .replace("<!-- style -->", &style)
        .replace("<!-- script -->", &script);

    let policy = format!(
        "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; \
         connect-src 'self'; img-src data:; frame-ancestors 'none'"
    );
    let headers = [
        (header::CONTENT_SECURITY_POLICY, policy.as_str()),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (headers, Html(html)).into_response()
}
