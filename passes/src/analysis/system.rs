//! Systems of linear constraints over the integers, and a test that one has no solution.
//!
//! Equalities are eliminated exactly. Inequalities go through Fourier-Motzkin elimination, tightened
//! to integers at each step. So "no solution" is a proof, while "maybe" may be a false alarm.

use smallvec::SmallVec;

/// Past this many inequalities the answer is "maybe".
const MAX_ROWS: usize = 400;

/// A constant, then the coefficient of each unknown. Missing coefficients are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Linear(SmallVec<[i64; 12]>);

impl Linear {
    pub(crate) fn constant(value: i64) -> Self {
        Self(SmallVec::from_slice(&[value]))
    }

    /// `self + factor * other`, unless that overflows.
    pub(crate) fn plus(mut self, factor: i64, other: &Self) -> Option<Self> {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        for (sum, &term) in self.0.iter_mut().zip(&other.0) {
            *sum = sum
                .checked_add(term.checked_mul(factor)?)
                .filter(|&sum| sum != i64::MIN)?;
        }
        Some(self)
    }

    /// Its value, if it has no unknowns.
    pub(crate) fn as_constant(&self) -> Option<i64> {
        (self.divisor() == 0).then(|| self.at(0))
    }

    fn at(&self, column: usize) -> i64 {
        self.0.get(column).copied().unwrap_or(0)
    }

    /// The greatest common divisor of the coefficients.
    fn divisor(&self) -> i64 {
        let gcd = |mut a: i64, mut b: i64| {
            while b != 0 {
                (a, b) = (b, a % b);
            }
            a
        };
        self.0
            .iter()
            .skip(1)
            .fold(0, |divisor, coefficient| gcd(divisor, coefficient.abs()))
    }

    /// Divides by [`Self::divisor`], rounding the constant down, which keeps the integers at which
    /// it is not negative.
    fn tighten(&mut self) {
        let divisor = self.divisor().max(1);
        self.0
            .iter_mut()
            .for_each(|number| *number = number.div_euclid(divisor));
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct System {
    unknowns: usize,
    /// These are zero.
    equalities: Vec<Linear>,
    /// These are not negative.
    inequalities: Vec<Linear>,
}

impl System {
    pub(crate) fn unknown(&mut self) -> Linear {
        self.unknowns += 1;
        let mut unknown = Linear(smallvec::smallvec![0; self.unknowns + 1]);
        unknown.0[self.unknowns] = 1;
        unknown
    }

    /// Requires `left == right`. A constraint that overflows is left out, which loses no solution.
    pub(crate) fn equate(&mut self, left: &Linear, right: &Linear) {
        self.equalities.extend(left.clone().plus(-1, right));
    }

    /// Requires `low + gap <= high`.
    pub(crate) fn order(&mut self, low: &Linear, gap: i64, high: &Linear) {
        self.inequalities.extend(
            high.clone()
                .plus(-1, low)
                .and_then(|row| row.plus(-1, &Linear::constant(gap))),
        );
    }

    /// False only if it is certain that no integers satisfy the system.
    pub(crate) fn may_have_solution(self) -> bool {
        self.solve().unwrap_or(true)
    }

    fn solve(mut self) -> Option<bool> {
        while let Some(equality) = self.equalities.pop() {
            if !self.eliminate_equality(equality)? {
                return Some(false);
            }
        }
        let mut rows = self.inequalities;
        loop {
            rows.iter_mut().for_each(Linear::tighten);
            if rows
                .iter()
                .any(|row| row.as_constant().is_some_and(|constant| constant < 0))
            {
                return Some(false);
            }
            rows.retain(|row| row.as_constant().is_none());
            rows.sort_unstable();
            rows.dedup();
            let count = |column: usize, sign: i64| {
                rows.iter()
                    .filter(|row| row.at(column).signum() == sign)
                    .count()
            };
            let used =
                (1..=self.unknowns).filter(|&column| rows.iter().any(|row| row.at(column) != 0));
            let Some(column) = used.min_by_key(|&column| count(column, 1) * count(column, -1))
            else {
                return Some(true);
            };
            if rows.len() + count(column, 1) * count(column, -1) > MAX_ROWS {
                return None;
            }
            let (bounds, mut rest): (Vec<Linear>, Vec<Linear>) =
                rows.into_iter().partition(|row| row.at(column) != 0);
            for lower in bounds.iter().filter(|row| row.at(column) > 0) {
                for upper in bounds.iter().filter(|row| row.at(column) < 0) {
                    rest.push(
                        Linear::default()
                            .plus(-upper.at(column), lower)?
                            .plus(lower.at(column), upper)?,
                    );
                }
            }
            rows = rest;
        }
    }

    /// Changes the unknowns as Euclid's algorithm would, until one has the coefficient 1 or -1, and
    /// then substitutes for it. Says whether the equality can hold.
    fn eliminate_equality(&mut self, mut equality: Linear) -> Option<bool> {
        match equality.divisor() {
            0 => return Some(equality.at(0) == 0),
            divisor if equality.at(0) % divisor != 0 => return Some(false),
            _ => equality.tighten(),
        }
        loop {
            let columns = (1..equality.0.len()).filter(|&column| equality.at(column) != 0);
            let pivot = columns.min_by_key(|&column| equality.at(column).abs())?;
            let coefficient = equality.at(pivot);
            // What the pivot's unknown loses: itself too, if the equality gives its value.
            let mut change = Linear(
                equality
                    .0
                    .iter()
                    .map(|number| number / coefficient)
                    .collect(),
            );
            change.0[pivot] = i64::from(coefficient.abs() == 1);
            for row in self
                .equalities
                .iter_mut()
                .chain(&mut self.inequalities)
                .chain([&mut equality])
            {
                let factor = -row.at(pivot);
                if factor != 0 {
                    *row = std::mem::take(row).plus(factor, &change)?;
                }
            }
            if coefficient.abs() == 1 {
                return Some(true);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Linear, System};

    #[test]
    fn no_solution_is_never_claimed_wrongly_and_seldom_missed() {
        let mut random = fastrand::Rng::with_seed(3);
        let (mut empty, mut proved) = (0, 0);
        for _ in 0..1500 {
            let mut system = System::default();
            for _ in 0..3 {
                let unknown = system.unknown();
                system.order(&Linear::constant(-4), 0, &unknown);
                system.order(&unknown, 0, &Linear::constant(4));
            }
            let mut row = || Linear((0..4).map(|_| random.i64(-7..=7)).collect());
            let (zero, positive) = ([row(), row()], [row(), row()]);
            let equalities = &zero[..1 + usize::from(zero[1].at(0) > 3)];
            equalities
                .iter()
                .for_each(|row| system.equate(row, &Linear::constant(0)));
            positive
                .iter()
                .for_each(|row| system.order(&Linear::constant(0), 0, row));
            let is_solved = (0..729).any(|point: i64| {
                let value = |row: &Linear| {
                    row.at(0)
                        + row.at(1) * (point % 9 - 4)
                        + row.at(2) * (point / 9 % 9 - 4)
                        + row.at(3) * (point / 81 - 4)
                };
                equalities.iter().all(|row| value(row) == 0)
                    && positive.iter().all(|row| value(row) >= 0)
            });
            let maybe = system.may_have_solution();
            assert!(maybe || !is_solved);
            empty += usize::from(!is_solved);
            proved += usize::from(!maybe);
        }
        assert!(
            empty > 200 && proved * 10 > empty * 8,
            "{proved} of {empty}"
        );
    }
}
