// Operators of dags, and small helpers that everything else uses.
#ifndef MLIR_IR_UTILS_TD
#define MLIR_IR_UTILS_TD

def ins;
def outs;

// These mark a record for C++ generators. They have no effect.
class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }

// An argument of a method or a builder, with a default.
class CArg<string typeName, string default = ""> {
  string type = typeName;
  string defaultValue = default;
}

class StrFunc<string text> { string result = text; }

class firstCharToUpper<string text> {
  string ret = !if(!empty(text), "", !toupper(!substr(text, 0, 1)) # !substr(text, 1));
}

class snakeCaseToCamelCase<string text> {
  string ret = !interleave(!foreach(at, !range(!size(text)),
      !cond(!eq(!substr(text, at, 1), "_") : "",
            !eq(!substr("_" # text, at, 1), "_") : !toupper(!substr(text, at, 1)),
            true : !substr(text, at, 1))), "");
}

// An op, a type or an attribute.
class HasSyntax;
// Gives one that another file declares a format, in the place of its own or of its C++ parser. A type
// or an attribute can get other parameters with it.
class FormatOf<HasSyntax declaration, string format, dag newParameters = (ins)> {
  HasSyntax target = declaration;
  string assemblyFormat = format;
  dag parameters = newParameters;
}

// Data for a tool outside the engine. An op keeps each such record that one of its fields holds.
class Annotation;

#endif
