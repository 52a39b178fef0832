//! The English of test lists: titles, names of columns, and words for true, false and nothing.

const INPUT: &[&str] = &["input", "inputs", "in", "stdin", "given", "before"];
const OUTPUT: &[&str] = &[
    "output", "outputs", "ouput", "out", "stdout", "result", "results", "expected", "answer",
    "answers", "ans", "return", "returns", "solution", "res", "after",
];
/// These lead from an input to its output.
const VERB: &[&str] =
    &["gives", "give", "yields", "yield", "becomes", "produces", "produce", "prints", "print"];
#[rustfmt::skip]
const REMARK: &[&str] = &[
    "explanation", "comment", "comments", "note", "notes", "reason", "why", "remarks", "because",
    "description", "working", "workings", "computation", "computations", "calculate",
    "calculation", "process", "derivation", "breakdown", "intermediate",
];
/// These are so common that they name a column only if they are all of its name.
const COMMON: &[&str] = &["in", "given", "before", "out", "after", "ans", "res", "why"];
/// What an input is, as a header may call it.
const KIND: &[&str] = &[
    "number", "numbers", "integer", "list", "array", "string", "str", "value", "values", "index",
    "matrix", "format", "size", "side", "length", "width", "height",
];
const TITLE: &[&str] =
    &["test", "tests", "case", "cases", "testcase", "testcases", "example", "examples", "sample"];
/// These may stand before a title or a label.
const QUALIFIER: &[&str] = &[
    "some", "more", "sample", "example", "expected", "possible", "test", "the", "should", "final",
    "given", "your", "program", "of",
];
/// These make a sentence of a label.
const GLUE: &[&str] = &[
    "for", "if", "when", "with", "then", "an", "is", "be", "would", "must", "will", "in", "it",
    "this", "you", "only", "correct",
];
/// A line with one of these may set a condition on the cases under it.
pub(super) const CONDITION: &[&str] =
    &["if", "assume", "assuming", "indexed", "indexing", "based", "bonus"];
/// Few sentences lack all of these, and few pictures have one.
const FUNCTION: &[&str] = &[
    "the", "is", "are", "be", "of", "to", "and", "or", "in", "for", "with", "as", "by", "on",
    "that", "this", "it", "you", "your", "not", "if", "from", "at", "an", "can", "may", "will",
];
/// No label or input of a list that is not about sentences has so many words.
const SENTENCE: usize = 5;
/// With a capital letter, so many are enough.
pub(super) const PHRASE: usize = 3;

/// A text is judged by so many of its first bytes, which keeps long lines quick.
const JUDGED: usize = 256;

pub(super) fn start(text: &str) -> &str {
    &text[..text.floor_char_boundary(JUDGED)]
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    start(text).split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Inlined, the lengths of the known words are constants.
#[inline]
pub(super) fn is_among(word: &str, all: &[&str]) -> bool {
    all.iter().any(|known| known.eq_ignore_ascii_case(word))
}

pub(super) fn has_any(text: &str, all: &[&str]) -> bool {
    words(text).any(|word| is_among(word, all))
}

/// Whether a word names the input, or else the output.
pub(super) fn is_input_label(word: &str) -> Option<bool> {
    let is_input = is_among(word, INPUT);
    (is_input || is_among(word, OUTPUT) || is_among(word, VERB)).then_some(is_input)
}

/// Whether a word adds nothing to a label.
pub(super) fn is_filler(word: &str) -> bool {
    is_among(word, QUALIFIER) || is_among(word, GLUE)
}

/// Whether a value after a word is an input, as it is not after `frame` or `step`.
pub(super) fn leads_to_input(word: &str) -> bool {
    let links = ["for", "when", "if", "with", "is", "of", "="];
    [KIND, INPUT, &links].iter().any(|all| is_among(word, all))
}

/// The letters with which a text starts, and the rest.
pub(super) fn split_first(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()))
}

fn names(text: &str, all: &[&str]) -> bool {
    let is_alone = words(text).nth(1).is_none();
    words(text).any(|word| is_among(word, all) && (is_alone || !is_among(word, COMMON)))
}

pub(super) fn names_input(text: &str) -> bool {
    names(text, INPUT)
}

pub(super) fn names_output(text: &str) -> bool {
    names(text, OUTPUT)
}

pub(super) fn names_remark(text: &str) -> bool {
    names(text, REMARK)
}

/// Whether a text says what something is, as `n`, `(x, y)` and `list of numbers` do.
pub(super) fn names_variable(text: &str) -> bool {
    has_any(text, KIND) || has_letter(text) && words(text).all(|word| word.chars().count() == 1)
}

pub(super) fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// How many words of two letters or more a text has, up to a sentence's.
pub(super) fn count(text: &str) -> usize {
    let runs = start(text).split(|c: char| !c.is_alphanumeric());
    // The letters among the digits of a hash are no words, nor is one letter that draws a line.
    let is_word = |run: &&str| run.chars().any(|c| !run.starts_with(c)) && !has_digit(run);
    runs.filter(is_word).take(SENTENCE).count()
}

/// Whether a text has a few words, with one among them such as `the` or `is`.
pub(super) fn is_english(text: &str) -> bool {
    count(text) >= PHRASE && has_any(text, FUNCTION)
}

/// Whether a line is only such as `Test cases` or `## Example 2:`. A bare `test` may be an input.
pub(super) fn is_title(line: &str) -> bool {
    let rest = line.trim_start_matches(['#', '*', '/', ' ']).trim_end_matches([':', '*', '.', ')']);
    let name = rest.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches([' ', '#']);
    let is_known = |word: &str| is_among(word, TITLE) || is_among(word, QUALIFIER);
    let is_marked = name.len() < line.len() || name.contains(' ') || name.starts_with('E');
    let is_count = line.ends_with([')', '.']) && !line.ends_with("..");
    let is_number = name.is_empty() && matches!(rest.len(), 1 | 2) && is_count;
    let is_numeral = |it: &str| it.len() == 1 || it.chars().all(|c| "IVX".contains(c));
    is_number
        || name.strip_prefix("Example ").is_some_and(is_numeral)
        || name.split([' ', '-']).all(is_known)
            && has_any(name, TITLE)
            && (line.starts_with(char::is_uppercase) || rest.len() < line.len())
            && is_marked
}

/// Whether a line starts as a comment or a Markdown heading does.
pub(super) fn is_comment(line: &str) -> bool {
    let has_mark = |marks: &[&str]| marks.iter().any(|mark| line.starts_with(mark));
    // A picture may have letters between walls of `#`.
    let is_walled = line.ends_with('#') && !line.starts_with("## ");
    has_mark(&["#", "//", "**"]) && count(line) > 0 && !is_walled
        || has_mark(&["# ", "// "]) && has_digit(line)
}

pub(super) fn is_sentence(line: &str) -> bool {
    let line = start(line);
    let is_punctuated = line.starts_with(char::is_uppercase) && line.ends_with(['.', '!']);
    let is_wordy = || 3 * line.chars().filter(|c| c.is_alphabetic()).count() > line.chars().count();
    count(line) >= if is_punctuated { PHRASE } else { SENTENCE }
        && line.matches(' ').nth(1).is_some()
        && !line.starts_with(['"', '\'', '['])
        && (line.starts_with(char::is_uppercase) || has_any(line, FUNCTION))
        && is_wordy()
}

/// Whether a line starts with a word such as `Explanation`.
pub(super) fn starts_as_note(line: &str) -> bool {
    words(line).next().is_some_and(names_remark)
}

/// Whether a line of words speaks about the cases.
pub(super) fn is_caption(line: &str) -> bool {
    let is_header = names_input(line) && names_output(line);
    let is_aside = line.starts_with('(') && line.ends_with(')');
    is_header
        || line.ends_with(':')
        || starts_as_note(line) && (count(line) > 1 || line.contains(':'))
        || count(line) > 1 && (is_aside || has_any(line, TITLE) && line.contains(' '))
        || has_any(line, &["indexed", "indexing", "http", "https", "oeis"])
}

/// Whether a line of words has no value in it, or reads as a heading.
pub(super) fn is_phrase(line: &str) -> bool {
    let is_heading =
        count(line) >= PHRASE && line.starts_with(char::is_uppercase) && line.contains(' ');
    is_heading || !has_digit(line) && !line.starts_with(['"', '\'', '['])
}

/// `truthy` and `falsy`, which name a test wherever they stand.
pub(super) fn named_truth(word: &str) -> Option<bool> {
    let falsy = ["falsy", "falsey", "falsely", "falsies"];
    truth_among(word, &["truthy", "truthey", "thruthy", "truthies"], &falsy)
}

/// Any word for true or false.
pub(super) fn truth(word: &str) -> Option<bool> {
    named_truth(word).or(truth_among(word, &["true", "yes"], &["false", "no"]))
}

/// A letter that stands for true or false, if the other of the two is near.
pub(super) fn truth_letter(word: &str) -> Option<bool> {
    truth_among(word, &["t", "y", "#t"], &["f", "n", "#f"])
}

fn truth_among(word: &str, truthy: &[&str], falsy: &[&str]) -> Option<bool> {
    let is_true = is_among(word, truthy);
    (is_true || is_among(word, falsy)).then_some(is_true)
}

/// The truth of the inputs under a heading such as `Truthy:` or `These should return false`.
pub(super) fn heading_truth(line: &str) -> Option<bool> {
    let is_alone = words(line).nth(1).is_none();
    let is_firm = |word: &&str| is_alone || !is_among(word, &["yes", "no"]);
    let mut truths = words(line).filter(is_firm).filter_map(truth);
    let first = truths.next()?;
    let starts_with_it = words(line).next().and_then(truth).is_some();
    let is_heading = match is_alone {
        true => !line.contains(|c: char| c.is_ascii_digit() || "\"'[".contains(c)),
        false if starts_with_it && is_phrase(line) => true,
        false => is_comment(line) || is_caption(line) || is_sentence(line),
    };
    let is_negated = has_any(line, &["not", "non"]) && !starts_with_it;
    (is_heading && !is_negated && truths.all(|other| other == first)).then_some(first)
}

/// Whether a heading denies another, as `Not prime:` does `Prime:`, and `Invalid` does `Valid`.
pub(super) fn denies(heading: &str, other: &str) -> bool {
    let letters = |text| words(text).flat_map(str::chars).map(|c| c.to_ascii_lowercase());
    let prefixes = ["not", "non", "in", "un", "im", "dis"];
    prefixes.iter().any(|prefix| letters(heading).eq(prefix.chars().chain(letters(other))))
}

/// Whether a text names what cannot be seen.
pub(super) fn names_white_space(text: &str) -> bool {
    has_any(text, &["empty", "nothing", "space", "spaces", "newline", "tab"])
}

/// Whether a text names one character, as `null byte` does.
pub(super) fn names_character(text: &str) -> bool {
    has_any(text, &["byte", "character"]) && count(text) > 1 && !has_digit(text)
}

/// Whether a text is what a challenge may print for a bad input.
pub(super) fn says_failure(text: &str) -> bool {
    is_among(text, &["error", "invalid", "none", "null", "nan", "impossible"])
}

/// Whether an output says that any will do, or that it is not shown. Among texts it must be plain.
pub(super) fn says_undefined(text: &str, is_among_values: bool) -> bool {
    const OPEN: &[&str] =
        &["any", "anything", "undefined", "unspecified", "whatever", "irrelevant", "pastebin"];
    let is_plain = is_among_values || has_any(text, &["behavior", "behaviour"]);
    let is_unknown = text.len() > 1 && text.bytes().all(|it| it == b'?');
    is_plain && (is_unknown || has_any(text, OPEN) && !has_digit(text))
        || text.contains("handle") && has_any(text, &["need", "have"])
}

/// Whether a text says that there is none, as `empty string` does.
pub(super) fn says_nothing(text: &str) -> bool {
    const NOTHING: &[&str] = &["empty", "nothing", "blank"];
    const THING: &[&str] =
        &["sequence", "string", "input", "output", "list", "array", "line", "text", "an", "the"];
    let is_none = || has_any(text, NOTHING) || has_any(text, &["no"]) && has_any(text, THING);
    let is_known = |word| [NOTHING, THING, &["no", "or"]].iter().any(|all| is_among(word, all));
    text.split([' ', '_', '-', '/']).all(is_known) && is_none()
}
