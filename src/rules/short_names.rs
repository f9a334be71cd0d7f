//! Shortening long names so that they can still be told apart.

use unicode_segmentation::UnicodeSegmentation;

const LONGEST: usize = 12;
/// A button may have room for no more than this many letters.
const ALWAYS_SEEN: usize = 6;
const KEPT_AT_START: usize = 3;

/// A long name loses its end. One that begins as another does loses its middle first.
pub fn short_names(names: &[&str]) -> Vec<String> {
    let letters: Vec<Vec<&str>> = names.iter().map(|name| name.graphemes(true).collect()).collect();
    let mut sorted: Vec<_> = letters.iter().collect();
    sorted.sort();
    let shorten = |name: &Vec<&str>| {
        let place = sorted.partition_point(|other| *other < name);
        let neighbours = [place.wrapping_sub(1), place + 1].into_iter().filter_map(|place| sorted.get(place));
        let shared = neighbours.map(|other| name.iter().zip(*other).take_while(|(one, two)| one == two).count());
        short_name(name, shared.max().unwrap_or(0))
    };
    letters.iter().map(shorten).collect()
}

/// Another name has the same first `shared` letters.
fn short_name(name: &[&str], shared: usize) -> String {
    let mut letters = name.to_vec();
    if name.len() > LONGEST && shared >= ALWAYS_SEEN {
        let near = shared.min(name.len() - 1) - 2;
        let start_of_word = (near..=near + 2).rfind(|&place| name[place - 1] == " ");
        letters.splice(KEPT_AT_START..start_of_word.unwrap_or(near), ["…"]);
    }
    if letters.len() > LONGEST {
        letters.splice(LONGEST - 1.., ["…"]);
    }
    letters.concat()
}
