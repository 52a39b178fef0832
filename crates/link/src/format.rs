//! A state to a link, and back. Links of version 1 must open for ever.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::Serialize;
use serde_json::Value;

use crate::{State, tio};

const VERSION: &str = "1";

/// The most JSON that a link may hold.
pub const MAX_STATE_BYTES: usize = 1 << 20;

/// Firefox refuses an address of more than 2^20 characters.
const MAX_SAFE_CHARACTERS: usize = 1_000_000;

/// What to tell the maker of a link that some browser may not open.
pub fn length_warning(link: &str) -> Option<&'static str> {
    (link.len() > MAX_SAFE_CHARACTERS)
        .then_some("the link has over a million characters, and Firefox may refuse to open it")
}

/// Why a link cannot be made or opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The state is more than [`MAX_STATE_BYTES`].
    #[error("the work is too big for a link, which holds at most 1 MiB")]
    TooBig,
    /// The checksum is missing or wrong, or the data under it is not deflated JSON.
    #[error("the link is damaged or cut short")]
    Damaged,
    /// The link is whole, but has something that this release does not know.
    #[error("the link needs a newer playground: {0}")]
    Unknown(String),
    /// It is a link to Try It Online, for this language.
    #[error("the link is for {0:?} on Try It Online, not for Cubically")]
    OtherLanguage(String),
    /// A run for Try It Online starts with a notepad that is not 0.
    #[error("Try It Online cannot be given a starting notepad")]
    Notepad,
}

impl State {
    /// The link to this state on the playground at `base`, in place of any fragment that it has.
    pub fn to_link(&self, base: &str) -> Result<String, Error> {
        let (machine, json) = match self {
            State::Cubically(work) => ("cubically", without_defaults(work)),
            State::TwoTime(work) => ("twotime", without_defaults(work)),
            State::Slide(work) => ("slide", without_defaults(work)),
        };
        if json.len() > MAX_STATE_BYTES {
            return Err(Error::TooBig);
        }
        let data = URL_SAFE_NO_PAD.encode(compress_to_vec(json.as_bytes(), 9));
        let body = format!("{machine}/{VERSION}/{data}");
        let page = base.split_once('#').map_or(base, |(page, _)| page);
        Ok(format!("{page}#{body}/{}", checksum(&body)))
    }

    /// Opens a whole link, or its fragment with the `#`. It may be one to Try It Online.
    pub fn from_link(link: &str) -> Result<State, Error> {
        let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment);
        if let Some((language, data)) = tio::split(fragment) {
            return tio::open(language, data).map(State::Cubically);
        }
        let (body, sum) = fragment.rsplit_once('/').ok_or(Error::Damaged)?;
        if sum != checksum(body) {
            return Err(Error::Damaged);
        }
        let (machine, rest) = body.split_once('/').ok_or(Error::Damaged)?;
        let (version, data) = rest.split_once('/').ok_or(Error::Damaged)?;
        if version != VERSION {
            return Err(Error::Unknown(format!("its format is version {version}")));
        }
        let json = inflate(&URL_SAFE_NO_PAD.decode(data).map_err(|_| Error::Damaged)?)?;
        let state = match machine {
            "cubically" => serde_json::from_slice(&json).map(State::Cubically),
            "twotime" => serde_json::from_slice(&json).map(State::TwoTime),
            "slide" => serde_json::from_slice(&json).map(State::Slide),
            _ => return Err(Error::Unknown(format!("its machine is `{machine}`"))),
        };
        state.map_err(|error| match error.is_data() {
            true => Error::Unknown(error.to_string()),
            false => Error::Damaged,
        })
    }
}

/// It comes last, and in hex, because forums drop a `-` or `_` from the end of a bare link.
fn checksum(body: &str) -> String {
    format!("{:08x}", crc32fast::hash(body.as_bytes()))
}

fn without_defaults<T: Serialize + Default>(work: &T) -> String {
    let to_json = |work: &T| serde_json::to_value(work).expect("a state is plain data");
    let (mut json, defaults) = (to_json(work), to_json(&T::default()));
    if let Value::Object(fields) = &mut json {
        fields.retain(|name, value| *value != defaults[name]);
    }
    // Whether or not another crate has asked serde_json to keep the order of fields.
    json.sort_all_objects();
    json.to_string()
}

pub(crate) fn inflate(deflated: &[u8]) -> Result<Vec<u8>, Error> {
    decompress_to_vec_with_limit(deflated, MAX_STATE_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Error::TooBig,
        _ => Error::Damaged,
    })
}
