//! Loops and divisions near the ends of `index`.

use fastrand::Rng;

use super::{Hazard, passes, pick};

/// A loop that checks each value of its counter, and how many there are.
fn counted(random: &mut Rng, [lower, upper, step]: [i64; 3]) -> Hazard {
    let count = (lower..upper).step_by(step as usize).count();
    // The smallest index cannot be written in a map.
    let mut bound = |name: &str, value: i64| {
        if random.bool() && value != i64::MIN {
            value.to_string()
        } else {
            name.to_owned()
        }
    };
    let (from, to) = (bound("%lower", lower), bound("%upper", upper));
    let size = random.u32(2..=5);
    Hazard {
        passes: passes(&match random.u32(..5) {
            0 | 1 => format!("--affine-loop-tile=tile-size={size}"),
            2 | 3 => format!("--affine-loop-unroll=unroll-factor={size}"),
            _ => String::new(),
        }),
        inputs: vec![
            ("lower", lower),
            ("upper", upper),
            ("step", step),
            ("count", count as i64),
        ],
        body: format!(
            r#"%seen = memref.alloca() : memref<index>
            memref.store %c0, %seen[] : memref<index>
            affine.for %i = {from} to {to} step {step} {{
              %done = memref.load %seen[] : memref<index>
              %is_due = arith.cmpi slt, %done, %count : index
              func.call @assert(%is_due) : (i1) -> ()
              %distance = arith.muli %done, %step : index
              %wanted = arith.addi %lower, %distance : index
              func.call @expect(%i, %wanted) : (index, index) -> ()
              %more = arith.addi %done, %c1 : index
              memref.store %more, %seen[] : memref<index>
            }}
            %total = memref.load %seen[] : memref<index>
            func.call @expect(%total, %count) : (index, index) -> ()"#
        ),
        functions: r#"func.func private @assert(%holds: i1) attributes {no_inline} {
              cf.assert %holds, "the loop goes on for too long"
              return
            }"#
        .into(),
        ..Hazard::default()
    }
}

pub(super) fn loop_at_the_end(random: &mut Rng) -> Hazard {
    let (length, gap, step) = (random.i64(1..20), random.i64(0..2), random.i64(1..=4));
    let bounds = match random.u32(..4) {
        0 => [i64::MIN + gap, i64::MIN + gap + length, step],
        _ => [i64::MAX - gap - length, i64::MAX - gap, step],
    };
    counted(random, bounds)
}

pub(super) fn loop_that_ends_before_it_starts(random: &mut Rng) -> Hazard {
    let lower = pick(random, &[0, 1, 7, i64::MAX - 2]);
    let bounds = [lower, i64::MIN + random.i64(0..2), random.i64(1..=3)];
    counted(random, bounds)
}

/// Each kind of division, of the numbers at both ends.
pub(super) fn division_at_the_end(random: &mut Rng) -> Hazard {
    let inputs = vec![
        ("least", i64::MIN),
        ("low", i64::MIN + random.i64(1..9)),
        ("high", i64::MAX - random.i64(1..9)),
        ("greatest", i64::MAX),
    ];
    let divisor = pick(random, &[2, 3, 5, 7, 8, 1000]);
    let mut body = format!("%divisor = arith.constant {divisor} : index\n");
    for (name, value) in inputs.iter().copied() {
        let (floor, rest) = (value.div_euclid(divisor), value.rem_euclid(divisor));
        let ceiling = floor + i64::from(rest != 0);
        let apply = |expr: &str| {
            let expr = expr.replace('D', &divisor.to_string());
            format!("affine.apply affine_map<()[x] -> ({expr})>()[%{name}]")
        };
        let checks = [
            (apply("x floordiv D"), floor),
            (apply("x ceildiv D"), ceiling),
            (apply("x mod D"), rest),
            (apply("(x mod D * 11 + 1) mod D"), (rest * 11 + 1) % divisor),
            (format!("arith.floordivsi %{name}, %divisor : index"), floor),
            (
                format!("arith.ceildivsi %{name}, %divisor : index"),
                ceiling,
            ),
        ];
        for (index, (op, wanted)) in checks.into_iter().enumerate() {
            body += &format!(
                "%{name}{index} = {op}
                %wanted_{name}{index} = arith.constant {wanted} : index
                func.call @expect(%{name}{index}, %wanted_{name}{index}) : (index, index) -> ()\n"
            );
        }
    }
    Hazard {
        passes: passes("--canonicalize"),
        inputs,
        body,
        ..Hazard::default()
    }
}
