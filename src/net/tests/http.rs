//! Which HTTP requests are served.

use std::io::{Read, Write};
use std::net::TcpStream;

use url::Url;

use super::{assert_mentions, serve, start_server};
use crate::engine::Edges;
use crate::net::Server;
use crate::net::link::token_in;
use crate::testing::board_of;

/// The whole response to a GET.
fn get(server: &Server, path: &str, headers: &[&str]) -> String {
    let url = Url::parse(&server.local_link.to_string()).unwrap();
    let mut stream = TcpStream::connect(("127.0.0.1", url.port().unwrap())).unwrap();

    let headers = headers.join("\r\n");
    let request = format!("GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();

    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

fn status(server: &Server, path: &str, headers: &[&str]) -> u16 {
    let response = get(server, path, headers);
    response.split(' ').nth(1).unwrap().parse().unwrap()
}

fn serve_behind_proxy() -> Server {
    let board = board_of(".", Edges::Bounded);
    start_server(board, Some("https://life.example:443/game"))
}

fn token_of(server: &Server) -> String {
    let url = Url::parse(&server.link.to_string()).unwrap();
    token_in(url.query()).unwrap()
}

#[test]
fn the_servers_own_page_is_served() {
    let headers = ["Host: localhost:1", "Origin: http://localhost:1"];
    assert_eq!(status(&serve("."), "/", &headers), 200);
}

#[test]
fn a_name_that_is_not_the_servers_is_refused() {
    assert_eq!(status(&serve("."), "/", &["Host: rebound.example"]), 403);
}

#[test]
fn a_refused_browser_gets_no_advice_about_flags() {
    let response = get(&serve("."), "/", &["Host: rebound.example"]);
    assert!(!response.contains("--"), "{response}");
}

#[test]
fn a_page_from_another_origin_is_refused() {
    let headers = ["Host: localhost:1", "Origin: http://other.example"];
    assert_eq!(status(&serve("."), "/socket", &headers), 403);
}

#[test]
fn the_link_behind_a_proxy_is_the_public_one_with_a_token() {
    let server = serve_behind_proxy();
    let expected = format!("https://life.example/game/?token={}", token_of(&server));
    assert_eq!(server.link.to_string(), expected);
}

#[test]
fn an_invited_visitor_is_served_behind_a_proxy() {
    let server = serve_behind_proxy();
    let path = format!("/?token={}", token_of(&server));
    let headers = ["Host: life.example", "Origin: https://life.example"];
    assert_eq!(status(&server, &path, &headers), 200);
}

#[test]
fn nothing_is_served_behind_a_proxy_without_the_token() {
    let server = serve_behind_proxy();
    for path in ["/", "/?token=", "/socket?token=wrong", "/anything"] {
        assert_eq!(
            status(&server, path, &["Host: life.example"]),
            403,
            "{path}"
        );
    }
}

#[test]
fn the_page_is_served_below_the_public_path_too() {
    let server = serve_behind_proxy();
    let path = format!("/game/?token={}", token_of(&server));
    assert_eq!(status(&server, &path, &["Host: life.example"]), 200);
}

#[test]
fn a_link_without_its_slash_leads_to_the_one_with_it() {
    let server = serve_behind_proxy();
    let token = token_of(&server);

    let path = format!("/game?token={token}");
    let response = get(&server, &path, &["Host: life.example"]);

    assert_mentions(&response, &format!("location: ./game/?token={token}"));
}

#[test]
fn a_room_that_does_not_exist_is_not_found() {
    for path in ["/rooms/2/", "/rooms/2/socket"] {
        let response = get(&serve("."), path, &["Host: localhost"]);

        assert_mentions(&response, "404");
        assert_mentions(&response, "There is no such room");
    }
}
