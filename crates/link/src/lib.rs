//! Permalinks for the Oddball playground.
//!
//! A link keeps a whole [`State`] in its fragment, so no server ever sees it or has to store it:
//! `#MACHINE/VERSION/DATA/CHECKSUM`. The data is JSON, deflated and written in URL-safe base64. The
//! checksum is the CRC-32 of everything before it, in hex. Links to Try It Online open too, and
//! [`Tio`] makes them.
//!
//! ```
//! use oddball_link::{Cubically, State};
//!
//! let mut work = Cubically::default();
//! work.code = "RD3F2%5".into();
//! let state = State::Cubically(work);
//! let link = state.to_link("https://example.org/play/")?;
//! assert!(link.starts_with("https://example.org/play/#cubically/1/"));
//! assert_eq!(State::from_link(&link)?, state);
//! assert!(State::from_link(&link[..link.len() - 1]).is_err());
//! # Ok::<(), oddball_link::Error>(())
//! ```

mod format;
mod state;
mod tio;

pub use format::{Error, MAX_STATE_BYTES, length_warning};
pub use state::{Cubically, Slide, State, TwoTime};
pub use tio::Tio;
