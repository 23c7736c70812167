//! The server behind `--web`: HTTP on the loopback address, for its own page and nobody else.

mod api;
pub mod state;

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};

use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use referee_common::{CancelToken, Error, Result};
use referee_record::Seed;

use crate::jobs::play::{MatchFactory, MatchOptions, POLL};
use crate::pages;
use api::Api;

/// The longest body is a move.
const MAX_BODY: usize = 4 << 10;
/// Cookies for 127.0.0.1 are shared by every port, so other programs' may come along.
const MAX_HEAD: usize = 32 << 10;

/// Why a request is not served.
struct Refusal {
    status: StatusCode,
    /// In words that the page shows.
    reason: String,
}

impl Refusal {
    fn new(status: StatusCode, reason: String) -> Refusal {
        Refusal { status, reason }
    }
}

struct Server {
    token: String,
    api: Mutex<Api>,
}

/// Serves until it is cancelled, after giving the page's address to `announce`.
pub fn serve(
    matches: MatchFactory,
    options: MatchOptions,
    port: u16,
    cancel: &CancelToken,
    announce: impl FnOnce(&str),
) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        Error::Input(format!("cannot listen on port {port}: {error}; choose another --port"))
    })?;
    let Seed(token) = Seed::random()?;
    let serving = async {
        listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let port = listener.local_addr()?.port();
        let server = Arc::new(Server { token, api: Mutex::new(Api::new(matches, options)) });
        announce(&format!("http://127.0.0.1:{port}/{}/", server.token));
        while !cancel.is_cancelled() {
            if let Ok(Ok((stream, _))) = tokio::time::timeout(POLL, listener.accept()).await {
                let server = Arc::clone(&server);
                let service = service_fn(move |request| Arc::clone(&server).respond(request));
                let mut http = http1::Builder::new();
                http.timer(TokioTimer::new()).max_buf_size(MAX_HEAD);
                tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
            }
        }
        std::io::Result::Ok(server)
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let served = runtime.and_then(|runtime| runtime.block_on(serving));
    let server = served.map_err(|error| Error::Machine(format!("cannot serve the page: {error}")))?;
    server.api.lock().unwrap_or_else(PoisonError::into_inner).close();
    Ok(())
}

impl Server {
    async fn respond(self: Arc<Self>, request: Request<Incoming>) -> Result<Response<String>, Infallible> {
        let (status, kind, body) = match self.answer(request).await {
            Ok((kind, body)) => (StatusCode::OK, kind, body),
            Err(Refusal { status, reason }) => (status, "text/plain; charset=utf-8", reason),
        };
        let mut response = Response::new(body);
        *response.status_mut() = status;
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CACHE_CONTROL, "no-store"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::X_FRAME_OPTIONS, "DENY"),
        ];
        response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
        Ok(response)
    }

    /// The content type and the body.
    async fn answer(&self, request: Request<Incoming>) -> Result<(&'static str, String), Refusal> {
        let action = self.admit(&request)?;
        let (head, body) = request.into_parts();
        let too_long = |_| {
            Refusal::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("A request may hold {MAX_BODY} bytes at most."),
            )
        };
        let body = Limited::new(body, MAX_BODY).collect().await.map_err(too_long)?.to_bytes();
        if action.is_empty() {
            return Ok(("text/html; charset=utf-8", pages::PLAY.halves().concat()));
        }
        // This holds up the only thread while the bot moves. One person plays, so nothing else is due.
        let mut api = self.api.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(("application/json", api.handle(head.method.as_str(), &action, &body)?.to_string()))
    }

    /// Gives the path after the token. Checking the token keeps out this machine's other users. Checking
    /// `Host` stops DNS rebinding, and checking `Origin` stops requests from other sites' pages.
    fn admit(&self, request: &Request<Incoming>) -> Result<String, Refusal> {
        let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or(""));
        let host = text(header::HOST).unwrap_or("");
        // Behind `ssh -L` the browser sees another port.
        let name = host.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(':').unwrap_or(host);
        let own_host = ["127.0.0.1", "localhost", "[::1]"].contains(&name);
        let own_origin =
            text(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
        // Hashes compare in constant time.
        let is_token = |word: &str| blake3::hash(word.as_bytes()) == blake3::hash(self.token.as_bytes());
        match request.uri().path().trim_start_matches('/').split_once('/') {
            Some((token, action)) if own_host && own_origin && is_token(token) => Ok(action.into()),
            _ => Err(Refusal::new(
                StatusCode::FORBIDDEN,
                "Open the whole address that referee play printed, with its last /.".into(),
            )),
        }
    }
}
