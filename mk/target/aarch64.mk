target.title := aarch64
target.cpu := aarch64
include home/mk/target/linux.inc
