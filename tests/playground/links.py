"""Links of version 1, which must always open: each with its state and its sample's last point."""

import json
from pathlib import Path

LINES = Path(__file__).with_name("links_v1.jsonl").read_text(encoding="utf-8").splitlines()
STORED = [json.loads(line) for line in LINES]
