//! Keeps out every page but ours.
//!
//! Any site can make a browser call a port on this computer. It can't guess the secret, and it can't forge `Origin`,
//! or `Host` after pointing a name of its own at this computer.

use axum::extract::Request;
use axum::http::header::{HOST, ORIGIN};

use crate::Error;

pub struct Guard {
    port: u16,
    secret: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Guard, Error> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| Error::io(format!("can't make a secret: {error}")))?;
        Ok(Guard { port, secret: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    /// The path after the secret, or why the request is refused.
    pub fn admit<'r>(&self, request: &'r Request) -> Result<&'r str, &'static str> {
        let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let host = header(HOST)
            .filter(|host| self.is_ours(host))
            .ok_or("The editor isn't served under this name.")?;
        if header(ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err("The editor answers only its own page.");
        }
        // Hashes compare in constant time.
        let is_secret = |given: &str| blake3::hash(given.as_bytes()) == blake3::hash(self.secret.as_bytes());
        match request.uri().path().strip_prefix('/').and_then(|path| path.split_once('/')) {
            Some((given, path)) if is_secret(given) => Ok(path),
            _ => Err("Open the whole address that `levelaudit edit` printed. It changes with each start."),
        }
    }

    fn is_ours(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port.parse() == Ok(self.port)
    }
}
