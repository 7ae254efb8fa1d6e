//! We print what MLIR prints.

use toy_ir::Source;

use crate::{PEER, context, output_of, parse, text, valid_sources};

pub(crate) fn agrees_with_mlir() {
    let (context, mut compared) = (context(), 0);
    let meaning = |source: &Source| parse(&context, source).ok().map(|it| text(&it, false));
    for source in valid_sources(&context) {
        if source.name().ends_with(".mlir")
            && let Ok(theirs) = output_of(PEER, &[], &source)
        {
            let ours = output_of(env!("CARGO_BIN_EXE_toy-opt"), &[], &source).unwrap();
            let [our_text, their_text] =
                [&ours, &theirs].map(|it| String::from_utf8_lossy(it.bytes()));
            // We may differ only where MLIR's text does not read back as the same IR, and ours does.
            let original = meaning(&source);
            if meaning(&ours) != original || meaning(&theirs) == original {
                assert_eq!(our_text, their_text, "{}", source.name());
                compared += 1;
            }
        }
    }
    assert!(compared > 200);
}
