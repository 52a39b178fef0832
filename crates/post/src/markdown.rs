//! Pieces of CommonMark that render as the text that they were made from.

/// As many as `xxd` shows on a line.
const BYTES_PER_LINE: usize = 16;

/// Whether a character would be dropped or changed on its way to a reader, or would act on a
/// terminal or on the text around it.
pub(crate) fn is_hidden(character: char) -> bool {
    let steers_layout = matches!(
        character,
        '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{2069}'
    );
    let is_control = character.is_control() && !matches!(character, '\n' | '\t');
    is_control || steers_layout || character == '\u{FEFF}'
}

/// The character, or a symbol for it if it is hidden.
pub(crate) fn visible(character: char) -> char {
    match character {
        _ if !is_hidden(character) => character,
        '\0'..' ' => char::from_u32(u32::from('␀') + u32::from(character)).unwrap_or('�'),
        '\x7F' => '␡',
        _ => '�',
    }
}

/// Plain text on one line.
pub(crate) fn text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    // At the start of a paragraph, a number or a sign could begin a list.
    let mut at_start = true;
    for character in text.trim().chars().map(visible) {
        if "\\`*_[]<>&#$|~".contains(character) || (at_start && character.is_ascii_punctuation()) {
            escaped.push('\\');
        }
        escaped.push(if character == '\n' { ' ' } else { character });
        at_start &= character.is_ascii_digit();
    }
    escaped
}

/// A fenced block. An indented one would lose its blank first and last lines.
pub(crate) fn code_block(code: &str) -> String {
    let longest_run = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest_run + 1).max(3));
    format!("{fence}\n{code}\n{fence}")
}

/// The UTF-8 of a text, in the form that `xxd -r` reads.
pub(crate) fn hex_dump(text: &str) -> String {
    let line = |(index, bytes): (usize, &[u8])| {
        let hex: String = bytes.iter().map(|byte| format!(" {byte:02x}")).collect();
        format!("{:08x}:{hex}", index * BYTES_PER_LINE)
    };
    text.as_bytes().chunks(BYTES_PER_LINE).enumerate().map(line).collect::<Vec<_>>().join("\n")
}

/// A link, with whatever could end it early percent-encoded.
pub(crate) fn link(label: &str, address: &str) -> String {
    let mut encoded = String::with_capacity(address.len());
    for byte in address.bytes() {
        match byte.is_ascii_graphic() && !b"()<>\\\"`".contains(&byte) {
            true => encoded.push(byte.into()),
            false => encoded += &format!("%{byte:02X}"),
        }
    }
    format!("[{label}]({encoded})")
}
