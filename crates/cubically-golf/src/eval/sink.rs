//! Where a run's output goes.

/// Takes output as it is printed. Returning `false` ends the run.
pub(crate) trait Sink {
    fn byte(&mut self, byte: u8) -> bool;

    /// What `%` prints.
    #[inline]
    fn number(&mut self, number: i32) -> bool {
        itoa::Buffer::new().format(number).bytes().all(|byte| self.byte(byte))
    }
}

impl Sink for Vec<u8> {
    #[inline]
    fn byte(&mut self, byte: u8) -> bool {
        self.push(byte);
        true
    }
}
