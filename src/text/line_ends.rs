//! Normalises line ends in a stream.

use std::io::{self, Read};

/// Turns CRLF and CR into LF.
pub struct LineEnds<R> {
    text: R,
    after_cr: bool,
}

impl<R> LineEnds<R> {
    pub fn new(text: R) -> Self {
        Self { text, after_cr: false }
    }
}

impl<R: Read> Read for LineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let amount = self.text.read(buffer)?;
            if amount == 0 || !(self.after_cr || buffer[..amount].contains(&b'\r')) {
                return Ok(amount);
            }
            let mut kept = 0;
            for index in 0..amount {
                let byte = buffer[index];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!(self.after_cr && byte == b'\n'));
                self.after_cr = byte == b'\r';
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}
