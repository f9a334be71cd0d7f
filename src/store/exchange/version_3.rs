//! Telling when a record that version 3 of `parlour.db` wrote is one that is here already.
//!
//! No migration can do this: such records lie in files of version 4 too, with nothing to mark them.

/// A record's uid, and the one under which version 3 filed it on importing it. The next import turned that back.
pub fn uids(uid: i64, finished: i64) -> [i64; 2] {
    [uid, uid ^ i64::from(crc32fast::hash(&finished.to_le_bytes()))]
}

/// In version 3 a record had its game's uid, which two pupils share if they finish copies of one game. That cannot be
/// where the twin was filed under the other of [`uids`], or the uid was worked out from all that an older record said.
pub const fn is_surely_one_record(uid: i64, finished: i64, twins_uid: i64) -> bool {
    twins_uid != uid || uid >> 32 == finished
}
