# OMG, JavaScriptCore's optimising compiler. At the soonest it takes over from a function's second call.
jsc.tier := --thresholdForOMGOptimizeAfterWarmUp=0 --thresholdForOMGOptimizeSoon=0
sut.back_end := omg
sut.warms_up := yes
sut.second_way := jsc-bbq
include home/mk/sut/jsc/common.inc
