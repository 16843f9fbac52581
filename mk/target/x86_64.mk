target.title := x86-64
target.cpu := x86_64
include home/mk/target/linux.inc
