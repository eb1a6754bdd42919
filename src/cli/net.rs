//! The flags by which `run` meets the outside world: Net Sockets' servers, and the clock.

use std::env::VarError;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::{interrupt, report};
use crate::base::{Diagnostic, TICKS_PER_SECOND};
use crate::game::{Game, Setup};
use crate::net::Network;
use crate::workspace::{NetSettings, Password};

/// Not a flag, since other users can see a command's arguments.
const PASSWORD_VARIABLE: &str = "ROVERWIRE_NET_PASSWORD";

#[derive(clap::Args)]
pub struct NetFlags {
    /// The server that Net Sockets call; the password comes from ROVERWIRE_NET_PASSWORD
    #[arg(long, value_name = "HOST:PORT", value_parser = parse_address)]
    net: Option<(String, u16)>,
    /// The name that Net Sockets log in with
    #[arg(long, value_name = "NAME", requires = "net")]
    net_login: Option<String>,
    /// Wait for the server in every tick, so that the match is repeatable
    #[arg(long, requires = "net")]
    lockstep: bool,
    /// Play 30 ticks a second, and not as fast as possible
    #[arg(long)]
    realtime: bool,
}

fn parse_address(text: &str) -> Result<(String, u16), String> {
    let text = text.trim();
    let (host, port) = match text.parse::<SocketAddr>() {
        Ok(address) => (address.ip().to_string(), address.port().to_string()),
        Err(_) => (text.split_once(':').map(|(host, port)| (host.trim().to_owned(), port.trim().to_owned())))
            .filter(|(host, port)| !host.is_empty() && !port.contains(':'))
            .ok_or("write a host and a port, such as `localhost:7117` or `[::1]:7117`")?,
    };
    let number = port.parse().ok().filter(|&port| port != 0);
    Ok((host, number.ok_or_else(|| format!("a port is a whole number from 1 to 65535, not `{port}`"))?))
}

impl NetFlags {
    pub(super) fn surroundings(&self, setup: &Setup) -> Result<Surroundings, Diagnostic> {
        let network = Network::new(setup, self.settings()?.into())?;
        if self.net.is_some() && network.is_none() {
            report(Diagnostic::warning("`--net` has no effect, since no rover in the match has a Net Socket"));
        }
        Ok(Surroundings { network, next_tick_at: self.realtime.then(Instant::now) })
    }

    fn settings(&self) -> Result<NetSettings, Diagnostic> {
        let Some((host, port)) = self.net.clone() else { return Ok(NetSettings::default()) };
        let password = match std::env::var(PASSWORD_VARIABLE) {
            Err(VarError::NotUnicode(_)) => return Err(Diagnostic::error(format!("{PASSWORD_VARIABLE} is not UTF-8"))),
            password => Password(password.unwrap_or_default()),
        };
        let login = self.net_login.clone().unwrap_or_default();
        Ok(NetSettings { host, port: Some(port), login, password, lockstep: Some(self.lockstep) })
    }
}

/// What a match is played among. By default that is nothing, and it runs flat out.
#[derive(Default)]
pub(super) struct Surroundings {
    network: Option<Network>,
    next_tick_at: Option<Instant>,
}

impl Surroundings {
    /// In real time, waits until the next tick is due. Time that has been lost is not made up.
    pub fn keep_pace(&mut self) {
        if let Some(due) = &mut self.next_tick_at {
            let now = Instant::now();
            std::thread::sleep(due.saturating_duration_since(now));
            *due = now.max(*due) + Duration::from_secs(1) / TICKS_PER_SECOND;
        }
    }

    /// Waits for those in lockstep, but not past Ctrl-C.
    pub fn wait_for_servers(&mut self) {
        if let Some(network) = &mut self.network {
            while !network.listen(Duration::from_millis(50)) && !interrupt::has_come() {}
        }
    }

    pub fn step(&mut self, game: &mut Game) {
        let Some(network) = &mut self.network else { return game.step() };
        network.step(game);
        for problem in network.take_warnings() {
            report(problem);
        }
    }

    pub fn leave(self) {
        if let Some(mut network) = self.network {
            network.finish();
            for problem in network.take_warnings() {
                report(problem);
            }
        }
    }
}
