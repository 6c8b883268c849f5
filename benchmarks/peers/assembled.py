"""What an author would assemble: spaCy's default pipeline, sentence-transformers and exhaustive cosines.

The job has the spaCy `model`'s folder, the `texts`, and the `phrases` and `names` that ontogap considers. So
this neither reads the ontology, nor chooses candidates, nor ranks them. The result has each step's seconds.
Unless the job says that the encoder is `downloaded`, it is fetched.
"""

import json
import os
import sys
import time
from collections import Counter
from pathlib import Path

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
PHRASES_PER_BLOCK = 512


def noun_chunks(model, texts):
    import spacy

    paragraphs = [line for text in texts for line in text.splitlines() if line.strip()]
    docs = spacy.load(model).pipe(paragraphs, n_process=os.cpu_count(), batch_size=64)
    return Counter(chunk.text.lower() for doc in docs for chunk in doc.noun_chunks)


def encode(strings, downloaded):
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(ENCODER, device="cpu", local_files_only=downloaded)
    vectors = model.encode(strings, batch_size=128, convert_to_tensor=True, normalize_embeddings=True)
    return vectors, {string: row for row, string in enumerate(strings)}


def nearest(phrases, names):
    return [(block @ names.T).topk(3) for block in phrases.split(PHRASES_PER_BLOCK)]


if __name__ == "__main__":
    job_file, result_file = map(Path, sys.argv[1:])
    job, marks = json.loads(job_file.read_text(encoding="utf-8")), [time.perf_counter()]
    noun_chunks(job["model"], job["texts"])
    marks.append(time.perf_counter())
    vectors, rows = encode(sorted({*job["phrases"], *job["names"]}), job["downloaded"])
    marks.append(time.perf_counter())
    nearest(*(vectors[[rows[string] for string in job[side]]] for side in ("phrases", "names")))
    marks.append(time.perf_counter())
    steps = {name: marks[n + 1] - marks[n] for n, name in enumerate(("parsing", "encoding", "cosines"))}
    result_file.write_text(json.dumps(steps), encoding="utf-8")
