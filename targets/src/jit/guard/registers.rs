//! What a guard must know of the processor and the system.
//!
//! `enter(argument, function, stack_pointer)` pushes the registers that a callee preserves, stores the
//! stack pointer, and calls the function. `leave` pops them and returns from `enter`. `escape` does
//! that from any depth, given the stored pointer. `abort` stands for C's, and passes on who called it.

use std::ffi::c_void;

macro_rules! routines {
    (enter: $enter:literal, leave: $leave:literal, escape: $escape:literal, abort: $abort:literal) => {
        #[unsafe(naked)]
        pub(super) unsafe extern "C" fn enter(_: *mut u64, _: usize, _: *mut usize) {
            std::arch::naked_asm!($enter, sym leave)
        }

        #[unsafe(naked)]
        pub(super) unsafe extern "C" fn leave() {
            std::arch::naked_asm!($leave)
        }

        #[unsafe(naked)]
        pub(super) unsafe extern "C" fn escape(_: usize) -> ! {
            std::arch::naked_asm!($escape, sym leave)
        }

        #[unsafe(naked)]
        pub(in crate::jit) extern "C" fn abort() -> ! {
            std::arch::naked_asm!($abort, sym super::aborted)
        }
    };
}

#[cfg(target_arch = "x86_64")]
routines! {
    // The seventh push aligns the stack.
    enter: "push rbp; push rbx; push r12; push r13; push r14; push r15; push rax
            mov [rdx], rsp; call rsi; jmp {}",
    leave: "pop rax; pop r15; pop r14; pop r13; pop r12; pop rbx; pop rbp; ret",
    escape: "mov rsp, rdi; jmp {}",
    abort: "mov rdi, [rsp]; jmp {}"
}

#[cfg(target_arch = "aarch64")]
routines! {
    enter: "stp x29, x30, [sp, #-160]!
            stp x19, x20, [sp, #16]\n stp x21, x22, [sp, #32]\n stp x23, x24, [sp, #48]
            stp x25, x26, [sp, #64]\n stp x27, x28, [sp, #80]\n stp d8, d9, [sp, #96]
            stp d10, d11, [sp, #112]\n stp d12, d13, [sp, #128]\n stp d14, d15, [sp, #144]
            mov x9, sp\n str x9, [x2]\n blr x1\n b {}",
    leave: "ldp x19, x20, [sp, #16]\n ldp x21, x22, [sp, #32]\n ldp x23, x24, [sp, #48]
            ldp x25, x26, [sp, #64]\n ldp x27, x28, [sp, #80]\n ldp d8, d9, [sp, #96]
            ldp d10, d11, [sp, #112]\n ldp d12, d13, [sp, #128]\n ldp d14, d15, [sp, #144]
            ldp x29, x30, [sp], #160\n ret",
    escape: "mov sp, x0\n b {}",
    abort: "mov x0, x30\n b {}"
}

/// Nothing is compiled for other processors, so these are never called.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(in crate::jit) use elsewhere::*;

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod elsewhere {
    pub(in crate::jit) unsafe fn enter(_: *mut u64, _: usize, _: *mut usize) {}
    pub(in crate::jit) fn leave() {}
    pub(in crate::jit) unsafe fn escape(_: usize) {}
    pub(in crate::jit) fn abort() {
        super::super::aborted(1)
    }
}

/// The program counter and the stack pointer with which a thread goes on after a signal, on the
/// systems where we know them.
///
/// # Safety
///
/// `context` points at a `ucontext_t` that the kernel has filled in, and that outlives the result.
pub(super) unsafe fn saved_in<'a>(context: *mut c_void) -> Option<[&'a mut u64; 2]> {
    let context = context.cast::<libc::ucontext_t>();
    // SAFETY: the caller promises it, and each field has 64 bits.
    unsafe {
        let fields: Option<[*mut u64; 2]> = cfg_select! {
            all(target_os = "linux", target_arch = "x86_64") => {
                Some([libc::REG_RIP, libc::REG_RSP]
                    .map(|index| (&raw mut (*context).uc_mcontext.gregs[index as usize]).cast()))
            }
            all(target_os = "linux", target_arch = "aarch64") => {
                Some([&raw mut (*context).uc_mcontext.pc, &raw mut (*context).uc_mcontext.sp])
            }
            all(target_vendor = "apple", target_arch = "x86_64") => {
                Some([&raw mut (*(*context).uc_mcontext).__ss.__rip, &raw mut (*(*context).uc_mcontext).__ss.__rsp])
            }
            all(target_vendor = "apple", target_arch = "aarch64") => {
                Some([&raw mut (*(*context).uc_mcontext).__ss.__pc, &raw mut (*(*context).uc_mcontext).__ss.__sp])
            }
            _ => { None }
        };
        Some(fields?.map(|field| &mut *field))
    }
}
