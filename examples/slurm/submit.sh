#!/bin/sh
# Submits a sweep as a job array, and then a job that merges its shards into OUT.
# Usage: [SHARDS=8] sh submit.sh OUT [FOLDER...] [OPTION...]
set -eu
out=${1:?usage: sh submit.sh OUT [FOLDER...] [OPTION...]}
shift
script=$(dirname "$0")/bench.sbatch

array=$(sbatch --parsable --array="1-${SHARDS:-4}" "$script" "$out/shards" "$@")

# The merge takes the array's settings, such as its partition and account, but is a single job.
# It runs after any ending, not only success: if a shard is missing or unfinished, its log says which.
sbatch --dependency="afterany:${array%%;*}" --job-name=assay-merge --time=10 --output=assay-merge-%j.log \
  /dev/stdin "$out" <<MERGE
#!/bin/sh
$(sed -nE '/^#SBATCH/{s/ (--array[= ]|-a ?)[^ ]+//;p;}' "$script")
exec assay bench --merge "\$1/shards" --out "\$1" --resume
MERGE
