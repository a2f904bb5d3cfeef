//! Keeps out other web sites, whose pages can send requests to this machine, and other machines
//! that have not been given the printed address.

use std::io;
use std::net::{IpAddr, SocketAddr};

use hyper::header::{COOKIE, HOST, HeaderValue, ORIGIN};
use hyper::http::uri::Authority;
use hyper::{HeaderMap, Request, StatusCode};
use subtle::ConstantTimeEq;

use super::failure::Failure;

/// The two ends of a connection.
#[derive(Clone, Copy)]
pub struct Endpoints {
    pub local: SocketAddr,
    pub peer: SocketAddr,
}

pub struct Guard {
    /// The value of `--host`.
    name: String,
    /// 128 random bits in hexadecimal, new for each run.
    secret: String,
}

impl Guard {
    pub fn new(name: &str) -> io::Result<Self> {
        let mut bits = [0; 16];
        getrandom::fill(&mut bits).map_err(|cause| io::Error::other(cause.to_string()))?;
        Ok(Self { name: name.to_owned(), secret: format!("{:032x}", u128::from_le_bytes(bits)) })
    }

    /// The page's address for a browser that reaches the server at `socket`.
    pub fn address(&self, socket: SocketAddr) -> String {
        match is_loopback(socket) {
            true => format!("http://{socket}/"),
            false => format!("http://{socket}/?secret={}", self.secret),
        }
    }

    /// Gives a cookie to set if the address held the secret, for the page's later requests.
    pub fn admit<Body>(
        &self,
        request: &Request<Body>,
        Endpoints { local, peer }: Endpoints,
    ) -> Result<Option<HeaderValue>, Failure> {
        self.check_site(request.headers(), local.ip())?;
        // A browser shares its cookies between the ports of a host.
        let name = format!("solve-{}", local.port());
        let cookies = request.headers().get_all(COOKIE).iter().filter_map(|it| it.to_str().ok());
        if self.is_in(request.uri().query().unwrap_or_default().split('&'), "secret") {
            let cookie = format!("{name}={}; Path=/; HttpOnly; SameSite=Strict", self.secret);
            Ok(HeaderValue::try_from(cookie).ok())
        } else if is_loopback(peer) || self.is_in(cookies.flat_map(|it| it.split(';')), &name) {
            Ok(None)
        } else {
            Err(forbidden("open the whole address that solve play printed, with its secret"))
        }
    }

    /// Whether one of `pairs` is `key=SECRET`.
    fn is_in<'a>(&self, pairs: impl Iterator<Item = &'a str>, key: &str) -> bool {
        let mut pairs = pairs.filter_map(|pair| pair.trim().split_once('='));
        pairs.any(|it| it.0 == key && it.1.as_bytes().ct_eq(self.secret.as_bytes()).into())
    }

    /// `Host` stops DNS rebinding, and `Origin` stops cross-site requests.
    fn check_site(&self, headers: &HeaderMap, local: IpAddr) -> Result<(), Failure> {
        let host = headers.get(HOST).and_then(|it| Authority::try_from(it.as_bytes()).ok());
        let host = host.filter(|host| self.is_own_host(host.host(), local)).ok_or_else(|| {
            forbidden("this server answers only at the address that solve play printed")
        })?;
        let own = format!("http://{host}");
        let mut origins = headers.get_all(ORIGIN).iter();
        match origins.all(|origin| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes())) {
            true => Ok(()),
            false => Err(forbidden("this server answers only its own page")),
        }
    }

    fn is_own_host(&self, host: &str, local: IpAddr) -> bool {
        match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(host) => host.is_loopback() || host == local.to_canonical(),
            Err(_) => ["localhost", &self.name].iter().any(|own| own.eq_ignore_ascii_case(host)),
        }
    }
}

fn is_loopback(socket: SocketAddr) -> bool {
    socket.ip().to_canonical().is_loopback()
}

fn forbidden(cause: &str) -> Failure {
    Failure::new(StatusCode::FORBIDDEN, cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_may_use_the_address_that_it_reached_or_the_name_that_was_given() {
        let guard = Guard::new("desk.local").unwrap();
        let admits = |host| guard.is_own_host(host, "::ffff:192.0.2.7".parse().unwrap());
        assert!(["192.0.2.7", "DESK.local", "localhost", "[::1]"].into_iter().all(admits));
        assert!(!["192.0.2.8", "desk.local.example", "0.0.0.0"].into_iter().any(admits));
    }

    #[test]
    fn another_machine_needs_the_secret_in_the_address_or_in_the_cookie_that_it_sets() {
        let [guard, other] = [(); 2].map(|()| Guard::new("0.0.0.0").unwrap());
        let local = "192.0.2.7:7656".parse().unwrap();
        let admit = |peer: &str, address: &str, cookie: &str| {
            let request = Request::get(address).header(HOST, "localhost").header(COOKIE, cookie);
            let endpoints = Endpoints { local, peer: peer.parse().unwrap() };
            guard.admit(&request.body(()).unwrap(), endpoints).ok()
        };
        let phone = "192.0.2.8:5000";
        let set = admit(phone, &guard.address(local), "").unwrap().unwrap();
        let cookie = set.to_str().unwrap().split(';').next().unwrap();
        assert_eq!(admit(phone, "/api/collections", &format!("a=b; {cookie}")), Some(None));
        assert_eq!(admit("[::ffff:127.0.0.1]:5000", "/", ""), Some(None));
        for (address, cookie) in
            [("/", ""), ("/?secret=", ""), (&other.address(local), ""), ("/", &cookie[..20])]
        {
            assert_eq!(admit(phone, address, cookie), None, "{address} {cookie}");
        }
    }
}
