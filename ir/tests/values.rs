//! Numbers, affine expressions, dense elements and shaped types.

use fastrand::Rng;
use rustc_apfloat::ieee::{
    BFloat, Float8E4M3FN, Float8E5M2, Half, Quad, Single, X87DoubleExtended,
};
use rustc_apfloat::{Float as _, FloatConvert};
use toy_ir::affine::{AffineExpr, AffineMap, AffineOperator};
use toy_ir::{Attr, Context, DYNAMIC, Float, FloatKind, Int, Location, Rounding, Type};

#[test]
fn integers_agree_with_128_bit_arithmetic() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..5000 {
        let width = [1, 2, 7, 32, 63, 64, 65, 100, 127][rng.usize(..9)];
        let wrap = |value: i128| value << (128 - width) >> (128 - width);
        let int = |value: i128| Int::from_le_bytes(width, &value.to_le_bytes());
        let fitting = |value: Option<i128>| value.filter(|&value| wrap(value) == value).map(int);
        let [a, b] = [(); 2].map(|()| wrap(rng.i128(..) >> rng.u32(..128)));
        let (x, y) = (int(a), int(b));
        assert_eq!(x.to_string(), a.to_string());
        assert_eq!(&x * &y, int(a.wrapping_mul(b)));
        assert_eq!(&x ^ &y, int(a ^ b));
        assert_eq!(x.cmp_signed(&y), a.cmp(&b));
        assert_eq!(x.checked_add_signed(&y), fitting(a.checked_add(b)));
        assert_eq!(x.checked_sub_signed(&y), fitting(a.checked_sub(b)));
        assert_eq!(x.checked_mul_signed(&y), fitting(a.checked_mul(b)));
        assert_eq!(x.div_signed(&y), fitting(a.checked_div(b)));
        assert_eq!(x.rem_signed(&y), fitting(a.checked_rem(b)));
        let floor = |a: i128| (a * b.signum()).checked_div_euclid(b.abs());
        assert_eq!(x.floor_div_signed(&y), fitting(floor(a)));
        assert_eq!(
            x.ceil_div_signed(&y),
            fitting(floor(-a).map(|value| -value))
        );
        let amount = rng.u32(..width);
        assert_eq!(x.shift_left(amount), int(a << amount));
        assert_eq!(x.shift_right_signed(amount), int(a >> amount));
        assert_eq!(
            Float::from_signed(FloatKind::F32, &x).to_f64(),
            f64::from(a as f32)
        );
    }
}

fn agrees_with_soft_float<F>(kind: FloatKind)
where
    F: FloatConvert<Quad>,
    Quad: FloatConvert<F>,
{
    let mut rng = Rng::with_seed(2);
    for _ in 0..3000 {
        let [x, y] = [(); 2].map(|()| Float::from_bits(kind, rng.u128(..)));
        let [a, b] = [x, y].map(|float| F::from_bits(float.to_bits()));
        assert_eq!(x.is_nan(), a.is_nan());
        assert_eq!(x.compare(y), a.partial_cmp(&b));
        for (ours, theirs) in [
            (x + y, a + b),
            (x - y, a - b),
            (x * y, a * b),
            (x / y, a / b),
        ] {
            assert!(
                ours.to_bits() == theirs.value.to_bits() || ours.is_nan() && theirs.value.is_nan()
            );
        }
        if x.is_finite() {
            let widened: Quad = a.convert(&mut false).value;
            let near = widened.to_bits() ^ rng.u128(..) >> rng.u32(16..128);
            let narrowed: F = Quad::from_bits(near).convert(&mut false).value;
            let (ours, _) =
                Float::from_bits(FloatKind::F128, near).convert(kind, Rounding::NearestEven);
            assert_eq!(ours.to_bits(), narrowed.to_bits(), "{kind:?} {near:x}");
        }
    }
}

#[test]
fn floats_agree_with_soft_floats() {
    agrees_with_soft_float::<Float8E5M2>(FloatKind::F8E5M2);
    agrees_with_soft_float::<Float8E4M3FN>(FloatKind::F8E4M3FN);
    agrees_with_soft_float::<Half>(FloatKind::F16);
    agrees_with_soft_float::<BFloat>(FloatKind::BF16);
    agrees_with_soft_float::<Single>(FloatKind::F32);
    agrees_with_soft_float::<X87DoubleExtended>(FloatKind::F80);
}

#[test]
fn floats_print_in_the_first_form_that_is_exact() {
    let print = |value| Float::from_f64(FloatKind::F64, value).to_string();
    assert_eq!(print(-0.1), "-1.000000e-01");
    assert_eq!(print(1.0 / 3.0), "0.33333333333333331");
    assert_eq!(print(1234567.0), "0x4132D68700000000");
    assert_eq!(print(f64::INFINITY), "0x7FF0000000000000");
}

#[test]
fn floats_become_integers_only_if_they_fit() {
    let float = |value| Float::from_f64(FloatKind::F32, value);
    assert_eq!(float(-128.9).to_signed(8), Some(Int::signed_min(8)));
    assert_eq!(float(128.0).to_signed(8), None);
    assert_eq!(float(-0.5).to_unsigned(8), Some(Int::zero(8)));
    assert_eq!(float(-1.0).to_unsigned(8), None);
}

/// A random expression, and its value at `point`, found without simplifying.
fn random_expr(rng: &mut Rng, depth: u32, point: &[i64; 4]) -> (AffineExpr, i64) {
    use AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
    let constant = |value: i64| (value.into(), value);
    if depth == 0 {
        return match rng.u32(..5) {
            dim @ 0..2 => (AffineExpr::dim(dim), point[dim as usize]),
            input @ 2..4 => (AffineExpr::symbol(input - 2), point[input as usize]),
            _ => constant(rng.i64(-8..9)),
        };
    }
    let operator = [Add, Add, Add, Mul, Mul, Mod, FloorDiv, CeilDiv][rng.usize(..8)];
    let left = random_expr(rng, depth - 1, point);
    let right_depth = rng.u32(..depth);
    let right = match operator {
        Add => random_expr(rng, right_depth, point),
        _ if rng.u32(..6) == 0 => (AffineExpr::symbol(0), point[2]),
        Mul => constant(rng.i64(-4..5)),
        _ => constant(rng.i64(1..9)),
    };
    (
        AffineExpr::binary(operator, left.0, right.0),
        operator.apply(left.1, right.1).unwrap(),
    )
}

#[test]
fn simplifying_keeps_the_value() {
    let mut rng = Rng::with_seed(4);
    for round in 0..5000 {
        let point = [
            rng.i64(-50..50),
            rng.i64(-50..50),
            rng.i64(1..9),
            rng.i64(-50..50),
        ];
        let (expr, value) = random_expr(&mut rng, round % 6, &point);
        let map = AffineMap::new(2, 2, [expr]);
        assert_eq!(map.evaluate(&point), Some(vec![value]), "{map}");
        assert_eq!(map.simplify().evaluate(&point), Some(vec![value]), "{map}");
    }
}

#[test]
fn overflow_leaves_an_expression_alone() {
    let sum = AffineExpr::dim(0) + i64::MAX + 1;
    assert_eq!(sum.simplify().to_string(), "d0 + 9223372036854775807 + 1");
    assert_eq!(
        AffineExpr::dim(0).floor_div(-1).evaluate(&[i64::MIN], &[]),
        None
    );
}

#[test]
fn composing_puts_the_outer_symbols_first() {
    let (dim, symbol) = (AffineExpr::dim(0), AffineExpr::symbol(0));
    let outer = AffineMap::new(1, 1, [&dim * 2 - &symbol]);
    let inner = AffineMap::new(2, 1, [AffineExpr::dim(1) + symbol]);
    let composed = outer.compose(&inner).unwrap().simplify();
    assert_eq!(
        composed.to_string(),
        "(d0, d1)[s0, s1] -> (d1 * 2 - s0 + s1 * 2)"
    );
}

#[test]
fn splats_are_found_and_never_expanded() {
    let context = &Context::new();
    let pair = Type::tensor(context, &[2], Type::F32);
    assert_eq!(
        Attr::dense_f64s(context, pair, [1.0, 1.0]),
        Attr::dense_f64s(context, pair, [1.0])
    );
    let huge = pair.with_shape(context, &[1 << 40, 1 << 40]);
    let ones = Attr::dense_f64s(context, huge, [1.0]).unwrap();
    let sum = ones.zip_elements(context, ones, huge, |&a: &Float, &b| Some(a + b));
    assert_eq!(sum, Attr::dense_f64s(context, huge, [2.0]));
}

#[test]
fn memrefs_drop_their_defaults() {
    let context = &Context::new();
    let shape = [2, DYNAMIC, 4];
    let identity = Attr::affine_map(context, AffineMap::identity(3));
    let space = Attr::index(context, 0);
    let ty = Type::memref_with(context, &shape, Type::F32, Some(identity), Some(space));
    assert_eq!(ty, Type::memref(context, &shape, Type::F32));
    assert_eq!(
        ty.strides_and_offset(context).unwrap().0[..],
        [DYNAMIC, 4, 1]
    );
}

#[test]
fn shared_parts_count_each_time_they_occur() {
    let context = &Context::new();
    let doubled = (0..70).fold(Type::I1, |ty, _| Type::tuple(context, &[ty, ty]));
    let nesting = doubled.nesting(context);
    assert_eq!((nesting.depth, nesting.size), (71, u64::MAX));
}

#[test]
fn fusing_flattens_and_drops_repeats() {
    let context = &Context::new();
    let [a, b] = [1, 2].map(|line| Location::file(Attr::string(context, "f"), line, 1));
    let both = Location::fused(context, &[a, b], None);
    assert_eq!(
        Location::fused(context, &[both, Location::UNKNOWN, a], None),
        both
    );
    assert_eq!(Location::fused(context, &[a, a], None), a);
}
