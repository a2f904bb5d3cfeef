//! The server of `solve play`, over plain HTTP. The page at work is in `web/tests`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{EASY, ENDLESS, Folder, LOST, NO_PLAYER, PAIR, Run, solve, spawn};

struct Server {
    child: Child,
    /// Such as `127.0.0.1:7656`.
    authority: String,
}

/// One whose body is still to be read.
struct Response {
    status: u16,
    head: String,
    body: BufReader<TcpStream>,
}

impl Server {
    fn start(folder: &Folder, arguments: &str) -> Self {
        Self::of(folder.command(&format!("play --no-open --port 0 --threads 1 {arguments}")))
    }

    fn of(command: Command) -> Self {
        let (mut child, mut line) = (spawn(command), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let authority = line.strip_prefix("http://").and_then(|it| it.strip_suffix("/\n"));
        Self { child, authority: authority.expect("it prints its address").to_owned() }
    }

    /// HTTP/1.0 has no chunks, so a body is all that comes before the connection ends.
    fn send(&self, line: &str, headers: &str, body: &str) -> Response {
        let mut stream = TcpStream::connect(&self.authority).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(format!("{line} HTTP/1.0\r\n{headers}\r\n{body}").as_bytes()).unwrap();
        let (mut body, mut head) = (BufReader::new(stream), String::new());
        while body.read_line(&mut head).unwrap() > 2 {}
        Response { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head, body }
    }

    fn host(&self) -> String {
        format!("Host: {}\r\n", self.authority)
    }

    fn get(&self, path: &str) -> Response {
        self.send(&format!("GET {path}"), &self.host(), "")
    }

    fn post(&self, call: &str, body: impl ToString) -> Response {
        let body = body.to_string();
        let headers = format!("{}Content-Length: {}\r\n", self.host(), body.len());
        self.send(&format!("POST /api/{call}"), &headers, &body)
    }

    fn ask(&self, text: &str, moves: &str) -> Response {
        self.post("search", json!({"puzzle": level(text), "moves": moves}))
    }

    /// Starts a search that only a limit will end.
    fn prove_endless(&self) -> Response {
        self.post("search", json!({"puzzle": level(ENDLESS), "shortest": "moves"}))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Response {
    fn text(mut self) -> String {
        let mut text = String::new();
        self.body.read_to_string(&mut text).unwrap();
        text
    }

    fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// The next of a search's events that `is_due`.
    fn until(&mut self, is_due: impl Fn(&Value) -> bool) -> Value {
        let lines = (&mut self.body).lines();
        lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).find(is_due).unwrap()
    }

    fn verdict(&mut self) -> Value {
        self.until(|news| news["event"] != "started" && news["event"] != "progress")
    }

    #[track_caller]
    fn assert_refuses(self, status: u16, words: &str) {
        let got = (self.status, self.text());
        assert!(got.0 == status && got.1.contains(words), "{got:?}");
    }
}

fn level(text: &str) -> Value {
    json!({"kind": "sokoban", "text": text})
}

fn plain_server(arguments: &str) -> (Server, Folder) {
    let folder = Folder::with(&[]);
    (Server::start(&folder, arguments), folder)
}

#[test]
fn the_page_is_on_loopback_under_a_strict_policy() {
    let (server, _folder) = plain_server("");
    assert!(server.authority.starts_with("127.0.0.1:"));
    let page = server.get("/");
    assert!(page.head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
    assert!(page.head.contains("text/html") && !page.head.contains("unsafe"));
    assert!(page.text().contains("/play/main.js"));
    assert!(server.get("/play/main.js").head.contains("text/javascript"));
}

#[test]
fn another_sites_host_or_origin_is_refused() {
    let (server, _folder) = plain_server("");
    let (own, (_, port)) = (server.host(), server.authority.split_once(':').unwrap());
    let status = |line, headers: &str| server.send(line, headers, "").status;
    for line in ["GET /", "GET /api/collections", "POST /api/search"] {
        for headers in [
            String::new(),
            format!("Host: other.example:{port}\r\n"),
            format!("Host: 127.0.0.1.other.example:{port}\r\n"),
            format!("{own}Origin: http://other.example\r\n"),
            format!("{own}Origin: http://127.0.0.1:1\r\n"),
            format!("{own}Origin: null\r\n"),
        ] {
            assert_eq!(status(line, &headers), 403, "{line}\n{headers}");
        }
    }
    let by_name = format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n");
    assert_eq!(status("GET /", &by_name), 200);
}

/// On a machine with no network there is only the guard's own unit test.
#[test]
fn the_address_for_other_machines_holds_a_secret_that_they_need() {
    let folder = Folder::with(&[]);
    let mut child = spawn(folder.command("play --no-open --port 0 --host 0.0.0.0"));
    let stdout = BufReader::new(child.stdout.take().unwrap());
    let mut addresses = stdout.lines().map(|line| line.unwrap().replace("http://", ""));
    let own = addresses.next().unwrap();
    let mut server = Server { child, authority: own.trim_end_matches('/').to_owned() };
    assert_eq!(server.get("/api/collections").status, 200);

    let interfaces = if_addrs::get_if_addrs().unwrap();
    if interfaces.iter().any(|it| it.ip().is_ipv4() && !it.is_loopback()) {
        let address = addresses.next().unwrap();
        let (authority, query) = address.split_once('/').unwrap();
        server.authority = authority.to_owned();
        server.get("/api/collections").assert_refuses(403, "secret");
        server.get("/?secret=0").assert_refuses(403, "secret");
        let page = server.get(&format!("/{query}"));
        let cookie = page.head.split("set-cookie: ").nth(1).unwrap().split(';').next().unwrap();
        let headers = format!("{}Cookie: {cookie}\r\n", server.host());
        assert_eq!(
            [page.status, server.send("GET /api/collections", &headers, "").status],
            [200; 2]
        );
    }
}

#[test]
fn only_the_files_that_were_named_are_served() {
    let named = format!("{EASY}\nTitle: Hall\n\n{NO_PLAYER}");
    let folder = Folder::with(&[("named", &named), ("other", PAIR), ("tiles", "1 2\n0 3\n")]);
    let server = Server::start(&folder, "named missing tiles");
    let collections = server.get("/api/collections").json();
    let [levels, layouts] = &collections.as_array().unwrap()[..] else { panic!("{collections}") };
    assert_eq!([&levels["name"], &layouts["puzzles"][0]["kind"]], ["named", "klotski"]);
    assert_eq!(levels["puzzles"][0]["title"], "Hall");
    let error = &levels["puzzles"][1]["error"];
    assert!(error["en"].as_str().unwrap().contains("no player"));
    assert!(error["zh"].as_str().unwrap().contains("没有搬运工"));

    let whole_path = folder.path("other").display().to_string().replace('\\', "/");
    let whole_path = format!("/{}", whole_path.trim_start_matches('/'));
    for path in ["/other", "/play/../other", "/%2e%2e/other", &whole_path, "/package.json"] {
        server.get(path).assert_refuses(404, "no such page");
    }
    assert!(server.post("read", "other").json()["puzzles"][0]["error"].is_object());
    server.send("PUT /named", &server.host(), "").assert_refuses(405, "");
}

#[test]
fn a_wrong_call_ends_at_once_with_its_cause() {
    solve("play --no-open missing", "").assert_says(2, "nothing to play");
    let (server, _folder) = plain_server("");
    let (_, port) = server.authority.split_once(':').unwrap();
    solve(&format!("play --no-open --port {port}"), "").assert_says(2, "cannot listen");
}

#[test]
fn the_tuning_values_of_either_puzzle_are_taken() {
    let folder = Folder::with(&[]);
    let tuned = |overrides| {
        let mut command = folder.command("play --no-open --port 0");
        command.env("SOLVE_PARAMS", overrides);
        command
    };
    for overrides in ["fast.polish_divisor=4", "blocks.lag_exponent=3"] {
        assert_eq!(Server::of(tuned(overrides)).ask(EASY, "").verdict()["event"], "solved");
    }
    Run::of(tuned("nothing=1"), "").assert_says(2, "there is no nothing");
}

#[test]
fn every_built_in_puzzle_can_be_drawn() {
    let (server, _folder) = plain_server("");
    let collections = server.get("/api/collections").json();
    assert_eq!(collections.as_array().unwrap().len(), 6);
    for collection in collections.as_array().unwrap() {
        let listed = collection["puzzles"].as_array().unwrap().iter();
        let puzzles = listed.map(|it| json!({"kind": it["kind"], "text": it["text"]}));
        let boards = server.post("boards", puzzles.collect::<Value>()).json();
        assert!(boards.as_array().unwrap().iter().all(|it| it["board"].is_object()), "{boards}");
    }
}

#[test]
fn a_request_that_is_too_large_or_malformed_is_refused() {
    let (server, _folder) = plain_server("");
    let huge = format!("{}Content-Length: 5000000\r\n", server.host());
    server.send("POST /api/read", &huge, "").assert_refuses(413, "4 MiB");
    server.post("boards", json!(vec![level(EASY); 101])).assert_refuses(413, "100 boards");
    server.post("search", "{").assert_refuses(400, "EOF");
    assert_eq!(server.ask(EASY, "l").verdict()["event"], "refused");
    assert_eq!(server.ask(EASY, "r").verdict()["solution"], "RR");
}

#[test]
fn a_lost_position_comes_with_its_box_and_its_last_good_move() {
    let (server, _folder) = plain_server("");
    let loss = server.ask(LOST, "").verdict();
    assert_eq!(loss["verdict"], json!({"en": "This puzzle has no solution", "zh": "这一关无解"}));
    assert_eq!(loss["cause"]["en"], "The marked box is stuck in a corner.");
    assert_eq!(loss["faults"], json!([[1, 1]]));
    let mut answer = server.ask(PAIR, "RRRd");
    let loss = answer.verdict();
    assert_eq!(loss["verdict"]["en"], "It cannot be solved from here");
    assert_eq!(loss["faults"], json!([[5, 1]]));
    let point = answer.verdict();
    assert_eq!([&point["solvableAfter"], &point["lostAfter"]], [2, 3]);
    assert_eq!(point["finding"], json!({"en": "Move 3 lost it.", "zh": "错在第 3 步。"}));
}

#[test]
fn a_search_that_is_stopped_hands_in_its_best() {
    let (server, _folder) = plain_server("");
    let mut search = server.prove_endless();
    let id = search.until(|news| news["event"] == "started")["id"].take();
    search.until(|news| news["best"].is_number() && news["lowerBound"].is_number());
    assert_eq!(server.post("stop", id).status, 200);
    let verdict = search.verdict();
    assert_eq!(verdict["verdict"]["en"], "Stopped");
    let solution = verdict["solution"].as_str().unwrap();
    solve(&format!("verify sokoban --solution {solution}"), ENDLESS).assert_says(0, "Valid");
}

#[test]
fn searches_are_capped_and_a_closed_connection_ends_its_own() {
    let (server, _folder) = plain_server("--time-limit 0 --memory-limit 1G");
    let mut searches: Vec<_> = (0..4).map(|_| server.prove_endless()).collect();
    assert!(searches.iter().all(|search| search.status == 200));
    server.ask(EASY, "").assert_refuses(429, "4 searches");
    searches.pop();
    assert!((0..30).any(|_| server.ask(EASY, "").status == 200));
}

#[test]
fn a_request_cannot_raise_the_time_limit() {
    let (server, _folder) = plain_server("--time-limit 100ms");
    let question = json!({"puzzle": level(ENDLESS), "shortest": "moves", "milliseconds": 600_000});
    let limit = server.post("search", question).verdict();
    assert_eq!(limit["verdict"]["en"], "Gave up: the time ran out");
}

/// It reads the peak from /proc.
#[cfg(target_os = "linux")]
#[test]
fn the_memory_limit_holds() {
    let (server, _folder) = plain_server("--memory-limit 32M --time-limit 3");
    for count in [1, 200] {
        let text = EASY.to_owned() + &"\nSolution\n4999990(rl)rRR\n".repeat(count);
        assert!(server.post("read", text).json()["puzzles"][0]["text"].is_string());
    }
    assert_eq!(server.prove_endless().verdict()["event"], "limit");
    let vast = "255#|252(#253-#|)#@$.250-#|255#\n\n".repeat(1000);
    server.post("read", vast).assert_refuses(413, "memory limit");
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
    let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(peak.parse::<usize>().unwrap() <= 32 << 10, "{peak} kB");
}

#[test]
fn a_download_is_read_back_by_the_command_and_its_title_stays_text() {
    let (server, _folder) = plain_server("");
    let export = |puzzle: &Value, title, moves, format| {
        let request = json!({"puzzle": puzzle, "title": title, "moves": moves});
        server.post("export", json!({"levels": [request], "format": format})).text()
    };
    let sok = export(&level(EASY), "Hall\n#####", "rRR", "text");
    assert_eq!(solve("verify sokoban --format json", sok).column("solution"), ["rRR"]);
    let tiles = json!({"kind": "klotski", "text": "1 2\n0 3\n"});
    let klo = export(&tiles, "Tiles", "3:L", "text");
    assert_eq!(solve("klotski --format json", klo).column("title"), ["Tiles"]);
    let page = export(&level(EASY), "</script><img>", "rRR", "html");
    assert!(page.contains(r"\u003c/script>\u003cimg>") && !page.contains("<img>"));
}

#[test]
fn a_text_with_both_puzzles_gives_all_of_them() {
    let (server, _folder) = plain_server("");
    let rush = "Title: Street\nRule: rush-hour\n......\n...B..\nAA.B..\n......\n......\n......\n";
    let line = "ooooooooooBoAAooBooooooooooooooooooo";
    let listed = |text: String| -> Vec<String> {
        let collection = server.post("read", text).json();
        let puzzles = collection["puzzles"].as_array().unwrap().iter();
        puzzles.map(|it| format!("{} {} {}", it["kind"], it["title"], it["error"])).collect()
    };
    let (level, layout) = (r#""sokoban" null null"#, r#""klotski" "Street" null"#);
    assert_eq!(listed(format!("{EASY}\n\n{rush}")), [level, layout]);
    assert_eq!(listed(format!("{rush}\n{EASY}\n\n{PAIR}")), [level, level, layout]);
    assert_eq!(listed(format!("{}\n{line}", EASY.trim_end())), [level, r#""klotski" null null"#]);
    // This title is also the code of a Huarong Dao layout.
    assert_eq!(listed(format!("1A9BF0C00\n\n{EASY}")).len(), 1);
}

#[test]
fn a_download_keeps_notes_and_invalid_levels_and_says_if_it_has_no_solution() {
    let (server, _folder) = plain_server("");
    let (easy, broken) = (EASY.trim_end(), NO_PLAYER.trim_end());
    let text = format!(
        "Author: Set\n\n; A\n{easy}\nComment: Go right\n\n{broken}\nTitle: B\nAuthor: Me\n"
    );
    let collection = server.post("read", &text).json();
    let export = |format, moves| {
        let levels = collection["puzzles"].as_array().unwrap().iter().map(|it| {
            let puzzle = level(it["text"].as_str().or(it["source"].as_str()).unwrap());
            json!({"puzzle": puzzle, "title": it["title"], "notes": it["notes"], "moves": moves})
        });
        let (levels, notes) = (levels.collect::<Value>(), &collection["notes"]);
        server.post("export", json!({"format": format, "levels": levels, "notes": notes})).text()
    };
    let unsolved = export("text", "r");
    assert!(unsolved.ends_with("Author: Set\nComment: Go right\n:: No solution is known yet.\n"));
    let solved = export("text", "rRR");
    assert!(
        solved.contains("Go right\n\nSolution (3 moves, 2 pushes") && solved.ends_with("\nrRR\n")
    );
    let again = server.post("read", export("collection", "")).json();
    assert_eq!(again["notes"], collection["notes"]);
    assert_eq!(again["puzzles"][0], collection["puzzles"][0]);
    assert_eq!(again["puzzles"][1]["source"], collection["puzzles"][1]["source"]);
    assert_eq!(again["puzzles"][1]["title"], "B");
}

#[test]
fn the_error_of_an_open_level_names_the_hole_and_not_the_edge_of_the_board() {
    let bay = "####   ####\n#  #   #  #\n#  ## ##  #\n#@ $    . #\n###########\n";
    solve("sokoban", bay).assert_says(2, "line 3, column 6: not enclosed");
}

/// `xdg-open` is how Linux opens an address, and here it only writes that down.
#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_opened_at_the_address_that_is_printed() {
    let folder = Folder::with(&[("script", "#!/bin/sh\necho \"$1\" > opened\n")]);
    // A file that this process had open for writing might be too busy to run.
    let installed = folder.program("install").args(["script", "xdg-open"]).status();
    assert!(installed.unwrap().success());
    let mut command = folder.command("play --port 0");
    command.env("PATH", folder.path(""));
    let server = Server::of(command);
    let is_opened = |_| {
        std::thread::sleep(Duration::from_millis(20));
        folder.read("opened") == format!("http://{}/\n", server.authority)
    };
    assert!((0..1000).any(is_opened));
}

#[test]
fn the_files_are_read_in_a_legend_that_is_given() {
    let folder = Folder::with(&[("numbers", "1 1 1 1 1\n1 4 3 2 1\n1 1 1 1 1\n")]);
    let server = Server::start(&folder, "numbers --legend wall=1,player=4,box=3,goal=2");
    assert_eq!(
        server.get("/api/collections").json()[0]["puzzles"][0]["text"],
        "#####\n#@$.#\n#####"
    );
}
