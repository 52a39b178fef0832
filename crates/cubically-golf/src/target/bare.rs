//! Tables of what the commands that need no argument do to the notepad's low byte.

use crate::target::operators;

/// Stands for any distance beyond two commands.
const FAR: u8 = 3;

pub(crate) struct BareTables {
    after: [[u8; 8]; 256],
    before: [[u8; 8]; 256],
    /// By target and then by start: 1 or 2 if that many bare commands lead there, or else [`FAR`].
    distances: Vec<[u8; 256]>,
}

impl BareTables {
    /// The tables for this value of the input buffer, which most bare commands read.
    pub(crate) fn new(input: i32) -> BareTables {
        let after: [[u8; 8]; 256] = std::array::from_fn(|notepad| {
            let notepad = notepad as i32;

            operators::BARE
                .map(|op| operators::apply_bare(op, notepad, input).unwrap_or(notepad) as u8)
        });
        let mut distances = vec![[FAR; 256]; 256];
        let mut sources = vec![Vec::new(); 256];
        for command in 0..operators::BARE.len() {
            for (start, results) in after.iter().enumerate() {
                let once = usize::from(results[command]);
                for twice in after[once].map(usize::from) {
                    distances[twice][start] = distances[twice][start].min(2);
                }
                distances[once][start] = 1;
                if once != start && !sources[once].contains(&(start as u8)) {
                    sources[once].push(start as u8);
                }
            }
        }
        let before = std::array::from_fn(|target| {
            std::array::from_fn(|index| sources[target].get(index).copied().unwrap_or(target as u8))
        });
        BareTables { after, before, distances }
    }

    /// What each of [`operators::BARE`] makes of a low byte.
    #[inline]
    pub(crate) fn after(&self, notepad: u8) -> [u8; 8] {
        self.after[usize::from(notepad)]
    }

    /// Up to eight low bytes from which one bare command gives `target`, padded with `target`.
    #[inline]
    pub(crate) fn before(&self, target: u8) -> [u8; 8] {
        self.before[usize::from(target)]
    }

    /// How many bare commands take a low byte to `target`: 1, 2 or [`FAR`].
    #[inline]
    pub(crate) fn bare_commands(&self, notepad: u8, target: u8) -> u8 {
        self.distances[usize::from(target)][usize::from(notepad)]
    }
}
