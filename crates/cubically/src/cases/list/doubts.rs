//! Finds the sides of a column that have two readings.

use super::draft::{Doubt, shortened};
use super::side::Side;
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
/// they are texts.
pub(super) fn are_lists<'a>(sides: &[Side<'a>]) -> Result<bool, Doubt<'a>> {
    check_asides(sides, |_| true)?;
    let (mut are_integers, mut too_large) = (true, None);
    for side in sides {
        let Some(shape) = side.shape() else { continue };
        if side.is_tall()
            && shape.depth == 0
            && shape.count > oddball_text::lines(side.text).count()
        {
            let help = r"write it on one line, in brackets or in double quotes with `\n`";
            return Err(Doubt::between(
                side.text,
                "a list of numbers",
                "a text to print as it is",
                help,
            ));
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
pub(super) fn check_texts<'a>(sides: &[Side<'a>], are_outputs: bool) -> Result<(), Doubt<'a>> {
    /// Fewer values than this are no pattern from which a text could stand out.
    const FEWEST_VALUES: usize = 2;
    /// Inputs such as `1` and `1 + 2` mix more freely than outputs do.
    const VALUES_PER_ODD_INPUT: usize = 2;
    let texts = || sides.iter().filter(|side| side.value == Value::Text).map(|side| side.text);
    let values = sides.len() - texts().count();
    let per_text = if are_outputs { 1 } else { VALUES_PER_ODD_INPUT };
    let are_rare = values >= FEWEST_VALUES.max(per_text * texts().count());
    for text in texts() {
        let (other, advice) = if is_description(text, are_rare, are_outputs) {
            (
                "a description of one",
                r#"write `""` for none, or leave out a case with no one answer"#,
            )
        } else if are_outputs && is_choice(text, are_rare) {
            ("a choice of outputs", r#"write one of them, or each in quotes, as in `"a" or "b"`"#)
        } else if are_rare && resembles_value(text, are_outputs) {
            ("a value like the others", "write it as the others are written")
        } else if are_outputs && resembles_remark(text) {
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

/// As `<space>` is anywhere, and `anything` among numbers.
fn is_description(text: &str, is_rare: bool, is_output: bool) -> bool {
    let inside = value::placeholder(text);
    let is_remark = inside.is_some_and(|inside| words::count(inside) >= words::PHRASE);
    let is_comment =
        ["<- ", "// "].iter().any(|mark| text.starts_with(mark)) && words::count(text) > 0;
    let is_undefined =
        || words::says_anything(text) && words::has_any(text, &["behavior", "behaviour"]);
    is_comment
        || inside.is_some_and(words::names_white_space)
        || is_rare && words::says_nothing(text)
        || is_output && (is_rare && (is_remark || words::says_anything(text)) || is_undefined())
}

/// As `red or blue` is, and two pictures with a line `or` between them.
fn is_choice(text: &str, is_rare: bool) -> bool {
    let is_short = |choice: &str| value::is_value(choice) || !choice.contains(' ');
    value::has_or(text) && (is_rare || value::choices(text).all(is_short))
        || oddball_text::lines(text).skip(1).any(|it| it.text.trim().eq_ignore_ascii_case("or"))
}

/// As `12 apples`, `10^6` and `[1, 2, x]` do.
fn resembles_value(text: &str, is_output: bool) -> bool {
    let first = text.trim_end_matches('.').split([' ', ',', '\t']).next().unwrap_or("");
    let is_arithmetic = ["^", "**", "..", "…", "1e"].iter().any(|sign| text.contains(sign));
    let is_wordy = is_output && words::count(text) > 1;
    value::is_value(first) && !first.starts_with('"')
        || words::has_digit(text) && (is_arithmetic || is_wordy || text.starts_with('['))
}

/// As `~ 1.5`, `output 3`, `3 because it is odd` and `1/2 (0.5)` do.
fn resembles_remark(text: &str) -> bool {
    let is_fraction = |number: &str| numbers::is_one(number) && number.contains('.');
    let is_rounded = text.strip_prefix(['~', '≈']).is_some_and(|rest| is_fraction(rest.trim()));
    let is_explained = |(first, rest): (&str, &str)| {
        numbers::is_one(first) && words::starts_as_note(rest)
            || words::names_output(first) && value::is_value(rest.trim())
            || words::has_digit(first) && value::placeholder(rest.trim()).is_some_and(is_fraction)
    };
    is_rounded || text.split_once(' ').is_some_and(is_explained)
}

fn is_cut_short(text: &str) -> bool {
    (text.ends_with("...") || text.ends_with('…')) && words::has_digit(text)
}

/// Refuses pictures all of whose lines are indented, as Markdown indents code.
pub(super) fn check_indentation<'a>(sides: &[Side<'a>], margin: usize) -> Result<(), Doubt<'a>> {
    let is_indented = |side: &Side<'a>| {
        let mut lines = oddball_text::lines(side.indented);
        lines.all(|line| {
            line.text
                .get(if line.number == 1 { 0 } else { margin }..)
                .is_some_and(|it| it.starts_with("  "))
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
