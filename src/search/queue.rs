//! Open lists for small whole-number priorities, where a heap would be wasted.

use super::memory::{Arena, Memory};
use super::outcome::Stop;

const END: u32 = u32::MAX;

/// Pops the least (priority, rank) first, and the newest among equals.
///
/// Every bucket is a linked list through one arena, and popped links are used again.
pub struct BucketQueue<T> {
    links: Arena<Link<T>>,
    spare: u32,
    layers: Arena<Layer>,
    /// No layer before this one holds anything.
    least: usize,
    len: usize,
}

struct Link<T> {
    item: T,
    next: u32,
}

/// The buckets of one priority, by rank.
struct Layer {
    heads: Vec<u32>,
    least: usize,
}

impl<T: Copy> BucketQueue<T> {
    /// Higher ranks share the last bucket, which bounds the size of a layer.
    const MAX_RANK: usize = 4095;

    pub fn new(memory: &Memory) -> Self {
        Self {
            links: Arena::new(memory),
            spare: END,
            layers: Arena::new(memory),
            least: usize::MAX,
            len: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn bytes(&self) -> usize {
        self.links.bytes() + self.layers.bytes()
    }

    #[inline]
    pub fn push(&mut self, priority: u32, rank: u32, item: T) -> Result<(), Stop> {
        let (priority, rank) = (priority as usize, (rank as usize).min(Self::MAX_RANK));
        while self.layers.len() <= priority {
            let (heads, least) = (Vec::new(), usize::MAX);
            self.layers.push(Layer { heads, least })?;
        }
        let layer = &mut self.layers[priority];
        if layer.heads.len() <= rank {
            layer.heads.resize(rank + 1, END);
        }
        let next = layer.heads[rank];
        let mut place = self.spare;
        if place == END {
            place = self.links.len() as u32;
            self.links.push(Link { item, next })?;
        } else {
            let link = &mut self.links[place as usize];
            self.spare = std::mem::replace(link, Link { item, next }).next;
        }
        layer.heads[rank] = place;
        layer.least = layer.least.min(rank);
        self.least = self.least.min(priority);
        self.len += 1;
        Ok(())
    }

    /// The priority of the item that would be popped.
    #[inline]
    pub fn least_priority(&mut self) -> Option<u32> {
        if self.is_empty() {
            return None;
        }
        loop {
            let layer = &mut self.layers[self.least];
            match layer.heads.get(layer.least) {
                Some(&END) => layer.least += 1,
                Some(_) => return Some(self.least as u32),
                None => self.least += 1,
            }
        }
    }

    /// The next item, with its priority.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, T)> {
        let priority = self.least_priority()?;
        let layer = &mut self.layers[self.least];
        let place = layer.heads[layer.least];
        let link = &mut self.links[place as usize];
        layer.heads[layer.least] = std::mem::replace(&mut link.next, self.spare);
        self.spare = place;
        self.len -= 1;
        Some((priority, link.item))
    }
}

/// Pops the least priority first, and the newest among equals.
///
/// Each layer is an array, so popping a large one reads memory in order.
pub struct LayerQueue<T> {
    layers: Arena<Arena<T>>,
    /// No layer before this one holds anything.
    least: usize,
    len: usize,
}

impl<T: Copy> LayerQueue<T> {
    pub fn new(memory: &Memory) -> Self {
        Self { layers: Arena::new(memory), least: usize::MAX, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn push(&mut self, priority: u32, item: T) -> Result<(), Stop> {
        let priority = priority as usize;
        while self.layers.len() <= priority {
            self.layers.push(Arena::new(self.layers.memory()))?;
        }
        self.layers[priority].push(item)?;
        self.least = self.least.min(priority);
        self.len += 1;
        Ok(())
    }

    /// The priority of the item that would be popped. The layers before it give up their memory.
    #[inline]
    pub fn least_priority(&mut self) -> Option<u32> {
        if self.is_empty() {
            return None;
        }
        while self.layers[self.least].is_empty() {
            self.layers[self.least] = Arena::new(self.layers.memory());
            self.least += 1;
        }
        Some(self.least as u32)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u32, T)> {
        let priority = self.least_priority()?;
        self.len -= 1;
        Some((priority, self.layers[self.least].pop()?))
    }

    /// All the items of the least priority.
    pub fn pop_layer(&mut self) -> Option<(u32, Arena<T>)> {
        let (priority, empty) = (self.least_priority()?, Arena::new(self.layers.memory()));
        self.len -= self.layers[self.least].len();
        Some((priority, std::mem::replace(&mut self.layers[self.least], empty)))
    }
}

/// A stable sort for a node's few children. The library's is several kilobytes of code for every
/// type of state.
#[inline]
pub fn insertion_sort<T: Copy, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    for next in 1..items.len() {
        let (item, mut place) = (items[next], next);
        while place > 0 && key(&item) < key(&items[place - 1]) {
            items[place] = items[place - 1];
            place -= 1;
        }
        items[place] = item;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pops_by_priority_then_rank_then_newest() {
        let mut queue = BucketQueue::new(&Memory::new(usize::MAX));
        for (priority, rank, item) in [(5, 0, 'e'), (2, 7, 'd'), (2, 1, 'b'), (2, 1, 'a')] {
            queue.push(priority, rank, item).unwrap();
        }
        assert_eq!([queue.pop(), queue.pop()], [Some((2, 'a')), Some((2, 'b'))]);
        queue.push(0, 3, 'c').unwrap();
        let rest: String = std::iter::from_fn(|| Some(queue.pop()?.1)).collect();
        assert_eq!(rest, "cde");
    }

    #[test]
    fn layers_pop_by_priority_and_may_be_filled_again() {
        let mut queue = LayerQueue::new(&Memory::new(usize::MAX));
        for (priority, item) in [(5, 'd'), (2, 'b'), (2, 'a')] {
            queue.push(priority, item).unwrap();
        }
        assert_eq!([queue.pop(), queue.pop()], [Some((2, 'a')), Some((2, 'b'))]);
        assert_eq!(queue.least_priority(), Some(5));
        queue.push(2, 'c').unwrap();
        assert_eq!([queue.pop(), queue.pop(), queue.pop()], [Some((2, 'c')), Some((5, 'd')), None]);
    }
}
