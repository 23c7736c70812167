//! A running `referee play --web`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

pub struct Server {
    child: Child,
    pub address: String,
    pub host: String,
    pub token: String,
}

impl Server {
    pub fn start(args: &[&str]) -> Server {
        Server::of(super::referee().args(["play", "--web"]).args(args))
    }

    pub fn of(command: &mut Command) -> Server {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let parts: Vec<String> = address.split('/').map(String::from).collect();
        Server { child, address, host: parts[2].clone(), token: parts[3].clone() }
    }

    /// The status and the body.
    pub fn send(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let request = format!(
            "{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        // The server may hang up on a request that is too long before it has all been written.
        let _ = stream.write_all(request.as_bytes());
        let mut response = String::new();
        let _ = stream.read_to_string(&mut response);
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
    }

    pub fn ask(&self, method: &str, action: &str, body: &str) -> (u16, String) {
        self.send(&format!("{method} /{}/{action}", self.token), &format!("Host: {}", self.host), body)
    }

    /// Also lets the bots move, as the page does.
    pub fn post(&self, action: &str, body: Value) -> Value {
        let (status, reply) = self.ask("POST", action, &body.to_string());
        assert_eq!(status, 200, "{reply}");
        let (status, reply) = self.ask("POST", "think", "{}");
        assert_eq!(status, 200, "{reply}");
        serde_json::from_str::<Value>(&reply).unwrap()["match"].take()
    }

    /// Presses Ctrl-C, and gives the exit status.
    pub fn stop(&mut self) -> Option<i32> {
        if self.child.try_wait().unwrap().is_none() {
            kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        }
        self.child.wait().unwrap().code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}
