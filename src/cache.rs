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
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::memory::Memory;
use crate::search::outcome::Stop;

/// Says what a table is, and makes one.
pub trait Recipe {
    type Table: Send + Sync + 'static;

    /// A build that takes more than this is worth a file.
    const SLOW: Work = 1000 * MILLISECOND;

    /// Equal descriptions must mean equal tables.
    fn description(&self) -> String;

    fn build(&self, meter: &mut Meter) -> Result<Self::Table, Stop>;

    fn bytes(table: &Self::Table) -> usize;

    fn write(table: &Self::Table, file: &mut dyn Write) -> io::Result<()>;

    /// Reads `len` bytes, which have not been checked yet. `None` if they make no table.
    fn read(&self, file: &mut dyn Read, len: u64, meter: &mut Meter) -> Option<Self::Table>;
}

/// The tables that are in memory. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Shelf(Arc<(Mutex<Vec<Shelved>>, Condvar)>);

#[derive(Debug)]
struct Shelved {
    description: String,
    /// `None` while some thread is making it.
    table: Option<Arc<dyn Any + Send + Sync>>,
    bytes: usize,
}

impl Shelf {
    const MOST_TABLES: usize = 64;

    fn lock(&self) -> MutexGuard<'_, Vec<Shelved>> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets go of every table. Says whether there were any.
    pub fn clear(&self) -> bool {
        self.lock().extract_if(.., |shelved| shelved.table.is_some()).count() > 0
    }

    /// Lets go of the least recently used tables, so that the next puzzle has most of the memory.
    pub fn trim(&self, memory: &Memory) {
        let mut shelf = self.lock();
        let (mut count, mut bytes) = (shelf.len(), shelf.iter().map(|s| s.bytes).sum::<usize>());
        shelf.retain(|shelved| {
            let goes = shelved.table.is_some()
                && (count > Self::MOST_TABLES || bytes > memory.limit() / 3);
            if goes {
                (count, bytes) = (count - 1, bytes - shelved.bytes);
            }
            !goes
        });
    }
}

/// Where tables come from.
#[derive(Clone, Copy)]
pub struct Cache<'a> {
    pub shelf: &'a Shelf,
    pub directory: Option<&'a Path>,
}

impl Cache<'_> {
    /// Whether [`get`](Self::get) would find the table in memory, or wait for another thread's.
    pub fn is_shelved(&self, recipe: &impl Recipe) -> bool {
        let description = recipe.description();
        self.shelf.lock().iter().any(|shelved| shelved.description == description)
    }

    /// Whether there is a file for the table, sound or not.
    pub fn is_filed(&self, recipe: &impl Recipe) -> bool {
        self.path(&recipe.description()).is_some_and(|path| path.is_file())
    }

    /// Takes the table from the shelf, or else reads it, or else builds it.
    pub fn get<R: Recipe>(&self, recipe: &R, meter: &mut Meter) -> Result<Arc<R::Table>, Stop> {
        let description = recipe.description();
        if let Some(table) = self.take_or_claim(&description, meter)? {
            return Ok(table.downcast().expect("a description names one kind of table"));
        }
        let claim = Claim { shelf: self.shelf, description: &description };
        let path = self.path(&description);
        let table = match path.as_deref().and_then(|path| load(recipe, path, meter)) {
            Some(table) => table,
            None => {
                let before = meter.spent();
                let table = recipe.build(meter)?;
                if let Some(path) = path.filter(|_| meter.spent() - before > R::SLOW) {
                    // A cache that cannot be written only costs the next run a build.
                    let _ = save(recipe, &table, &path, meter);
                }
                table
            }
        };
        let (bytes, table) = (R::bytes(&table), Arc::new(table));
        let shelved =
            Shelved { description: description.clone(), table: Some(table.clone()), bytes };
        self.shelf.lock().push(shelved);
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
        let mut shelf = self.shelf.lock();
        while let Some(place) = shelf.iter().position(|s| s.description == description) {
            if let Some(table) = shelf[place].table.clone() {
                shelf[place..].rotate_left(1);
                return Ok(Some(table));
            }
            meter.control().check()?;
            let woken = self.shelf.0.1.wait_timeout(shelf, PATIENCE);
            shelf = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        shelf.push(Shelved { description: description.to_owned(), table: None, bytes: 0 });
        Ok(None)
    }

    fn path(&self, description: &str) -> Option<PathBuf> {
        Some(self.directory?.join(format!("{:032x}.pdb", xxh3_128(description.as_bytes()))))
    }
}

/// Withdraws a thread's claim to be making a table, however that ends.
struct Claim<'a> {
    shelf: &'a Shelf,
    description: &'a str,
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.shelf.lock().retain(|s| s.table.is_some() || s.description != self.description);
        self.shelf.0.1.notify_all();
    }
}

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
    let mut file = tempfile::NamedTempFile::new_in(directory)?;
    let mut summed = BufWriter::with_capacity(1 << 16, Summed::new(file.as_file(), recipe, meter));
    R::write(table, &mut summed)?;
    let checksum = summed.into_inner()?.checksum();
    file.write_all(&checksum)?;
    file.persist(path)?;
    Ok(())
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
