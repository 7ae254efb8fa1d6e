//! The loops that an op's `Loops` annotation states or, without one, those of an element-wise op.

use smallvec::SmallVec;
use toy_ir::{DYNAMIC, Diagnostic, Ir, Op, Result, Shape, Type};

use crate::shaped::shape_of;

/// For each dimension of a tensor, the loop that goes along it.
pub type Subscripts = SmallVec<[usize; 4]>;

/// The loops of an op whose operands are all ranked, outermost first.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoopNest {
    /// How often each loop runs.
    pub bounds: Shape,
    /// The subscripts of each operand.
    pub operands: Vec<Subscripts>,
    /// The subscripts of the result.
    pub result: Subscripts,
    /// What each element of the result begins as, if some loops go along none of its dimensions.
    pub start: Option<f64>,
}

impl LoopNest {
    /// The loops of `op`, or why its operands do not fit them.
    pub fn of(ir: &Ir, op: Op) -> Result<Self> {
        let Some(loops) = op.kind(ir).annotation("Loops") else {
            return Self::elementwise(ir, op);
        };
        let field = |name| loops.string(name).unwrap_or_default();
        let (inputs, output) = field("indices").split_once("->").unwrap_or_default();
        Self::stated(ir, op, inputs, output, field("start")).ok_or_else(|| {
            let lists: Vec<_> = inputs
                .split(',')
                .map(|list| format!("'{}'", list.trim()))
                .collect();
            let (lists, types) = (lists.join(" and "), operand_types(ir, op.operand_types(ir)));
            op.error(
                ir,
                format_args!("requires operands with the dimensions {lists}, but got {types}"),
            )
        })
    }

    /// The shape of the result.
    pub fn result_shape(&self) -> Shape {
        self.result
            .iter()
            .map(|&index| self.bounds[index])
            .collect()
    }

    fn elementwise(ir: &Ir, op: Op) -> Result<Self> {
        let mut shaped = op
            .operands(ir)
            .iter()
            .filter(|&&it| !shape_of(ir, it).is_empty());
        let Some(&first) = shaped.next() else {
            let operands = vec![Subscripts::new(); op.operands(ir).len()];
            return Ok(Self {
                operands,
                ..Self::default()
            });
        };
        let mut nest = Self {
            bounds: shape_of(ir, first).into(),
            ..Self::default()
        };
        nest.result = (0..nest.bounds.len()).collect();
        for &operand in op.operands(ir) {
            let subscripts = if shape_of(ir, operand).is_empty() {
                Subscripts::new()
            } else {
                nest.result.clone()
            };
            nest.add_operand(subscripts, shape_of(ir, operand))
                .ok_or_else(|| mismatch(ir, op, [first.ty(ir), operand.ty(ir)]))?;
        }
        Ok(nest)
    }

    fn stated(ir: &Ir, op: Op, inputs: &str, output: &str, start: &str) -> Option<Self> {
        let (mut nest, mut letters) = (Self::default(), Vec::<(char, Subscripts)>::new());
        for (list, &operand) in inputs.split(',').zip(op.operands(ir)) {
            let sizes = shape_of(ir, operand);
            let spare = sizes
                .len()
                .checked_sub(list.matches(char::is_lowercase).count())?;
            for letter in list.chars().filter(|it| it.is_alphabetic()) {
                if letters.iter().all(|known| known.0 != letter) {
                    let first = nest.bounds.len();
                    nest.bounds.resize(
                        first + if letter.is_lowercase() { 1 } else { spare },
                        DYNAMIC,
                    );
                    letters.push((letter, (first..nest.bounds.len()).collect()));
                }
            }
            nest.add_operand(subscripts(list, &letters)?, sizes)?;
        }
        nest.result = subscripts(output, &letters)?;
        if letters.iter().all(|(letter, _)| output.contains(*letter)) {
            nest.follow_result();
        } else {
            // The loops stay in the order of the letters, which reads both matrices of a product along their rows.
            nest.start = Some(start.parse().ok()?);
        }
        (nest.operands.len() == op.operands(ir).len()).then_some(nest)
    }

    /// Adds an operand, if its sizes agree with what is known of the loops.
    fn add_operand(&mut self, subscripts: Subscripts, sizes: &[i64]) -> Option<()> {
        (subscripts.len() == sizes.len()).then_some(())?;
        for (&index, &size) in subscripts.iter().zip(sizes).filter(|it| *it.1 != DYNAMIC) {
            let earlier = std::mem::replace(&mut self.bounds[index], size);
            (earlier == size || earlier == DYNAMIC).then_some(())?;
        }
        self.operands.push(subscripts);
        Some(())
    }

    /// Orders the loops as the result's dimensions are, which must be all of them.
    fn follow_result(&mut self) {
        self.bounds = self.result_shape();
        let order = self.result.clone();
        for index in self.operands.iter_mut().chain([&mut self.result]).flatten() {
            *index = order.iter().position(|it| it == index).unwrap_or_default();
        }
    }
}

/// The loops that a list such as `iA'` names.
fn subscripts(list: &str, letters: &[(char, Subscripts)]) -> Option<Subscripts> {
    let (mut all, mut last) = (Subscripts::new(), 0);
    for letter in list.trim().chars() {
        if letter == '\'' {
            all[last..].reverse();
        } else {
            last = all.len();
            all.extend_from_slice(&letters.iter().find(|known| known.0 == letter)?.1);
        }
    }
    Some(all)
}

fn operand_types(ir: &Ir, types: impl IntoIterator<Item = Type>) -> String {
    let quoted: Vec<_> = types
        .into_iter()
        .map(|ty| format!("'{}'", ty.display(ir)))
        .collect();
    quoted.join(" and ")
}

fn mismatch(ir: &Ir, op: Op, types: [Type; 2]) -> Diagnostic {
    op.error(
        ir,
        format_args!(
            "requires operands of one shape, but got {}",
            operand_types(ir, types)
        ),
    )
}
