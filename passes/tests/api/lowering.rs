use toy_ir::{Builder, Result, Types};
use toy_opdefs::llvm;
use toy_passes::Conversion;
use toy_passes::lowering::llvm::{LlvmConverter, MemRefDescriptor, State};

use crate::{read, registry, run};

#[allow(dead_code, unreachable_pub)]
pub(crate) mod peek {
    toy_ir::include_td!("tests/api/peek/Peek.td");
}

fn start(builder: &mut Builder, converter: &mut LlvmConverter, op: peek::StartOp) -> Result {
    let pointer = MemRefDescriptor(converter.adaptor(builder, op).buffer()).aligned(builder);
    converter.replace(builder, *op, [pointer]);
    Ok(())
}

fn populate(conversion: &mut Conversion<State>) {
    conversion.add(start).types().add(|_, context, ty| {
        peek::AddressType::cast(context, ty).map(|_| Types::from_elem(llvm::pointer(context), 1))
    });
}

const PROGRAM: &str = "func.func @f(%m: memref<f32>) -> !peek.address {
  %0 = peek.start %m : memref<f32>
  return %0 : !peek.address
}";

#[test]
fn a_dialect_joins_the_lowering_to_llvm() {
    let mut registry = registry();
    registry.add_lowering(peek::dialect(), &[llvm::dialect()], populate);
    for pipeline in ["lower-to-llvm", "convert-to-llvm"] {
        let (ir, module) = &mut read(PROGRAM);
        run(&registry, pipeline, ir, *module).unwrap();
        let text = module.display(ir).to_string();
        assert!(
            text.contains("-> !llvm.ptr {") && text.contains("[1] : !llvm.struct<(ptr, ptr, i64)>")
        );
        assert!(!text.contains("peek") && !text.contains("cast"), "{text}");
    }
}

#[test]
fn a_lowering_that_leads_nowhere_else_is_an_error() {
    let mut registry = registry();
    registry.add_lowering(peek::dialect(), &[peek::dialect()], populate);
    let (ir, module) = &mut read(PROGRAM);
    let error = run(&registry, "lower-to-llvm", ir, *module).unwrap_err();
    assert!(error.message().ends_with("each other's dialects: peek"));
}
