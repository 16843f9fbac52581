# BBQ, JavaScriptCore's baseline compiler.
jsc.tier := --useOMGJIT=0
sut.back_end := bbq
sut.second_way := jsc
include home/mk/sut/jsc/common.inc
