//! Programs that work, but only just: each has one trap set for the passes that could spring it.
//!
//! Random programs seldom come near these. The untouched module goes through our lowerings too, so a
//! program checks its own numbers where the generator knows them.

mod folds;
mod guards;
mod limits;
mod stack;

use fastrand::Rng;

/// Seeds take these in turn.
const KINDS: &[fn(&mut Rng) -> Hazard] = &[
    guards::division_in_a_loop_that_does_not_run,
    guards::access_after_a_check,
    guards::nest_after_a_check,
    guards::buffer_in_a_task,
    stack::callee_with_a_buffer,
    stack::scope_and_loop,
    stack::unranked_in_a_loop,
    limits::loop_at_the_end,
    limits::loop_that_ends_before_it_starts,
    limits::division_at_the_end,
    folds::bits_of_math_functions,
];

/// Enough seeds for several programs of each kind.
pub(crate) const QUICK_SEEDS: u64 = 4 * KINDS.len() as u64;

const PRELUDE: &str = r#"func.func private @printI64(i64)
func.func private @printNewline()
func.func private @exit(i32)
func.func private @opaque(%x: index) -> index attributes {no_inline} {
  return %x : index
}
func.func private @print(%x: index) attributes {no_inline} {
  %bits = arith.index_cast %x : index to i64
  func.call @printI64(%bits) : (i64) -> ()
  func.call @printNewline() : () -> ()
  return
}
func.func private @expect(%x: index, %wanted: index) attributes {no_inline} {
  %same = arith.cmpi eq, %x, %wanted : index
  cf.assert %same, "a number is wrong"
  return
}
func.func private @exit_if_equal(%x: index, %y: index) attributes {no_inline} {
  %same = arith.cmpi eq, %x, %y : index
  scf.if %same {
    %success = arith.constant 0 : i32
    func.call @exit(%success) : (i32) -> ()
  }
  return
}
"#;

#[derive(Default)]
pub(crate) struct Hazard {
    /// The passes that the trap is set for.
    pub(crate) passes: Vec<String>,
    /// Whether it has the unregistered ops of [`crate::route::Backend::Tasks`].
    pub(crate) has_tasks: bool,
    /// The values that the body gets, and that no pass can know.
    inputs: Vec<(&'static str, i64)>,
    functions: String,
    /// It may use `%c0` and `%c1`.
    body: String,
}

impl Hazard {
    pub(crate) fn new(seed: u64) -> Self {
        KINDS[seed as usize % KINDS.len()](&mut Rng::with_seed(seed))
    }

    pub(crate) fn module(&self) -> String {
        let input = |(name, value): &(&str, i64)| {
            format!(
                "%known_{name} = arith.constant {value} : index
                %{name} = func.call @opaque(%known_{name}) : (index) -> index\n"
            )
        };
        let inputs: String = self.inputs.iter().map(input).collect();
        let (functions, body) = (&self.functions, &self.body);
        format!(
            "{PRELUDE}{functions}
            func.func @main() {{
              %c0 = arith.constant 0 : index
              %c1 = arith.constant 1 : index
              func.call @print(%c1) : (index) -> ()
              {inputs}{body}
              return
            }}\n"
        )
    }
}

fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

fn passes(flags: &str) -> Vec<String> {
    flags.split_whitespace().map(String::from).collect()
}
