//! Gathering many small writes into few large ones.

use std::io::{self, Write};

/// The size of a Linux pipe: each write fills it once.
const SIZE: usize = 64 * 1024;

/// Like `BufWriter`, but with [`Batch::write_start_of`], which makes short lines cheaper.
/// It must be flushed at the end.
pub(crate) struct Batch<'a> {
    bytes: Box<[u8; SIZE]>,
    used: usize,
    out: &'a mut dyn Write,
}

impl<'a> Batch<'a> {
    pub(crate) fn new(out: &'a mut dyn Write) -> Self {
        Self { bytes: Box::new([0; SIZE]), used: 0, out }
    }

    /// Writes the first `length` bytes. Copying all `N`, and then writing over the rest, takes a
    /// few instructions, where a copy of any length takes a call.
    #[inline(always)]
    pub(crate) fn write_start_of<const N: usize>(
        &mut self,
        padded: &[u8; N],
        length: usize,
    ) -> io::Result<()> {
        if self.used > SIZE - N {
            return self.write_after_emptying(&padded[..length]);
        }
        self.bytes[self.used..self.used + N].copy_from_slice(padded);
        self.used += length;
        Ok(())
    }

    #[cold]
    fn write_after_emptying(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.out.write_all(&self.bytes[..std::mem::take(&mut self.used)])?;
        if bytes.len() > SIZE { self.out.write_all(bytes) } else { self.write_all(bytes) }
    }
}

impl Write for Batch<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(room) = self.bytes.get_mut(self.used..self.used + bytes.len()) else {
            return self.write_after_emptying(bytes);
        };
        room.copy_from_slice(bytes);
        self.used += bytes.len();
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.write_after_emptying(&[])?;
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_of_any_size_come_out_whole_and_in_order() {
        let (mut written, mut expected) = (Vec::new(), Vec::new());
        let mut batch = Batch::new(&mut written);
        for (byte, size) in (0..).zip([SIZE - 9, 0, 1, SIZE - 3, SIZE, SIZE + 1, 5]) {
            batch.write_all(&vec![byte; size]).unwrap();
            batch.write_start_of(b"abc-----", 3).unwrap();
            expected.extend(vec![byte; size].into_iter().chain(*b"abc"));
        }
        batch.flush().unwrap();
        assert_eq!(written, expected);
    }
}
