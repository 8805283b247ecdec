//! A checksum of what some JSON means, which survives a change of its layout or its keys' order.
//!
//! It is worked out as the text is read, since a tree of millions of values would be large.

use std::collections::BTreeMap;
use std::fmt;

use flate2::Crc;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// The CRC-32 of a value's kind and its contents. Those of a list or an object are the checksums of
/// its members.
#[derive(Clone, Copy)]
pub struct JsonChecksum(pub u32);

impl JsonChecksum {
    fn of(kind: u8, contents: &[u8]) -> Self {
        let mut crc = crc_for(kind);
        crc.update(contents);
        Self(crc.sum())
    }
}

fn crc_for(kind: u8) -> Crc {
    let mut crc = Crc::new();
    crc.update(&[kind]);
    crc
}

impl<'de> Deserialize<'de> for JsonChecksum {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ChecksumVisitor)
    }
}

struct ChecksumVisitor;

impl<'de> Visitor<'de> for ChecksumVisitor {
    type Value = JsonChecksum;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON")
    }

    fn visit_unit<E>(self) -> Result<JsonChecksum, E> {
        Ok(JsonChecksum::of(b'0', &[]))
    }

    fn visit_bool<E>(self, value: bool) -> Result<JsonChecksum, E> {
        Ok(JsonChecksum::of(b'b', &[u8::from(value)]))
    }

    fn visit_u64<E>(self, value: u64) -> Result<JsonChecksum, E> {
        Ok(JsonChecksum::of(b'n', &i128::from(value).to_le_bytes()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<JsonChecksum, E> {
        Ok(JsonChecksum::of(b'n', &i128::from(value).to_le_bytes()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<JsonChecksum, E> {
        // Many programs write 25.0 as 25.
        if value.fract() == 0.0 {
            return Ok(JsonChecksum::of(b'n', &(value as i128).to_le_bytes()));
        }
        Ok(JsonChecksum::of(b'f', &value.to_le_bytes()))
    }

    fn visit_str<E>(self, text: &str) -> Result<JsonChecksum, E> {
        Ok(JsonChecksum::of(b's', text.as_bytes()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<JsonChecksum, A::Error> {
        let mut crc = crc_for(b'[');
        while let Some(JsonChecksum(member)) = list.next_element()? {
            crc.update(&member.to_le_bytes());
        }
        Ok(JsonChecksum(crc.sum()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<JsonChecksum, A::Error> {
        let mut members: BTreeMap<String, JsonChecksum> = BTreeMap::new();
        while let Some((key, member)) = object.next_entry()? {
            members.insert(key, member);
        }

        let mut crc = crc_for(b'{');
        for (key, JsonChecksum(member)) in members {
            crc.update(key.as_bytes());
            crc.update(&member.to_le_bytes());
        }
        Ok(JsonChecksum(crc.sum()))
    }
}
