#!/bin/sh
# Serves SmolLM2-135M-Instruct with llama.cpp on loopback, for server.slow.test.ts. Needs micromamba and Python 3.
# Usage: test/llm/serve.sh FOLDER [PORT]. What it downloads stays in FOLDER for the next time.
set -eu
folder=${1:?name a folder for the server and the model}
port=${2:-8080}
mkdir -p "$folder"

[ -x "$folder/env/bin/llama-server" ] || micromamba create -q -y -p "$folder/env" -c conda-forge 'llama.cpp=*=cpu*'
if [ ! -f "$folder/model.gguf" ]; then
  python3 -m venv "$folder/py"
  "$folder/py/bin/pip" install -q gguf huggingface_hub numpy safetensors
  "$folder/py/bin/hf" download HuggingFaceTB/SmolLM2-135M-Instruct \
    config.json tokenizer.json tokenizer_config.json model.safetensors --local-dir "$folder/model"
  "$folder/py/bin/python" "$(dirname "$0")/to_gguf.py" "$folder/model" "$folder/model.part"
  mv "$folder/model.part" "$folder/model.gguf"
fi

echo "ASSAY_LLM_URL=http://127.0.0.1:$port/v1"
exec "$folder/env/bin/llama-server" --model "$folder/model.gguf" --alias smollm2 \
  --host 127.0.0.1 --port "$port" --threads 1 --parallel 1 --ctx-size 4096
