#!/usr/bin/env bash
# Submits a tournament to Slurm as a job array, and a job that merges it into FOLDER/results.json.
#
#   recipes/slurm.sh FOLDER SHARDS SCENARIO FILE... [OPTIONS]
#
# Every node must have `roverwire` on its path, and see this folder and FOLDER. Slurm's own options go in its
# variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT. Submitting again resumes each shard from its journal.
set -euo pipefail
usage="usage: $0 FOLDER SHARDS SCENARIO FILE... [OPTIONS]"
export FOLDER=${1:?$usage} COUNT=${2:?$usage}
: "${3:?$usage}"
shift 2
mkdir -p "$FOLDER"

cat >"$FOLDER/shard.sh" <<'JOB'
#!/bin/sh
shard="$FOLDER/shard-$SLURM_ARRAY_TASK_ID"
exec roverwire tournament "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" \
  --shard "$SLURM_ARRAY_TASK_ID/$COUNT" --journal "$shard.journal" >"$shard.json"
JOB
array=$(sbatch --parsable --requeue --array "1-$COUNT" --output "$FOLDER/shard-%a.log" "$FOLDER/shard.sh" "$@")

# It runs even if a shard fails, and then its log says which.
sbatch --dependency "afterany:${array%%;*}" --output "$FOLDER/merge.log" \
  --wrap 'roverwire merge "$FOLDER"/shard-*.json --json --csv "$FOLDER/standings.csv" >"$FOLDER/results.json"'
