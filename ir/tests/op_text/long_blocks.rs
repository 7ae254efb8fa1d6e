//! Long blocks are read and verified on several threads, with the outcome of one thread.

use toy_ir::text::{PrintOptions, print_op};
use toy_ir::{Ir, Op};

use crate::{context, parse_in};

/// The text with locations, and each value's uses in their order; or the error and its notes.
fn outcome(text: &str, threaded: bool) -> Result<(String, Vec<String>), String> {
    let mut context = context();
    context.set_threaded(threaded);
    let (ir, root) = parse_in(&context, text).map_err(|error| {
        let all = [&error].into_iter().chain(error.notes());
        all.map(|it| format!("{}: {}\n", it.location().display(&context), it.message()))
            .collect::<String>()
    })?;
    let mut options = PrintOptions::default();
    options.debug_info = true;
    let mut printed = Vec::new();
    print_op(&ir, root, &options, &mut printed).unwrap();
    Ok((String::from_utf8(printed).unwrap(), uses(&ir, root)))
}

fn uses(ir: &Ir, root: Op) -> Vec<String> {
    let all = root.walk(ir).flat_map(|op| op.results(ir));
    all.flat_map(|value| value.uses(ir))
        .map(|used| format!("{} {}", used.op.location(ir).display(ir), used.index))
        .collect()
}

/// A block of some 250 KB, with `odd` in place of one of its later lines.
fn block_with(odd: &str) -> String {
    let mut text = String::from("#far = affine_map<(d) -> (d + 1)>\n\"x.f\"() ({\n");
    text += "  %v0, %pair:2 = \"x.start\"() : () -> (i8, i1, f32)\n";
    text += "  %a_very_long_name = \"x.op\"() : () -> i8\n";
    for line in 1..2000 {
        let (last, far) = (line - 1, line / 3);
        text += &format!(
            "  %v{line} = \"x.op\"(%v{last}, %v{far}, %pair#1) ({{\n  ^bb0(%inner_of_a_region: i8 loc(#later)):\n    \
             \"x.use\"(%a_very_long_name) {{m = #far}} : (i8) -> ()\n  }}) : (i8, i8, f32) -> i8\n"
        );
        if line == 1500 {
            text += &format!("{odd}\n");
        }
    }
    text + "}) : () -> ()\n#later = loc(\"there\":1:2)\n"
}

fn same_either_way(text: &str) -> Result<String, String> {
    let threaded = outcome(text, true);
    assert!(threaded == outcome(text, false));
    threaded.map(|(printed, _)| printed)
}

#[test]
fn valid_blocks_are_read_alike() {
    for odd in [
        "",
        "// a comment\n\n\"x.op\"() : () -> ()",
        "  \"x.ahead\"(%v1999) : (i8) -> ()",
        "  \"x.op\"() {a = distinct[0]<>, b = distinct[0]<>} : () -> ()",
        "  \"x.br\"()[^next] : () -> ()\n^next:",
        "  \"x.op\"() {a = #x<\n  %not = an op>} : () -> ()",
    ] {
        let printed = same_either_way(&block_with(odd)).unwrap();
        assert_eq!(printed.matches("x.use").count(), 1999, "{odd}");
    }
    same_either_way(&block_with("").replace('\n', "\r\n")).unwrap();
    same_either_way(&block_with("").replace("  ", "")).unwrap();
}

#[test]
fn errors_are_found_alike() {
    for (odd, message) in [
        ("  %v3 = \"x.op\"() : () -> i8", "redefinition"),
        (
            "  %a_very_long_name = \"x.op\"() : () -> i8",
            "redefinition",
        ),
        ("  \"x.op\"() ({^b(%v3: i8):}) : () -> ()", "redefinition"),
        ("  \"x.op\"(%v3) : (i1) -> ()", "expects different type"),
        ("  \"x.op\"(%pair#2) : (i1) -> ()", "invalid result number"),
        ("  \"x.op\"(%nowhere) : (i1) -> ()", "undeclared SSA value"),
        ("  \"x.op\"() : () -> () loc(#never)", "never defined"),
        ("  \"x.op\"(", "expected"),
    ] {
        let error = same_either_way(&block_with(odd)).unwrap_err();
        assert!(error.contains(message), "{odd}: {error}");
    }
}

/// The lines of `count` ops, none indented.
fn filler(count: usize) -> String {
    "\"x.op\"() {long_enough_to_fill_a_piece_with_few_ops} : () -> ()\n".repeat(count)
}

#[test]
fn an_op_may_go_on_after_a_long_comment() {
    let comment = "// nothing\n".repeat(8000);
    for rest in [" loc(\"far\":1:1)", "loc(\"far\":1:1)"] {
        let text = format!("{0}{comment}{rest}\n{0}", filler(1500));
        assert!(same_either_way(&text).unwrap().contains("\"far\":1:1"));
    }
}

#[test]
fn nested_blocks_are_not_read_once_for_each_level() {
    let level = format!("\"x.r\"() ({{\n{}", filler(1200));
    let error = same_either_way(&(level.repeat(100) + "?")).unwrap_err();
    assert!(
        error.contains(":120100:63): expected operation name"),
        "{error}"
    );
}

#[test]
fn a_type_that_was_seen_before_still_counts_towards_the_nesting() {
    let op = "\"x.op\"() : () -> tuple<tuple<tuple<i1>>>\n";
    let depth = toy_ir::text::MAX_NESTING - 2;
    let (open, close) = ("\"x.r\"() ({".repeat(depth), "}) : () -> ()".repeat(depth));
    let text = format!("{op}{}{open}{op}{close}", filler(2000));
    let thread = std::thread::Builder::new().stack_size(toy_ir::STACK_SIZE);
    let read = thread.spawn(move || same_either_way(&text)).unwrap();
    assert!(
        read.join()
            .unwrap()
            .unwrap_err()
            .contains("nesting is deeper")
    );
}

#[test]
fn nested_large_scopes_are_not_verified_twice_for_each_level() {
    let ops = "\"x.op\"() : () -> ()\n".repeat(4100);
    let open = format!("demo.func @f() {{\n{ops}builtin.module {{\n").repeat(24);
    let close = "}\n\"demo.end\"() : () -> ()\n}\n".repeat(24);
    let text = format!("{open}\"demo.fixed\"() : () -> ()\n{close}");
    let (ir, module) = parse_in(&context(), text).unwrap();
    let fault = toy_ir::verify(&ir, module).unwrap_err();
    assert!(
        fault.message().contains("one result"),
        "{}",
        fault.message()
    );
}

#[test]
fn symbols_and_aliases_of_every_piece_are_known() {
    let function = |n| {
        let map = n % 700;
        format!(
            "demo.func private @f{n}(i1 {{a.b}}) attributes {{a.m = affine_map<() -> ({map})>}}\n"
        )
    };
    let text: String = (0..5000).map(function).collect();
    assert!(
        same_either_way(&text)
            .unwrap()
            .contains("#map699 = affine_map<() -> (699)>")
    );
    let (ir, module) = parse_in(&context(), text.as_str()).unwrap();
    let last = module.symbol(&ir, toy_ir::Attr::string(&ir, "f4999"));
    assert_eq!(last, module.region_at(&ir, 0).ops(&ir).last());
    let plain = module.display(&ir).to_string();
    let (ir, module) = parse_in(context().set_threaded(false), text).unwrap();
    assert!(plain == module.display(&ir).to_string());
}

#[test]
fn long_functions_are_verified_alike() {
    let end = "\"demo.end\"() : () -> ()";
    for (odd, last, message) in [
        ("", end, None),
        (
            "\"x.op\"(%v4999) : (i8) -> ()",
            end,
            Some("does not dominate"),
        ),
        (
            "\"x.op\"(%outer) : (i8) -> ()",
            end,
            Some("outside the region"),
        ),
        (
            "\"x.op\"() ({\"demo.fixed\"() : () -> ()}) : () -> ()",
            end,
            Some("one result"),
        ),
        (end, end, Some("must be the last")),
        (
            "",
            "%x = \"demo.fixed\"() : () -> i1",
            Some("no terminator"),
        ),
    ] {
        let line = |n| {
            format!(
                "%v{n} = \"x.op\"() : () -> i8\n{}",
                if n == 4500 { odd } else { "" }
            )
        };
        let body: String = (0..5000).map(line).collect();
        let text = format!("%outer = \"x.op\"() : () -> i8\ndemo.func @f() {{\n{body}{last}\n}}");
        let [threaded, serial] = [true, false].map(|threaded| {
            let (ir, module) = parse_in(context().set_threaded(threaded), text.as_str()).unwrap();
            let fault = toy_ir::verify(&ir, module).err()?;
            Some(format!(
                "{}: {}",
                fault.location().display(&ir),
                fault.message()
            ))
        });
        assert_eq!(threaded, serial);
        assert_eq!(threaded.is_some(), message.is_some(), "{threaded:?}");
        assert!(
            threaded
                .unwrap_or_default()
                .contains(message.unwrap_or_default())
        );
    }
}
