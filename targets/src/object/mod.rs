//! Compiles the `llvm` dialect to object files and executables, with the translation that the JIT uses.
//!
//! An object file holds the helpers that its code needs, so it links with just the C library and libm.
//!
//! ```
//! # use toy_ir::text::{ParseOptions, parse_source};
//! # use toy_ir::{Context, Ir, Source};
//! # let mut context = Context::new();
//! # toy_opdefs::register_all(&mut context);
//! # let mut ir = Ir::new(&context);
//! use toy_targets::object::{ObjectOptions, to_object};
//!
//! let text = "llvm.func @answer() -> i32 {
//!   %0 = llvm.mlir.constant(42 : i32) : i32
//!   llvm.return %0 : i32
//! }";
//! # let module = parse_source(&mut ir, &Source::new("in.mlir", text), &ParseOptions::default())?;
//! let bytes = to_object(&ir, module, &ObjectOptions::default())?;
//! assert!(bytes.windows(6).any(|name| name == b"answer"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod frames;
mod lines;
mod linker;
mod runtime;

use std::path::{self, Path};
use std::process::Command;
use std::{env, fs, io};

use cranelift_codegen::isa;
use cranelift_codegen::settings::Configurable;
use target_lexicon::{Architecture, BinaryFormat, Triple};
use toy_ir::{Attr, Diagnostic, Ir, Op, Result, Type};
use toy_opdefs::llvm::{self, FuncOp};

use crate::native::machine::Machine;
use crate::native::{self, Program, Settings};
use linker::ObjectLinker;

/// How an object file or an executable is made.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ObjectOptions {
    /// Whether to spend more time compiling, for faster code.
    pub optimize: bool,
    /// The triple of the system to compile for. The default is the module's `llvm.target_triple`, or
    /// else this system. Another kind of processor needs the feature `cross`.
    pub target: Option<String>,
    /// More arguments for the C compiler that links an executable, such as libraries and C files.
    pub link_arguments: Vec<String>,
}

/// The bytes of an object file with the public functions and globals of a verified `module`.
///
/// # Errors
///
/// A target, an op or a type that is not supported.
pub fn to_object(ir: &Ir, module: Op, options: &ObjectOptions) -> Result<Vec<u8>> {
    let exports = native::exports(ir, module);
    let object = exports.and_then(|exports| compile(ir, module, &exports, options));
    object.map_err(|error| error.within(ir))
}

/// Writes an executable to `path`, which starts at the function `main` of a verified `module`. It is
/// linked by the command in the environment variable `CC`, or else by `cc`.
///
/// # Errors
///
/// As for [`to_object`]. Also a `main` that C could not call, and a linker that fails. A file at `path`
/// is then as it was.
pub fn write_executable(ir: &Ir, module: Op, options: &ObjectOptions, path: &Path) -> Result {
    let write = || {
        let main = main_function(ir, module)?;
        // What is linked in may call any public function.
        let mut exports = vec![*main];
        if !options.link_arguments.is_empty() {
            exports.extend(native::exports(ir, module)?);
        }
        let object = compile(ir, module, &exports, options)?;
        link(&object, options, path).map_err(|error| {
            let message = format!("cannot make '{}': {error}", path.display());
            Diagnostic::error(main.location(ir), message)
        })
    };
    write().map_err(|error: Diagnostic| error.within(ir))
}

fn main_function(ir: &Ir, module: Op) -> Result<FuncOp> {
    let main = module.symbol(ir, Attr::string(ir, "main"));
    let main = main.and_then(|op| op.cast::<FuncOp>(ir));
    let Some(main) = main.filter(|main| !main.is_external(ir)) else {
        let message = "there is no function 'main' for an executable to start at";
        return Err(Diagnostic::error(module.location(ir), message));
    };
    let signature = main.signature(ir);
    if [Type::I32, llvm::pointer(ir), llvm::pointer(ir)].starts_with(&signature.inputs(ir))
        && signature.returned(ir).is_none_or(|ty| ty == Type::I32)
    {
        return Ok(main);
    }
    let message = "'main' must take nothing or (i32, !llvm.ptr), and return nothing or i32";
    Err(Diagnostic::error(main.location(ir), message))
}

fn compile(ir: &Ir, module: Op, exports: &[Op], options: &ObjectOptions) -> Result<Vec<u8>> {
    let at_module = |message| Diagnostic::error(module.location(ir), message);
    let stated = module.attribute(ir, "llvm.target_triple");
    let target = (options.target.as_deref()).or(stated.and_then(|triple| triple.as_str(ir)));
    let machine = machine(target).map_err(at_module)?;
    let optimizer = options.optimize.then(|| machine.generator(true));
    let mut settings = Settings {
        optimizer: optimizer.transpose().map_err(at_module)?,
        lines: true,
        is_object: true,
        ..Settings::default()
    };
    if module.attribute(ir, "llvm.dependent_libraries").is_some() {
        return Err(linker::refuse(ir, module, "'llvm.dependent_libraries'"));
    }
    let linker = machine.generator(false).and_then(ObjectLinker::new);
    let mut linker = linker.map_err(at_module)?;
    let mut program = Program::new(ir, module, exports, &mut linker, &settings)?;
    for &op in exports {
        program.address(op, op)?;
    }
    let initializers = program.compile()?;
    settings.lines = false;
    runtime::add(ir, &mut linker, &settings)?;
    (linker.finish(&initializers)).map_err(|error| native::failure(ir, module, error))
}

/// The machine for a triple. Its code runs on other processors than this one.
fn machine(target: Option<&str>) -> Result<Machine, String> {
    let name = target.map_or_else(|| Triple::host().to_string(), str::to_owned);
    let refuse = |reason: &str| format!("cannot compile for '{name}': {reason}");
    let triple: Triple = name
        .parse()
        .map_err(|_| refuse("it is not a known triple"))?;
    let is_x86 = triple.architecture == Architecture::X86_64;
    let is_known = (is_x86 || triple.architecture.to_string() == "aarch64")
        && triple.pointer_width().is_ok_and(|width| width.bits() == 64);
    let (tls_model, unwind_info) = match triple.binary_format {
        BinaryFormat::Elf if is_known => ("elf_gd", "true"),
        BinaryFormat::Macho if is_known => ("macho", "false"),
        _ => {
            return Err(refuse(
                "only Unix systems on x86-64 and AArch64 are supported",
            ));
        }
    };
    let mut isa = isa::lookup(triple)
        .map_err(|_| refuse("that needs a build with the Cargo feature 'cross'"))?;
    if is_x86 {
        // Below this level, Cranelift lacks instructions for some vector ops.
        isa.enable("x86-64-v2").map_err(|error| error.to_string())?;
    }
    let flags = vec![
        ("is_pic", "true"),
        ("tls_model", tls_model),
        ("unwind_info", unwind_info),
    ];
    Ok(Machine::new(isa, flags))
}

fn link(object: &[u8], options: &ObjectOptions, path: &Path) -> io::Result<()> {
    let path = path::absolute(path)?;
    // A file is replaced only by a complete result. Anything else, such as a device, is written to.
    let is_replaced = fs::metadata(&path).map_or(true, |metadata| metadata.is_file());
    let folder = match path.parent() {
        Some(parent) if is_replaced => tempfile::tempdir_in(parent)?,
        _ => tempfile::tempdir()?,
    };
    let (input, linked) = (
        folder.path().join("program.o"),
        folder.path().join("program"),
    );
    fs::write(&input, object)?;
    let compiler = env::var("CC").unwrap_or_default();
    let mut words = compiler.split_whitespace();
    let compiler = words.next().unwrap_or("cc");
    let mut command = Command::new(compiler);
    command.args(words).arg(input).args(&options.link_arguments);
    command
        .args(["-lm", "-o"])
        .arg(if is_replaced { &linked } else { &path });
    let output = (command.output())
        .map_err(|error| io::Error::other(format!("cannot run '{compiler}': {error}")))?;
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        return Err(io::Error::other(format!(
            "'{compiler}' failed:\n{}",
            errors.trim_end()
        )));
    }
    if is_replaced {
        fs::rename(linked, path)
    } else {
        Ok(())
    }
}
