#!/bin/sh
# One shard of a sweep, as a task of a job array. Usage: sbatch [--array=1-N] bench.sbatch OUT [FOLDER...] [OPTION...]
#SBATCH --job-name=assay-bench
#SBATCH --array=1-4
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=2500M
#SBATCH --time=2:00:00
#SBATCH --output=assay-bench-%A-%a.log
set -eu
out=${1:?name the output folder first}
shift

# To run some shards again, name the whole sweep's count: SHARDS=4 sbatch --array=2,3 ...
shards=${SHARDS:-$SLURM_ARRAY_TASK_COUNT}

# With --resume, a task that is requeued or submitted again goes on where it stopped.
# Keep --memory-limit below --mem-per-cpu, so that Assay ends a greedy job before Slurm ends the whole task.
exec assay bench --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$out/shard-$SLURM_ARRAY_TASK_ID" --resume \
  --workers "${SLURM_CPUS_PER_TASK:-1}" --memory-limit 2048 "$@"
