//! Lays the panels out for the size of the terminal, between a status line and the keys.

use oddball_cubically::debugger::Rest;
use oddball_cubically::{Memory, Place, language};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};

use super::case::OpenCase;
use super::keys::{KEYS, Panel, Question, View};
use super::{net, panels, streams};
use crate::cubically::display;
use crate::plural::counted;

/// Below this width or height there is room for one panel at a time.
const MIN_WIDTH: u16 = 60;
const MIN_HEIGHT: u16 = 20;
/// The columns of the variables and the stacks, at least.
const SIDE_WIDTH: u16 = 14;
/// The rows of the panels above and below the cube, at least.
const MIN_OTHER_ROWS: u16 = 8;
const GAP: u16 = 2;
/// Deep recursion can be inside a million repeats. Only the innermost are listed.
const MAX_ROUNDS: usize = 1000;

/// The keys of the bottom line. The later ones give way on a narrow terminal.
const HINTS: [(&str, &str); 11] = [
    ("?", "help"),
    ("q", "quit"),
    ("s", "step"),
    ("p", "back"),
    ("n", "over"),
    ("c", "continue"),
    ("b", "break"),
    ("u", "until"),
    ("r", "restart"),
    ("Tab", "panel"),
    ("z", "zoom"),
];

pub(super) fn draw(view: &mut View<'_>, frame: &mut Frame<'_>) {
    let (screen, next) = (frame.area(), view.debugger.stepper().next_command());
    let case_height = if view.case.is_some() { 2 } else { 0 };
    let [status, case, body, remark, keys] =
        Layout::vertical([Length(1), Length(case_height), Fill(1), Length(1), Length(1)])
            .areas(screen);
    if let Some(open) = &view.case {
        draw_case(frame, case, open);
    }
    frame.render_widget(status_line(view, screen.width), status);
    draw_clipped(frame, remark, remark_line(view, next.as_ref()));
    draw_bottom_line(view, frame, keys);
    let mut painter = Painter { view, frame, next };
    if painter.view.shows_help {
        painter.help(body);
    } else if painter.view.is_zoomed || screen.width < MIN_WIDTH || screen.height < MIN_HEIGHT {
        painter.one_panel(body);
    } else {
        painter.all_panels(body);
    }
    if !view.has_colour {
        for cell in &mut frame.buffer_mut().content {
            cell.set_fg(Color::Reset).set_bg(Color::Reset);
        }
    }
}

struct Painter<'a, 'source, 'buffer> {
    view: &'a mut View<'source>,
    frame: &'a mut Frame<'buffer>,
    next: Option<Place>,
}

impl Painter<'_, '_, '_> {
    fn all_panels(&mut self, area: Rect) {
        let across = |constraints: &[_]| Layout::horizontal(constraints.to_vec()).spacing(GAP);
        let side = self.view.debugger.stepper().memory().cube.size().get();
        // A net that can be seen whole may squeeze the other panels. One that cannot takes half.
        let net_height = match 3 * side as u16 + 1 {
            whole if whole + MIN_OTHER_ROWS <= area.height => whole,
            _ => area.height / 2,
        };
        let net_height = net_height.max(Memory::LOCATIONS as u16 + 1);
        let [top, middle, bottom] =
            Layout::vertical([Fill(3), Length(net_height), Fill(2)]).areas(area);

        let [source, stacks] =
            across(&[Fill(1), Length(SIDE_WIDTH.max(area.width / 5))]).areas(top);
        let [calls, loops] = Layout::vertical([Fill(1), Fill(1)]).areas(stacks);
        let room = area.width - panels::LOCATION_WIDTH - SIDE_WIDTH - 2 * GAP;
        let net_width = net::width(side, room.into()).clamp(SIDE_WIDTH.into(), room.into()) as u16;
        let [cube, locations, variables] =
            across(&[Length(net_width), Length(panels::LOCATION_WIDTH), Fill(1)]).areas(middle);
        let [output, input] = across(&[Fill(3), Fill(2)]).areas(bottom);

        self.panel(Panel::Source, source);
        self.panel(Panel::Calls, calls);
        self.panel(Panel::Loops, loops);
        self.panel(Panel::Cube, cube);
        self.panel(Panel::Variables, variables);
        self.panel(Panel::Output, output);
        self.panel(Panel::Input, input);
        self.heading(locations, "Locations", "", false);
        let View { debugger, before, .. } = &*self.view;
        panels::draw_locations(
            self.frame,
            below_heading(locations),
            debugger.stepper().memory(),
            &before.0,
        );
    }

    /// The panel in focus, above the locations in brief.
    fn one_panel(&mut self, area: Rect) {
        let View { debugger, before, focus, .. } = &*self.view;
        let rows = panels::brief_locations(debugger.stepper().memory(), &before.0, area.width);
        let height = (rows.len() as u16).min(area.height.saturating_sub(2));
        let [panel, locations] = Layout::vertical([Fill(1), Length(height)]).areas(area);
        self.panel(*focus, panel);
        self.frame.render_widget(Text::from(rows), locations);
    }

    fn help(&mut self, area: Rect) {
        self.heading(area, "Keys", "any key closes this", true);
        let row = |(keys, does): (&str, &'static str)| {
            Line::from(vec![format!("{keys:<14}").bold(), does.into()])
        };
        panels::draw_list(self.frame, below_heading(area), KEYS.map(row).into_iter(), &mut 0);
    }

    fn panel(&mut self, panel: Panel, whole: Rect) {
        let View { debugger, listing, net, scrolls, before, named_variables, .. } = &mut *self.view;
        let (timeline, stepper) = (debugger.timeline(), debugger.stepper());
        let (area, scroll) = (below_heading(whole), &mut scrolls[panel as usize]);
        let frame_row = |place| panels::frame_row(&place, &listing.positions);
        let count = |count: usize| if count == 0 { String::new() } else { count.to_string() };
        let (title, detail) = match panel {
            Panel::Source => {
                let current = self.next.as_ref().and_then(|next| next.span.clone());
                listing.draw(self.frame, area, current.unwrap_or_default(), debugger.breakpoints());
                let cursor = listing.positions.of(listing.cursor());
                ("Source", format!("cursor at {}:{}", cursor.line, cursor.column))
            }
            Panel::Cube => {
                let cube = &stepper.memory().cube;
                let window = net.draw(self.frame, area, cube);
                ("Cube", window.unwrap_or_else(|| format!("{0}×{0}×{0}", cube.size())))
            }
            Panel::Output => {
                let mut area = area;
                if !timeline.echo().is_empty() && area.height > 1 {
                    let [output, echo] = Layout::vertical([Fill(1), Length(1)]).areas(area);
                    let [label, echo] = Layout::horizontal([Length(6), Fill(1)]).areas(echo);
                    self.frame.render_widget("Echo".dim(), label);
                    let turns = timeline.echo();
                    streams::draw_output(
                        self.frame,
                        echo,
                        &turns[turns.len().saturating_sub(echo.width.into())..],
                        &mut 0,
                    );
                    area = output;
                }
                streams::draw_output(self.frame, area, timeline.output(), scroll);
                ("Output", counted(timeline.printed(), "byte"))
            }
            Panel::Input => {
                streams::draw_input(self.frame, area, timeline.input(), scroll);
                match (timeline.input().0.len(), timeline.input().1.len()) {
                    (0, 0) => ("Input", "none".into()),
                    (read, rest) => ("Input", format!("{read} of {} read", read + rest)),
                }
            }
            Panel::Variables => {
                let now = &stepper.memory().variables;
                let is_used = |index: &usize| now[*index] != 0 || named_variables.contains(index);
                let used: Vec<usize> = (0..now.len()).filter(is_used).collect();
                let rows = panels::variable_rows(&used, now, &before.1, area.width);
                panels::draw_list(self.frame, area, rows.into_iter(), scroll);
                ("Variables", String::new())
            }
            Panel::Calls => {
                panels::draw_list(self.frame, area, stepper.calls().map(frame_row), scroll);
                ("Calls", count(stepper.calls().len()))
            }
            Panel::Loops => {
                let rounds = debugger.rounds().take(MAX_ROUNDS);
                let rounds = rounds.map(|round| panels::round_row(&round, &listing.positions));
                let rounds = Vec::from_iter(rounds);
                let length = rounds.len() + stepper.loops().len();
                let rows = rounds.into_iter().chain(stepper.loops().map(frame_row));
                panels::draw_rows(self.frame, area, rows, length, scroll);
                ("Loops", count(length))
            }
        };
        let has_focus = panel == self.view.focus;
        if has_focus {
            self.view.page = (area.width as isize, area.height as isize);
        }
        self.heading(whole, title, &detail, has_focus);
    }

    fn heading(&mut self, area: Rect, title: &str, detail: &str, has_focus: bool) {
        let (rule, style) =
            if has_focus { ("━", Style::new().cyan()) } else { ("─", Style::new().dim()) };
        let title = if has_focus { title.cyan().bold() } else { title.bold() };
        let detail = if detail.is_empty() { " ".into() } else { format!(" {detail} ") };
        let line = Line::from(vec![
            title,
            detail.dim(),
            Span::styled(rule.repeat(area.width.into()), style),
        ]);
        self.frame.render_widget(line, area);
    }
}

/// Ends a line that is too long for its area with `…`.
fn draw_clipped(frame: &mut Frame<'_>, area: Rect, line: Line<'_>) {
    let is_clipped = line.width() > area.width.into();
    frame.render_widget(line, area);
    if let Some(last) = area.columns().next_back().filter(|_| is_clipped) {
        frame.render_widget("…", last);
    }
}

fn below_heading(area: Rect) -> Rect {
    Rect { y: area.y + area.height.min(1), height: area.height.saturating_sub(1), ..area }
}

fn status_line<'a>(view: &View<'a>, width: u16) -> Line<'a> {
    let debugger = &view.debugger;
    let state = match debugger.rest() {
        None => " running ".green(),
        Some(Rest::Fault) => " fault ".red(),
        Some(Rest::Finished) => " finished ".cyan(),
        Some(Rest::Breakpoint) => " breakpoint ".red(),
        Some(Rest::Condition) => " condition met ".yellow(),
        Some(Rest::Byte) => " wrong byte ".red(),
        Some(_) => " paused ".yellow(),
    };
    let mut line = Line::from(vec![
        state.bold().reversed(),
        format!(" step {}", debugger.stepper().steps()).into(),
    ]);
    if let Some(round) = debugger.rounds().next() {
        line.push_span(format!(", round {} of {}", round.number, round.count));
    }
    let name = view.name.replace(char::is_control, "◌").dim();
    let gap = usize::from(width).saturating_sub(line.width() + name.width()).max(GAP.into());
    line.extend([" ".repeat(gap).into(), name]);
    line
}

fn draw_case(frame: &mut Frame<'_>, area: Rect, case: &OpenCase) {
    let verdict = Span::raw(case.verdict.replace(char::is_control, "◌"));
    let verdict = if case.failure.is_some() { verdict.red() } else { verdict.green() };
    let expected = Line::from(vec!["expected ".dim(), case.expected.as_str().into()]);
    for (area, line) in area.rows().zip([verdict.into(), expected]) {
        draw_clipped(frame, area, line);
    }
}

/// What has gone wrong, or else what the next command does.
fn remark_line(view: &View<'_>, next: Option<&Place>) -> Line<'static> {
    let fault = view.debugger.timeline().fault().map(ToString::to_string);
    if let Some(problem) = view.complaint.clone().or(fault) {
        return problem.replace(char::is_control, "◌").red().bold().into();
    }
    let Some(next) = next else {
        return "The program has ended: p steps back, and r restarts.".into();
    };
    let symbol = next.text.chars().next().and_then(language::symbol);
    let summary =
        symbol.map_or("Not a command: it does nothing.", |symbol| symbol.entry().summary());
    let label = match next.spliced {
        _ if view.debugger.stepper().is_inside_command() => "Partway through: ",
        _ if view.debugger.rest() == Some(Rest::Byte) => "The next step prints a wrong byte: ",
        true => "Next, spliced in: ",
        false => "Next: ",
    };
    Line::from(vec![
        label.into(),
        display::command(next).yellow().bold(),
        format!("  {}", summary.replace('`', "")).dim(),
    ])
}

fn draw_bottom_line(view: &View<'_>, frame: &mut Frame<'_>, area: Rect) {
    let mut line = Line::default();
    if let Some((question, answer)) = &view.question {
        let (label, example) = match question {
            Question::Until => ("Run until: ", "such as 6=100, notepad>5 or a!=0"),
            Question::Step => ("Go to step: ", "a number"),
            Question::Place => ("Go to: ", "LINE or LINE:COLUMN"),
        };
        line.extend([label.bold(), answer.into()]);
        let column = line.width().min(area.width.saturating_sub(1).into()) as u16;
        frame.set_cursor_position((area.x + column, area.y));
        line.extend(answer.is_empty().then(|| example.dim()));
    } else {
        for (key, does) in HINTS {
            let does = if key == "c" && view.is_running() { "pause" } else { does };
            if line.width() + key.len() + 1 + does.len() > area.width.into() {
                break;
            }
            line.extend([key.cyan().bold(), format!(" {does}  ").into()]);
        }
    }
    frame.render_widget(line, area);
}
