//! A listener that limits how many connections are open, and how long one may sit idle.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::Router;
use axum::extract::connect_info::Connected;
use axum::serve::IncomingStream;
use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, Sleep, timeout};

use crate::net::server::connection::registry::{
    ConnectionHandle, ConnectionPhase, ConnectionRegistry,
};
use crate::net::server::limits::capacity::FileBudget;

/// A connection that has taken nothing from the server for this long is closed. A healthy socket
/// takes a ping far more often.
const IDLE_TIMEOUT: Duration = Duration::from_secs(30);
/// An evicted connection closes as soon as its task runs.
const EVICTION_TIMEOUT: Duration = Duration::from_millis(250);
/// Left alone, the system would hold megabytes of old generations for each slow client.
const SEND_BUFFER_BYTES: usize = 256 << 10;

/// A connection's share of its server's limit, and of the budget of open files.
type Permits = (OwnedSemaphorePermit, OwnedSemaphorePermit);

pub struct LimitedListener {
    inner: TcpListener,
    permits: Arc<Semaphore>,
    open_files: FileBudget,
    registry: Arc<ConnectionRegistry>,
}

impl LimitedListener {
    pub fn new(inner: TcpListener, open_files: FileBudget) -> Self {
        let capacity = open_files.capacity();
        let registry = Arc::new(ConnectionRegistry::new(capacity.visitors));
        Self {
            inner,
            permits: Arc::new(Semaphore::new(capacity.connections)),
            open_files,
            registry,
        }
    }

    pub fn registry(&self) -> Arc<ConnectionRegistry> {
        self.registry.clone()
    }

    /// Serves until the runtime stops. Each request carries its connection's [`ConnectionHandle`].
    pub async fn serve(self, router: Router) {
        let service = router.into_make_service_with_connect_info::<ConnectionHandle>();
        if let Err(error) = axum::serve(self, service).await {
            tracing::error!(%error, "the server has stopped listening");
        }
    }

    /// Gets the permits for a new connection, if need be by evicting one that is in no room.
    async fn claim_permits(&self) -> Option<Permits> {
        let is_full = self.permits.available_permits() == 0 || self.open_files.is_used_up();
        if is_full && !self.registry.evict_one() {
            return None;
        }
        timeout(EVICTION_TIMEOUT, self.wait_for_permits())
            .await
            .ok()?
    }

    async fn wait_for_permits(&self) -> Option<Permits> {
        let connection = self.permits.clone().acquire_owned().await.ok()?;
        Some((connection, self.open_files.claim().await?))
    }
}

impl axum::serve::Listener for LimitedListener {
    type Io = LimitedStream;
    type Addr = ();

    async fn accept(&mut self) -> (LimitedStream, ()) {
        loop {
            let (stream, _) = axum::serve::Listener::accept(&mut self.inner).await;
            let Some(permits) = self.claim_permits().await else {
                tracing::debug!("dropping a new connection, since the server is full");
                continue;
            };

            // A connection works without these, only with more delay.
            if let Err(error) = set_options(&stream) {
                tracing::debug!(%error, "cannot set a connection's options");
            }

            let limited = LimitedStream {
                stream,
                connection: self.registry.register(),
                deadline: Box::pin(tokio::time::sleep(IDLE_TIMEOUT)),
                is_blocked: false,
                _permits: permits,
            };
            return (limited, ());
        }
    }

    fn local_addr(&self) -> io::Result<()> {
        Ok(())
    }
}

fn set_options(stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    SockRef::from(stream).set_send_buffer_size(SEND_BUFFER_BYTES)
}

impl Connected<IncomingStream<'_, LimitedListener>> for ConnectionHandle {
    fn connect_info(stream: IncomingStream<'_, LimitedListener>) -> Self {
        stream.io().connection.clone()
    }
}

/// A connection that counts toward the limit, and fails once it is evicted or has sat idle.
pub struct LimitedStream {
    stream: TcpStream,
    connection: ConnectionHandle,
    /// Only a write puts it off. The timeout crates count any byte that arrives as activity, so a
    /// client could hold its connection by sending a request slowly.
    deadline: Pin<Box<Sleep>>,
    /// Whether the last write had to wait for the client to take what came before.
    is_blocked: bool,
    _permits: Permits,
}

impl LimitedStream {
    fn check(&mut self, context: &mut Context<'_>) -> io::Result<()> {
        if self.deadline.as_mut().poll(context).is_ready() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.connection.check(context)
    }

    /// Ends this side, and reads until the client ends its own. To close with input unread would
    /// reset the connection, and the client could miss its last messages.
    fn poll_hang_up(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.check(context)?;
        // This fails if it has been done before, on some systems.
        if let Poll::Ready(Err(error)) = Pin::new(&mut self.stream).poll_shutdown(context) {
            tracing::trace!(%error, "cannot shut a connection down");
        }

        let mut scratch = [0; 4096];
        loop {
            let mut unwanted = ReadBuf::new(&mut scratch);
            ready!(Pin::new(&mut self.stream).poll_read(context, &mut unwanted))?;
            if unwanted.filled().is_empty() {
                return Poll::Ready(Ok(()));
            }
        }
    }
}

impl AsyncRead for LimitedStream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.check(context)?;
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        self.connection.note_activity();
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for LimitedStream {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write(context, bytes);
        if written.is_ready() {
            self.deadline.as_mut().reset(Instant::now() + IDLE_TIMEOUT);
        }

        // A client on a slow line may be late to answer a ping, so its reading counts too.
        if written.is_ready() && self.is_blocked {
            self.connection.note_activity();
        }
        self.is_blocked = written.is_pending();

        self.check(context)?;
        written
    }

    /// A socket has no other way to reach its stream, so its last flush is what hangs up.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.connection.phase() == ConnectionPhase::Closing {
            return self.poll_hang_up(context);
        }
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use axum::routing::get;
    use tokio::runtime::Runtime;

    use super::*;

    #[test]
    fn idle_connections_are_evicted_for_one_that_asks_for_something() {
        let runtime = Runtime::new().unwrap();
        let inner = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = inner.local_addr().unwrap();
        let router = Router::new().route("/", get(|| async { "the page" }));
        runtime.spawn(LimitedListener::new(inner, FileBudget::of(4)).serve(router));
        let _idle = [(); 12].map(|()| TcpStream::connect(address).unwrap());

        let mut browser = TcpStream::connect(address).unwrap();
        browser.write_all(b"GET / HTTP/1.0\r\n\r\n").unwrap();
        let mut response = String::new();
        browser.read_to_string(&mut response).unwrap();

        assert!(response.ends_with("the page"), "{response}");
    }
}
