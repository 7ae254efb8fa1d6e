//! What compiled code calls: the built-in helpers, and the libraries of this process.

mod memory;
mod memref;
mod number;
mod print;
mod thread;

use std::ffi::{CStr, CString, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

pub(super) use memory::{Pages, aligned_alloc, malloc, noting_refusal};
pub(super) use print::{flush, recover_output};
pub(super) use thread::{PerThread, STACK_SIZE, abandon_stack, prepare_signal_stack, stack_save};

use super::{guard, host, watch};
use crate::native::support;

/// The shared libraries that a program may call. They stay loaded, since a library can leave
/// threads and exit handlers behind.
pub(super) struct Libraries(Vec<usize>);

impl Libraries {
    pub(super) fn open(paths: &[PathBuf]) -> Result<Self, String> {
        if cfg!(target_env = "gnu") {
            // A Rust program links libm only if it uses it. Without it, its symbols are not found.
            _ = open(c"libm.so.6");
        }
        let handles = paths.iter().map(|path| {
            // A bare name is first a file here, and only then one for the loader to search for.
            let file = path.canonicalize().unwrap_or_else(|_| path.clone());
            let name = CString::new(file.as_os_str().as_bytes()).map_err(|error| error.to_string());
            name.and_then(|name| open(&name))
                .map(|library| library as usize)
                .map_err(|error| format!("cannot load '{}': {error}", path.display()))
        });
        handles.collect::<Result<_, _>>().map(Self)
    }

    /// The address of a symbol: in the libraries, among the helpers, or else in this process.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let in_libraries = self
            .0
            .iter()
            .find_map(|&library| symbol(library as _, name));
        // Every library also offers these of libc's, which must not hide the helpers that wrap them.
        let wrapped = [
            libc::malloc as *const () as usize,
            libc::abort as *const () as usize,
        ];
        let found = in_libraries.filter(|address| !wrapped.contains(address));
        found
            .or_else(|| helper(name))
            .or_else(|| symbol(libc::RTLD_DEFAULT, name))
    }

    /// Whether `printf` is C's own.
    pub(super) fn has_plain_printf(&self) -> bool {
        self.find("printf") == Some(libc::printf as *const () as usize)
    }
}

/// The address of a function of [`support`].
pub(super) fn support_function(name: &str) -> Option<usize> {
    let address: *const () = match name {
        support::MEMMOVE => libc::memmove as _,
        support::MEMSET => libc::memset as _,
        support::STACK_ALLOCATE => thread::stack_allocate as _,
        support::STACK_SAVE => thread::stack_save as _,
        support::STACK_RESTORE => thread::stack_restore as _,
        support::THREAD_LOCAL_COPY => thread::thread_local_copy as _,
        support::ENTER_CALLBACK => watch::enter as _,
        support::PRINTF_DOUBLE => print::printf_double as _,
        support::NOTE_ASSERTION => guard::note_assertion as _,
        support::CALL_HOST => host::call as _,
        _ => number::helper(name)?,
    };
    Some(address as usize)
}

fn helper(name: &str) -> Option<usize> {
    let address = memory::helper(name)
        .or(print::helper(name))
        .or(memref::helper(name))
        .or((name == "abort").then_some(guard::abort as _));
    address.map(|address| address as usize)
}

fn open(name: &CStr) -> Result<*mut c_void, String> {
    // SAFETY: the name is a C string, and after a failure so is the error. The library's own code
    // is trusted as the program is.
    unsafe {
        let library = libc::dlopen(name.as_ptr(), libc::RTLD_NOW | libc::RTLD_GLOBAL);
        if library.is_null() {
            return Err(CStr::from_ptr(libc::dlerror())
                .to_string_lossy()
                .into_owned());
        }
        Ok(library)
    }
}

fn symbol(library: *mut c_void, name: &str) -> Option<usize> {
    let name = CString::new(name).ok()?;
    // SAFETY: the library is open, and the name is a C string.
    let address = unsafe { libc::dlsym(library, name.as_ptr()) };
    (!address.is_null()).then_some(address as usize)
}
