//! Values as C expressions, with the parentheses that they need.
//!
//! An expression may be of any depth, so its terms wait on a stack rather than in calls.

use smallvec::SmallVec;
use toy_ir::{Annotation, Attr, Ir, Op, Result, Type, Value};
use toy_opdefs::emitc::{
    AssignOp, CExpressionInterface, CallOp, CallOpaqueOp, CmpOp, CmpPredicate, ConstantOp,
    ExpressionOp, IfOp, MemberOfPtrOp, MemberOp, ReturnOp, SwitchOp, VariableOp,
};
use toy_opdefs::func;

use super::{Emitter, names};

/// How tightly an operator binds.
pub(super) type Precedence = i64;
/// Of a place between brackets or commas, where nothing needs parentheses.
pub(super) const ENCLOSED: Precedence = 0;
/// Of the operators that bind most tightly among those with two operands.
pub(super) const BINARY: Precedence = 13;
const CALL: Precedence = 16;
const ATOM: Precedence = 17;

enum Term<'a> {
    Text(&'a str),
    Type(Type),
    Attribute(Attr),
    /// A value, as an operand of an operator that binds so tightly.
    Value(Value, Precedence),
    /// The same, as an operand of an op that is written where it is used.
    PlaceOperand(Value, Precedence),
}

type Terms<'a> = SmallVec<[Term<'a>; 8]>;

/// Whether the op has no statement, because it is written wherever its result is used.
pub(super) fn is_place(ir: &Ir, op: Op) -> bool {
    op.kind(ir).annotation("CPlace").is_some()
}

impl<'a> Emitter<'a> {
    /// Writes `value` as an operand of an operator that binds as tightly as `outer`.
    pub(super) fn operand(&mut self, value: Value, outer: Precedence) -> Result {
        self.terms(smallvec::smallvec![Term::Value(value, outer)])
    }

    /// Writes what `op` computes.
    pub(super) fn computation(&mut self, op: Op) -> Result {
        let root = op
            .cast::<ExpressionOp>(self.ir)
            .and_then(|op| op.root(self.ir));
        match root {
            Some(root) => self.operand(root, ENCLOSED),
            None => self.terms(terms_of(self.ir, op)?.0),
        }
    }

    /// Whether `op` is an expression that is written at its one use.
    pub(super) fn is_inlined(&mut self, op: Op) -> bool {
        let ir = self.ir;
        op.cast(ir).is_some_and(|expression| {
            *self
                .scope
                .inlined
                .entry(op)
                .or_insert_with(|| can_inline(ir, expression))
        })
    }

    fn terms(&mut self, mut pending: Terms<'a>) -> Result {
        pending.reverse();
        while let Some(term) = pending.pop() {
            let (value, outer, in_place) = match term {
                Term::Text(text) => {
                    self.out.push(text);
                    continue;
                }
                Term::Type(ty) => {
                    self.ty(ty)?;
                    continue;
                }
                Term::Attribute(attr) => {
                    self.separated(|this| this.attribute(attr))?;
                    continue;
                }
                Term::Value(value, outer) => (value, outer, false),
                Term::PlaceOperand(value, outer) => (value, outer, true),
            };
            let Some(left) = self.terms_left.checked_sub(1) else {
                return Err(
                    self.error("the expression is too large once its shared parts are repeated")
                );
            };
            self.terms_left = left;
            let op = match self.source(value) {
                Ok(op) => op,
                Err(variable) => {
                    self.name(variable);
                    continue;
                }
            };
            let (terms, precedence) = terms_of(self.ir, op)?;
            let needs_parentheses = if is_place(self.ir, op) {
                in_place && precedence < outer
            } else {
                precedence <= outer
            };
            if needs_parentheses {
                self.out.push("(");
                pending.push(Term::Text(")"));
            }
            pending.extend(terms.into_iter().rev());
        }
        Ok(())
    }

    /// The op whose text stands for `value`, or else the value whose variable does.
    fn source(&mut self, mut value: Value) -> Result<Op, Value> {
        let ir = self.ir;
        let owner = value.region(ir).and_then(|region| region.parent(ir));
        if let Some(expression) = owner.and_then(|op| op.cast::<ExpressionOp>(ir)) {
            match value.defining_op(ir) {
                Some(part) => return Ok(part),
                None => value = expression.defs(ir)[value.index(ir)],
            }
        }
        let op = value.defining_op(ir).ok_or(value)?;
        if self.is_inlined(op) {
            let root = op.cast::<ExpressionOp>(ir).and_then(|op| op.root(ir));
            return root.and_then(|root| root.defining_op(ir)).ok_or(value);
        }
        if is_place(ir, op) { Ok(op) } else { Err(value) }
    }

    /// Keeps the sign of what `write` writes from joining the one before it into `--` or `++`.
    fn separated(&mut self, write: impl FnOnce(&mut Self) -> Result) -> Result {
        let start = self.out.text.len();
        write(self)?;
        let joint = self
            .out
            .text
            .as_bytes()
            .get(start.saturating_sub(1)..=start);
        if let Some(b"--" | b"++") = joint {
            self.out.text.insert(start, ' ');
        }
        Ok(())
    }
}

fn can_inline(ir: &Ir, expression: ExpressionOp) -> bool {
    let result = expression.result(ir);
    let Some(user) = result.users(ir).next().filter(|_| result.has_one_use(ir)) else {
        return false;
    };
    if expression.do_not_inline(ir)
        || is_place(ir, user)
        || user.is::<ExpressionOp>(ir)
        || user.is::<CExpressionInterface>(ir)
    {
        return false;
    }
    // Effects may move only into the next statement, and only if that evaluates nothing else.
    let is_alone = user.is::<IfOp>(ir)
        || user.is::<SwitchOp>(ir)
        || user.is::<ReturnOp>(ir)
        || (user.cast::<AssignOp>(ir))
            .is_some_and(|assign| assign.var(ir).defined_by::<VariableOp>(ir).is_some());
    !expression.has_side_effects(ir) || is_alone && expression.next(ir) == Some(user)
}

/// The text of `op`, and how tightly it binds.
fn terms_of(ir: &Ir, op: Op) -> Result<(Terms<'_>, Precedence)> {
    let kind = op.kind(ir);
    if let Some(syntax) = kind
        .annotation("CValue")
        .or_else(|| kind.annotation("CPlace"))
    {
        declared_terms(ir, op, syntax)
    } else if let Some(constant) = op.cast::<ConstantOp>(ir) {
        Ok((
            smallvec::smallvec![Term::Attribute(constant.value(ir))],
            ATOM,
        ))
    } else if let Some(comparison) = op.cast::<CmpOp>(ir) {
        let (symbol, precedence) = match comparison.predicate(ir) {
            CmpPredicate::Eq => (" == ", 8),
            CmpPredicate::Ne => (" != ", 8),
            CmpPredicate::Lt => (" < ", 9),
            CmpPredicate::Le => (" <= ", 9),
            CmpPredicate::Gt => (" > ", 9),
            CmpPredicate::Ge => (" >= ", 9),
            CmpPredicate::ThreeWay => (" <=> ", 10),
        };
        let [lhs, rhs] = [0, 1].map(|index| Term::Value(op.operand(ir, index), precedence));
        Ok((
            smallvec::smallvec![lhs, Term::Text(symbol), rhs],
            precedence,
        ))
    } else if op.is::<CallOp>(ir) || op.is::<CallOpaqueOp>(ir) || op.is::<func::CallOp>(ir) {
        Ok((call_terms(ir, op), CALL))
    } else {
        let error = op.error(ir, "unable to find printer for op");
        Err(
            if op.kind(ir).dialect() == toy_opdefs::emitc::dialect().name() {
                error
            } else {
                error.with_hint(op.location(ir), "run 'toy-opt --lower-to-emitc' first")
            },
        )
    }
}

/// Fills in the pattern of a `CValue` or a `CPlace`.
fn declared_terms(ir: &Ir, op: Op, syntax: Annotation) -> Result<(Terms<'_>, Precedence)> {
    let precedence = syntax.integer("precedence").unwrap_or(ENCLOSED);
    let value = if is_place(ir, op) {
        Term::PlaceOperand
    } else {
        Term::Value
    };
    let mut pieces = syntax.string("text").unwrap_or_default().split('$');
    let mut terms: Terms = pieces.next().map(Term::Text).into_iter().collect();
    for piece in pieces {
        let end = piece.find(|it: char| !it.is_ascii_alphanumeric() && it != '_');
        let (name, text) = piece.split_at(end.unwrap_or(piece.len()));
        let operand = name
            .parse()
            .ok()
            .and_then(|index: usize| op.operands(ir).get(index));
        if let Some(&operand) = operand {
            terms.push(value(operand, precedence));
        } else if name == "subscripts" {
            for &index in op.operands(ir).iter().skip(1) {
                terms.extend([Term::Text("["), value(index, ENCLOSED), Term::Text("]")]);
            }
        } else if let ("type", Some(result)) = (name, op.results(ir).next()) {
            terms.push(Term::Type(result.ty(ir)));
        } else if let Some(attr) = op.attribute(ir, name) {
            if op.is::<MemberOp>(ir) || op.is::<MemberOfPtrOp>(ir) {
                names::checked(ir, op, attr)?;
            }
            terms.push(text_or_attribute(ir, attr));
        } else {
            return Err(op.error(
                ir,
                format_args!("has nothing for '${name}' in its C syntax"),
            ));
        }
        terms.push(Term::Text(text));
    }
    Ok((terms, precedence))
}

fn text_or_attribute(ir: &Ir, attr: Attr) -> Term<'_> {
    attr.as_str(ir).map_or(Term::Attribute(attr), Term::Text)
}

fn call_terms(ir: &Ir, call: Op) -> Terms<'_> {
    let opaque = call.cast::<CallOpaqueOp>(ir);
    let callee = call.attribute(ir, "callee");
    let mut terms: Terms = callee
        .map(|it| text_or_attribute(ir, it))
        .into_iter()
        .collect();
    if let Some(arguments) = opaque.and_then(|call| call.template_args(ir)?.as_array(ir)) {
        push_list(
            &mut terms,
            "<",
            arguments.iter().copied().map(Term::Attribute),
            ">",
        );
    }
    let operands = call.operands(ir);
    match opaque.and_then(|call| call.args(ir)?.as_array(ir)) {
        Some(arguments) => {
            let arguments = arguments.iter().map(|&attr| match attr.as_i64(ir) {
                Some(position) if attr.ty(ir) == Some(Type::INDEX) => {
                    Term::Value(operands[position as usize], CALL)
                }
                _ => Term::Attribute(attr),
            });
            push_list(&mut terms, "(", arguments, ")");
        }
        None => push_list(
            &mut terms,
            "(",
            operands.iter().map(|&it| Term::Value(it, ENCLOSED)),
            ")",
        ),
    }
    terms
}

fn push_list<'a>(
    terms: &mut Terms<'a>,
    open: &'a str,
    items: impl Iterator<Item = Term<'a>>,
    close: &'a str,
) {
    terms.push(Term::Text(open));
    for (position, item) in items.enumerate() {
        terms.extend([Term::Text(if position == 0 { "" } else { ", " }), item]);
    }
    terms.push(Term::Text(close));
}
