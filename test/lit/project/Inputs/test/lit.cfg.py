"""Foo's tests.
config.unsupported = True would skip them all."""
import os
import lit.formats
from lit.llvm import llvm_config

config.name = "Foo"
config.test_format = lit.formats.ShTest(not llvm_config.use_lit_shell)
config.test_source_root = os.path.dirname(__file__)
config.suffixes = [".mlir"]
config.excludes = [
    "CMakeLists.txt",  # It is no test.
    'Examples',
]
config.substitutions.append(("%shlibext", config.llvm_shlib_ext))
config.substitutions.append(("%tidy", "--cse --canonicalize"))
config.available_features.add("foo-folds")
config.environment["FILECHECK_OPTS"] = "-enable-var-scope"

llvm_config.with_system_environment(["HOME", "TMP"])
llvm_config.with_environment("PATH", config.llvm_tools_dir, append_path=True)
llvm_config.use_default_substitutions()
folders = [os.path.join(config.foo_build, "bin"), config.llvm_tools_dir]
llvm_config.add_tool_substitutions(["foo-opt", "mlir-opt"], folders)
