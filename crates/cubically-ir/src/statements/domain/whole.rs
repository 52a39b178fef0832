//! Lists a whole domain, where that can be done.

use super::{Domain, Example, allows, example, write};
use crate::range::Range;
use crate::statements::interpreter::{Request, Supply};
use crate::statements::{Items, Stop};

/// How many inputs `Domain::all` tries, each of which may also come without its last newline.
const MAX_TRIED: u64 = 250_000;
/// The steps that it spends on them: about a second.
const MAX_STEPS: u64 = 200_000_000;
/// One input may take this share of the steps, so that an endless one is soon given up.
const SHARE_OF_A_RUN: u64 = 20;

/// Goes through all the sequences of choices that runs make.
struct Odometer<'a> {
    domain: &'a Domain,
    /// Each choice, and the least that it can be. It counts down, so the longest list comes first.
    wheels: Vec<(i32, i32)>,
    used: usize,
    /// How many inputs there would be, if all made choices like this run's.
    estimate: u64,
    most: u64,
    requests: usize,
    /// This run's input is no input.
    is_void: bool,
}

impl Odometer<'_> {
    fn choose(&mut self, range: Range) -> i32 {
        self.estimate = self.estimate.saturating_mul(range.count().max(1));
        self.is_void |= range.is_empty();
        if self.used == self.wheels.len() {
            self.wheels.push((range.high, range.low));
        }
        self.used += 1;
        self.wheels[self.used - 1].0
    }

    /// Whether there is another sequence.
    fn advance(&mut self) -> bool {
        while self.wheels.pop_if(|(value, least)| value <= least).is_some() {}
        (self.used, self.estimate, self.requests, self.is_void) = (0, 1, 0, false);
        self.wheels.last_mut().map(|(value, _)| *value -= 1).is_some()
    }
}

impl Supply for Odometer<'_> {
    fn supply(&mut self, request: &Request, text: &mut Vec<u8>) -> bool {
        // These can be given the same items in more ways than are written here.
        if let Request::More(_) | Request::Items(.., Items::AllNumbers | Items::LineBytesAndEnd) =
            request
        {
            self.estimate = u64::MAX;
        }
        let mut items = Vec::new();
        for place in 0..self.choose(self.domain.lengths(request)).max(0) as usize {
            if self.estimate > self.most {
                break;
            }
            items.push(self.choose(self.domain.values(request, place)));
        }
        self.requests += 1;
        self.is_void |=
            self.estimate > self.most || !items.iter().all(|&item| allows(request, item));
        write(request, &items, b' ', text);
        !self.is_void
    }
}

impl Domain {
    /// Every input of the domain, smallest first, if they are few enough and quick enough.
    pub fn all(&self) -> Option<Vec<Example>> {
        self.all_within(MAX_TRIED, MAX_STEPS)
    }

    /// The same, if it takes no more than trying `most` inputs for `steps` steps in all. Each
    /// that is found comes with and without its last newline.
    ///
    /// There is no list if any run fails to end in time, since its input may be in the domain.
    /// Nor is there if some runs read fewer lines than others, since the lines that those leave
    /// could be anything.
    pub fn all_within(&self, most: u64, steps: u64) -> Option<Vec<Example>> {
        let mut odometer = Odometer {
            domain: self,
            wheels: Vec::new(),
            used: 0,
            estimate: 1,
            most,
            requests: 0,
            is_void: false,
        };
        let (mut interpreter, mut all, mut requests) = (self.interpreter(), Vec::new(), None);
        let (budget, mut steps_left) = (steps / SHARE_OF_A_RUN, steps);
        for _ in 0..most {
            match interpreter.run_supplied(&mut odometer, budget) {
                _ if odometer.estimate > most => return None,
                Ok(_) if *requests.get_or_insert(odometer.requests) != odometer.requests => {
                    return None;
                }
                Ok((input, output)) => {
                    let found = Example { input: input.to_vec(), output: output.to_vec() };
                    steps_left = steps_left.checked_sub(interpreter.steps())?;
                    if let Some(input) = found.input.strip_suffix(b"\n") {
                        all.extend(example(&mut interpreter, input, budget).ok()?);
                    }
                    all.push(found);
                }
                Err(Stop::Outside(..)) => {}
                Err(_) => return None,
            }
            steps_left = steps_left.checked_sub(interpreter.steps())?;
            if !odometer.advance() {
                all.sort_unstable();
                all.dedup();
                return Some(all);
            }
        }
        None
    }
}
