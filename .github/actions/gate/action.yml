name: wastgate
description: Grade a WebAssembly compiler by running what it emits, and gate on a baseline
inputs:
  settings:
    description: Settings beyond those of wastgate.mk, as VARIABLE=value, one to a line
    default: ""
  bare-metal:
    description: Whether to install the tools for Cortex-M and RV32
    default: "false"
  artifact:
    description: The name under which the reports are uploaded
    default: wastgate-report
runs:
  using: composite
  steps:
    - name: Install wastgate
      shell: bash
      env:
        BOARDS: ${{ inputs.bare-metal == 'true' && 'deps-bare-metal' || '' }}
      run: |
        make -C "$GITHUB_ACTION_PATH/../../.." deps $BOARDS install \
          PREFIX="$RUNNER_TEMP/wastgate" OUT="$RUNNER_TEMP/wastgate-build"
        echo "$RUNNER_TEMP/wastgate/bin" >>"$GITHUB_PATH"
    - name: Grade
      shell: bash
      env:
        SETTINGS: ${{ inputs.settings }}
      run: |
        mapfile -t settings < <(grep . <<<"$SETTINGS")
        wastgate check "${settings[@]}" OUT="$RUNNER_TEMP/wastgate-out"
    - name: Explain the first new failures
      if: failure()
      shell: bash
      run: wastgate explain-new OUT="$RUNNER_TEMP/wastgate-out"
    - uses: actions/upload-artifact@v4
      if: always()
      with:
        name: ${{ inputs.artifact }}
        path: |
          ${{ runner.temp }}/wastgate-out/*.*
          ${{ runner.temp }}/wastgate-out/explained
