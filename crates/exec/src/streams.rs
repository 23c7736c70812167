//! What is kept of a program's standard output and error.

use crate::job::ReplyEnd;
use crate::report::Output;

/// The start or the end of a stream.
pub struct KeptBytes {
    most: usize,
    keeps_the_end: bool,
    bytes: Vec<u8>,
    size: u64,
}

impl KeptBytes {
    pub fn first(most: usize) -> KeptBytes {
        KeptBytes { most, keeps_the_end: false, bytes: Vec::new(), size: 0 }
    }

    pub fn last(most: usize) -> KeptBytes {
        KeptBytes { keeps_the_end: true, ..KeptBytes::first(most) }
    }

    pub fn add(&mut self, piece: &[u8]) {
        self.size += piece.len() as u64;
        if self.keeps_the_end {
            self.bytes.extend(piece);
            self.bytes.drain(..self.bytes.len().saturating_sub(self.most));
        } else {
            self.bytes.extend(&piece[..piece.len().min(self.most - self.bytes.len())]);
        }
    }

    /// What was kept since the last call.
    pub fn take(&mut self) -> Output {
        Output::Data { bytes: std::mem::take(&mut self.bytes), size: std::mem::take(&mut self.size) }
    }
}

/// Standard output that has been read, and is not yet part of a reply.
#[derive(Default)]
pub struct ReplyBuffer {
    bytes: Vec<u8>,
    /// Where the lines end that this turn has looked at, and how many they are.
    searched: usize,
    lines: u32,
    /// Where the last of those lines starts.
    last_line: usize,
}

impl ReplyBuffer {
    pub fn add(&mut self, piece: &[u8]) {
        self.bytes.extend(piece);
    }

    pub fn holds_more_than(&self, most: usize) -> bool {
        self.bytes.len() > most
    }

    /// The length of the next reply, if it is whole.
    pub fn find_end(&mut self, reply_end: ReplyEnd) -> Option<usize> {
        loop {
            if reply_end.is_reached(self.lines, &self.bytes[self.last_line..self.searched]) {
                return Some(self.searched);
            }
            let length = 1 + self.bytes[self.searched..].iter().position(|&byte| byte == b'\n')?;
            self.last_line = self.searched;
            self.searched += length;
            self.lines += 1;
        }
    }

    /// Removes up to `length` bytes, of which `most` are kept.
    pub fn take(&mut self, length: usize, most: usize) -> Output {
        let size = length.min(self.bytes.len());
        self.searched = 0;
        self.lines = 0;
        self.last_line = 0;
        Output::Data { bytes: self.bytes.drain(..size).take(most).collect(), size: size as u64 }
    }
}
