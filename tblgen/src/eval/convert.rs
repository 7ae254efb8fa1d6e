//! Conversions of terms to the type of a field or a parameter.

use super::Evaluator;
use crate::Result;
use crate::operator::Operator;
use crate::source::Loc;
use crate::store::{Kind, Term, Type};

impl Evaluator {
    /// `term` as a value of `ty`, if that can be worked out now.
    pub(super) fn convert(&self, term: &Term, ty: &Type) -> Option<Term> {
        match (term.kind(), ty) {
            (Kind::Unset, _) | (Kind::Text(_), Type::String) | (Kind::Int(_), Type::Int) => {
                Some(term.clone())
            }
            (Kind::Int(value @ (0 | 1)), Type::Bit) => Some(Term::bit(*value == 1)),
            (Kind::Int(value), &Type::Bits(width)) => {
                let fits =
                    width >= 64 || value >> width == 0 || (width > 0 && value >> (width - 1) == -1);
                let bit = |index| Term::bit(index < 64 && value >> index & 1 == 1);
                fits.then(|| Term::new(Kind::Bits((0..width).map(bit).collect())))
            }
            (Kind::Bit(_) | Kind::Bits(_), Type::Int) => term.as_int().map(Term::int),
            (Kind::Bits(bits), Type::Bit) if bits.len() == 1 => Some(bits[0].clone()),
            (Kind::List(elements, own), Type::List(wanted)) => {
                let is_plain = matches!(own, Type::String | Type::Dag | Type::Record(_));
                if is_plain && self.store.is_subtype(own, wanted) {
                    return Some(term.clone());
                }
                let elements = elements.iter().map(|element| self.convert(element, wanted));
                Some(Term::list(
                    elements.collect::<Option<_>>()?,
                    (**wanted).clone(),
                ))
            }
            _ => match self.store.type_of(term) {
                own if self.store.is_subtype(&own, ty) => Some(term.clone()),
                Type::Bit if *ty == Type::Bits(1) => {
                    Some(Term::new(Kind::Bits(vec![term.clone()])))
                }
                _ => None,
            },
        }
    }

    /// `term` as a value of `ty`, by way of a `!cast` if the conversion must wait.
    pub(super) fn coerce(&mut self, term: &Term, ty: &Type, loc: Loc) -> Result<Option<Term>> {
        // A list of integers grows by the width when it becomes a list of `bits`.
        if let Type::Bits(width) = ty.innermost() {
            let leaves = if matches!(self.store.type_of(term).innermost(), Type::Bits(_)) {
                1
            } else {
                term.size()
            };
            self.spend(leaves.saturating_mul(*width as usize), loc)?;
        }
        if let Some(converted) = self.convert(term, ty) {
            return Ok(Some(converted));
        }
        if term.is_concrete() || !self.store.is_convertible(&self.store.type_of(term), ty) {
            return Ok(None);
        }
        self.apply(
            Operator::Cast,
            vec![term.clone()],
            Some(ty.clone()),
            ty.clone(),
            loc,
        )
        .map(Some)
    }

    /// Like [`Self::coerce`], but `bits` are spelled out so that a `let` can replace some of them.
    pub(super) fn coerce_for_field(
        &mut self,
        term: &Term,
        ty: &Type,
        loc: Loc,
    ) -> Result<Option<Term>> {
        Ok(match (self.coerce(term, ty, loc)?, ty) {
            (Some(value), &Type::Bits(width)) if !matches!(value.kind(), Kind::Bits(_)) => {
                let bits = (0..width).map(|index| self.bit_of(&value, index)).collect();
                Some(self.make(Kind::Bits(bits), loc)?)
            }
            (value, _) => value,
        })
    }

    pub(super) fn bit_of(&self, term: &Term, index: u32) -> Term {
        match term.kind() {
            Kind::Int(value) => Term::bit(index < 64 && value >> index & 1 == 1),
            Kind::Bits(bits) if let Some(bit) = bits.get(index as usize) => bit.clone(),
            Kind::Unset => term.clone(),
            _ if self.store.type_of(term) == Type::Bit => term.clone(),
            _ => Term::new(Kind::BitOf(term.clone(), index)),
        }
    }
}
