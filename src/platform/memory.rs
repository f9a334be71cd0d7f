//! Giving freed memory back to the system.

/// Left to itself, glibc holds on to tens of megabytes for each thread that once scaled a picture.
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "the standard library cannot tune the allocator")]
    // SAFETY: `mallopt` takes two integers, and does its own locking.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 * 1024);
    }
}

/// Nor does it give back the many small blocks that a drawing was made of.
pub fn return_small_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "the standard library cannot trim the heap")]
    // SAFETY: `malloc_trim` takes an integer, and does its own locking.
    unsafe {
        libc::malloc_trim(0);
    }
}
