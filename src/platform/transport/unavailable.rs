//! A browser has no TCP, so there every attempt to connect fails.

use std::io;
use std::time::Duration;

/// There is never one.
pub enum TcpSocket {}

impl TcpSocket {
    pub fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        match *self {}
    }

    pub fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        match *self {}
    }

    pub fn stop_writing(&mut self) -> io::Result<()> {
        match *self {}
    }
}

/// It has nothing to wait for.
pub struct Poller;

impl Poller {
    pub fn new(_: usize) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn watch(&self, socket: &mut TcpSocket) -> io::Result<()> {
        match *socket {}
    }

    pub fn wait(&mut self, _: Duration) {}
}

pub fn connect(
    _: (String, u16),
    _: String,
    _: Duration,
    _: impl FnOnce(io::Result<TcpSocket>) + Send + 'static,
) -> io::Result<()> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "a browser can't open such a connection"))
}
