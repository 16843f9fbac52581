# TurboFan, V8's optimising compiler.
v8.tier := --no-liftoff
sut.back_end := turbofan
sut.second_way := v8-liftoff
include home/mk/sut/nodejs/common.inc
