//! The panels that are lists: the locations, the variables and the two stacks.

use oddball_cubically::debugger::Round;
use oddball_cubically::{Face, Memory, Place};
use oddball_text::Positions;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::net;
use crate::cubically::display;

/// The columns that a location takes with any 32-bit value.
pub(super) const LOCATION_WIDTH: u16 = 23;
const GAP: usize = 2;

/// A value that stands out if the last move changed it.
fn value(now: i32, before: i32, width: usize) -> Span<'static> {
    Span::styled(
        format!("{now:>width$}"),
        if now == before { Style::new() } else { Style::new().yellow().bold() },
    )
}

pub(super) fn draw_locations(frame: &mut Frame<'_>, area: Rect, memory: &Memory, before: &[i32]) {
    for ((location, now), area) in memory.locations().into_iter().enumerate().zip(area.rows()) {
        let style = if location < Face::ALL.len() { net::style(location) } else { Style::new() };
        let label = format!(" {}", Memory::NAMES[location]);
        let room = usize::from(area.width).saturating_sub(3 + label.len());
        let spans = [
            Span::styled(format!(" {location} "), style),
            label.into(),
            value(now, before[location], room),
        ];
        frame.render_widget(Line::from_iter(spans), area);
    }
}

/// The locations as `0=6 1=9 …`, in as few rows of this width as will hold them.
pub(super) fn brief_locations(memory: &Memory, before: &[i32], width: u16) -> Vec<Line<'static>> {
    let mut rows = vec![Line::default()];
    for (location, now) in memory.locations().into_iter().enumerate() {
        let cell = Line::from(vec![format!("{location}=").dim(), value(now, before[location], 0)]);
        match rows.last_mut() {
            Some(row) if row.width() + cell.width() <= width.into() => row.extend(cell),
            _ => rows.push(cell),
        }
        rows.last_mut().into_iter().for_each(|row| row.push_span(" "));
    }
    rows
}

/// The variables with these indices, in as many columns as fit.
pub(super) fn variable_rows(
    indices: &[usize],
    now: &[i32],
    before: &[i32],
    width: u16,
) -> Vec<Line<'static>> {
    let digits = indices.iter().map(|&index| now[index].to_string().len()).max().unwrap_or(0);
    let columns = ((usize::from(width) + GAP) / (2 + digits + GAP)).max(1);
    let cell = |&index: &usize| {
        let name = ('ⓐ'..='ⓩ').nth(index).unwrap_or_default();
        [
            format!("{name} ").cyan(),
            value(now[index], before[index], digits),
            " ".repeat(GAP).into(),
        ]
    };
    indices.chunks(columns).map(|row| row.iter().flat_map(cell).collect()).collect()
}

/// An open call or loop.
pub(super) fn frame_row(place: &Place, positions: &Positions<'_>) -> Line<'static> {
    Line::from(vec![
        display::command(place).into(),
        format!(" at {}", display::position(place, positions)).dim(),
    ])
}

/// A repeat, such as `[3/10 at 1:5` in its third round of ten.
pub(super) fn round_row(round: &Round, positions: &Positions<'_>) -> Line<'static> {
    let at = positions.of(round.span.start);
    Line::from(vec![
        format!("[{}/{}", round.number, round.count).into(),
        format!(" at {}:{}", at.line, at.column).dim(),
    ])
}

/// Shows a list from row `scroll`. It asks only for the rows that it needs, of a million perhaps.
pub(super) fn draw_list<'a>(
    frame: &mut Frame<'_>,
    area: Rect,
    rows: impl ExactSizeIterator<Item = Line<'a>>,
    scroll: &mut usize,
) {
    let length = rows.len();
    draw_rows(frame, area, rows, length, scroll);
}

/// The same for rows that do not know their own number.
pub(super) fn draw_rows<'a>(
    frame: &mut Frame<'_>,
    area: Rect,
    rows: impl Iterator<Item = Line<'a>>,
    length: usize,
    scroll: &mut usize,
) {
    let height = usize::from(area.height);
    *scroll = (*scroll).min(length.saturating_sub(height));
    let hidden = length.saturating_sub(*scroll + height);
    for (index, (area, row)) in area.rows().zip(rows.skip(*scroll)).enumerate() {
        let is_cut = hidden > 0 && index > 0 && index + 1 == height;
        frame.render_widget(if is_cut { Line::from("…".dim()) } else { row }, area);
    }
}
