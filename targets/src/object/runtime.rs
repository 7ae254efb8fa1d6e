//! The print helpers and support functions of an object file.
//!
//! They are written in the `llvm` dialect and compiled with the program, so they need no library of
//! ours on any target. The helpers are weak symbols, which a definition of the user's replaces.

use std::fmt::Write;

use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Attr, Context, Ir, Result, Source};
use toy_opdefs::llvm::FuncOp;

use super::linker::ObjectLinker;
use crate::native::{Program, Settings};

/// The functions that only call `printf`: the name, the format, and the argument's type if any.
const PRINTERS: [(&str, &str, &str); 17] = [
    ("printI64", "%lld", "i64"),
    ("printU64", "%llu", "i64"),
    ("printF64", "%g", "f64"),
    ("printString", "%s", "!llvm.ptr"),
    ("printOpen", "( ", ""),
    ("printClose", " )", ""),
    ("printComma", ", ", ""),
    ("printNewline", "\\n", ""),
    ("__toy_print_character", "%c", "i64"),
    ("__toy_print_unranked", "Unranked ", ""),
    ("__toy_print_base", "Memref base@ = 0x%llx", "i64"),
    ("__toy_print_rank", " rank = %lld", "i64"),
    ("__toy_print_offset", " offset = %lld sizes = [", "i64"),
    ("__toy_print_strides", "] strides = [", ""),
    ("__toy_print_data", " data = \\n", ""),
    ("__toy_print_open", "[", ""),
    ("__toy_print_close", "]", ""),
];

/// The elements of memrefs: the name, the size, the type, the type that is printed, and the printer.
const ELEMENTS: [(&str, u8, &str, &str, &str); 11] = [
    ("I8", 1, "i8", "i64", "__toy_print_character"),
    ("I16", 2, "i16", "i64", "printI64"),
    ("I32", 4, "i32", "i64", "printI64"),
    ("I64", 8, "i64", "i64", "printI64"),
    ("Ind", 8, "i64", "i64", "printU64"),
    ("F16", 2, "i16", "i16", "printF16"),
    ("BF16", 2, "i16", "i16", "printBF16"),
    ("F32", 4, "f32", "f32", "printF32"),
    ("F64", 8, "f64", "f64", "printF64"),
    (
        "C32",
        8,
        "!llvm.array<2 x f32>",
        "!llvm.array<2 x f32>",
        "__toy_print_c32",
    ),
    (
        "C64",
        16,
        "!llvm.array<2 x f64>",
        "!llvm.array<2 x f64>",
        "__toy_print_c64",
    ),
];

/// Compiles those of the functions that the code so far imports.
pub(super) fn add(context: &Context, linker: &mut ObjectLinker, settings: &Settings) -> Result {
    let ir = &mut Ir::new(context);
    let module = parse_source(
        ir,
        &Source::new("runtime.mlir", text()),
        &ParseOptions::default(),
    )?;
    let names = linker.imported_functions();
    let symbols = names
        .iter()
        .filter_map(|name| module.symbol(ir, Attr::string(ir, name)));
    let is_defined = |op: &toy_ir::Op| op.cast::<FuncOp>(ir).is_some_and(|op| !op.is_external(ir));
    let wanted: Vec<_> = symbols.filter(is_defined).collect();
    let mut program = Program::new(ir, module, &wanted, linker, settings)?;
    for &function in &wanted {
        program.address(function, function)?;
    }
    program.compile().map(drop)
}

fn text() -> String {
    let mut text = [include_str!("helpers.mlir"), include_str!("support.mlir")].concat();
    for (name, format, ty) in PRINTERS {
        let [parameter, argument, ty] = match ty {
            "" => Default::default(),
            _ => [format!("%x: {ty}"), ", %x".to_owned(), format!(", {ty}")],
        };
        _ = writeln!(
            text,
            r#"llvm.mlir.global internal constant @__toy_{name}_format("{format}\00")
            llvm.func weak @{name}({parameter}) {{
              %format = llvm.mlir.addressof @__toy_{name}_format : !llvm.ptr
              llvm.call @printf(%format{argument}) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr{ty}) -> i32
              llvm.return
            }}"#
        );
    }
    for (name, size, ty, printed, printer) in ELEMENTS {
        let cast = if ty == printed {
            format!("freeze %x : {ty}")
        } else {
            format!("sext %x : {ty} to {printed}")
        };
        _ = writeln!(
            text,
            "llvm.func @__toy_print_element_{name}(%address: !llvm.ptr) {{
              %x = llvm.load %address : !llvm.ptr -> {ty}
              %y = llvm.{cast}
              llvm.call @{printer}(%y) : ({printed}) -> ()
              llvm.return
            }}
            llvm.func weak @_mlir_ciface_printMemrefShape{name}(%memref: !llvm.ptr) {{
              llvm.call @__toy_print_shape(%memref) : (!llvm.ptr) -> ()
              llvm.return
            }}"
        );
        let mut add_printer = |function: String, parameters: &str, start: &str| {
            _ = writeln!(
                text,
                "llvm.func weak @{function}({parameters}) {{
                  {start}
                  %size = llvm.mlir.constant({size}) : i64
                  %print = llvm.mlir.addressof @__toy_print_element_{name} : !llvm.ptr
                  llvm.call @__toy_print_memref(%rank, %descriptor, %size, %print) : (i64, !llvm.ptr, i64, !llvm.ptr) -> ()
                  llvm.return
                }}"
            );
        };
        let unranked = "llvm.call @__toy_print_unranked() : () -> ()";
        add_printer(
            format!("printMemref{name}"),
            "%rank: i64, %descriptor: !llvm.ptr",
            unranked,
        );
        let start = format!(
            "{unranked}
            %rank = llvm.load %memref : !llvm.ptr -> i64
            %descriptor = llvm.call @__toy_descriptor(%memref) : (!llvm.ptr) -> !llvm.ptr"
        );
        add_printer(
            format!("_mlir_ciface_printMemref{name}"),
            "%memref: !llvm.ptr",
            &start,
        );
        for rank in 0..=4 {
            let start = format!("%rank = llvm.mlir.constant({rank}) : i64");
            add_printer(
                format!("_mlir_ciface_printMemref{rank}d{name}"),
                "%descriptor: !llvm.ptr",
                &start,
            );
        }
    }
    text
}

#[test]
fn the_runtime_is_valid() {
    let mut context = Context::new();
    toy_opdefs::register_all(&mut context);
    let ir = &mut Ir::new(&context);
    let module = parse_source(
        ir,
        &Source::new("runtime.mlir", text()),
        &ParseOptions::default(),
    );
    toy_ir::verify(ir, module.unwrap()).unwrap();
}
