//! Calls of functions and of intrinsics.

use toy_ir::{Annotation, Attr, Ir, Op, Result, Type, Types, Value};
use toy_opdefs::llvm::{
    self, AssumeOp, CallOp, ConstrainedFPTruncIntr, MaskedGather, MaskedLoadOp, PointerType,
    TailCallKind,
};

use super::function::Body;
use super::spelling::Quoted;

impl Body<'_, '_> {
    pub(super) fn call(&mut self, op: CallOp) -> Result {
        let ir = self.exporter.ir;
        if op.tail_call_kind(ir) != TailCallKind::None {
            write!(self.exporter.out, "{} ", op.tail_call_kind(ir));
        }
        self.exporter.out.push("call");
        self.exporter.flags(*op);
        self.exporter.convention(op.c_conv(ir));
        self.exporter.parameter_attributes(op.res_attrs(ir), 0)?;
        let stated = op
            .var_callee_type(ir)
            .or(op.result(ir).map(|result| result.ty(ir)));
        let ty = self.exporter.ty(stated.unwrap_or_else(|| llvm::void(ir)))?;
        write!(self.exporter.out, " {ty} ");
        match op.callee_attr(ir) {
            Some(callee) => self.exporter.symbol(callee)?,
            None => self.value(op.operand(ir, 0))?,
        }
        self.exporter.out.push("(");
        self.arguments(op.arguments(ir), op.arg_attrs(ir), None)?;
        self.exporter.out.push(")");
        self.exporter.function_flags(*op);
        self.bundles(&op.op_bundle_operands(ir), op.op_bundle_tags(ir))
    }

    pub(super) fn intrinsic(&mut self, op: Op, intrinsic: Annotation) -> Result {
        let ir = self.exporter.ir;
        let assume = op.cast::<AssumeOp>(ir);
        let operands = &op.operands(ir)[..assume.map_or(op.operands(ir).len(), |_| 1)];
        let result = op
            .results(ir)
            .next()
            .map_or_else(|| llvm::void(ir), |result| result.ty(ir));
        let mut name = intrinsic.string("name").unwrap_or_default().to_owned();
        for overload in intrinsic.string("overloads").unwrap_or_default().chars() {
            let operand = overload
                .to_digit(10)
                .map(|index| operands[index as usize].ty(ir));
            name = name + "." + &self.exporter.suffix(operand.unwrap_or(result));
        }

        let result = self.exporter.ty(result)?;
        self.exporter.out.push("call");
        self.exporter.flags(op);
        (self.exporter).parameter_attributes(property(ir, op, "res_attrs"), 0)?;
        write!(self.exporter.out, " {result} @{name}(");
        let alignment = property(ir, op, "alignment").and_then(|it| it.as_i64(ir));
        self.arguments(operands, property(ir, op, "arg_attrs"), alignment)?;
        let (immediates, metadata) = self.immediates(op)?;
        self.exporter.out.push(")");
        let is_nontemporal = property(ir, op, "nontemporal").is_some();
        (self.exporter.out).push_if(is_nontemporal, ", !nontemporal !{i32 1}");
        if let Some(assume) = assume.filter(|assume| assume.op_bundle_tags(ir).is_some()) {
            // LLVM takes bundles only beside the condition `true`.
            write!(self.exporter.out, "\n  call void @{name}(i1 true)");
            self.bundles(&assume.op_bundle_operands(ir), assume.op_bundle_tags(ir))?;
        }

        let exporter = &mut *self.exporter;
        if !exporter.intrinsics.contains_key(&name)
            && exporter
                .module
                .symbol(ir, Attr::string(ir, &name))
                .is_none()
        {
            let inputs = exporter.type_list(&[ir.types_of(operands), immediates].concat())?;
            let rest = ", metadata".repeat(metadata);
            let declaration = format!("declare {result} @{name}({inputs}{rest})");
            exporter.intrinsics.insert(name, declaration);
        }
        Ok(())
    }

    /// Writes the arguments that follow an intrinsic's operands. Returns the types of those that
    /// are constants, and how many are metadata.
    fn immediates(&mut self, op: Op) -> Result<(Types, usize)> {
        let (ir, mut types) = (self.exporter.ir, Types::new());
        if let Some(op) = op.cast::<ConstrainedFPTruncIntr>(ir) {
            let (mode, exceptions) = (op.roundingmode(ir), op.fp_exception_behavior(ir));
            write!(
                self.exporter.out,
                r#", metadata !"round.{mode}", metadata !"fpexcept.{exceptions}""#
            );
            return Ok((types, 2));
        }
        let is_masked_read = op.is::<MaskedLoadOp>(ir) || op.is::<MaskedGather>(ir);
        if is_masked_read && op.operands(ir).len() == 2 {
            types.push(op.result_at(ir, 0).ty(ir));
            let text = self.exporter.ty(types[0])?;
            write!(self.exporter.out, ", {text} poison");
        }
        let numbers = properties(ir, op)
            .filter(|&(name, attr)| name != "alignment" && attr.as_int(ir).is_some());
        for (attr, ty) in numbers.filter_map(|(_, attr)| Some((attr, attr.ty(ir)?))) {
            let text = self.exporter.ty(ty)?;
            write!(self.exporter.out, ", {text} ");
            self.exporter.constant(attr, ty)?;
            types.push(ty);
        }
        Ok((types, 0))
    }

    /// The `alignment` is that of the addresses that stand before a mask.
    fn arguments(
        &mut self,
        values: &[Value],
        attributes: Option<Attr>,
        alignment: Option<i64>,
    ) -> Result {
        let ir = self.exporter.ir;
        let aligned = values.windows(2).position(|pair| {
            let [address, mask] = [pair[0], pair[1]].map(|it| it.ty(ir).element_or_self(ir));
            PointerType::cast(ir, address).is_some() && mask == Type::I1
        });
        for (index, &value) in values.iter().enumerate() {
            let ty = self.exporter.ty(value.ty(self.exporter.ir))?;
            self.exporter.out.separate(index);
            self.exporter.out.push(&ty);
            self.exporter.parameter_attributes(attributes, index)?;
            (self.exporter).alignment(" ", alignment.filter(|_| aligned == Some(index)));
            self.exporter.out.push(" ");
            self.value(value)?;
        }
        Ok(())
    }

    fn bundles(&mut self, bundles: &[&[Value]], tags: Option<Attr>) -> Result {
        let ir = self.exporter.ir;
        let tags = tags.and_then(|tags| tags.as_array(ir)).unwrap_or_default();
        for (index, (tag, values)) in tags.iter().zip(bundles).enumerate() {
            let (before, tag) = (if index == 0 { " [ " } else { ", " }, tag.as_bytes(ir));
            write!(
                self.exporter.out,
                "{before}{}(",
                Quoted(tag.unwrap_or_default())
            );
            self.arguments(values, None, None)?;
            self.exporter.out.push(")");
        }
        self.exporter.out.push_if(!bundles.is_empty(), " ]");
        Ok(())
    }
}

/// The op's properties that are set, by name.
fn properties(ir: &Ir, op: Op) -> impl Iterator<Item = (&str, Attr)> {
    let declared = op.kind(ir).decl().properties.iter();
    (declared.zip(op.properties(ir))).filter_map(|(property, &value)| Some((property.name, value?)))
}

/// A discardable attribute of the same name does not count.
fn property(ir: &Ir, op: Op, name: &str) -> Option<Attr> {
    properties(ir, op).find_map(|(own, value)| (own == name).then_some(value))
}
