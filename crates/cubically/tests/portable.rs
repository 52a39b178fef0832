//! What a run reports of the C interpreter. Each program in the first table was seen to run
//! differently there, and each in the second to run alike.

use oddball_cubically::{Cube, FileForm, Io, Options, Program, Size, Stepper};

const NET: &str =
    "   000\n   000\n   111\n115222033444\n115222033444\n115222033444\n   333\n   555\n   555\n";

/// The numbers of the differences that a run meets, whether or not it ends well.
fn met(code: &str, input: &str, side: usize) -> Vec<u8> {
    let options = Options::new(Cube::solved(Size::new(side).unwrap()));
    let mut stepper = Stepper::with_differences(&Program::parse(code).unwrap(), options);
    let _ = stepper.advance(&mut Io::new(&mut input.as_bytes(), &mut Vec::new()), 1 << 20);
    stepper.differences().map(|warning| warning.difference.unwrap().number()).collect()
}

#[test]
fn each_kind_is_reported_under_its_number() {
    for (number, code, input) in [
        (7, ":5^1→𝟞", ""),
        (8, "¶", "\u{FEFF}5%\n"),
        (9, "sR2Ṛ1", ""),
        (9, "f3000000000", ""),
        (9, ":5^1pR𝟞", ""),
        (11, "[1]200", ""),
        (11, "[(]999[)0]999&", ""),
        (12, "¶", "[+1]3%\n"),
        (13, "r%1", &NET.replace('\n', "\r\n")),
        (13, "r%1", &NET.replace(' ', "")),
        (13, "r%1", &format!("\n{NET}")),
        (14, "r%1", ""),
        (14, "¶%1", "]\n"),
        (14, "¶%1", "[R]99999999\n"),
        (14, "r▦%1", &NET.replacen('0', "1", 1)),
        (15, "s▦%1", ""),
        (16, "[[+1]600%", ""),
        (17, "¶[+1]1000%&", &"+1".repeat(400)),
        (18, "⇒+𝕀\nf1%", "1 2"),
        (18, "?0{}1𝕀$%7", "1 2"),
        (18, "⇒+1%\n1f01", ""),
        (19, ":2(-1(𝟟%)0)6", ""),
        (20, "Œ%0", ""),
        (20, "?0Ż%1}", ""),
        (22, "↬%012", ""),
        (23, "[R]600[U]600", ""),
        (23, "[R]600[U]600?6&", ""),
        (23, "[R   ]1500%", ""),
    ] {
        assert_eq!(met(code, input, 3), [number], "{code}");
    }
    assert_eq!(met("▦%1", "", 4), [14]);
}

#[test]
fn near_misses_are_not_reported() {
    for (code, input) in [
        ("¶", "[+1%\n"),
        ("r%1", NET),
        ("r%1", NET.trim_end()),
        ("Rs▦%1", ""),
        ("▦%1", ""),
        ("[[+1]400%", ""),
        ("[(]998[)0]998%&", ""),
        (&format!("[{}%", "+1".repeat(600)), ""),
        ("¶[+1]900%&", &"+1".repeat(100)),
        ("⇒+1\n+𝕀f1%", "1 2"),
        (":2→𝟞(₁₁)0", ""),
        ("[R]600[U]600&\n", ""),
        ("[[+1%]26@]26", ""),
    ] {
        assert_eq!(met(code, input, 3), [], "{code}");
    }
}

#[test]
fn a_file_differs_by_its_form() {
    let number = |start: &[u8], code| {
        let warning = FileForm::from(oddball_text::read_with_mark(start, 100).unwrap().1)
            .difference(&Program::parse(code).unwrap());
        warning.map(|warning| warning.difference.unwrap().number())
    };
    assert_eq!(number(b"\xEF\xBB\xBF5%", "5%"), Some(21));
    assert_eq!(number(b"\xFF\xFE%\0", "%"), Some(21));
    assert_eq!(number(b"\xEF\xBB\xBF%5", "%5"), None);
    assert_eq!(number(b"5%", "5%"), None);
}
