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
    Err(Doubt::between(
        number,
        format!("the number {one}"),
        format!("the numbers {several}"),
        &help,
    ))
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

/// Whether outputs with several numbers are lists of integers. With a fraction or a leading zero
/// they are texts. A grid may be a picture, unless the inputs show that the list is about grids.
pub(super) fn are_lists<'a>(rows: &[Row<'a>], sides: &[Side<'a>]) -> Result<bool, Doubt<'a>> {
    check_asides(sides, |_| true)?;
    let has_grids = rows.iter().any(|row| row.input.is_tall() && row.input.shape().is_some());
    let lists = |side: &Side<'a>| {
        scan::signs(side.text, |it| it.starts_with('[').then_some(1)).take(2).count()
    };
    if sides.iter().any(|side| lists(side) == 1)
        && let Some(side) = sides.iter().find(|side| !side.is_tall() && lists(side) > 1)
    {
        let help = "write one of the lists, or put one pair of brackets round them all";
        return Err(Doubt::between(side.text, "one output", "a choice of outputs", help));
    }
    let (mut are_integers, mut too_large) = (true, None);
    for side in sides {
        let Some(shape) = side.shape() else { continue };
        if side.is_tall()
            && shape.depth == 0
            && !has_grids
            && ![",\n", ",\r"].iter().any(|wrap| side.text.contains(wrap))
            && shape.count > oddball_text::lines(side.text).count()
        {
            let help = r"write it on one line, in brackets or in double quotes with `\n`";
            let picture = "a text to print as it is";
            return Err(Doubt::between(side.text, "a list of numbers", picture, help));
        }
        numbers::visit(side.text, |number| {
            let digits = number.trim_start_matches(numbers::MINUS_SIGNS);
            are_integers &=
                !digits.contains(['.', 'e', 'E']) && (number == "0" || !digits.starts_with('0'));
            if numbers::integer(number).is_none() {
                too_large.get_or_insert(number);
            }
        });
    }
    match too_large.filter(|_| are_integers) {
        Some(number) => {
            let help = "leave this case out, or put its output in double quotes";
            Err(Doubt::new(number, "a number in a list must fit in 64 bits", help))
        }
        None => Ok(are_integers),
    }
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
    // Inputs such as `1` and `1 + 2` mix more freely than outputs do.
    let are_rare = are_few(|side| side.value == Value::Text, if are_outputs { 1 } else { ODDS });
    let are_words_rare = are_few(|side| words::count(side.text) > 0, ODDS);
    let is_english_rare = are_few(|side| words::is_english(side.text), ODDS);
    // One text among lists would make texts of them all.
    let has_lists = sides.iter().any(|it| it.shape().is_some_and(|it| it.depth.min(it.count) > 0));
    let is_joined = |text: &str| text.split_once(" and ").is_some_and(|it| value::is_value(it.0));
    let are_joined = sides.iter().all(|side| is_joined(side.text));
    for (row, side) in rows.iter().zip(sides).filter(|it| it.1.value == Value::Text) {
        let (text, opposite) = (side.text, row.side(!are_outputs).text);
        let is_phrase =
            |fewest| text.contains(' ') && !side.is_tall() && words::count(text) >= fewest;
        // Words that neither the column nor the input accounts for speak about the case.
        let is_prose = match are_outputs {
            false => {
                are_joined
                    || has_forms(text)
                    || are_rare && are_words_rare && is_phrase(words::PHRASE)
            }
            true if words::count(opposite) > 1 => are_rare && is_phrase(2),
            true if are_words_rare => is_phrase(2),
            true => is_english_rare && words::is_english(text) && text.starts_with(scan::OPENING),
        };
        let (other, advice) = if are_outputs && is_choice(text, opposite) {
            ("a choice of outputs", r#"write one of them, or each in quotes, as in `"a" or "b"`"#)
        } else if is_prose || is_description(text, opposite, are_rare, are_outputs) {
            ("a description of one", r#"write the value, `""` for none, or leave the case out"#)
        } else if are_rare && (resembles_value(text) || has_lists && !words::says_failure(text)) {
            ("a value like the others", "write it as the others are written")
        } else if are_outputs && resembles_remark(text, opposite) || has_notes(text, opposite) {
            ("a value with a remark", "write the value alone")
        } else if are_outputs && is_cut_short(text) {
            ("only the start of one", "give a start under `starts` in TOML")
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

/// As `<space>` is anywhere, and `anything` or `?` among numbers.
fn is_description(text: &str, opposite: &str, is_rare: bool, is_output: bool) -> bool {
    let is_comment =
        ["<- ", "// "].iter().any(|mark| text.starts_with(mark)) && words::count(text) > 0;
    let is_unknown = text.bytes().all(|byte| byte == b'?') && !opposite.contains('?');
    let mut parts = scan::split(text, scan::gaps(text)).chain([text]);
    let is_aside = text.starts_with('(') && value::placeholder(text).is_some_and(words::is_english);
    let is_open =
        is_unknown && (is_rare || text.len() > 1) || is_rare && words::says_anything(text);
    is_comment
        || is_aside
        || parts.any(|part| value::placeholder(part).is_some_and(words::names_white_space))
        || is_rare && words::says_nothing(text)
        || is_output && (is_open || words::says_undefined(text))
}

/// As `red or blue` is, and two pictures with a line `or` between them.
fn is_choice(text: &str, input: &str) -> bool {
    value::has_or(text) && !value::has_or(input)
        || oddball_text::lines(text).skip(1).any(|it| it.text.trim().eq_ignore_ascii_case("or"))
}

/// As `12 apples`, `10^6` and `[1, 2, x]` do.
fn resembles_value(text: &str) -> bool {
    let first = text.trim_end_matches('.').split([' ', ',', '\t']).next().unwrap_or("");
    let is_arithmetic = ["^", "**", "..", "…", "1e"].iter().any(|sign| text.contains(sign));
    value::is_value(first) && !first.starts_with('"')
        || words::has_digit(text) && (is_arithmetic || text.starts_with('['))
}

/// Whether a text of several lines has a comment beside one of them, or carets under a line of it.
fn has_notes(text: &str, opposite: &str) -> bool {
    let Some((above, last)) = text.rsplit_once(['\n', '\r']) else { return false };
    let opposite = &opposite[..opposite.floor_char_boundary(words::JUDGED)];
    let is_marked =
        |it: Comment<'_>| it.clue == Clue::Strong && !it.text.starts_with(char::is_alphabetic);
    last.contains('^') && last.chars().all(|c| "^~ ".contains(c)) && !above.contains('^')
        || oddball_text::lines(text)
            .filter_map(|it| Side::new(it.text).comment(opposite))
            .any(is_marked)
}

/// As `~ 1.5`, `1.5.`, `2^3 = 8`, `output 3`, `3 because it is odd` and `1/2 (0.5)` do.
fn resembles_remark(text: &str, input: &str) -> bool {
    let is_fraction = |number: &str| numbers::is_one(number) && number.contains('.');
    let bare = text.trim_start_matches(['~', '≈', ' ']).trim_end_matches('.');
    let is_worked = text.split_once(" = ").is_some_and(|it| words::has_digit(it.0))
        && !input.contains('=')
        && !text.contains(['\n', '\r']);
    let is_explained = |(first, rest): (&str, &str)| {
        numbers::is_one(first) && words::starts_as_note(rest)
            || (words::names_output(first) || words::says_failure(first))
                && value::is_value(rest.trim())
            || words::has_digit(first) && value::placeholder(rest.trim()).is_some_and(is_fraction)
    };
    is_fraction(bare) || is_worked || text.split_once(' ').is_some_and(is_explained)
}

fn is_cut_short(text: &str) -> bool {
    (text.ends_with("...") || text.ends_with('…')) && words::has_digit(text)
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
