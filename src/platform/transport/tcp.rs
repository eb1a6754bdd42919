//! TCP, on mio.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr, ToSocketAddrs};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};

/// An open connection. Reading and writing fail with [`ErrorKind::WouldBlock`] rather than wait.
pub struct TcpSocket(TcpStream);

impl TcpSocket {
    pub fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes)
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    /// Tells the other end that no more will come.
    pub fn stop_writing(&mut self) -> io::Result<()> {
        self.0.shutdown(Shutdown::Write)
    }
}

/// Sleeps until one of its [`TcpSocket`]s has more to read, or room to write.
pub struct Poller(Poll, Events);

impl Poller {
    pub fn new(sockets: usize) -> io::Result<Self> {
        Ok(Self(Poll::new()?, Events::with_capacity(sockets)))
    }

    pub fn watch(&self, socket: &mut TcpSocket) -> io::Result<()> {
        self.0.registry().register(&mut socket.0, Token(0), Interest::READABLE | Interest::WRITABLE)
    }

    /// It may wake early, for any reason.
    pub fn wait(&mut self, longest: Duration) {
        if let Err(error) = self.0.poll(&mut self.1, Some(longest)) {
            log::debug!("waiting for sockets ended early: {error}");
        }
    }
}

/// Connects, sends `greeting`, and tells `then` how that went.
/// All that is done on a thread of its own, since a host can't be looked up without waiting.
pub fn connect(
    address: (String, u16),
    greeting: String,
    patience: Duration,
    then: impl FnOnce(io::Result<TcpSocket>) + Send + 'static,
) -> io::Result<()> {
    std::thread::Builder::new().name("connect".to_owned()).spawn(move || then(greet(&address, &greeting, patience)))?;
    Ok(())
}

fn greet(address: &(String, u16), greeting: &str, patience: Duration) -> io::Result<TcpSocket> {
    let addresses: Vec<SocketAddr> = address.to_socket_addrs()?.collect();
    let mut stream = connect_to_any(&addresses, patience)?;
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(patience))?;
    stream.write_all(greeting.as_bytes())?;
    stream.set_nonblocking(true)?;
    Ok(TcpSocket(TcpStream::from_std(stream)))
}

/// Tries a host's addresses in turn. They share `patience`, so that a silent one leaves time for the rest.
pub fn connect_to_any(addresses: &[SocketAddr], patience: Duration) -> io::Result<std::net::TcpStream> {
    let started = Instant::now();
    let mut cause = ErrorKind::AddrNotAvailable.into();
    for (tried, address) in addresses.iter().enumerate() {
        let share = patience.saturating_sub(started.elapsed()) / (addresses.len() - tried) as u32;
        if share.is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        match std::net::TcpStream::connect_timeout(address, share) {
            Ok(stream) => return Ok(stream),
            Err(error) => cause = error,
        }
    }
    Err(cause)
}
