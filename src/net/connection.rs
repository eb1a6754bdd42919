//! Lines over TCP, with bounded buffers, that never keep the caller waiting.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SendError, channel};
use std::time::Duration;

use super::error::NetError;
use super::protocol::SHUTDOWN;
use crate::base::limits;
use crate::platform::transport::{self, Poller, TcpSocket};

const READ_BYTES: usize = 4096;

/// Makes connections, and counts them from the first attempt to the last byte.
#[derive(Default)]
pub struct Connector(Arc<()>);

impl Connector {
    /// Starts to connect and log in.
    pub fn dial(&self, address: (String, u16), login: String, patience: Duration) -> Result<Connecting, NetError> {
        if Arc::strong_count(&self.0) > limits::NET_CONNECTIONS {
            return Err(NetError::TooManyCalls);
        } else if login.len() > limits::NET_LINE_BYTES {
            return Err(NetError::LineTooLong);
        }
        let (sender, receiver) = channel();
        let permit = self.0.clone();
        let hand_over = move |socket: io::Result<TcpSocket>| {
            let connection = socket.map(|socket| Connection::new(socket, permit));
            if let Err(SendError(Ok(mut unwanted))) = sender.send(connection) {
                unwanted.say_goodbye();
            }
        };
        transport::connect(address, login, patience, hand_over).map_err(NetError::Unreachable)?;
        Ok(Connecting(receiver))
    }
}

/// An attempt to connect that is under way.
pub struct Connecting(Receiver<io::Result<Connection>>);

impl Connecting {
    /// `None` until the attempt is over.
    pub fn outcome(&self) -> Result<Option<Connection>, NetError> {
        self.0.try_recv().ok().transpose().map_err(NetError::Unreachable)
    }
}

/// An open connection to a server, read and written a line at a time.
pub struct Connection {
    socket: TcpSocket,
    received: Vec<u8>,
    /// How much of `received` has been handed out as lines.
    taken: usize,
    unsent: Vec<u8>,
    _permit: Arc<()>,
}

impl Connection {
    fn new(socket: TcpSocket, permit: Arc<()>) -> Self {
        Self { socket, received: Vec::new(), taken: 0, unsent: Vec::new(), _permit: permit }
    }

    /// Has `poller` wake whenever there is more to read, or room to write.
    pub fn wake(&mut self, poller: &Poller) -> Result<(), NetError> {
        poller.watch(&mut self.socket).map_err(NetError::Lost)
    }

    /// The next whole line, if it has come. What is not asked for stays with TCP, which holds the sender back.
    pub fn next_line(&mut self) -> Result<Option<&[u8]>, NetError> {
        loop {
            let start = self.taken;
            let waiting = &self.received[self.taken..];
            match waiting.iter().take(limits::NET_LINE_BYTES).position(|&byte| byte == b'\n') {
                Some(length) => {
                    self.taken += length + 1;
                    return Ok(Some(&self.received[start..self.taken]));
                }
                None if waiting.len() >= limits::NET_LINE_BYTES => return Err(NetError::LineTooLong),
                None if !self.receive()? => return Ok(None),
                None => {}
            }
        }
    }

    /// Returns whether more has come.
    fn receive(&mut self) -> Result<bool, NetError> {
        self.received.drain(..std::mem::take(&mut self.taken));
        let mut bytes = [0; READ_BYTES];
        let count = match self.socket.read(&mut bytes) {
            Ok(count) => count,
            Err(error) if is_transient(&error) => return Ok(false),
            Err(error) if error.kind() == ErrorKind::ConnectionReset => 0,
            Err(error) => return Err(NetError::Lost(error)),
        };
        if count == 0 {
            return Err(if self.received.is_empty() { NetError::Dropped } else { NetError::DroppedMidLine });
        }
        self.received.extend_from_slice(&bytes[..count]);
        Ok(true)
    }

    /// Queues a line, for `flush` to send.
    pub fn send(&mut self, line: &str) -> Result<(), NetError> {
        if line.len() > limits::NET_LINE_BYTES {
            return Err(NetError::LineTooLong);
        } else if self.unsent.len() + line.len() > limits::NET_UNSENT_BYTES {
            return Err(NetError::Stalled);
        }
        self.unsent.extend_from_slice(line.as_bytes());
        Ok(())
    }

    /// Sends what TCP has room for. A failure is left for reading to find, after the server's last lines.
    pub fn flush(&mut self) {
        if !self.unsent.is_empty() {
            match self.socket.write(&self.unsent) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if is_transient(&error) => {}
                Err(_) => self.unsent.clear(),
            }
        }
    }

    pub fn say_goodbye(&mut self) {
        self.unsent.extend_from_slice(SHUTDOWN.as_bytes());
        self.flush();
    }

    /// After a goodbye: returns whether the server has yet to close its end.
    /// Closing ours with anything unread would reset the connection, and could lose our last lines.
    pub fn is_still_open(&mut self) -> bool {
        self.flush();
        if self.unsent.is_empty()
            && let Err(error) = self.socket.stop_writing()
        {
            log::debug!("a server closed its end first: {error}");
        }
        self.taken = self.received.len();
        self.receive().is_ok()
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
