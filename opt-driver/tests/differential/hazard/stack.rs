//! Loops that overflow the runner's 256 MiB of stack unless each iteration gives back what it takes.

use fastrand::Rng;

use super::{Hazard, passes, pick};

/// Runs `body` `%n` times, with `%i` counting. The body is left as one block.
fn repeat(random: &mut Rng, body: &str) -> String {
    match random.u32(..4) {
        0 => format!("affine.for %i = 0 to %n {{\n{body}\n}}"),
        1 => format!(
            "%end = scf.while (%count = %c0) : (index) -> index {{
              %more = arith.cmpi slt, %count, %n : index
              scf.condition(%more) %count : index
            }} do {{
            ^body(%i: index):
              {body}
              %next = arith.addi %i, %c1 : index
              scf.yield %next : index
            }}"
        ),
        2 => format!(
            "cf.br ^body(%c0 : index)
            ^body(%i: index):
              {body}
              %next = arith.addi %i, %c1 : index
              %more = arith.cmpi slt, %next, %n : index
              cf.cond_br %more, ^body(%next : index), ^done
            ^done:"
        ),
        _ => format!("scf.for %i = %c0 to %n step %c1 {{\n{body}\n}}"),
    }
}

/// Perhaps puts `body` under a condition that holds.
fn nested(random: &mut Rng, body: &str) -> String {
    if random.bool() {
        return body.into();
    }
    format!("%runs = arith.cmpi ne, %n, %c0 : index\nscf.if %runs {{\n{body}\n}}")
}

/// Passes `%i` through a stack buffer of 32 KiB.
const USE_BUFFER: &str = "%buffer = memref.alloca() : memref<4096xindex>
    %place = func.call @opaque(%c1) : (index) -> index
    memref.store %i, %buffer[%place] : memref<4096xindex>
    %read = memref.load %buffer[%c1] : memref<4096xindex>
    func.call @expect(%read, %i) : (index, index) -> ()";

const BUFFERS: i64 = 10_000;

pub(super) fn callee_with_a_buffer(random: &mut Rng) -> Hazard {
    let callee = pick(random, &["inner", "outer"]);
    let call = nested(random, &format!("func.call @{callee}(%i) : (index) -> ()"));
    let body = match random.u32(..4) {
        0 => "func.call @recurse(%n) : (index) -> ()".into(),
        _ => repeat(random, &call),
    };
    Hazard {
        passes: passes("--inline"),
        inputs: vec![("n", BUFFERS)],
        functions: format!(
            "func.func private @inner(%i: index) {{
              %c1 = arith.constant 1 : index
              {USE_BUFFER}
              return
            }}
            func.func private @outer(%i: index) {{
              func.call @inner(%i) : (index) -> ()
              return
            }}
            func.func private @recurse(%i: index) {{
              %c1 = arith.constant 1 : index
              func.call @{callee}(%i) : (index) -> ()
              %more = arith.cmpi sgt, %i, %c1 : index
              scf.if %more {{
                %next = arith.subi %i, %c1 : index
                func.call @recurse(%next) : (index) -> ()
              }}
              return
            }}"
        ),
        body,
        ..Hazard::default()
    }
}

pub(super) fn scope_and_loop(random: &mut Rng) -> Hazard {
    let inside = match random.u32(..3) {
        0 => format!("scf.for %once = %c0 to %one step %c1 {{\n{USE_BUFFER}\n}}"),
        1 => format!("affine.for %once = 0 to %one {{\n{USE_BUFFER}\n}}"),
        _ => USE_BUFFER.into(),
    };
    let scope = nested(random, &format!("memref.alloca_scope {{\n{inside}\n}}"));
    Hazard {
        passes: passes("--canonicalize"),
        inputs: vec![("n", BUFFERS), ("one", 1)],
        body: repeat(random, &scope),
        ..Hazard::default()
    }
}

/// Each iteration makes an unranked memref whose first size is `%i`, and may hand it to the next.
pub(super) fn unranked_in_a_loop(random: &mut Rng) -> Hazard {
    const RANK: usize = 12;
    let ranked = format!("memref<?x{}0xi8>", "1x".repeat(RANK - 2));
    let maker = pick(
        random,
        &[
            "memref.cast %view : RANKED to memref<*xi8>",
            "func.call @forget(%view) : (RANKED) -> memref<*xi8>",
            "memref.reshape %view(%any_sizes) : (RANKED, memref<?xindex>) -> memref<*xi8>",
        ],
    );
    let make = format!(
        "%view = memref.view %bytes[%c0][%i] : memref<1xi8> to {ranked}
        memref.store %i, %sizes[%c0] : memref<{RANK}xindex>
        %new = {}
        func.call @expect_rows(%new, %i) : (memref<*xi8>, index) -> ()",
        maker.replace("RANKED", &ranked)
    );
    let looped = if random.bool() {
        repeat(random, &make)
    } else {
        format!(
            "%start = memref.cast %bytes : memref<1xi8> to memref<*xi8>
            %c2 = arith.constant 2 : index
            %last = scf.for %i = %c2 to %n step %c1 iter_args(%old = %start) -> memref<*xi8> {{
              {make}
              %previous = arith.subi %i, %c1 : index
              func.call @expect_rows(%old, %previous) : (memref<*xi8>, index) -> ()
              scf.yield %new : memref<*xi8>
            }}"
        )
    };
    Hazard {
        inputs: vec![("n", 1_400_000)],
        functions: format!(
            "func.func private @forget(%view: {ranked}) -> memref<*xi8> {{
              %any = memref.cast %view : {ranked} to memref<*xi8>
              return %any : memref<*xi8>
            }}
            func.func private @expect_rows(%any: memref<*xi8>, %wanted: index) attributes {{no_inline}} {{
              %c0 = arith.constant 0 : index
              %rows = memref.dim %any, %c0 : memref<*xi8>
              func.call @expect(%rows, %wanted) : (index, index) -> ()
              return
            }}"
        ),
        body: format!(
            "%bytes = memref.alloc() : memref<1xi8>
            %sizes = memref.alloc() : memref<{RANK}xindex>
            %any_sizes = memref.cast %sizes : memref<{RANK}xindex> to memref<?xindex>
            affine.for %i = 0 to {RANK} {{
              affine.store %c0, %sizes[%i] : memref<{RANK}xindex>
            }}
            {looped}"
        ),
        ..Hazard::default()
    }
}
