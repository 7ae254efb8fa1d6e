//! Interfaces of types, attributes and dialects, external models, and a dialect's own set-up.

#![allow(dead_code, unreachable_pub)]

extern crate self as interfaces;

use mail::*;
use toy_ir::builtin::ModuleOp;
use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::*;

mod depot {
    toy_ir::include_td!("tests/interfaces/depot/Depot.td");
}

mod mail {
    use toy_ir::interfaces::MemoryEffectOpInterfaceImpl;
    use toy_ir::*;

    toy_ir::include_td!("tests/interfaces/mail/Mail.td");

    pub fn has_no_regions(ir: &Ir, op: Op) -> Result {
        assert!(op.regions(ir).is_empty());
        Ok(())
    }

    impl WeighedImpl for ParcelType {
        fn weight(self, _: &Context) -> u32 {
            500
        }
    }

    impl CourierImpl for MailDialect {
        fn takes(self, ir: &Ir, op: Op) -> bool {
            op.is::<SendOp>(ir)
        }
    }

    impl PricedImpl for builtin::ModuleOp {
        fn price(self, _: &Ir) -> u32 {
            70
        }
    }

    impl MemoryEffectOpInterfaceImpl for OpenOp {
        fn computed_effects(self, ir: &Ir) -> Option<Effects> {
            let write = Effect::new(EffectKind::Write, None);
            Some(self.tears(ir).then_some(write).into_iter().collect())
        }
    }
}

#[derive(Clone, Copy)]
struct Integer(Type);

impl From<Integer> for Type {
    fn from(integer: Integer) -> Self {
        integer.0
    }
}

impl View<Type> for Integer {
    fn view(context: &Context, ty: Type) -> Option<Self> {
        ty.is_integer(context).then_some(Self(ty))
    }
}

impl WeighedImpl for Integer {
    fn weight(self, context: &Context) -> u32 {
        self.0.bit_width(context).unwrap()
    }
}

impl PricedImpl for SendOp {
    fn price(self, _: &Ir) -> u32 {
        2
    }
}

fn context() -> Context {
    let mut context = Context::new();
    context.register(mail::dialect());
    context
}

fn read(context: &Context, text: &str) -> Result<(Ir, ModuleOp, Vec<Op>), String> {
    let mut ir = Ir::new(context);
    let module = parse_source(&mut ir, &Source::new("in", text), &ParseOptions::default()).unwrap();
    verify(&ir, module).map_err(|error| error.message().to_owned())?;
    let (module, ops) = (
        module.cast(&ir).unwrap(),
        module.walk(&ir).skip(1).collect(),
    );
    Ok((ir, module, ops))
}

#[test]
fn types_attributes_and_dialects_have_methods() {
    let (ir, module, ops) = read(&context(), r#"%0 = "mail.send"() : () -> !mail.parcel"#).unwrap();
    let parcel = Weighed::cast(&ir, *ParcelType::new(&ir)).unwrap();
    assert_eq!(parcel.weight_of(&ir, 3), 1500);
    assert!(Weighed::cast(&ir, Type::I32).is_none());
    let stamp = Titled::cast(&ir, *StampAttr::new(&ir)).unwrap();
    assert_eq!(stamp.title(&ir), "#mail.stamp");
    let courier = Courier::cast(&ir, mail::dialect()).unwrap();
    assert!(courier.takes(&ir, ops[0]) && !courier.takes(&ir, *module));
    assert!(Courier::cast(&ir, depot::dialect()).is_none());
}

#[test]
fn an_external_model_serves_and_satisfies_constraints() {
    let text = r#"%0 = "mail.send"() : () -> i32"#;
    let mut context = context();
    assert!(
        read(&context, text)
            .unwrap_err()
            .contains("must be Weighed instance")
    );
    let price = |context: &Context| {
        let (ir, _, ops) = read(context, text).unwrap();
        ops[0].cast::<Priced>(&ir).unwrap().price(&ir)
    };
    context.attach::<Weighed, Integer>();
    assert_eq!(
        Weighed::cast(&context, Type::I32).unwrap().weight(&context),
        32
    );
    assert!(Weighed::cast(&context, Type::F32).is_none());
    assert_eq!(price(&context), 1);
    assert_eq!(price(context.attach::<Priced, SendOp>()), 2);
}

#[test]
fn registering_brings_dependencies_natives_and_the_initializer() {
    let (ir, module, _) = read(&context(), "").unwrap();
    assert!(ir.has_dialect("depot") && !ir.has_dialect("arith"));
    assert_eq!(ir.natives("::interfaces::mail::has_no_regions").count(), 1);
    assert_eq!(module.cast::<Priced>(&ir).unwrap().price(&ir), 70);
}

#[test]
fn a_dialect_verifies_the_attributes_that_carry_its_prefix() {
    let fault = |entry| read(&context(), &format!("module attributes {{{entry}}} {{}}")).err();
    assert_eq!(
        fault(r#"mail.to = "Oslo", mail.copies = 2, other.to = false"#),
        None
    );
    assert!(
        fault("mail.to = 3")
            .unwrap()
            .ends_with("attribute 'mail.to' failed to satisfy constraint: string attribute")
    );
    assert!(fault("mail.copies = 1.5").unwrap().ends_with("IntegerAttr"));
    assert!(
        fault("mail.urgent = false")
            .unwrap()
            .ends_with("cannot say no")
    );
}

#[test]
fn effects_may_depend_on_the_op() {
    let text = r#""mail.open"() : () -> ()  "mail.open"() <{tears}> : () -> ()"#;
    let (ir, _, ops) = read(&context(), text).unwrap();
    let facts = |op: Op| {
        (
            op.is_effect_free(&ir),
            op.is_removable(&ir),
            op.may_write(&ir),
        )
    };
    assert_eq!(
        [facts(ops[0]), facts(ops[1])],
        [(true, true, false), (false, false, true)]
    );
}
