#!/usr/bin/env bash
# Runs one target of the fuzzer. usage: fuzz-target.sh BUILD SECONDS NAME
set -euo pipefail
build=$1 seconds=$2 name=$3
folder="$build/$name"
mkdir -p "$folder/corpus"
if UNMOOR_FUZZ=$name UNMOOR_FUZZ_SEEDS="$folder/corpus" UNMOOR_SHARED="$build/../../../shared" "$build/bin/unmoor-fuzz" \
    "$folder/corpus" -artifact_prefix="$folder/" -max_total_time="$seconds" -max_len=65536 -timeout=60 \
    -rss_limit_mb=4096 -close_fd_mask=2 >"$folder/log" 2>&1; then
    echo "$name: $(tail -n 1 "$folder/log")"
else
    tail -n 60 "$folder/log"
    echo "$name failed: see $folder/log"
    exit 1
fi
