//! Ops that are safe only where they stand.

use fastrand::Rng;

use super::{Hazard, passes, pick};

pub(super) fn division_in_a_loop_that_does_not_run(random: &mut Rng) -> Hazard {
    let operator = pick(random, &["floordiv", "ceildiv", "mod"]);
    let (map, inputs) = (format!("()[a, b] -> (a {operator} b"), "()[%total, %n]");
    let division = match random.u32(..7) {
        0 => format!("affine.apply affine_map<{map})>{inputs}"),
        1 => format!("affine.min affine_map<{map}, 5)>{inputs}"),
        2 => format!("affine.max affine_map<{map}, 5)>{inputs}"),
        3 => format!(
            "affine.for %j = 0 to affine_map<{map})>{inputs} iter_args(%sum = %c0) -> index {{
              %next = arith.addi %sum, %j : index
              affine.yield %next : index
            }}"
        ),
        4 => format!(
            "affine.if affine_set<()[a, b] : (a {operator} b - 1 >= 0)>{inputs} -> index {{
              affine.yield %total : index
            }} else {{
              affine.yield %c0 : index
            }}"
        ),
        5 => "affine.delinearize_index %total into (%n) : index, index".into(),
        _ => "arith.ceildivsi %total, %n : index".into(),
    };
    let results = if division.contains("delinearize") {
        "%share, %rest"
    } else {
        "%share"
    };
    let header = pick(
        random,
        &["affine.for %i = 0 to %n", "scf.for %i = %c0 to %n step %c1"],
    );
    // The divisor may also be plain to see, though the bound is not.
    let division = division.replace("%n", pick(random, &["%n", "%n", "%c0"]));
    Hazard {
        passes: passes("--affine-loop-invariant-code-motion --loop-invariant-code-motion"),
        inputs: vec![("total", random.i64(1..100)), ("n", 0)],
        body: format!(
            "{header} {{
              {results} = {division}
              func.call @print(%share) : (index) -> ()
            }}"
        ),
        ..Hazard::default()
    }
}

/// Ends the program if `value` equals `%bad`.
fn check(random: &mut Rng, value: &str) -> String {
    let call = format!("func.call @exit_if_equal({value}, %bad) : (index, index) -> ()");
    match random.u32(..3) {
        0 => format!("scf.execute_region {{\n{call}\nscf.yield\n}}"),
        1 => format!("affine.for %again = 0 to 2 {{\n{call}\n}}"),
        _ => call,
    }
}

pub(super) fn access_after_a_check(random: &mut Rng) -> Hazard {
    let (check, far) = (check(random, "%k"), 1 << random.u32(44..56));
    let access = pick(
        random,
        &[
            "%x = affine.load %table[symbol(%k)] : memref<4xindex>
            func.call @print(%x) : (index) -> ()",
            "affine.store %c1, %table[symbol(%k)] : memref<4xindex>",
        ],
    );
    Hazard {
        passes: passes("--affine-loop-invariant-code-motion"),
        inputs: vec![("k", far), ("bad", far)],
        body: format!(
            "%table = memref.alloc() : memref<4xindex>
            affine.for %i = 0 to 3 {{
              {check}
              {access}
            }}
            %first = affine.load %table[0] : memref<4xindex>
            func.call @print(%first) : (index) -> ()"
        ),
        ..Hazard::default()
    }
}

/// The second nest divides by zero, but a check in the first or between the two ends the program.
pub(super) fn nest_after_a_check(random: &mut Rng) -> Hazard {
    let (inside, between) = if random.bool() {
        (check(random, "%i"), String::new())
    } else {
        let load = "%last = affine.load %numbers[7] : memref<8xindex>";
        (String::new(), format!("{load}\n{}", check(random, "%last")))
    };
    Hazard {
        passes: passes("--affine-loop-fusion"),
        inputs: vec![("bad", 7)],
        body: format!(
            "%numbers = memref.alloc() : memref<8xindex>
            %shares = memref.alloc() : memref<8xindex>
            affine.for %i = 0 to 8 {{
              {inside}
              affine.store %i, %numbers[%i] : memref<8xindex>
            }}
            {between}
            affine.for %i = 0 to 8 {{
              %number = affine.load %numbers[%i] : memref<8xindex>
              %share = arith.divsi %bad, %number : index
              affine.store %share, %shares[%i] : memref<8xindex>
            }}
            %first = affine.load %shares[0] : memref<8xindex>
            func.call @print(%first) : (index) -> ()"
        ),
        ..Hazard::default()
    }
}

/// The region of an unknown op writes a buffer, but only when another unknown op runs.
pub(super) fn buffer_in_a_task(random: &mut Rng) -> Hazard {
    let wait = r#""task.wait"() : () -> ()"#;
    let read = "%x = affine.load %cell[0] : memref<1xindex>
        func.call @print(%x) : (index) -> ()";
    let (flags, rest) = if random.bool() {
        ("--affine-scalrep --cse", format!("{wait}\n{read}"))
    } else {
        let body = format!("affine.for %i = 0 to 2 {{\n{read}\n{wait}\n}}");
        ("--affine-loop-invariant-code-motion", body)
    };
    let allocation = pick(random, &["alloc", "alloca"]);
    Hazard {
        passes: passes(flags),
        has_tasks: true,
        inputs: vec![("early", random.i64(..0)), ("late", random.i64(0..))],
        body: format!(
            r#"%cell = memref.{allocation}() : memref<1xindex>
            "task.defer"() ({{
              affine.store %late, %cell[0] : memref<1xindex>
              "task.end"() : () -> ()
            }}) : () -> ()
            affine.store %early, %cell[0] : memref<1xindex>
            {rest}"#
        ),
        ..Hazard::default()
    }
}
