#!/bin/bash
# usage: relay.sh FIRMWARE
# Runs RUNNER in the user's folder, with the firmware's path in the place of {}, or else at its end.
set -eu
FIRMWARE=$(realpath -- "$1")
export FIRMWARE
cd -- "$START"
[[ $RUNNER == *{}* ]] || RUNNER+=' {}'
eval "exec ${RUNNER//\{\}/\"\$FIRMWARE\"}"
