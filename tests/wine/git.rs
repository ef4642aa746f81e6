//! `git.exe` for the tests under Wine, which has none. It hands its call to `git_server.py`.

use std::env;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::process::ExitCode;

use serde_json::{Value, json};

const STDOUT: u8 = 1;
const STDERR: u8 = 2;

fn main() -> io::Result<ExitCode> {
    let port: u16 = env::var("HOST_GIT_PORT").unwrap().parse().unwrap();
    let mut server = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    let request = json!({
        "secret": env::var("HOST_GIT_SECRET").unwrap(),
        "folder": env::current_dir()?,
        "arguments": Vec::from_iter(env::args().skip(1)),
        "env": Value::from_iter(env::vars().filter(|(name, _)| name.starts_with("GIT_"))),
    });
    server.write_all(format!("{request}\n").as_bytes())?;
    let mut input = server.try_clone()?;
    std::thread::spawn(move || {
        _ = io::copy(&mut io::stdin(), &mut input);
        input.shutdown(Shutdown::Write)
    });
    loop {
        let mut head = [0; 5];
        server.read_exact(&mut head)?;
        let [kind, length @ ..] = head;
        let mut data = vec![0; u32::from_be_bytes(length) as usize];
        server.read_exact(&mut data)?;
        match kind {
            STDOUT => io::stdout().write_all(&data).and_then(|()| io::stdout().flush())?,
            STDERR => io::stderr().write_all(&data)?,
            _ => return Ok(data[0].into()),
        }
    }
}
