# Singlepass, which compiles in linear time.
sut.back_end := singlepass
sut.second_way := wasmer
include home/mk/sut/wasmer/common.inc
