//! Bytecode holds what text does, and MLIR agrees on what it means.

use toy_ir::bytecode::Bytecode;
use toy_ir::{Attr, Context, Ir, Op, Source};

use crate::{PEER, context, examples, output_of, parse, root, text, valid_sources};

/// Uses that are out of order in each way: within and around a region, before the definition, and
/// of a value with so many that MLIR lists only those that move.
const SHUFFLED: &str = r#"
func.func @f(%a: i32, %b: i32) {
  "x.use"(%a, %b, %a, %a, %a, %a, %a, %a, %a, %a, %a) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  "x.around"(%a, %b) ({
    "x.use"(%late#1, %a, %a, %late#1) : (i32, i32, i32, i32) -> ()
    "x.use"(%b, %late#0) : (i32, i32) -> ()
    %late:2 = "x.define"(%late#1, %late#0) : (i32, i32) -> (i32, i32)
    "x.use"(%late#1) : (i32) -> ()
  }) : (i32, i32) -> ()
  return
}"#;

fn encode((ir, root): &(Ir, Op)) -> Source {
    let mut bytes = Vec::new();
    Bytecode::new(ir, *root).unwrap().write(&mut bytes).unwrap();
    Source::new("in.mlirbc", bytes)
}

/// For each value, the position of each user in the file and the operand that it is.
fn use_orders((ir, root): &(Ir, Op)) -> Vec<Vec<(usize, usize)>> {
    let positions: std::collections::HashMap<Op, usize> = root.walk(ir).zip(0..).collect();
    let operands = root.walk(ir).flat_map(|op| op.operands(ir));
    let mut seen = std::collections::HashSet::new();
    let values = operands.filter(|&&value| seen.insert(value));
    values
        .map(|value| {
            value
                .uses(ir)
                .map(|it| (positions[&it.op], it.index))
                .collect()
        })
        .collect()
}

pub(crate) fn keeps_everything() {
    let context = context();
    for source in valid_sources(&context) {
        let (name, original) = (source.name(), parse(&context, &source).unwrap());
        let copy =
            parse(&context, &encode(&original)).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(text(&copy, true), text(&original, true), "{name}");
        assert_eq!(use_orders(&copy), use_orders(&original), "{name}");
    }
}

pub(crate) fn keeps_the_order_of_uses() {
    let context = context();
    let original = parse(&context, &Source::new("in.mlir", SHUFFLED)).unwrap();
    let orders = use_orders(&original);
    assert!(orders.iter().all(|uses| !uses.iter().rev().is_sorted()));
    assert_eq!(
        use_orders(&parse(&context, &encode(&original)).unwrap()),
        orders
    );
}

/// No cut file is read, and no change to one byte makes a panic.
pub(crate) fn damage() {
    let context = context();
    let whole = std::fs::read(root().join("test/bytecode/Inputs/stored-by-mlir-6.mlirbc")).unwrap();
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for offset in 4..whole.len() {
        assert!(parse(&context, &Source::new("cut", &whole[..offset])).is_err());
        for byte in [0, whole[offset] ^ 2, rng.u8(..)] {
            let mut bytes = whole.clone();
            bytes[offset] = byte;
            if let Ok(damaged) = parse(&context, &Source::new("damaged", bytes)) {
                accepted += usize::from(!text(&damaged, true).is_empty());
            }
        }
    }
    assert!(accepted > 0);
}

pub(crate) fn limits() {
    let context = context();
    let holding = |levels: usize, copies: usize| {
        let (mut ir, root) = parse(&context, &Source::new("in.mlir", "")).unwrap();
        let nested = (0..levels).fold(Attr::UNIT, |inner, _| {
            Attr::array(&context, &vec![inner; copies])
        });
        ir.set_attribute(root, "x.nested", Some(nested));
        (ir, root)
    };
    let error = parse(&context, &encode(&holding(60, 2))).err().unwrap();
    assert!(
        error.message().contains("stand for more than the limit"),
        "{error}"
    );
    let (ir, root) = holding(4000, 1);
    let error = Bytecode::new(&ir, root).unwrap_err();
    assert!(
        error.message().contains("nests deeper than the limit"),
        "{error}"
    );
    let deepest = format!("{}{}", "module {".repeat(1024), "}".repeat(1024));
    parse(
        &context,
        &encode(&parse(&context, &Source::new("in.mlir", deepest)).unwrap()),
    )
    .unwrap();
}

fn peer(input: &Source, flag: &str) -> Source {
    output_of(PEER, &[flag], input).unwrap()
}

/// One module with each example of MLIR's own ops in a module within it.
fn all_examples(context: &Context) -> Source {
    let mut all = String::new();
    for example in examples(context)
        .iter()
        .filter(|it| !it.name().starts_with("toy."))
    {
        let (ir, root) = parse(context, example).unwrap();
        let mut options = toy_ir::text::PrintOptions::default();
        options.local_scope = true;
        let mut text = Vec::new();
        toy_ir::text::print_op(&ir, root, &options, &mut text).unwrap();
        all += &format!("module {{ {} }}\n", String::from_utf8(text).unwrap());
    }
    Source::new("examples", all)
}

pub(crate) fn with_mlir() {
    let context = context();
    let stored = Source::read(root().join("test/bytecode/stored.mlir")).unwrap();
    for source in [
        all_examples(&context),
        stored,
        Source::new("shuffled", SHUFFLED),
    ] {
        let original = parse(&context, &source).unwrap();
        let theirs = parse(&context, &peer(&source, "--emit-bytecode")).unwrap();
        assert_eq!(text(&theirs, false), text(&original, false));
        // This flag lists each value's users in their order.
        let shown = |input| {
            String::from_utf8_lossy(peer(input, "--mlir-print-value-users").bytes()).into_owned()
        };
        assert_eq!(shown(&encode(&original)), shown(&source));
        if source.name() == "shuffled" {
            assert_eq!(use_orders(&theirs), use_orders(&original));
        }
    }
}
