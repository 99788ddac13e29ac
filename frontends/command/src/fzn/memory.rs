//! Makes a lack of memory an error like any other. A few lines of FlatZinc can ask for any amount, anywhere in the
//! engine, and Rust would abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

/// The system's allocator, which ends the program with exit code 2 when it has nothing to give.
pub struct Checked;

#[expect(unsafe_code, reason = "stable Rust has no other way to hear of a failed allocation")]
// SAFETY: each call goes to `System` with its own arguments, and gives what that gives. None unwinds.
unsafe impl GlobalAlloc for Checked {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        // Standard error has no buffer, so this needs no memory.
        let _ = io::stderr()
            .write_all(b"error: out of memory: the model needs more than this process may have\n");
        std::process::exit(2);
    }
    block
}
