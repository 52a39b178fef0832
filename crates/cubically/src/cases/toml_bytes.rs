//! Any bytes as a TOML value.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

/// A string or, since TOML has only UTF-8, a table such as `{ hex = "ff00" }`.
#[derive(Default)]
pub(super) struct Bytes(pub(super) Vec<u8>);

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Bytes, D::Error> {
        deserializer.deserialize_any(Bytes::default())
    }
}

impl<'de> Visitor<'de> for Bytes {
    type Value = Bytes;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Bytes, E> {
        Ok(Bytes(text.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Bytes, A::Error> {
        let byte = |pair: &[u8]| {
            let digit = |at: usize| char::from(*pair.get(at)?).to_digit(16);
            Some((16 * digit(0)? + digit(1)?) as u8)
        };
        let entry = table.next_entry::<String, String>()?.filter(|(key, _)| key == "hex");
        let bytes = entry.and_then(|(_, hex)| hex.as_bytes().chunks(2).map(byte).collect());
        match (bytes, table.next_key::<String>()?) {
            (Some(bytes), None) => Ok(Bytes(bytes)),
            _ => Err(de::Error::custom(r#"expected a string, or bytes as in `{ hex = "ff00" }`"#)),
        }
    }
}

/// The bytes as [`Bytes`] reads them.
pub(super) fn written(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => toml::Value::from(text).to_string(),
        Err(_) => {
            let hex = String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
            format!("{{ hex = \"{hex}\" }}")
        }
    }
}
