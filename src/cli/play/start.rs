//! Reads the files, listens, and opens the browser.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::path::Path;

use sokoban_klotski::page::{Collection, Options};
use sokoban_klotski::task;
use sokoban_klotski::{Limits, Memory, Solver};

use super::guard::Guard;
use super::searches::Searches;
use super::{routes, server};
use crate::cli::args::PlayArgs;
use crate::cli::commands::options;
use crate::cli::error::Error;
use crate::cli::input;
use crate::cli::system::memory::{self, Budget};
use crate::cli::system::stderr::{complain, remark};
use crate::cli::system::wanted_threads;

/// A browser keeps progress for each port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 7656;
/// The server's own code, threads and buffers.
const SERVER_BYTES: usize = 6 << 20;

/// Serves until the process is ended.
pub fn play(args: &PlayArgs) -> Result<(), Error> {
    let limit = args.memory_limit.map(|limit| limit.saturating_sub(SERVER_BYTES));
    let Budget { memory, threads } = memory::budget(limit, wanted_threads(args.threads), false);
    let collections = collections(args, &memory)?;
    let solver = Solver::with_memory(&Limits::default().threads(threads), &memory);
    let searches = Searches::new(solver, options()?, args.time_limit.0);
    let router = routes::router(&collections, args.encoding, memory, searches);

    let cannot_listen = |cause: io::Error| {
        let port = args.port.map(|port| format!(", port {port}")).unwrap_or_default();
        Error::Usage(format!("cannot listen on {}{port}: {cause}", args.host))
    };
    let listener = listen(&args.host, args.port).map_err(cannot_listen)?;
    let guard = Guard::new(&args.host).map_err(cannot_listen)?;
    let addresses = addresses(listener.local_addr().map_err(cannot_listen)?, &guard);
    for address in &addresses {
        writeln!(io::stdout(), "{address}").map_err(Error::to_stdout)?;
    }
    remark("Play at that address in a browser. Ctrl-C ends the server.");
    if !args.no_open
        && let Err(cause) = open::that_detached(&addresses[0])
    {
        remark(format_args!("No browser could be opened: {cause}"));
    }
    server::serve(listener, guard, router).map_err(cannot_listen)
}

/// Tuning values are those of one puzzle, so the other keeps its defaults.
fn options() -> Result<Options, Error> {
    match (options::sokoban(), options::klotski()) {
        (Err(error), Err(_)) => Err(error),
        (sokoban, klotski) => Ok(Options {
            sokoban: sokoban.unwrap_or_default(),
            klotski: klotski.unwrap_or_else(|_| task::klotski::default_options()),
        }),
    }
}

/// A file that gives no puzzle is reported, and the others are still served.
fn collections(args: &PlayArgs, memory: &Memory) -> Result<Vec<Collection>, Error> {
    if args.files.is_empty() {
        return Collection::built_in(memory).or_else(|refusal| Error::usage(refusal.to_string()));
    }
    let read = |path: &Path| {
        let text = input::read(path, args.encoding, memory).map_err(|error| error.to_string())?;
        // The folder is kept from others on the network, unless two files have the same name.
        let same_name = args.files.iter().filter(|other| other.file_name() == path.file_name());
        let name = path.file_name().filter(|_| same_name.count() == 1).unwrap_or(path.as_os_str());
        let collection = match &args.notation.legend {
            Some(legend) => Collection::in_legend(&name.to_string_lossy(), &text, legend, memory),
            None => Collection::read(&name.to_string_lossy(), &text, memory),
        };
        collection.map_err(|refusal| refusal.to_string())
    };
    let readable = args.files.iter().filter_map(|path| {
        read(path).map_err(|cause| complain(format_args!("{}: {cause}", path.display()))).ok()
    });
    let collections: Vec<_> = readable.collect();
    if collections.is_empty() { Error::usage("there is nothing to play") } else { Ok(collections) }
}

fn listen(host: &str, port: Option<u16>) -> io::Result<TcpListener> {
    let mut choices = Vec::new();
    for port in port.map_or(vec![USUAL_PORT, 0], |port| vec![port]) {
        choices.extend((host, port).to_socket_addrs()?);
    }
    TcpListener::bind(&choices[..])
}

/// Where a browser finds the page. The first is for this machine.
fn addresses(bound: SocketAddr, guard: &Guard) -> Vec<String> {
    let mut hosts = vec![bound.ip()];
    if bound.ip().is_unspecified() {
        let own = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|it| it.ip());
        let is_for_others = |ip: &IpAddr| ip.is_ipv4() && !ip.is_loopback();
        hosts = [Ipv4Addr::LOCALHOST.into()].into_iter().chain(own.filter(is_for_others)).collect();
    }
    hosts.into_iter().map(|ip| guard.address(SocketAddr::new(ip, bound.port()))).collect()
}
