"""Serves a sentence embedding model on loopback, at OpenAI's /v1/embeddings.

Usage: python benchmarks/embedding/serve.py [PORT]
Needs: pip install huggingface_hub numpy onnxruntime 'tokenizers>=1'
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer, Truncation

MODEL = "Xenova/all-MiniLM-L6-v2"
MOST_TOKENS = 256

tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)


def embed(text: str) -> tuple[list[float], int]:
    """The mean of the tokens' vectors, and the number of tokens read."""
    encoding = tokenizer.encode(text, padding=None, truncation=Truncation(MOST_TOKENS))
    ids = np.array([encoding.ids], dtype=np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    return session.run(None, inputs)[0][0].mean(axis=0).tolist(), ids.size


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path != "/v1/embeddings" or request.get("model") != MODEL:
            return self.answer(404, {"error": {"message": f"only {MODEL} is served, at /v1/embeddings"}})
        vector, tokens = embed(request["input"])
        self.answer(200, {"data": [{"index": 0, "embedding": vector}], "usage": {"prompt_tokens": tokens}})

    def answer(self, status: int, body: dict[str, object]) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


server = HTTPServer(("127.0.0.1", int(sys.argv[1]) if len(sys.argv) > 1 else 8081), Handler)
print(f"http://127.0.0.1:{server.server_port}/v1", flush=True)
server.serve_forever()
