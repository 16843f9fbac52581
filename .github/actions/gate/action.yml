name: wastgate
description: Grade a WebAssembly compiler by running what it emits, and gate on a baseline
inputs:
  goal:
    description: check, or hunt
    default: check
  settings:
    description: Settings beyond those of wastgate.mk, as VARIABLE=value, one to a line
    default: ""
  bare-metal:
    description: Whether to install the tools for Cortex-M and RV32
    default: "false"
  drivers:
    description: Whether to install what wasmtime, wazero and wasm2c-rt need to run for another CPU
    default: "false"
  releases:
    description: What to install at the release that the settings name, such as "wasmtime nodejs wasm-tools"
    default: ""
  crates:
    description: Programs to build with cargo and put on PATH, such as wasm-tools@1.263.0
    default: ""
  deps:
    description: More of wastgate's goals that install packages, such as deps-jsc
    default: ""
  working-directory:
    description: The folder that has wastgate.mk, from the root of the repository
    default: .
  artifact:
    description: The name under which the reports are uploaded
    default: wastgate-report
  passphrase:
    description: In a public repository, findings that may be security matters are uploaded only if this encrypts them
    default: ""
runs:
  using: composite
  steps:
    - name: Install wastgate
      shell: bash
      env:
        BOARDS: ${{ inputs.bare-metal == 'true' && 'deps-bare-metal' || '' }}
        DRIVERS: ${{ inputs.drivers == 'true' && 'deps-drivers' || '' }}
        DEPS: ${{ inputs.deps }}
      run: |
        make -C "$GITHUB_ACTION_PATH/../../.." deps $BOARDS $DRIVERS $DEPS install \
          PREFIX="$RUNNER_TEMP/wastgate" OUT="$RUNNER_TEMP/wastgate-build"
        echo "$RUNNER_TEMP/wastgate/bin" >>"$GITHUB_PATH"
    - uses: actions/cache@v5
      if: inputs.releases != '' || inputs.crates != ''
      with:
        path: ~/.cache/wastgate
        key: wastgate-${{ runner.arch }}-${{ inputs.releases }}-${{ inputs.crates }}-${{ hashFiles(format('{0}/wastgate.mk', inputs.working-directory)) }}
    - uses: actions/setup-go@v6
      if: contains(inputs.releases, 'wazero')
      with:
        go-version: stable
        cache: false
    - uses: mamba-org/setup-micromamba@v2
      if: contains(inputs.releases, 'nodejs')
    - name: Install what the lanes need
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SETTINGS: ${{ inputs.settings }}
        RELEASES: ${{ inputs.releases }}
        CRATES: ${{ inputs.crates }}
      run: bash "$GITHUB_ACTION_PATH/install-tools.sh"
    - name: Grade
      id: grade
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GOAL: ${{ inputs.goal }}
        SETTINGS: ${{ inputs.settings }}
      run: |
        mapfile -t settings < <(grep . <<<"$SETTINGS")
        wastgate "$GOAL" "${settings[@]}" OUT="$RUNNER_TEMP/wastgate-out"
    - name: Explain the first new failures
      if: failure() && steps.grade.outcome == 'failure' && inputs.goal == 'check'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: wastgate explain-new OUT="$RUNNER_TEMP/wastgate-out"
    - name: Keep private findings out of a public artifact
      id: hide
      if: always() && steps.grade.outcome != 'skipped'
      shell: bash
      env:
        IS_PRIVATE: ${{ github.event.repository.private }}
        PASSPHRASE: ${{ inputs.passphrase }}
      run: |
        [[ $IS_PRIVATE == true ]] || bash "$GITHUB_ACTION_PATH/hide-private.sh" "$RUNNER_TEMP/wastgate-out"
    - uses: actions/upload-artifact@v7
      if: always() && steps.hide.outcome == 'success'
      with:
        name: ${{ inputs.artifact }}
        path: |
          ${{ runner.temp }}/wastgate-out/*.*
          ${{ runner.temp }}/wastgate-out/explained
          ${{ runner.temp }}/wastgate-out/findings
          ${{ runner.temp }}/wastgate-out/work/unfinished/*/findings
