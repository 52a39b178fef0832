//! The debugger from its keys to its screen, on a terminal in memory.

use oddball_cubically::cases::Cases;
use oddball_cubically::debugger::Debugger;
use oddball_cubically::{Cube, Options, Program, Size};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::style::{Color, Modifier};

use super::case::OpenCase;
use super::keys::{Reply, View};
use super::screen;
use crate::input::Source;

const SAMPLE: &str = "ಠ counts down ಠ⇒R%0→ⓐ\n~:3(f1@7-1)6";

struct Rig<'a> {
    view: View<'a>,
    size: (u16, u16),
}

fn with_rig(code: &str, side: usize, input: &[u8], test: impl FnOnce(&mut Rig<'_>)) {
    let source = Source::argument("test.cb", code);
    let options = Options::new(Cube::solved(Size::new(side).unwrap()));
    let debugger = Debugger::new(&Program::parse(code).unwrap(), options, input);
    let view = View::new(&source, debugger, None, true);
    test(&mut Rig { view, size: (80, 24) });
}

fn with_case(code: &str, cases: &str, number: Option<usize>, test: impl FnOnce(&mut Rig<'_>)) {
    let source = Source::argument("test.cb", code);
    let program = Program::parse(code).unwrap();
    let cases: Cases = cases.parse().unwrap();
    let options = Options { max_steps: Some(1000), ..Options::default() };
    let Ok(case) = OpenCase::choose(&cases, number, &program, &options) else { panic!("no case") };
    let debugger = Debugger::new(&program, options, &case.input);
    let mut view = View::new(&source, debugger, Some(case), true);
    view.advance(|| false);
    test(&mut Rig { view, size: (80, 24) });
}

impl Rig<'_> {
    /// Each key is followed by a frame, in which some thousands of steps can run.
    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '⇟' => KeyCode::PageDown,
                _ => KeyCode::Char(key),
            };
            self.buffer();
            assert_eq!(self.view.press(code.into()), Reply::Stay);
            let mut time = 0..10;
            self.view.advance(|| time.next().is_none());
        }
        self
    }

    fn buffer(&mut self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| screen::draw(&mut self.view, frame)).unwrap();
        terminal.backend().buffer().clone()
    }

    fn screen(&mut self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(usize::from(self.size.0).max(1));
        let rows = rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
        rows.map(|row| format!("{}\n", row.trim_end())).collect()
    }

    #[track_caller]
    fn shows(&mut self, parts: &[&str]) -> &mut Self {
        let screen = self.screen();
        for part in parts {
            assert!(screen.contains(part), "no {part:?} in:\n{screen}");
        }
        self
    }

    #[track_caller]
    fn matches(&mut self, snapshot: &str) {
        let screen = self.screen();
        assert!(screen == snapshot, "the screen is now:\n{screen}");
    }
}

#[test]
fn the_full_screen() {
    with_rig(SAMPLE, 3, b"\x1Bab\n", |rig| {
        rig.press("l1:19\nbcc").matches(include_str!("snapshots/full.txt"));
    });
}

#[test]
fn a_small_screen() {
    with_rig(SAMPLE, 3, b"", |rig| {
        rig.size = (36, 10);
        rig.press("g7\n").matches(include_str!("snapshots/small.txt"));
    });
}

#[test]
fn a_large_cube_scrolls() {
    with_rig("", 4, b"", |rig| _ = rig.shows(&["Cube 4×4×4 "]));
    with_rig("", 5, b"", |rig| _ = rig.press("\t⇟").shows(&["Cube rows 7–15 of 15 "]));
    with_rig("R₄₀₉₃U₁F", 4096, b"", |rig| {
        rig.press("c").matches(include_str!("snapshots/large-cube.txt"));
        rig.press("\t5").shows(&["Down from row 1, column 1"]);
        rig.press("↓↓↓↓→→→").shows(&["Down from row 3, column 2"]);
        rig.press("p").shows(&["step 2 "]);
    });
}

#[test]
fn stepping_back_restores_the_screen() {
    with_rig(SAMPLE, 3, b"ab", |rig| {
        let screens: Vec<String> = (0..20).map(|_| rig.press("s").screen()).collect();
        rig.press("s");
        for screen in screens.iter().rev() {
            assert_eq!(&rig.press("p").screen(), screen);
        }
        assert_eq!(rig.press("crs").screen(), screens[0]);
        rig.press("ppp").shows(&["step 0 "]);
    });
}

#[test]
fn over_and_out() {
    with_rig(SAMPLE, 3, b"", |rig| {
        rig.press("o").shows(&["no repeat, call or loop is open"]);
        rig.press("nnnn").shows(&["step 4 ", "Next: f1"]);
        rig.press("n").shows(&["step 9 ", "Next: @7"]);
        rig.press("g6\no").shows(&["step 9 "]);
        rig.press("o").shows(&["finished", "step 28 "]);
        rig.press("g4\nl1:18\nbn").shows(&["breakpoint", "Next: %0"]);
    });
}

#[test]
fn the_rounds_of_repeats_are_shown_and_can_be_left() {
    with_rig("[R[U]3]20%", 3, b"", |rig| {
        rig.press("g6\n").shows(&["step 6, round 2 of 3", "[2/3 at 1:3", "[2/20 at 1:1"]);
        rig.press("o").shows(&["step 8, round 3 of 20"]);
        rig.press("o").shows(&["step 80 ", "Next: %"]);
    });
}

#[test]
fn the_first_failing_case_opens_before_its_wrong_byte() {
    let (code, cases) = ("$:%7@1$+7%", "2 2 -> \"2\\t4\"\n\n6 7 -> \"6\\t42\"");
    with_case(code, cases, None, |rig| {
        let there = ["wrong byte", "step 6 ", "Output 2 bytes", "prints a wrong byte: %"];
        rig.shows(&["case 2 (line 3) fails: byte 3 of the output", "expected \"6\\t42\""]);
        rig.shows(&there).press("c").shows(&["finished"]).press("w").shows(&there);
        rig.press("rw").shows(&there);
    });
    with_case(code, cases, Some(1), |rig| {
        rig.shows(&["case 1 passes", "step 0 "]).press("w").shows(&["no failing case"]);
    });
}

#[test]
fn a_case_that_fails_without_a_wrong_byte_opens_at_its_end() {
    with_case("%1", "x -> 99", None, |rig| _ = rig.shows(&["finished", "output is too short"]));
    with_case("(R)", "x -> 9", None, |rig| _ = rig.shows(&["case 1 fails", "step 1000 "]));
    with_case("%1", "x -> 9", None, |rig| _ = rig.shows(&["every case passes", "step 0 "]));
}

#[test]
fn spliced_code_is_one_place() {
    with_rig("R¶%", 3, b"UFD\n", |rig| {
        rig.press("ss").shows(&["Next, spliced in: U"]);
        rig.press("pn").shows(&["step 5 ", "Next: %"]);
        rig.press("r→bc").shows(&["breakpoint", "step 1 "]);
        rig.press("c").shows(&["finished"]);
    });
}

#[test]
fn running_to_the_cursor_and_until_a_value() {
    with_rig("(+1→ⓑ)R", 3, b"", |rig| {
        rig.press("→→→\n").shows(&["step 3 ", "Next: )"]);
        rig.press("u6=90\n").shows(&["condition met", "step 29 "]);
        rig.press("ub>90\n").shows(&["ⓑ 99"]);
        rig.press("u9=1\n").shows(&["\"9\" is not a location"]);
    });
}

#[test]
fn an_endless_loop_can_be_paused_and_rewound() {
    with_rig("(R%0)", 3, b"", |rig| {
        rig.press("c\t\t\t").shows(&["running", "c pause"]);
        let interrupt = KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL);
        assert_eq!(rig.view.press(interrupt), Reply::Stay);
        rig.shows(&["paused"]).press("g3\n").shows(&["step 3 ", "Output 1 byte "]);
        assert_eq!(rig.view.press(interrupt), Reply::Quit);
    });
}

#[test]
fn a_fault_is_shown_and_can_be_taken_back() {
    with_rig("R▦", 4, b"", |rig| {
        rig.press("cs").shows(&["fault", "step 1 ", "solves only the 3×3×3"]);
        rig.press("p").shows(&["paused", "step 1 ", "Next: ▦"]);
    });
}

#[test]
fn control_characters_are_text() {
    with_rig("\x1B\u{9B}(~:7+1/1=0&6@7)", 3, b"a\x1B[2J\r\xFF\xC2\x9B\n", |rig| {
        rig.press("c").shows(&["◌◌(~", "a\\x1B[2J\\r\\xFF\\u{9b}↵"]);
        assert!(
            !rig.screen().contains(|character: char| character.is_control() && character != '\n')
        );
    });
}

#[test]
fn a_line_of_megabytes_is_wrapped() {
    let code = "R⊕1 ".repeat(500_000) + "%5\n@";
    with_rig(&code, 3, b"", |rig| {
        rig.press("l1:2000002\n").shows(&["cursor at 1:2000001", "⊕1 %5↵"]);
        rig.press("↓").shows(&["cursor at 2:1"]).press("←←←").shows(&["cursor at 1:1999998"]);
        rig.press("r↓").shows(&["cursor at 1:61 "]);
    });
}

#[test]
fn the_current_command_is_marked_without_colour() {
    with_rig("RU2F", 3, b"", |rig| {
        assert!(rig.press("s").buffer().content.iter().any(|cell| cell.bg == Color::Indexed(208)));
        rig.view.has_colour = false;
        let buffer = rig.buffer();
        assert!(
            buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
        let marked =
            buffer.content[80..].iter().filter(|cell| cell.modifier.contains(Modifier::REVERSED));
        assert_eq!(marked.map(|cell| cell.symbol()).collect::<String>(), "U2");
    });
}

#[test]
fn every_size_of_terminal_keeps_the_status() {
    for (code, side) in [("", 2), ("1", 3), ("⇒世界p(R■→ⓐf1)\nf1", 20)] {
        for size in
            [(0, 0), (1, 1), (2, 30), (100, 2), (9, 5), (59, 4), (60, 19), (60, 20), (130, 40)]
        {
            with_rig(code, side, "é世\n".as_bytes(), |rig| {
                rig.size = size;
                rig.press("g20\n↓↑b?zz\t→⇟\t↑\t↓\t↓\t↓\t↓\tu6");
                assert!(size.0 < 59 || size.1 < 4 || rig.screen().contains(" step "));
            });
        }
    }
}
