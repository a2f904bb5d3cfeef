//! Ctrl-C, SIGTERM and a closed pipe: clean up, then end as the signal would have.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use signal_hook::consts::SIGINT;
#[cfg(unix)]
use signal_hook::{consts, flag, low_level};

use super::files;

/// It has this number on every Unix, and none on Windows.
const SIGPIPE: c_int = 13;

#[derive(Default)]
pub struct Signals {
    received: Arc<AtomicUsize>,
    /// Whether a signal ends the process immediately.
    is_fatal: Arc<AtomicBool>,
}

impl Signals {
    pub fn install() -> Self {
        let signals = Self::default();
        signals.is_fatal.store(true, SeqCst);
        #[cfg(windows)]
        signals.watch_console();
        #[cfg(unix)]
        signals.watch([SIGINT, consts::SIGTERM]);
        // With a handler, a write past `ulimit -f` fails as on a full disk, and can be undone.
        #[cfg(unix)]
        let _ = flag::register(consts::SIGXFSZ, Arc::default());
        signals
    }

    /// Also handles SIGHUP and SIGQUIT, so that a terminal in raw mode is restored after them.
    pub fn watch_terminal(&self) {
        #[cfg(unix)]
        self.watch([consts::SIGHUP, consts::SIGQUIT]);
    }

    /// Ends the process within a second of any signal, even if deferred work is slow or blocked.
    pub fn start_watchdog(&self) {
        let received = self.received.clone();
        let _ = thread::Builder::new().spawn(move || {
            loop {
                let signal = received.load(SeqCst);
                thread::sleep(Duration::from_millis(400));
                if signal != 0 {
                    die_of(signal as c_int);
                }
            }
        });
    }

    /// Ctrl-Break and closing the console count as Ctrl-C.
    #[cfg(windows)]
    fn watch_console(&self) {
        let (received, is_fatal) = (self.received.clone(), self.is_fatal.clone());
        super::windows::on_interrupt(move || {
            received.store(SIGINT as usize, SeqCst);
            if !is_fatal.load(SeqCst) {
                // The deferred work ends the process sooner, unless it is blocked.
                thread::sleep(Duration::from_secs(1));
            }
            die_of(SIGINT)
        });
    }

    #[cfg(unix)]
    fn watch(&self, signals: [c_int; 2]) {
        for signal in signals.into_iter().filter(|&signal| !is_ignored(signal)) {
            flag::register_usize(signal, self.received.clone(), signal as usize)
                .and_then(|_| flag::register_conditional_default(signal, self.is_fatal.clone()))
                .expect("any process may handle these signals");
        }
    }

    /// Defers signals while `work` runs, which has to watch [`Self::is_pending`] and end soon.
    pub fn deferring<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_fatal.store(false, SeqCst);
        let result = work();
        self.is_fatal.store(true, SeqCst);
        self.exit_if_pending();
        result
    }

    pub fn is_pending(&self) -> bool {
        self.received.load(SeqCst) != 0
    }

    /// Acts as if Ctrl-C had sent its signal, as it does not when the terminal is raw.
    pub fn interrupt(&self) {
        self.received.store(SIGINT as usize, SeqCst);
    }

    /// Ends the process as the pending signal would after `delay`, whatever it is doing by then.
    pub fn exit_within(&self, delay: Duration) {
        let signal = self.received.load(SeqCst) as c_int;
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(delay);
            die_of(signal)
        });
    }

    /// Ends the process if a signal has come.
    fn exit_if_pending(&self) {
        if self.is_pending() {
            die_of(self.received.load(SeqCst) as c_int);
        }
    }
}

pub fn die_of_closed_pipe() -> ! {
    die_of(SIGPIPE)
}

/// Ctrl-C gives the status that Windows gives by default. A closed pipe has no such status, and gets
/// the one that a Unix shell shows.
#[cfg(windows)]
fn die_of(signal: c_int) -> ! {
    use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
    files::prepare_to_exit();
    std::process::exit(if signal == SIGINT { STATUS_CONTROL_C_EXIT } else { 128 + signal })
}

#[cfg(unix)]
fn die_of(signal: c_int) -> ! {
    files::prepare_to_exit();
    // The first process of a container is not killed by a signal that it sends itself.
    if std::process::id() != 1 {
        let _ = low_level::emulate_default_handler(signal);
    }
    std::process::exit(128 + signal)
}

/// A shell ignores SIGINT for a job in the background, and `nohup` ignores SIGHUP.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
