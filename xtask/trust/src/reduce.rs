//! Makes a program smaller for as long as it still shows a fault.

/// A source from which no line or bracket can be taken while `fails` holds.
pub(crate) fn reduce(mut source: String, mut fails: impl FnMut(&str) -> bool) -> String {
    let mut start = 0;
    loop {
        let all = [without_lines(&source), without_brackets(&source)].concat();
        // Going on from the last success saves trying the same failures again each time.
        let mut order = (0..all.len()).map(|index| (start + index) % all.len());
        let Some(at) = order.find(|&at| all[at].len() < source.len() && fails(&all[at])) else {
            return source;
        };
        (source, start) = (all[at].clone(), at);
    }
}

/// The source less one statement, or with a statement's body in its place.
fn without_lines(source: &str) -> Vec<String> {
    let lines = Vec::from_iter(source.split_inclusive('\n'));
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut all = Vec::new();
    for (at, heading) in lines.iter().enumerate() {
        let inner = lines[at + 1..].iter().take_while(|line| indent(line) > indent(heading));
        let body = Vec::from_iter(inner.map(|line| line.strip_prefix("    ").unwrap_or(line)));
        let (before, after) = (&lines[..at], &lines[at + 1 + body.len()..]);
        all.push([before, after].concat().concat());
        all.extend((!body.is_empty()).then(|| [before, &body, after].concat().concat()));
    }
    all
}

/// The source with a number, or a part of it, in place of a call or a pair of parentheses.
fn without_brackets(source: &str) -> Vec<String> {
    let (mut open, mut all) = (Vec::new(), Vec::new());
    for (at, _) in source.match_indices(['(', ')']) {
        if source[at..].starts_with('(') {
            open.push(source[..at].trim_end_matches(|c: char| c.is_alphanumeric()).len());
        } else if let Some(start) = open.pop() {
            let around = |new: &str| format!("{}{new}{}", &source[..start], &source[at + 1..]);
            let words = source[start..at].split(|c: char| !c.is_alphanumeric());
            let names = words.filter(|word| word.ends_with(|c: char| c.is_ascii_digit()));
            all.extend(["1", "0"].into_iter().chain(names).map(around));
        }
    }
    all
}
