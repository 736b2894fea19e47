#!/usr/bin/env python3
"""Compares the Go encoder with sentence-transformers and ONNX Runtime. Run it from the repository's root.

  encoder_peer.py vectors MODEL_DIR          writes reference vectors; needs sentence-transformers
  encoder_peer.py speed MODEL_DIR FILE.onnx  times both on one thread; needs onnxruntime and tokenizers<1
"""
import base64
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy

PACKAGE = Path("index/embedding/encoder")
MAX_TOKENS, ROUNDS, REPEATS = 128, 9, 10


def vectors(folder):
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(folder, device="cpu")
    model.max_seq_length = MAX_TOKENS
    references = {}
    for name, text in json.loads((PACKAGE / "testdata/texts.json").read_text()).items():
        vector = model.encode(text, normalize_embeddings=True)
        references[name] = base64.b64encode(numpy.round(vector * 32767).astype("<i2").tobytes()).decode()
    config = json.loads(Path(folder, "config.json").read_text())
    name = "{num_hidden_layers}-layers-{vocab_size}-words.json".format(**config)
    (PACKAGE / "testdata" / name).write_text(json.dumps(references, indent=1) + "\n")


def speed(folder, onnx):
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(onnx, options)
    tokenizer = Tokenizer.from_file(str(Path(folder, "tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)

    def encode(text):
        ids = numpy.array([tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": numpy.zeros_like(ids)}
        return session.run(None, inputs)[0].mean(axis=1)

    def theirs(text):
        encode(text)
        start = time.process_time()
        for _ in range(REPEATS):
            encode(text)
        return (time.process_time() - start) * 1000 / REPEATS

    def ours(binary, name):
        command = [binary, "-test.run=^$", f"-test.bench=Encode/^{name}$", f"-test.benchtime={REPEATS}x"]
        env = os.environ | {"SKILLATLAS_TEST_MODEL": os.path.abspath(folder)}
        return float(re.search(r"([\d.]+) cpu-ms/op", subprocess.check_output(command, cwd=PACKAGE, env=env, text=True))[1])

    texts = json.loads((PACKAGE / "testdata/texts.json").read_text())
    with tempfile.TemporaryDirectory() as scratch:
        binary = f"{scratch}/encoder.test"
        subprocess.check_call(["go", "test", "-c", "-o", binary, f"./{PACKAGE}"])
        print(f"ONNX Runtime {onnxruntime.__version__}; CPU time, median of {ROUNDS} alternating rounds")
        for name in ("query", "description", "overlong"):
            rounds = [(ours(binary, name), theirs(texts[name])) for _ in range(ROUNDS)]
            go, peer = map(statistics.median, zip(*rounds))
            tokens = len(tokenizer.encode(texts[name]).ids)
            print(f"{name:12}{tokens:4} tokens  Go {go:6.2f} ms  ONNX Runtime {peer:6.2f} ms  ratio {go / peer:.2f}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["vectors", folder]:
            vectors(folder)
        case ["speed", folder, onnx]:
            speed(folder, onnx)
        case _:
            sys.exit(__doc__)
