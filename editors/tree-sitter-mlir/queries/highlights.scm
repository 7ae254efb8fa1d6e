; Written by toy-tblgen --gen-tree-sitter. Where two patterns match, the later wins.

["(" ")" "[" "]" "{" "}" "<" ">" "{-#" "#-}"] @punctuation.bracket
["," ":"] @punctuation.delimiter
["=" "->" "+" "-" "*"] @operator
["floordiv" "ceildiv" "mod"] @keyword.operator

(comment) @comment
(op_name) @function.builtin
(keyword) @keyword
(value) @variable
(block_name) @label
(symbol) @function
(identifier) @variable
(block_argument name: (value) @variable.parameter)
(named_attribute name: (identifier) @property)
(metadata_entry name: (identifier) @property)

(scalar_type) @type.builtin
["tensor" "memref" "vector" "complex" "tuple"] @type.builtin
(type_alias) @type
(dialect_type name: (dialect_name) @type)
(shape) @number
(dimension) @number

(string) @string
(integer) @number
(float) @number.float
[(boolean) (unit)] @constant.builtin
(attribute_alias) @attribute
(dialect_attribute name: (dialect_name) @attribute)
["affine_map" "affine_set" "array" "dense" "dense_resource" "distinct" "loc" "sparse" "strided"] @attribute
