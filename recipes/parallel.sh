#!/usr/bin/env bash
# Plays a tournament in shards with GNU Parallel, and prints the merged results as JSON.
#
#   recipes/parallel.sh SHARDS SCENARIO FILE... [OPTIONS]
#
# Each shard takes one core. For other machines, give GNU Parallel's own options in $PARALLEL:
#
#   PARALLEL='--sshloginfile machines --workdir .' recipes/parallel.sh 64 duel rovers/*.rover --seeds 1000
set -euo pipefail
usage="usage: $0 SHARDS SCENARIO FILE... [OPTIONS]"
count=${1:?$usage}
: "${2:?$usage}"
shift

shards=$(mktemp)
trap 'rm -f "$shards" "$shards".*' EXIT

# Whole commands go in, since in a template GNU Parallel would run a file's name such as `{= … =}` as Perl.
# A shard prints one line, and GNU Parallel brings each home whole.
command=$(printf '%q ' roverwire tournament "$@" --threads 1)
for index in $(seq "$count"); do
  printf '%s --shard %s\n' "$command" "$index/$count"
done | parallel --halt soon,fail=1 >"$shards"
split -l 1 -a 5 "$shards" "$shards".
roverwire merge "$shards".* --json
