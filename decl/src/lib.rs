//! The descriptors that TableGen declarations compile to.
