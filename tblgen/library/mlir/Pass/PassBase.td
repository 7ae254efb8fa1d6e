// Passes, their options and their statistics.
#ifndef MLIR_PASS_PASSBASE_TD
#define MLIR_PASS_PASSBASE_TD

include "mlir/IR/DialectBase.td"

// `member` names the option in Rust and `key` in a pipeline. Its type is a bool, an integer, a float
// or a string, under its Rust or its C++ name.
class Option<string member, string key, string valueType, string default, string desc,
             string cppFlags = ""> {
  string cppName = member;
  string argument = key;
  string type = valueType;
  string defaultValue = default;
  string description = desc;
  string additionalOptFlags = cppFlags;
}
class ListOption<string member, string key, string valueType, string desc, string cppFlags = "">
    : Option<member, key, valueType, "", desc, cppFlags>;

class Statistic<string member, string key, string desc> {
  string cppName = member;
  string name = key;
  string description = desc;
}

class PassBase<string key, string runsOn> {
  // Its name in pipelines and flags, and other names for it.
  string argument = key;
  list<string> aliases = [];
  string anchor = runsOn;
  string summary = "";
  string description = "";
  list<Option> options = [];
  list<Statistic> statistics = [];

  // Accepted and ignored.
  code constructor = "";
  string baseClass = "";
  list<string> dependentDialects = [];
}

// A pass on any op, or on one that is named in full, as `func.func`, or by class, as `ModuleOp`.
class Pass<string key, string op = ""> : PassBase<key, op>;
// A pass on any op with the interface.
class InterfacePass<string key, string interface> : PassBase<key, interface>;
// Mixed into a pass that is a dialect's way down, into the dialects `to`. Once it is registered,
// `lower-to-llvm` and `lower-to-emitc` run it, before the passes that lower those.
class Lowers<Dialect from, list<Dialect> to> {
  Dialect lowers = from;
  list<Dialect> produces = to;
}

// These need no Rust. Each is registered with its file's dialect, and applies the patterns whose `set`
// is its own.

// Applies them, and folds, until nothing changes.
class GreedyPass<string key, string op = ""> : Pass<key, op> { string set = key; }
// Converts each op once, and types as the set's LowerType records say. It fails if an op of the
// dialects `removed` remains.
class ConversionPass<string key, list<Dialect> removed = []> : Pass<key> {
  string set = key;
  list<Dialect> illegalDialects = removed;
}
// The conversion by a dialect's Lower and LowerType records.
class LoweringPass<string key, Dialect from> : ConversionPass<key, [from]> {
  let set = "lowering:" # from.name;
  let summary = "Lower the " # from.name # " dialect";
}

#endif
