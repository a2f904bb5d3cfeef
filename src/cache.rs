//! Keeps pattern databases for the rest of a batch, and the slow ones on disk for later runs.
//!
//! ```text
//! file: | table | XXH3 of the recipe and the table |      named after a hash of the recipe
//! ```
//!
//! A recipe is text that determines a table, the version of its encoding included. So a file that
//! is stale, cut short, damaged or misnamed fails its check, and the table is built again.

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::search::control::{Meter, Work};
use crate::search::memory::Memory;
use crate::search::outcome::Stop;
use crate::search::sync::lock;

/// Says what a table is, and makes one.
pub trait Recipe {
    type Table: Send + Sync + 'static;

    /// Equal descriptions must mean equal tables.
    fn description(&self) -> String;

    fn build(&self, meter: &mut Meter) -> Result<Self::Table, Stop>;

    fn entries(table: &Self::Table) -> usize;

    fn bytes(table: &Self::Table) -> usize;

    fn write(table: &Self::Table, file: &mut dyn Write) -> io::Result<()>;

    /// Reads `len` bytes, which have not been checked yet. `None` if they make no table.
    fn read(&self, file: &mut dyn Read, len: u64, meter: &mut Meter) -> Option<Self::Table>;
}

/// The tables that are in memory. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct MemoryCache(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    slots: Mutex<Vec<Slot>>,
    changed: Condvar,
    /// Set once the directory has been cleared of what killed runs left.
    swept: OnceLock<()>,
}

#[derive(Debug)]
struct Slot {
    description: String,
    /// `None` while some thread is making it.
    table: Option<Arc<dyn Any + Send + Sync>>,
    bytes: usize,
}

impl MemoryCache {
    const MOST_TABLES: usize = 64;

    fn lock(&self) -> MutexGuard<'_, Vec<Slot>> {
        lock(&self.0.slots)
    }

    /// Drops every table. Says whether there were any.
    pub fn clear(&self) -> bool {
        self.lock().extract_if(.., |slot| slot.table.is_some()).count() > 0
    }

    /// Drops the least recently used tables, so that the next puzzle has most of the memory.
    pub fn trim(&self, memory: &Memory) {
        let mut slots = self.lock();
        let (mut count, mut bytes) = (slots.len(), slots.iter().map(|s| s.bytes).sum::<usize>());
        slots.retain(|slot| {
            let goes =
                slot.table.is_some() && (count > Self::MOST_TABLES || bytes > memory.limit() / 3);
            if goes {
                (count, bytes) = (count - 1, bytes - slot.bytes);
            }
            !goes
        });
    }
}

/// Where tables come from.
#[derive(Clone, Copy)]
pub struct Cache<'a> {
    pub in_memory: &'a MemoryCache,
    pub directory: Option<&'a Path>,
}

impl Cache<'_> {
    /// Whether [`get`](Self::get) would find the table in memory, or wait for another thread's.
    pub fn is_in_memory(&self, recipe: &impl Recipe) -> bool {
        let description = recipe.description();
        self.in_memory.lock().iter().any(|slot| slot.description == description)
    }

    /// Whether there is a file for the table, sound or not.
    pub fn is_on_disk(&self, recipe: &impl Recipe) -> bool {
        self.path(&recipe.description()).is_some_and(|path| path.is_file())
    }

    /// Takes the table from memory, or else reads it, or else builds it. A build that takes more
    /// than `worth_a_file` is written to disk.
    pub fn get<R: Recipe>(
        &self,
        recipe: &R,
        worth_a_file: Work,
        meter: &mut Meter,
    ) -> Result<Arc<R::Table>, Stop> {
        let description = recipe.description();
        if let Some(table) = self.take_or_claim(&description, meter)? {
            return Ok(table.downcast().expect("a description names one kind of table"));
        }
        let claim = Claim { in_memory: self.in_memory, description: &description };
        if let Some(directory) = self.directory {
            self.in_memory.0.swept.get_or_init(|| sweep(directory));
        }
        let path = self.path(&description);
        let table = match path.as_deref().and_then(|path| load(recipe, path, meter)) {
            Some(table) => table,
            None => {
                let before = meter.spent();
                let table = recipe.build(meter)?;
                if let Some(path) = path.filter(|_| meter.spent() - before > worth_a_file) {
                    // A cache that cannot be written only costs the next run a build.
                    let _ = save(recipe, &table, &path, meter);
                }
                table
            }
        };
        let (bytes, table) = (R::bytes(&table), Arc::new(table));
        let slot = Slot { description: description.clone(), table: Some(table.clone()), bytes };
        self.in_memory.lock().push(slot);
        drop(claim);
        Ok(table)
    }

    /// `None` leaves it to the caller to make the table, while others who want it wait.
    fn take_or_claim(
        &self,
        description: &str,
        meter: &Meter,
    ) -> Result<Option<Arc<dyn Any + Send + Sync>>, Stop> {
        const PATIENCE: Duration = Duration::from_millis(10);
        let mut slots = self.in_memory.lock();
        while let Some(place) = slots.iter().position(|s| s.description == description) {
            if let Some(table) = slots[place].table.clone() {
                slots[place..].rotate_left(1);
                return Ok(Some(table));
            }
            meter.control().check()?;
            let woken = self.in_memory.0.changed.wait_timeout(slots, PATIENCE);
            slots = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        slots.push(Slot { description: description.to_owned(), table: None, bytes: 0 });
        Ok(None)
    }

    fn path(&self, description: &str) -> Option<PathBuf> {
        Some(self.directory?.join(format!("{:032x}.pdb", xxh3_128(description.as_bytes()))))
    }
}

/// Withdraws a thread's claim to be making a table, however that ends.
struct Claim<'a> {
    in_memory: &'a MemoryCache,
    description: &'a str,
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.in_memory.lock().retain(|s| s.table.is_some() || s.description != self.description);
        self.in_memory.0.changed.notify_all();
    }
}

const PARTIAL_PREFIX: &str = ".partial-pdb-";
const CHECKSUM_BYTES: usize = size_of::<u128>();

fn load<R: Recipe>(recipe: &R, path: &Path, meter: &mut Meter) -> Option<R::Table> {
    let file = File::open(path).ok()?;
    let len = file.metadata().ok()?.len().checked_sub(CHECKSUM_BYTES as u64)?;
    let mut summed = Summed::new(&file, recipe, meter);
    let table = recipe.read(&mut summed, len, meter)?;
    let mut stored = [0; CHECKSUM_BYTES];
    (&file).read_exact(&mut stored).ok()?;
    (stored == summed.checksum()).then_some(table)
}

/// Readers see the whole file or none, as it gets its name only when it is complete.
fn save<R: Recipe>(recipe: &R, table: &R::Table, path: &Path, meter: &Meter) -> io::Result<()> {
    let directory = path.parent().ok_or(io::ErrorKind::NotFound)?;
    fs::create_dir_all(directory)?;
    let mut file = tempfile::Builder::new().prefix(PARTIAL_PREFIX).tempfile_in(directory)?;
    // It tells `sweep` that the writer is alive. Where there are no locks, the file's age does.
    let _ = file.as_file().lock();
    let mut summed = BufWriter::with_capacity(1 << 16, Summed::new(file.as_file(), recipe, meter));
    R::write(table, &mut summed)?;
    let checksum = summed.into_inner()?.checksum();
    file.write_all(&checksum)?;
    file.persist(path)?;
    Ok(())
}

/// Removes the files that killed runs left half written. The system drops a dead writer's lock.
fn sweep(directory: &Path) {
    const LONGEST_WRITE: Duration = Duration::from_secs(3600);
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    let names: Vec<_> = entries.map(|it| it.file_name().to_string_lossy().into_owned()).collect();
    let is_partial = |name: &str| name.starts_with(PARTIAL_PREFIX);
    // Release 0.1.0 took no lock, and used a name that other programs use too.
    let is_old_partial = |name: &str| name.starts_with(".tmp") && name.len() == 10;
    let is_all_ours = names.iter().any(|it| it.ends_with(".pdb"))
        && names.iter().all(|it| it.ends_with(".pdb") || is_partial(it) || is_old_partial(it));
    for name in names.iter().filter(|it| is_partial(it) || (is_all_ours && is_old_partial(it))) {
        let path = directory.join(name);
        let Some(facts) = path.metadata().ok().filter(fs::Metadata::is_file) else { continue };
        let age = facts.modified().ok().and_then(|written| written.elapsed().ok());
        // A writer locks its file before the first byte.
        let is_unlocked =
            || facts.len() > 0 && File::open(&path).is_ok_and(|it| it.try_lock().is_ok());
        if age > Some(LONGEST_WRITE) || (is_partial(name) && is_unlocked()) {
            let _ = fs::remove_file(path);
        }
    }
}

/// A file that sums what passes through it, a little at a time so that limits are noticed.
struct Summed<'a> {
    file: &'a File,
    hasher: Xxh3Default,
    meter: Meter<'a>,
}

impl<'a> Summed<'a> {
    const CHUNK: usize = 1 << 18;

    fn new<'control: 'a>(file: &'a File, recipe: &impl Recipe, meter: &Meter<'control>) -> Self {
        let mut hasher = Xxh3Default::new();
        hasher.update(recipe.description().as_bytes());
        Self { file, hasher, meter: meter.control().meter() }
    }

    fn passed(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.hasher.update(bytes);
        self.meter.spend(bytes.len() as Work).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn checksum(&self) -> [u8; CHECKSUM_BYTES] {
        self.hasher.digest128().to_le_bytes()
    }
}

impl Read for Summed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.file.take(Self::CHUNK as u64).read(buffer)?;
        self.passed(&buffer[..len])
    }
}

impl Write for Summed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.file.write(&bytes[..bytes.len().min(Self::CHUNK)])?;
        self.passed(&bytes[..len])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
