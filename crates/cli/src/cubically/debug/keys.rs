//! The debugger's state apart from the run itself, and what each key does to it.

use oddball_cubically::debugger::{Condition, Debugger, Goal};
use oddball_cubically::{Face, Memory};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::case::OpenCase;
use super::listing::Listing;
use super::net::NetView;
use crate::input::Source;

/// The work between two looks at the clock, which is well under a millisecond.
const WORK_BETWEEN_LOOKS: u64 = 4096;

/// The keys as the help screen lists them.
pub(super) const KEYS: [(&str, &str); 18] = [
    ("s, Space", "step"),
    ("n", "step over a call, ¶ or ▦"),
    ("o", "step out of the repeat, call or loop"),
    ("p, Backspace", "step back"),
    ("c", "continue, or pause"),
    ("b", "set or clear a breakpoint at the cursor"),
    ("Enter", "run to the cursor"),
    ("u", "run until a location has a value"),
    ("g", "go to a step, earlier or later"),
    ("w", "go to where the case goes wrong"),
    ("r", "restart"),
    ("Tab", "choose a panel"),
    ("z", "zoom that panel"),
    ("Arrows", "move the cursor, or scroll"),
    ("PgUp, PgDn", "the same by a page (sideways: Home, End)"),
    ("l", "move the cursor to a line and column"),
    ("0 to 5", "scroll the cube to that face"),
    ("q", "quit"),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Panel {
    Source,
    Cube,
    Output,
    Input,
    Variables,
    Calls,
    Loops,
}

impl Panel {
    const ALL: [Panel; 7] = {
        use Panel::{Calls, Cube, Input, Loops, Output, Source, Variables};
        [Source, Cube, Output, Input, Variables, Calls, Loops]
    };

    fn after(self, count: usize) -> Panel {
        Panel::ALL[(self as usize + count) % Panel::ALL.len()]
    }
}

/// What the bottom line is asking for.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Until,
    Step,
    Place,
}

/// What a key asks of the terminal.
#[derive(Debug, PartialEq)]
pub(super) enum Reply {
    Stay,
    Redraw,
    Suspend,
    Quit,
}

pub(super) struct View<'a> {
    pub(super) name: &'a str,
    pub(super) debugger: Debugger,
    pub(super) case: Option<OpenCase>,
    pub(super) listing: Listing<'a>,
    pub(super) net: NetView,
    /// How many rows each of the other panels is scrolled from where it rests.
    pub(super) scrolls: [usize; Panel::ALL.len()],
    pub(super) focus: Panel,
    /// The width and the height of the panel in focus, as it was last drawn.
    pub(super) page: (isize, isize),
    pub(super) is_zoomed: bool,
    pub(super) shows_help: bool,
    pub(super) has_colour: bool,
    pub(super) question: Option<(Question, String)>,
    /// Why the last key did nothing.
    pub(super) complaint: Option<String>,
    /// The locations and the variables before the last move, to show what it changed.
    pub(super) before: ([i32; Memory::LOCATIONS], [i32; 26]),
    /// The indices of the variables that the source names.
    pub(super) named_variables: Vec<usize>,
}

impl<'a> View<'a> {
    /// With a case that fails, the run sets off for where it goes wrong.
    pub(super) fn new(
        source: &'a Source,
        mut debugger: Debugger,
        case: Option<OpenCase>,
        has_colour: bool,
    ) -> View<'a> {
        if let Some(goal) = case.as_ref().and_then(|case| case.failure) {
            debugger.head_for(goal);
        }
        let memory = debugger.stepper().memory();
        let variables = ('ⓐ'..='ⓩ').enumerate().filter(|&(_, name)| source.text.contains(name));
        let mut listing = Listing::new(&source.text, debugger.timeline().command_offsets());
        listing.follow(debugger.stepper().next_offset());
        View {
            name: &source.name,
            listing,
            net: NetView::default(),
            scrolls: [0; Panel::ALL.len()],
            focus: Panel::Source,
            page: (1, 1),
            is_zoomed: false,
            shows_help: false,
            has_colour,
            question: None,
            complaint: None,
            before: (memory.locations(), memory.variables),
            named_variables: variables.map(|(index, _)| index).collect(),
            debugger,
            case,
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.debugger.rest().is_none()
    }

    /// Lets the program run, if it has somewhere to go.
    pub(super) fn advance(&mut self, mut is_time_up: impl FnMut() -> bool) {
        if self.is_running() {
            while self.debugger.advance(WORK_BETWEEN_LOOKS).is_none() && !is_time_up() {}
            self.listing.follow(self.debugger.stepper().next_offset());
        }
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> Reply {
        self.complaint = None;
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            return self.press_control(key.code);
        } else if let Some((question, text)) = self.question.take() {
            self.type_answer(question, text, key.code);
        } else if key.code == KeyCode::Char('q') && !self.shows_help {
            return Reply::Quit;
        } else if !std::mem::take(&mut self.shows_help) {
            self.press_plain(key.code);
        }
        Reply::Stay
    }

    fn press_control(&mut self, key: KeyCode) -> Reply {
        match key {
            KeyCode::Char('c') if self.question.is_some() => self.question = None,
            KeyCode::Char('c') if self.is_running() => self.debugger.pause(),
            KeyCode::Char('c' | 'd') => return Reply::Quit,
            KeyCode::Char('l') => return Reply::Redraw,
            KeyCode::Char('z') => return Reply::Suspend,
            _ => {}
        }
        Reply::Stay
    }

    fn press_plain(&mut self, key: KeyCode) {
        let (width, height) = self.page;
        match key {
            KeyCode::Char('c' | ' ') | KeyCode::Esc if self.is_running() => self.debugger.pause(),
            KeyCode::Char('s' | ' ') => self.go(Goal::Forward),
            KeyCode::Char('p') | KeyCode::Backspace => self.go(Goal::Back),
            KeyCode::Char('n') => self.go(Goal::Over),
            KeyCode::Char('o') if self.debugger.can_step_out() => self.go(Goal::Out),
            KeyCode::Char('o') => self.complaint = Some("no repeat, call or loop is open".into()),
            KeyCode::Char('c') => self.go(Goal::End),
            KeyCode::Char('w') => match self.case.as_ref().and_then(|case| case.failure) {
                Some(goal) => self.go(goal),
                None => self.complaint = Some("no failing case is open".into()),
            },
            KeyCode::Char('r') => self.go(Goal::Step(0)),
            KeyCode::Enter => self.go(Goal::Command(self.listing.cursor())),
            KeyCode::Char('b') => self.debugger.toggle_breakpoint(self.listing.cursor()),
            KeyCode::Char('u') => self.question = Some((Question::Until, String::new())),
            KeyCode::Char('g') => self.question = Some((Question::Step, String::new())),
            KeyCode::Char('l') => self.question = Some((Question::Place, String::new())),
            KeyCode::Char('?' | 'h') | KeyCode::F(1) => self.shows_help = true,
            KeyCode::Char('z') => self.is_zoomed = !self.is_zoomed,
            KeyCode::Esc => self.is_zoomed = false,
            KeyCode::Tab => self.focus = self.focus.after(1),
            KeyCode::BackTab => self.focus = self.focus.after(Panel::ALL.len() - 1),
            KeyCode::Char(digit @ '0'..='5') => {
                self.net.show(Face::ALL[digit as usize - '0' as usize])
            }
            KeyCode::Left => self.scroll(-1, 0),
            KeyCode::Right => self.scroll(1, 0),
            KeyCode::Up => self.scroll(0, -1),
            KeyCode::Down => self.scroll(0, 1),
            KeyCode::Home => self.scroll(-width, 0),
            KeyCode::End => self.scroll(width, 0),
            KeyCode::PageUp => self.scroll(0, -height),
            KeyCode::PageDown => self.scroll(0, height),
            _ => {}
        }
    }

    fn go(&mut self, goal: Goal) {
        let memory = self.debugger.stepper().memory();
        self.before = (memory.locations(), memory.variables);
        self.scrolls.fill(0);
        self.debugger.head_for(goal);
    }

    fn scroll(&mut self, right: isize, down: isize) {
        let rows = &mut self.scrolls[self.focus as usize];
        match self.focus {
            Panel::Source => self.listing.move_cursor(right, down),
            Panel::Cube => self.net.scroll(right, down),
            // The output rests at its end.
            Panel::Output => *rows = rows.saturating_add_signed(-down),
            _ => *rows = rows.saturating_add_signed(down),
        }
    }

    fn type_answer(&mut self, question: Question, mut text: String, key: KeyCode) {
        match key {
            KeyCode::Esc => return,
            KeyCode::Enter => return self.complaint = self.answer(question, text.trim()).err(),
            KeyCode::Backspace => drop(text.pop()),
            KeyCode::Char(character) if !character.is_control() => text.push(character),
            _ => {}
        }
        self.question = Some((question, text));
    }

    fn answer(&mut self, question: Question, text: &str) -> Result<(), String> {
        match question {
            _ if text.is_empty() => {}
            Question::Until => {
                self.go(Goal::Until(Condition::parse(text).map_err(|error| error.message)?))
            }
            Question::Step => self.go(Goal::Step(number(text)?)),
            Question::Place => {
                let (line, column) = text.split_once(':').unwrap_or((text, "1"));
                self.listing.move_to(number(line)?, number(column)?);
            }
        }
        Ok(())
    }
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|_| format!("{text:?} is not a whole number"))
}
