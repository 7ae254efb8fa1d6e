//! Floats of every type keep their bits through text.

use fastrand::Rng;
use toy_ir::{Attr, Context, Float, FloatKind};

/// Any bits, a number near one, a number near zero, or a number with a short decimal form.
fn random_float(rng: &mut Rng, kind: FloatKind) -> Float {
    let bits = match rng.u8(..4) {
        0 => rng.u128(..),
        1 => Float::from_f64(kind, 1.0).to_bits() ^ rng.u128(..1 << kind.precision()),
        2 => rng.u128(..1 << kind.precision()),
        _ => {
            let text = format!("{}.0e{}", rng.i32(-999..999), rng.i32(-9..9));
            Float::from_decimal(kind, &text).unwrap().to_bits()
        }
    };
    Float::from_bits(kind, bits)
}

#[test]
fn printed_floats_read_back_wherever_they_stand() {
    let (context, mut rng) = (Context::new(), Rng::with_seed(3));
    for &kind in FloatKind::ALL {
        for _ in 0..150 {
            let [a, b] =
                [(); 2].map(|()| format!("0x{:X}", random_float(&mut rng, kind).to_bits()));
            let ty = kind.name();
            let mut texts = vec![
                format!("{a} : {ty}"),
                format!("dense<{a}> : vector<3x{ty}>"),
                format!("dense<[{a}, {b}]> : tensor<2x{ty}>"),
                format!("dense<({a}, {b})> : tensor<complex<{ty}>>"),
                format!("sparse<[[0], [2]], [{a}, {b}]> : tensor<4x{ty}>"),
            ];
            if kind.width() % 8 == 0 {
                texts.push(format!("array<{ty}: {a}, {b}>"));
            }
            for text in texts {
                let attr = Attr::parse(&context, &text).unwrap();
                let printed = attr.display(&context).to_string();
                let again = Attr::parse(&context, &printed).unwrap();
                assert_eq!(again, attr, "{text} was printed as {printed}");
            }
        }
    }
}

#[track_caller]
fn bits(text: &str) -> u128 {
    let context = Context::new();
    let attr = Attr::parse(&context, text).unwrap();
    attr.as_float(&context).unwrap().to_bits()
}

#[test]
fn a_wide_literal_is_the_nearest_value_of_its_type() {
    assert_eq!(bits("0.1 : f80"), 0x3FFB_CCCC_CCCC_CCCC_CCCD);
    assert_eq!(
        bits("-0.1 : f128"),
        0xBFFB_9999_9999_9999_9999_9999_9999_999A
    );
    assert_eq!(bits("-0.0 : f80"), 1 << 79);
    assert_eq!(
        bits("1.18973149535723176502E+4932 : f80"),
        0x7FFE_FFFF_FFFF_FFFF_FFFF
    );
    assert_eq!(bits("6.5e-4966 : f128"), 1);
    assert_eq!(bits("1.0e99999999999999999999 : f128"), 0x7FFF << 112);
    assert_eq!(bits("1.0e-99999999999999999999 : f128"), 0);
}

#[test]
fn every_digit_of_a_long_literal_counts() {
    // 2^64 + 1 lies halfway between two values of `f80`.
    let (tie, zeros) = ("18446744073709551617.", "0".repeat(200_000));
    let even = 0x403F_8000_0000_0000_0000;
    assert_eq!(bits(&format!("{tie}{zeros} : f80")), even);
    assert_eq!(bits(&format!("{tie}{zeros}1 : f80")), even + 1);
    assert_eq!(bits(&format!("0.{zeros}1e200001 : f128")), 0x3FFF << 112);
}
