//! The `builtin` dialect, which every [`Context`](crate::Context) knows.

use crate::{Attr, Block, Builder, Fold, Folded, Ir, Location, OpView, Result, Value, Verify};

crate::include_td!("src/builtin/Builtin.td");

impl ModuleOp {
    /// Makes a module with an empty body, in no block.
    pub fn empty(ir: &mut Ir, location: Location) -> Self {
        let module = Self::create(Builder::new(ir).locate(location));
        ir.append_block(module.body_region(ir));
        module
    }

    /// The block that holds its ops.
    pub fn body(self, ir: &Ir) -> Block {
        self.body_region(ir)
            .entry(ir)
            .expect("a valid module has a block")
    }
}

impl Verify for ModuleOp {
    fn verify(self, ir: &Ir) -> Result {
        let mut names = self
            .op()
            .attributes(ir)
            .iter()
            .filter_map(|entry| entry.name.as_bytes(ir));
        let Some(name) = names.find(|name| !name.contains(&b'.')) else {
            return Ok(());
        };
        let name = String::from_utf8_lossy(name);
        let message =
            format!("can only contain attributes with dialect-prefixed names, found: '{name}'");
        Err(self.op().error(ir, message))
    }
}

impl Fold for UnrealizedConversionCastOp {
    /// A cast to the same types gives its inputs, and a cast back gives the inputs of the first.
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (inputs, wanted) = (self.inputs(ir), self.op().result_types(ir));
        let stand_in = |values: &[Value]| {
            // In a graph region, casts can form a cycle.
            let is_own = |value: &Value| value.defining_op(ir) == Some(self.op());
            let fits = ir.types_of(values) == wanted && !values.iter().any(is_own);
            fits.then(|| Folded::Each(values.iter().copied().map(Folded::Value).collect()))
        };
        stand_in(inputs).or_else(|| {
            let first = inputs.first()?.defined_by::<Self>(ir)?;
            first
                .outputs(ir)
                .eq(inputs.iter().copied())
                .then(|| stand_in(first.inputs(ir)))?
        })
    }
}
