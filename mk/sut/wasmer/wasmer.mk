# Cranelift, its default compiler.
sut.back_end := cranelift
sut.second_way := wasmer-singlepass
include home/mk/sut/wasmer/common.inc
