//! Writes repeats out, unless the C interpreter would read them in another way.

use oddball_cubically::differences::MAX_C_TEXT;
use oddball_cubically::language::token;
use oddball_cubically::syntax::Repeats;

use super::end::{End, end_if};

/// Replaces `flat` with `tokens`, their repeats written out, if that gives at most `limit` tokens.
/// It refuses a lone `[`, which does nothing.
pub(crate) fn write_out(tokens: &[u8], limit: usize, flat: &mut Vec<u8>) -> Result<(), End> {
    flat.clear();
    let brackets = tokens.iter().filter(|token| matches!(token, b'[' | b']')).count();
    if brackets == 0 {
        flat.extend_from_slice(tokens);
        return end_if(flat.len() > limit, End::Unsupported);
    }
    let repeats = Repeats::of(tokens, limit).ok_or(End::Unsupported)?;
    end_if(brackets > 2 * repeats.list().len(), End::Unsupported)?;
    end_if(repeats.list().iter().any(|repeat| repeat.count == 0), End::Difference)?;
    let utf8_length =
        |&token: &u8| token::character(token).map_or(char::MAX_LEN_UTF8, char::len_utf8);
    let mut overflows = false;
    repeats.write_out(tokens, flat, |body| {
        overflows |= body.len() * char::MAX_LEN_UTF8 > MAX_C_TEXT
            && body.iter().map(utf8_length).sum::<usize>() > MAX_C_TEXT;
    });
    end_if(overflows, End::Difference)
}
