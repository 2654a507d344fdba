#!/bin/sh
# Submits a sweep as a job array, and then a job that merges its shards into OUT.
# Usage: [SHARDS=8] sh submit.sh OUT [FOLDER...] [OPTION...]
set -eu
out=${1:?usage: sh submit.sh OUT [FOLDER...] [OPTION...]}
shift

array=$(sbatch --parsable --array="1-${SHARDS:-4}" "$(dirname "$0")/bench.sbatch" "$out/shards" "$@")

# After any ending, not only success: if a shard is missing or unfinished, the merge's log says which.
sbatch --dependency="afterany:${array%%;*}" --job-name=assay-merge --mem=1G --time=10 --output=assay-merge-%j.log \
  /dev/stdin "$out" <<'MERGE'
#!/bin/sh
exec assay bench --merge "$1/shards" --out "$1" --resume
MERGE
