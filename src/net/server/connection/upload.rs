//! A file that a player sends in pieces, since it is not UTF-8 or is too large for one message.

use std::sync::Arc;
use std::time::{Duration, Instant};

use data_encoding::BASE64;
use tokio::task::spawn_blocking;

use crate::net::protocol::MAX_UPLOAD_BYTES;
use crate::net::server::limits::patterns;
use crate::net::server::limits::transfers::{QuotaPermit, TransferQuota};
use crate::net::server::refusal::Refusal;

/// How long an upload is kept after it was last added to or read.
const LIFETIME: Duration = Duration::from_secs(300);

#[derive(Default)]
pub enum Upload {
    #[default]
    Empty,
    Held {
        bytes: Arc<Vec<u8>>,
        used_at: Instant,
        _permit: QuotaPermit,
    },
    /// A piece is missing, so that later ones must not pass for the whole file.
    Lost,
}

impl Upload {
    pub fn add(
        &mut self,
        base64: &str,
        is_first: bool,
        quota: &TransferQuota,
    ) -> Result<(), Refusal> {
        let mut bytes = match std::mem::replace(self, Self::Lost) {
            _ if is_first => Vec::new(),
            Self::Empty => Vec::new(),
            Self::Held { bytes, .. } => Arc::unwrap_or_clone(bytes),
            Self::Lost => return Err(Refusal::NoUpload),
        };

        let piece = BASE64.decode(base64.as_bytes());
        let piece = piece.map_err(Refusal::NotBase64)?;
        if bytes.len() + piece.len() > MAX_UPLOAD_BYTES {
            return Err(Refusal::UploadTooLarge);
        }
        bytes.extend(piece);

        *self = Self::Held {
            _permit: quota.reserve(bytes.len())?,
            bytes: Arc::new(bytes),
            used_at: Instant::now(),
        };
        Ok(())
    }

    /// Its text, out of any gzip. It can be read again.
    pub async fn text(&mut self) -> Result<String, Refusal> {
        let Self::Held { bytes, used_at, .. } = self else {
            return Err(Refusal::NoUpload);
        };
        *used_at = Instant::now();

        let bytes = bytes.clone();
        let decoding = spawn_blocking(move || patterns::decode(&bytes));
        decoding.await.map_err(Refusal::from_failed_task)?
    }

    pub fn drop_if_stale(&mut self) {
        if let Self::Held { used_at, .. } = self
            && used_at.elapsed() > LIFETIME
        {
            *self = Self::Lost;
        }
    }
}
