//! Opens a socket to the board at a link.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::pin::pin;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::{self, http::StatusCode};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, client_async_tls, connect_async_with_config,
};

use super::error::SocketError;
use crate::net::link::Link;

pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A server on this computer accepts a connection well within this.
const IPV4_HEAD_START: Duration = Duration::from_millis(100);

pub type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub async fn open_socket(link: &Link) -> Result<Socket, SocketError> {
    match timeout(CONNECT_TIMEOUT, connect(link)).await {
        Ok(Ok(socket)) => Ok(socket),
        Ok(Err(tungstenite::Error::Http(answer))) if answer.status() == StatusCode::FORBIDDEN => {
            Err(SocketError::NotInvited)
        }
        Ok(Err(tungstenite::Error::Http(answer))) if answer.status() == StatusCode::NOT_FOUND => {
            Err(SocketError::NoSuchRoom)
        }
        Ok(Err(error)) => Err(error.into()),
        Err(_) => Err(SocketError::Silent),
    }
}

async fn connect(link: &Link) -> Result<Socket, tungstenite::Error> {
    let url = link.socket_url();
    let disable_nagle = true;

    let (socket, _) = if link.host() == "localhost" {
        let stream = connect_to_localhost(link.port()).await?;
        stream.set_nodelay(disable_nagle)?;
        client_async_tls(url, stream).await?
    } else {
        connect_async_with_config(url, None, disable_nagle).await?
    };
    Ok(socket)
}

/// Tries both of the addresses that `localhost` stands for, without waiting for one to fail.
///
/// Windows would try IPv6 first, where a server seldom listens, and takes two seconds to report
/// that a connection was refused.
async fn connect_to_localhost(port: u16) -> io::Result<TcpStream> {
    let mut ipv4 = pin!(TcpStream::connect((Ipv4Addr::LOCALHOST, port)));
    // It does nothing until it is awaited.
    let ipv6 = TcpStream::connect((Ipv6Addr::LOCALHOST, port));

    match timeout(IPV4_HEAD_START, &mut ipv4).await {
        Ok(Ok(stream)) => Ok(stream),
        // The first error says more, since this computer may have no IPv6 at all.
        Ok(Err(error)) => ipv6.await.or(Err(error)),
        Err(_) => tokio::select! {
            Ok(stream) = ipv6 => Ok(stream),
            outcome = ipv4 => outcome,
        },
    }
}
