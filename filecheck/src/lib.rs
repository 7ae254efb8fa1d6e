//! FileCheck and a lit-style RUN-line runner, as a library.
