; Written by toy-tblgen --gen-toy-tree-sitter. Where two patterns match, the later wins.

["(" ")" "[" "]" "{" "}" "<" ">"] @punctuation.bracket
["," ";" "."] @punctuation.delimiter
["=" "-"] @operator
["def" "return" "struct" "var"] @keyword

(comment) @comment
(number) @number
(type_name) @type
(identifier) @variable
(parameter name: (identifier) @variable.parameter)
(field_declaration name: (identifier) @property)
(field_access field: (identifier) @property)
(function_definition name: (identifier) @function)
(call function: (identifier) @function.call)
(binary_expression operator: _ @operator)
(unary_expression operator: _ @operator)
((call function: (identifier) @function.builtin)
  (#any-of? @function.builtin "exp" "log" "matmul" "max" "min" "print" "sqrt" "sum" "tanh" "transpose"))
