//! The race between the drafts of a program.

use oddball_cubically::SyntaxError;
use oddball_cubically_ir::commands::Commands;

use super::Compiler;
use crate::run::task::Meter;
use crate::spec::start::Start;

pub(crate) struct Drafts {
    /// The shortest comes first.
    entrants: Vec<Compiler>,
    widenings: usize,
}

impl Drafts {
    pub(crate) fn new(commands: &Commands, start: &Start) -> Result<Drafts, SyntaxError> {
        Ok(Drafts { entrants: vec![Compiler::new(commands, start)?], widenings: 0 })
    }

    pub(crate) fn best(&self) -> &[u8] {
        self.entrants[0].best()
    }

    /// Widens each draft's beam, shows `found` its program, and gives up those that lag.
    pub(crate) async fn widen(
        &mut self,
        last_width: usize,
        found: impl Fn(&[u8]),
        meter: &mut Meter,
    ) -> bool {
        if self.widenings == 0 && last_width > 1 {
            let rivals = self.entrants[0].rivals(meter).await;
            self.entrants.extend(rivals);
        }
        for entrant in &mut self.entrants {
            if !entrant.widen(last_width, meter).await {
                return false;
            }
            found(entrant.best());
        }
        self.widenings += 1;
        self.entrants.sort_by_key(|entrant| entrant.best().len());
        let best = self.best().len();
        // How many bytes a draft may lag, and how many drafts go on.
        let (lag, most) = match self.widenings {
            ..=2 => (4 + best / 8, usize::MAX),
            3 | 4 => (3 + best / 20, 3),
            5 | 6 => (1 + best / 50, 1),
            _ => (0, 1),
        };
        let plain = self.entrants.iter().position(|entrant| !entrant.shares());
        let mut places = 0..;
        self.entrants.retain(|entrant| {
            let place = places.next();
            entrant.best().len() - best <= lag && (place < Some(most) || place == plain)
        });
        true
    }
}
