// The dlti dialect: attributes that describe a target.
#ifndef DLTI_DIALECT_TD
#define DLTI_DIALECT_TD

include "mlir/IR/AttrTypeBase.td"

def DLTI_Dialect : Dialect {
  let name = "dlti";
  let summary = "Data layouts and other facts about a target";
  let description = "Attributes only. They are read, checked and written; lowerings take an `index` to have 64 bits.";
  let rustPath = "::toy_opdefs::dlti";
  let traits = [ExactFormats, Replaceable];
  let attributeVerifier = "verify_attribute(ir, op, attribute)";
}

class DLTI_Attr<string name, string keyword, string meaning> : AttrDef<DLTI_Dialect, name> {
  let mnemonic = keyword;
  let summary = meaning;
}

def DLTI_DataLayoutEntryAttr : DLTI_Attr<"DataLayoutEntry", "dl_entry", "a key, which is a string or a type, and its value"> {
  let description = "As in `#dlti.dl_entry<index, 32>`.";
  let parameters = (ins "Attr":$key, "Attr":$value);
  let hasCustomAssemblyFormat = 1;
}

class DLTI_Table<string name, string keyword, string meaning, string example> : DLTI_Attr<name, keyword, meaning> {
  let description = "Entries with distinct keys, as in `#dlti." # keyword # "<" # example # ">`.";
  let parameters = (ins ArrayRefParameter<"Attr">:$entries);
  let customSyntax = "TABLE_SYNTAX";
  let verifier = "verify_table(context, \"" # keyword # "\", &attr.entries(context))";
}

def DLTI_DataLayoutSpecAttr : DLTI_Table<"DataLayoutSpec", "dl_spec", "how types lie in memory", "index = 32">;
def DLTI_MapAttr : DLTI_Table<"Map", "map", "any facts", "\"cores\" = 8">;
def DLTI_TargetDeviceSpecAttr
    : DLTI_Table<"TargetDeviceSpec", "target_device_spec", "facts about one device", "\"cores\" = 8">;
def DLTI_TargetSystemSpecAttr : DLTI_Table<"TargetSystemSpec", "target_system_spec", "the devices of a system",
                                           "\"CPU\" = #dlti.target_device_spec<\"cores\" = 8>">;

def DLTI_FunctionPointerAlignmentAttr
    : DLTI_Attr<"FunctionPointerAlignment", "function_pointer_alignment", "how pointers to functions are aligned"> {
  let description = "As in `#dlti.function_pointer_alignment<32, function_dependent = true>`.";
  let parameters = (ins "u64":$alignment, "bool":$function_dependent);
  let assemblyFormat = "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`";
}

#endif
