//! The flags by which `run` meets the outside world: Net Sockets' servers, and the clock.

use std::env::VarError;
use std::net::SocketAddr;

use super::report;
use crate::base::Diagnostic;
use crate::game::Setup;
use crate::net::Network;
use crate::workspace::{NetSettings, Password};

/// Not a flag, since other users can see a command's arguments.
const PASSWORD_VARIABLE: &str = "ROVERWIRE_NET_PASSWORD";

/// The flags by which `run` meets servers and the clock.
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
    pub realtime: bool,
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
    pub(super) fn network(&self, setup: &Setup) -> Result<Option<Network>, Diagnostic> {
        let network = Network::new(setup, self.settings()?.into())?;
        if self.net.is_some() && network.is_none() {
            report(Diagnostic::warning("`--net` has no effect, since no rover in the match has a Net Socket"));
        }
        Ok(network)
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
