# LLVM, in a library that was built with it.
sut.back_end := llvm
sut.second_way := wasmer
include home/mk/sut/wasmer/common.inc
