//! Finds the sides of a column that have two readings.

use super::draft::{Doubt, Row, shortened};
use super::side::{Clue, Comment, Side};
use super::value::{self, Value};
use super::{numbers, scan, words};

/// Refuses numbers of which some are left out, and those that may have marks after their thousands.
pub(super) fn check_numbers<'a>(sides: &[Side<'a>]) -> Result<(), Doubt<'a>> {
    /// More groups than this would be cut from the message anyway.
    const MAX_SHOWN: usize = 16;
    if let Some(side) = sides.iter().find(|side| side.shape().is_some_and(|it| it.has_ellipsis)) {
        let help = "write it in full, or give the start of an output under `starts` in TOML";
        return Err(Doubt::new(side.text, "expected numbers here, but part is left out", help));
    }
    let Some(number) = first_with_thousands(sides) else { return Ok(()) };
    let groups = Vec::from_iter(number.split(|c| c == ',' || scan::is_space(c)).take(MAX_SHOWN));
    let [one, several] = ["", ", "].map(|gap| shortened(&groups.join(gap)));
    let help = format!("write `{one}` or `[{several}]`");
    let (one, several) = (format!("the number {one}"), format!("the numbers {several}"));
    Err(Doubt::between(number, one, several, &help))
}

fn first_with_thousands<'a>(sides: &[Side<'a>]) -> Option<&'a str> {
    let bare = sides.iter().filter(|side| side.shape().is_some_and(|shape| shape.depth == 0));
    let mut bare = bare.map(|side| side.text);
    let words = bare.clone().flat_map(|text| text.split(|c| scan::is_space(c) || c == '='));
    let mut joined = words.map(|word| word.trim_end_matches(',')).filter(|word| word.contains(','));
    // One `12,34` shows that commas part numbers throughout.
    if joined.clone().all(|word| numbers::has_thousands(word, |c| c == ','))
        && let Some(first) = joined.next()
    {
        return Some(first);
    }
    let has_zeros = |text: &str| text.split(scan::is_space).any(|group| group.starts_with('0'));
    bare.find(|text| numbers::has_thousands(text, scan::is_space) && has_zeros(text))
}

/// Refuses numbers such as `6 (2, 3)`, if their bracket is one that may start a comment.
pub(super) fn check_asides<'a>(
    sides: &[Side<'a>],
    may_be_comment: fn(char) -> bool,
) -> Result<(), Doubt<'a>> {
    let help = "put one pair of brackets round the whole list, or delete the comment";
    let has_one =
        |side: &&Side<'a>| side.shape().and_then(|it| it.aside).is_some_and(may_be_comment);
    match sides.iter().find(has_one) {
        Some(side) => Err(Doubt::between(side.text, "one list", "a number and a comment", help)),
        None => Ok(()),
    }
}

/// Whether outputs with several numbers are lists of integers. With a fraction, a leading zero or
/// more than 64 bits they are texts. So is a grid, unless the inputs show that the list is about grids.
pub(super) fn are_lists<'a>(rows: &[Row<'a>], sides: &[Side<'a>]) -> Result<bool, Doubt<'a>> {
    check_asides(sides, |_| true)?;
    let has_grids = rows.iter().any(|row| row.input.is_tall() && row.input.shape().is_some());
    let lists = |side: &Side<'a>| {
        scan::signs(side.text, |it| it.starts_with('[').then_some(1)).take(2).count()
    };
    if sides.iter().any(|side| lists(side) == 1)
        && let Some(side) =
            sides.iter().find(|side| side.shape().is_some() && !side.is_tall() && lists(side) > 1)
    {
        let help = "write one of the lists, or put one pair of brackets round them all";
        return Err(Doubt::between(side.text, "one output", "a choice of outputs", help));
    }
    let is_list = |side: &Side<'a>| {
        let Some(shape) = side.shape() else { return true };
        let is_wrapped = side.text.contains(",\n") || side.text.contains(",\r");
        let is_grid = side.is_tall() && shape.count > oddball_text::lines(side.text).count();
        let is_picture = is_grid && shape.depth == 0 && !has_grids && !is_wrapped;
        let mut are_integers = true;
        numbers::visit(side.text, |number| {
            let is_padded = number.trim_start_matches(numbers::MINUS_SIGNS).starts_with('0');
            are_integers &= number == "0" || !is_padded && numbers::integer(number).is_some();
        });
        are_integers && !is_picture
    };
    Ok(sides.iter().all(is_list))
}

/// Refuses a bare text that is likely not to be meant as it stands.
pub(super) fn check_texts<'a>(
    rows: &[Row<'a>],
    sides: &[Side<'a>],
    are_outputs: bool,
) -> Result<(), Doubt<'a>> {
    /// What stands out has at least so many sides without it, for each side with it.
    const ODDS: usize = 2;
    let are_few = |test: fn(&Side<'a>) -> bool, odds: usize| {
        let odd = sides.iter().filter(|side| test(side)).count();
        sides.len() - odd >= ODDS.max(odds * odd)
    };
    let is_power = |side: &Side<'a>| numbers::shape(&side.text.replace('^', ",")).is_some();
    // Inputs such as `1` and `1 + 2` mix more freely than outputs do, unless all are as `10^6` is.
    let are_rare = are_few(Side::is_text, if are_outputs { 1 } else { ODDS })
        || !are_outputs && sides.iter().any(Side::is_value) && sides.iter().all(is_power);
    let are_words_rare = are_few(|side| words::count(side.text) > 0, ODDS);
    let is_english_rare = are_few(|side| words::is_english(side.text), ODDS);
    // One text among lists would make texts of them all.
    let has_lists = sides.iter().any(|it| it.shape().is_some_and(|it| it.depth.min(it.count) > 0));
    // As in `1 and 2 days`, `0 or 1` for a list that counts from either, and `1. abc`.
    let starts = |text: &'a str| [" and ", " or ", ". "].map(|word| text.split_once(word));
    let is_joined = |text| starts(text).iter().flatten().any(|it| value::is_value(it.0));
    let are_joined = !are_outputs && sides.iter().all(|side| is_joined(side.text));
    let have_sign = sides.len() > 1 && sides.iter().all(|side| side.text.starts_with(": "));
    let is_bare = |it: &Side<'a>| it.is_text() || it.value == Value::Choice && !are_outputs;
    for (row, side) in rows.iter().zip(sides).filter(|it| is_bare(it.1)) {
        let (text, opposite) = (side.text, row.side(!are_outputs).text);
        let is_words = text.contains(' ') && text.contains(char::is_lowercase) && !side.is_tall();
        let is_phrase = |fewest| is_words && words::count(text) >= fewest;
        // Words that neither the column nor the input accounts for speak about the case.
        let is_aside = || text.starts_with(scan::OPENING) || words::names_output(text);
        let is_prose = match are_outputs {
            false if are_joined || has_forms(text) => true,
            false => are_rare && are_words_rare && is_phrase(words::PHRASE),
            true if words::count(opposite) > 1 => are_rare && is_phrase(2),
            true if are_words_rare => is_phrase(2),
            true => is_english_rare && words::is_english(text) && is_aside(),
        };
        let (other, advice) = if are_outputs && is_choice(text, opposite) {
            ("a choice of outputs", r#"write one of them, or each in quotes, as in `"a" or "b"`"#)
        } else if is_prose || is_description(text, opposite, are_rare, are_outputs) {
            ("a description of one", r#"write the value, `""` for none, or leave the case out"#)
        } else if are_rare && (resembles_value(text) || has_lists && !words::says_failure(text)) {
            ("a value like the others", "write it as the others are written")
        } else if are_outputs && resembles_remark(text, opposite) || has_notes(text, opposite) {
            ("a value with a remark", "write the value alone")
        } else if have_sign {
            ("a sign and a value", "write the value alone")
        } else if is_cut_short(text, are_outputs) {
            ("only part of one", "give a start under `starts` in TOML")
        } else {
            continue;
        };
        let help = format!("{advice}; if it is a text, put it in double quotes");
        return Err(Doubt::between(text, "a text", other, &help));
    }
    Ok(())
}

/// Whether an input is given in two ways, as `[1, 0] or x` and `f(1) or f("a")` are.
fn has_forms(text: &str) -> bool {
    let is_compound = |form: &str| form.ends_with(scan::CLOSING) && Side::new(form).is_value();
    value::has_or(text) && value::choices(text).any(is_compound)
}

/// As `<space>` is anywhere, and `?` among numbers.
fn is_description(text: &str, opposite: &str, is_rare: bool, is_output: bool) -> bool {
    let is_comment = text.starts_with("<- ") || text.starts_with("// ");
    let is_unknown = text.bytes().all(|byte| byte == b'?') && !opposite.contains('?');
    let is_heading = text.ends_with(':') && text.starts_with(char::is_uppercase);
    let is_link = text.starts_with("http") && !opposite.contains(['.', '/']);
    let is_open = is_unknown && (is_rare || text.len() > 1) || words::says_undefined(text, is_rare);
    let is_aside = text.starts_with('(') || text.contains(' ') && !text.contains([',', '"']);
    let mut bracketed = text.split(['<', '(', '[', '{']).skip(1);
    let names_space =
        |(name, _): (&str, _)| words::names_white_space(name) && !name.contains([',', '"']);
    is_comment && words::count(text) > 0
        || is_aside && value::placeholder(text).is_some_and(words::is_english)
        || value::placeholder(text).is_some_and(words::names_white_space)
        || text.starts_with(['(', '<'])
            && value::placeholder(text).is_some_and(words::names_character)
        || bracketed.any(|it| it.split_once(['>', ')', ']', '}']).is_some_and(names_space))
        || is_rare && words::says_nothing(text)
        || is_link && (is_output || text.contains("pastebin"))
        || is_output && (is_open || is_heading && !opposite.contains(':'))
}

/// As `red or blue` is, two pictures with a line `or` between them, and lines that are numbered.
fn is_choice(text: &str, input: &str) -> bool {
    let is_second = |line: &str| text.starts_with("1. ") && line.starts_with("2. ");
    let is_or = |line: &str| words::is_among(line.trim(), &["or"]) || is_second(line);
    value::has_or(text) && !value::has_or(input) || text.split(['\n', '\r']).skip(1).any(is_or)
}

/// As `12 apples`, `10^6` and `[1, 2, x]` do.
fn resembles_value(text: &str) -> bool {
    let first = text.trim_end_matches('.').split([' ', ',', '\t']).next().unwrap_or("");
    let is_arithmetic = ["^", "**", "..", "…", "1e"].iter().any(|sign| text.contains(sign));
    let has_remark = words::count(text) > 0 || text.contains(['(', '[', '/', '=']);
    value::is_value(first) && !first.starts_with('"') && has_remark
        || words::has_digit(text) && (is_arithmetic || text.starts_with('['))
}

/// Whether a text of several lines has a comment beside one of them, or carets under a line of it.
fn has_notes(text: &str, opposite: &str) -> bool {
    let Some((above, last)) = text.rsplit_once(['\n', '\r']) else { return false };
    let is_marked =
        |it: Comment<'_>| it.clue == Clue::Strong && !it.text.starts_with(char::is_alphabetic);
    let mut lines =
        text.split(['\n', '\r']).filter(|it| it.contains(char::is_alphanumeric)).map(Side::new);
    last.contains('^') && last.chars().all(|c| "^~ ".contains(c)) && !above.contains('^')
        || lines.any(|line| line.comment(words::start(opposite)).is_some_and(is_marked))
}

/// As `~ 1.5`, `1.5.`, `1:05*`, `2^3 = 8`, `output 3` and `3 as it is odd` do.
fn resembles_remark(text: &str, input: &str) -> bool {
    let bare = text.trim_start_matches(['~', '≈', ' ']).trim_end_matches('.');
    let is_worked = text.split_once(" = ").is_some_and(|it| words::has_digit(it.0));
    let has_footnote = text.starts_with(|c: char| c.is_ascii_digit())
        && text.find('*') == Some(text.len() - 1)
        && !input.contains('*');
    let (first, rest) = text.split_once(' ').unwrap_or_default();
    let is_labelled = words::names_output(first) || words::says_failure(first);
    let is_explained =
        value::is_value(first.trim_end_matches(['.', ','])) && words::is_english(rest);
    numbers::is_one(bare) && bare.contains('.')
        || has_footnote
        || is_labelled && (value::is_value(rest.trim()) || words::is_english(rest))
        || !text.contains(['\n', '\r'])
            && (is_worked && !input.contains('=') || is_explained && words::count(input) == 0)
}

/// Dots after a sentence are its own, and an input has dots of its own unless they are in a list.
fn is_cut_short(text: &str, is_output: bool) -> bool {
    let is_in_list = ["..., ", "[.."].iter().any(|dots| text.contains(dots));
    let has_gap = text.split(['\n', '\r']).any(|line| matches!(line, "." | "..." | "⋮"));
    let is_open = text.ends_with("...") || text.ends_with('…');
    let is_run = words::has_letter(text) && !text.contains(scan::is_space);
    is_in_list && words::has_digit(text)
        || is_output && ((has_gap || is_open) && words::has_digit(text) || is_open && is_run)
}

/// Whether a text has what looks like an escape, outside the double quotes that would make it one.
pub(super) fn has_stray_escape(side: &Side<'_>) -> bool {
    let is_escape = |rest: &str| match rest.as_bytes() {
        [b'x' | b'u', high, low, ..] => high.is_ascii_hexdigit() && low.is_ascii_hexdigit(),
        [b'n' | b't', ..] => side.value == Value::Quoted,
        _ => false,
    };
    !side.text.contains('"') && !side.is_tall() && side.text.split('\\').skip(1).any(is_escape)
}

/// Refuses pictures all of whose lines are indented, as Markdown indents code.
pub(super) fn check_indentation<'a>(sides: &[Side<'a>], margin: usize) -> Result<(), Doubt<'a>> {
    let is_indented = |side: &Side<'a>| {
        oddball_text::lines(side.indented).all(|line| {
            let start = if line.number == 1 { 0 } else { margin };
            line.text.get(start..).is_some_and(|it| it.starts_with("  "))
        })
    };
    match sides.iter().find(|side| side.is_tall()).filter(|_| sides.iter().all(is_indented)) {
        Some(side) => {
            let help = r"take the indentation away, or write the text in double quotes with `\n`";
            Err(Doubt::between(side.text, "an indented text", "one that starts with spaces", help))
        }
        None => Ok(()),
    }
}
