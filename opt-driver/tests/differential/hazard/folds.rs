//! Math functions of constants, whose folds must have every bit of what the program computes.

use fastrand::Rng;

use super::{Hazard, passes, pick};

/// Each function with a part of its domain, and how many operands it has.
const FUNCTIONS: &[(&str, [f64; 2], usize)] = &[
    ("sqrt rsqrt log log2 log10 log1p", [0.01, 50.0], 1),
    ("cbrt exp exp2 expm1 sin cos tan atan", [-9.0, 9.0], 1),
    ("sinh cosh tanh asinh erf erfc", [-3.0, 3.0], 1),
    ("asin acos atanh", [-0.99, 0.99], 1),
    ("acosh", [1.0, 9.0], 1),
    ("powf atan2", [0.01, 9.0], 2),
];

pub(super) fn bits_of_math_functions(random: &mut Rng) -> Hazard {
    let (mut body, mut id) = (String::new(), 0);
    for &(names, [low, high], arity) in FUNCTIONS {
        for name in names.split(' ').flat_map(|name| [name; 6]) {
            id += 1;
            let width = pick(random, &[32, 64]);
            let operands: Vec<String> = (0..arity).map(|at| format!("%x{id}_{at}")).collect();
            for operand in &operands {
                let number = low + (high - low) * random.f64();
                body += &format!("{operand} = arith.constant {number:.6} : f{width}\n");
            }
            body += &format!(
                "%y{id} = math.{name} {} : f{width}
                %bits{id} = arith.bitcast %y{id} : f{width} to i{width}
                %shown{id} = arith.index_cast %bits{id} : i{width} to index
                func.call @print(%shown{id}) : (index) -> ()\n",
                operands.join(", ")
            );
        }
    }
    Hazard {
        passes: passes("--canonicalize"),
        body,
        ..Hazard::default()
    }
}
