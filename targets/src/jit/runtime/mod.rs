//! What compiled code calls: the built-in helpers, and the libraries of this process.

mod memory;
mod memref;
pub(super) mod number;
mod print;
mod thread;

use std::ffi::{CStr, CString, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

pub(super) use memory::Pages;
pub(super) use print::{flush, printf_double, recover_output};
pub(super) use thread::{
    STACK_SIZE, prepare_signal_stack, stack_allocate, stack_restore, stack_save, thread_local_copy,
};

/// The shared libraries that a program may call. They stay loaded, since a library can leave
/// threads and exit handlers behind.
pub(super) struct Libraries(Vec<*mut c_void>);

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
                .map_err(|error| format!("cannot load '{}': {error}", path.display()))
        });
        handles.collect::<Result<_, _>>().map(Self)
    }

    /// The address of a symbol: in the libraries, among the helpers, or else in this process.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let in_libraries = self.0.iter().find_map(|&library| symbol(library, name));
        // Every library also offers libc's `malloc`, which must not hide the helper that wraps it.
        let found = in_libraries.filter(|&address| address != libc::malloc as *const () as usize);
        found
            .or_else(|| helper(name))
            .or_else(|| symbol(libc::RTLD_DEFAULT, name))
    }

    /// Whether `name` stands for C's own `printf`.
    pub(super) fn is_printf(&self, name: &str) -> bool {
        name == "printf" && self.find(name) == Some(libc::printf as *const () as usize)
    }
}

fn helper(name: &str) -> Option<usize> {
    let address = memory::helper(name)
        .or(print::helper(name))
        .or(memref::helper(name));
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
