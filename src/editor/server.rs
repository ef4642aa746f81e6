//! HTTP: the page's files, and the calls under `api/`.

use std::convert::Infallible;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::handler::Handler;
use axum::http::header::{self, HeaderName};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::guard::Guard;
use super::reply::{self, Reply};
use super::{Workspace, api, page};
use crate::Error;

const USUAL_PORT: u16 = 4747;
const LARGEST_REQUEST: usize = 4 << 20;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Editor {
    listener: TcpListener,
    site: Arc<Site>,
}

struct Site {
    guard: Guard,
    workspace: Workspace,
}

impl Editor {
    pub fn listen(workspace: Workspace, port: Option<u16>) -> Result<Editor, Error> {
        let ports = port.map_or(vec![USUAL_PORT, 0], |port| vec![port]);
        let refused = |error| {
            Error::io(format!("can't listen on port {}: {error}. Give another with --port.", ports[0]))
        };
        let addresses: Vec<SocketAddr> =
            ports.iter().map(|&port| (Ipv4Addr::LOCALHOST, port).into()).collect();
        let listener = TcpListener::bind(&addresses[..]).map_err(refused)?;
        let guard = Guard::new(listener.local_addr().map_err(refused)?.port())?;
        Ok(Editor { listener, site: Arc::new(Site { guard, workspace }) })
    }

    pub fn address(&self) -> String {
        self.site.guard.address()
    }

    /// Until the process is stopped.
    pub fn serve(self) -> Result<(), Error> {
        let serve = async {
            self.listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // An answer comes in small pieces, and none may wait for the next.
            let listener = axum::serve::ListenerExt::tap_io(listener, |stream| _ = stream.set_nodelay(true));
            axum::serve(listener, answer.with_state(self.site).into_make_service()).await
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime
            .and_then(|it| it.block_on(serve))
            .map_err(|error| Error::io(format!("the editor stopped: {error}")))
    }
}

async fn answer(State(site): State<Arc<Site>>, request: Request) -> impl IntoResponse {
    let response = match site.guard.admit(&request) {
        Err(why) => (StatusCode::FORBIDDEN, why).into_response(),
        Ok(path) if request.method() == Method::GET => match page::file(path, site.workspace.games()) {
            Some((kind, text)) => ([(header::CONTENT_TYPE, kind)], text).into_response(),
            None => StatusCode::NOT_FOUND.into_response(),
        },
        Ok(path) => {
            match path.strip_prefix("api/").and_then(api::named).filter(|_| request.method() == Method::POST)
            {
                Some(call) => make(call, site, request.into_body()).await,
                None => StatusCode::NOT_FOUND.into_response(),
            }
        }
    };
    (HEADERS, response)
}

/// Answers with a line of JSON for each thing that the call has to tell. Closing the connection calls it off.
async fn make(call: api::Call, site: Arc<Site>, body: Body) -> Response {
    let too_large = || {
        let why = format!("That is past the limit of {} MB.", LARGEST_REQUEST >> 20);
        (StatusCode::PAYLOAD_TOO_LARGE, why).into_response()
    };
    if body.size_hint().lower() > LARGEST_REQUEST as u64 {
        return too_large();
    }
    let Ok(request) = to_bytes(body, LARGEST_REQUEST).await else { return too_large() };
    let (reply, mut events) = Reply::new();
    tokio::task::spawn_blocking(move || {
        reply.give(site.workspace.jobs(), |reply| call(&site.workspace, &request, reply));
    });
    match events.recv().await {
        Some(Ok(first)) => {
            let all = tokio_stream::once(Ok(first)).chain(UnboundedReceiverStream::new(events));
            let lines = all.map(|event| Ok::<_, Infallible>(reply::line(event)));
            ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
        }
        Some(Err(error)) => (StatusCode::BAD_REQUEST, reply::wording(&error)).into_response(),
        None => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
