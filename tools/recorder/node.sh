#!/bin/bash
# record.cjs copies this as `node` to the front of the command's PATH, beside the files that it reads.
option=$(<"${0%/*}/option")
[[ ${NODE_OPTIONS-} == *"$option"* ]] || export NODE_OPTIONS="$option ${NODE_OPTIONS-}"
exec -a node "${0%/*}/real-node" "$@"
