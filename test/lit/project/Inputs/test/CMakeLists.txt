add_lit_testsuite(check-foo "Foo tests" ${CMAKE_CURRENT_BINARY_DIR} DEPENDS foo-opt)
