//! Bytes in double quotes, with the escapes `\n \t \r \\ \" \xNN`.

use oddball_text::SyntaxError;

/// The character after a backslash, and the one that the two stand for.
const ESCAPES: [(char, char); 5] =
    [('n', '\n'), ('t', '\t'), ('r', '\r'), ('\\', '\\'), ('"', '"')];

/// Bytes in double quotes, as a list of cases has them. What cannot be seen is escaped.
///
/// ```
/// assert_eq!(oddball_cubically::cases::quote(b"a\"\n\xFF"), r#""a\"\n\xFF""#);
/// ```
pub fn quote(bytes: &[u8]) -> String {
    let in_hex =
        |bytes: &[u8]| bytes.iter().map(|byte| format!("\\x{byte:02X}")).collect::<String>();
    let mut quoted = String::from('"');
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match ESCAPES.iter().find(|escape| escape.1 == character) {
                Some(&(letter, _)) => quoted.extend(['\\', letter]),
                None if character == '\'' || character.escape_debug().len() == 1 => {
                    quoted.push(character);
                }
                None => quoted += &in_hex(character.encode_utf8(&mut [0; 4]).as_bytes()),
            }
        }
        quoted += &in_hex(chunk.invalid());
    }
    quoted + "\""
}

/// The length of the quoted text with which `text` starts, quotes included, if it is closed.
pub(crate) fn quoted_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let inside = text.strip_prefix('"')?.bytes().position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    Some(inside? + 2)
}

/// Reads the quoted text with which `text` starts. Gives its bytes, and its length as written.
pub(crate) fn unquote(text: &str) -> Result<(Vec<u8>, usize), SyntaxError> {
    let length = quoted_length(text).ok_or_else(|| {
        SyntaxError::new("this quote is never closed", 0..1)
            .with_help(r#"a quote that is part of the text is written as in `"\""`"#)
    })?;
    let end = length - 1;
    let mut bytes = Vec::new();
    let mut at = 1;
    while let Some(plain) = text[at..end].find('\\') {
        bytes.extend(text[at..at + plain].bytes());
        at += plain;
        let (byte, used) = escape(&text[at..end]).map_err(|error| error.shifted(at))?;
        bytes.push(byte);
        at += used;
    }
    bytes.extend(text[at..end].bytes());
    Ok((bytes, length))
}

/// The byte that the escape at the start of `text` stands for, and the escape's length.
fn escape(text: &str) -> Result<(u8, usize), SyntaxError> {
    let letter = text[1..].chars().next().expect("a backslash would escape the closing quote");
    if let Some(&(_, character)) = ESCAPES.iter().find(|escape| escape.0 == letter) {
        return Ok((character as u8, 2));
    }
    let span = 0..1 + letter.len_utf8();
    if letter != 'x' {
        return Err(SyntaxError::new("this is not an escape", span)
            .with_help(r#"the escapes are `\n`, `\t`, `\r`, `\\`, `\"` and `\xNN`"#));
    }
    let digit = |at: usize| char::from(*text.as_bytes().get(at)?).to_digit(16);
    match (digit(2), digit(3)) {
        (Some(high), Some(low)) => Ok(((high * 16 + low) as u8, 4)),
        _ => Err(SyntaxError::new(r"`\x` takes two hexadecimal digits", span)),
    }
}
