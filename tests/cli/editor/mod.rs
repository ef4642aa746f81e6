//! The editor's server, called as its page calls it. tests/js drives the page itself.

mod following;
mod guard;
mod mapped_block;
mod more_rules;
mod saving;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Map, Value, json};

use crate::support::Project;

struct Editor {
    process: Child,
    host: String,
    secret: String,
}

impl Editor {
    fn start(project: &Project) -> Editor {
        let mut command = project.command("edit --no-open --port 0");
        command.env("HOME", project.path("home")).env("USERPROFILE", project.path("home"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let parts: Vec<&str> = address.split('/').collect();
        Editor { process, host: parts[2].into(), secret: parts[3].into() }
    }

    /// The status and the body. HTTP/1.0 has no chunks to undo.
    fn request(&self, target: &str, headers: &[String], body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        stream.write_all(format!("{target} HTTP/1.0\r\n{headers}\r\n{body}").as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.into())
    }

    /// The last event of each name, or the refusal.
    fn call(&self, name: &str, request: &Value) -> Result<Value, String> {
        let body = request.to_string();
        let headers = [format!("Host: {}", self.host), format!("Content-Length: {}", body.len())];
        let (status, text) = self.request(&format!("POST /{}/api/{name}", self.secret), &headers, &body);
        let events = text.lines().flat_map(|line| serde_json::from_str::<Map<String, Value>>(line).unwrap());
        if status == 200 { Ok(events.collect()) } else { Err(text) }
    }

    fn first_level(&self) -> Value {
        let pack = &self.call("packs", &json!({})).unwrap()["packs"]["packs"][0];
        let level = &pack["levels"][0];
        json!({"kind": "stored", "pack": pack["name"], "file": level[0], "id": level[1], "repeat": 0})
    }

    /// The request that would save the level as it opens.
    fn open(&self, origin: &Value) -> Result<Value, String> {
        let opened = &self.call("open", origin)?["opened"];
        let draft = json!({"origin": origin, "native": opened["native"], "steps": opened["steps"], "id": opened["id"]});
        Ok(json!({"draft": draft, "stamp": opened["stamp"]}))
    }

    /// Agrees to every caution.
    fn save(&self, mut request: Value) -> Result<Value, String> {
        let answer = self.call("save", &request)?;
        let Some(cautions) = answer.get("unsaved") else { return Ok(answer) };
        request["accepted"] = cautions.clone();
        self.call("save", &request)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
