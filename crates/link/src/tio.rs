//! Links to Try It Online, which runs Cubically on the C interpreter.
//!
//! After `##` comes base64 of the raw DEFLATE of the language, header, code, footer, input and
//! arguments, with the byte FF between them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;

use crate::format::inflate;
use crate::{Cubically, Error, MAX_STATE_BYTES};

const SITE: &str = "https://tio.run/";
const LANGUAGE: &str = "cubically";
const SEPARATOR: u8 = 0xFF;
/// These start the fields of other languages, and the site's own settings.
const FURTHER_FIELDS: [u8; 2] = [0xFE, 0xF5];
/// The site takes no flags, so this command reads a starting cube from the input.
const READ_CUBE: &str = "r";

/// A run on Try It Online.
#[derive(Clone, Copy, Debug)]
pub struct Tio<'a> {
    /// Plain Cubically.
    pub code: &'a str,
    /// What it reads.
    pub input: &'a str,
    /// The side of the cube.
    pub size: usize,
    /// The starting cube as `■` prints it, unless it is solved.
    pub net: Option<&'a str>,
    /// What the notepad starts with. There is no link unless it is 0.
    pub notepad: i32,
}

impl Tio<'_> {
    /// The link that opens the run.
    pub fn to_link(&self) -> Result<String, Error> {
        if self.notepad != 0 {
            return Err(Error::Notepad);
        }
        let header = self.net.map_or("", |_| READ_CUBE);
        let input = format!("{}{}", self.net.unwrap_or_default(), self.input);
        let size = (self.size != 3).then(|| self.size.to_string());
        let fields = [LANGUAGE, header, self.code, "", &input].into_iter().chain(size.as_deref());
        let bytes = Vec::from_iter(fields.map(str::as_bytes)).join(&SEPARATOR);
        if bytes.len() > MAX_STATE_BYTES {
            return Err(Error::TooBig);
        }
        let data = STANDARD_NO_PAD.encode(compress_to_vec(&bytes, 9));
        Ok(format!("{SITE}##{}", data.replace('+', "@")))
    }
}

/// The language and the data of a fragment of that site's. The language is usually in the data.
pub(crate) fn split(fragment: &str) -> Option<(&str, &str)> {
    let parts = fragment.split_once('#').or_else(|| fragment.split_once("%23"));
    parts.filter(|(language, _)| !language.contains('/'))
}

pub(crate) fn open(language: &str, data: &str) -> Result<Cubically, Error> {
    // Forums escape some characters, and the site reads the URL-safe alphabet too.
    let spellings = [("%40", "+"), ("%2F", "/"), ("%2f", "/"), ("@", "+"), ("-", "+"), ("_", "/")];
    let data = spellings.iter().fold(data.to_owned(), |data, (from, to)| data.replace(from, to));
    let bytes = inflate(&STANDARD_NO_PAD.decode(data).map_err(|_| Error::Damaged)?)?;
    let ours = bytes.split(|byte| FURTHER_FIELDS.contains(byte)).next().unwrap_or_default();
    let named = (!language.is_empty()).then_some(Ok(language));
    let fields = named.into_iter().chain(ours.split(|&byte| byte == SEPARATOR).map(str::from_utf8));
    let fields: Vec<&str> = fields.collect::<Result<_, _>>().map_err(|_| Error::Damaged)?;
    let [language, header, code, footer, input, arguments @ ..] = &fields[..] else {
        return Err(Error::Damaged);
    };
    if !language.eq_ignore_ascii_case(LANGUAGE) {
        return Err(Error::OtherLanguage(language.to_string()));
    }
    let before = if header.is_empty() { "" } else { "\n" };
    let after = if footer.is_empty() { "" } else { "\n" };
    Ok(Cubically {
        code: [header, before, code, after, footer].concat(),
        input: input.to_string(),
        size: arguments.first().map(|size| size.trim().to_owned()).unwrap_or_default(),
        ..Cubically::default()
    })
}
