//! Stable sorting that is small in WebAssembly.
//!
//! Each call of the standard library's sorts is compiled anew, and adds about 2 kB to the
//! playground's download. There, these methods share one copy. Elsewhere they are the standard ones.

use std::cmp::Ordering;

const IS_SIZE_DEAR: bool = cfg!(target_arch = "wasm32");

pub(crate) trait Order<T> {
    /// As `sort_by_key`.
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    /// As `sort_by_cached_key`.
    fn order_by_cached<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if IS_SIZE_DEAR { sort_by_indices(self, key) } else { self.sort_by_key(key) }
    }

    fn order_by_cached<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if IS_SIZE_DEAR { sort_by_indices(self, key) } else { self.sort_by_cached_key(key) }
    }
}

fn sort_by_indices<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let keys = Vec::from_iter(items.iter().map(key));
    for (index, other) in swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b])).into_iter().enumerate() {
        items.swap(index, other);
    }
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..length);
    sources.sort_by(|&a, &b| compare(a, b));
    for index in 0..length {
        // An item from an earlier place has been swapped away, so follow it.
        while sources[index] < index {
            sources[index] = sources[sources[index]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #[test]
        fn sorting_by_indices_equals_a_stable_sort(mut items: Vec<u8>) {
            let mut plain = items.clone();
            plain.sort_by_key(|item| item % 7);
            super::sort_by_indices(&mut items, |item| item % 7);
            proptest::prop_assert_eq!(items, plain);
        }
    }
}
