//! Reaches into the libraries that SDL has loaded.

use std::ffi::CStr;
use std::ptr::NonNull;

/// A function of a library that SDL has already loaded.
///
/// # Safety
///
/// `F` must be the function's own pointer type.
pub unsafe fn find_function<F>(library: &CStr, name: &CStr) -> Option<F> {
    // SAFETY: the names end with a nul. The library is never closed, so the function stays valid.
    unsafe {
        let library = libc::dlopen(library.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        let function = libc::dlsym(NonNull::new(library)?.as_ptr(), name.as_ptr());
        NonNull::new(function).map(|function| std::mem::transmute_copy(&function))
    }
}
