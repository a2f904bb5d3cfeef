//! Runs the binary in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// Solved by `rRR`, and by nothing shorter.
pub const EASY: &str = "#######\n#@ $ .#\n#######\n";
pub const LOST: &str = "#####\n#$@.#\n#####\n";
pub const NO_PLAYER: &str = "#####\n# $.#\n#####\n";
/// Two boxes, each two pushes from its goal.
pub const PAIR: &str = "#######\n#@$ . #\n# $ . #\n#     #\n#######\n";
/// Six boxes in the open: soon solved, and slow to prove.
pub const FIELD: &str = "12#|2(#10-#|#-$-$-$-...#|)#10-#|#@9-#|12#\n";
/// Far too many positions for breadth-first search.
pub const ENDLESS: &str = "20#|#18-#|4(#-$-$-$9--...#|#18-#|)#@17-#|20#\n";

/// Corridors of different lengths, so that no two are the same level.
pub fn corridors(count: usize) -> String {
    let corridor = |n: usize| {
        let (walk, push) = (n % 50 + 1, n / 50 + 1);
        let wall = walk + push + 5;
        format!("; Corridor {n}\n{wall}#|#@{walk}-${push}-.#|{wall}#\n\n")
    };
    (1..=count).map(corridor).collect()
}

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Any program, with this folder's own cache and no wishes about colour or language.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("SOLVE_CACHE_DIR", self.path("cache"));
        command
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .env_remove("LANGUAGE")
            .env("LC_ALL", "C");
        command
    }

    /// `arguments` are split at spaces; `~` stands for a space inside one.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_solve"));
        command.args(arguments.split_whitespace().map(|argument| argument.replace('~', " ")));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(self.command(arguments), "")
    }
}

/// Runs with `input` on standard input.
pub fn solve(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let folder = Folder::with(&[]);
    Run::of(folder.command(arguments), input)
}

/// Starts it with a pipe on each of its three streams.
pub fn spawn(mut command: Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

impl Run {
    pub fn of(command: Command, input: impl AsRef<[u8]>) -> Self {
        let mut command = assert_cmd::Command::from_std(command);
        Self::new(command.write_stdin(input.as_ref()).output().unwrap())
    }

    pub fn new(output: Output) -> Self {
        Self {
            code: output.status.code().expect("no signal ends it"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn results(&self) -> Vec<Value> {
        results(&self.stdout)
    }

    /// The values of `key` in the JSON results, as text.
    pub fn column(&self, key: &str) -> Vec<String> {
        column(&self.stdout, key)
    }

    #[track_caller]
    pub fn assert_says(&self, code: i32, words: &str) {
        let says = self.stdout.contains(words) || self.stderr.contains(words);
        assert!(self.code == code && says, "expected status {code} and {words:?}, got {self:#?}");
    }
}

pub fn results(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn column(lines: &str, key: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    results(lines).iter().map(|result| text(&result[key])).collect()
}
