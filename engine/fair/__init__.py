"""Deals that anyone can verify: the scheme, the proof in a record, and `baloot verify`. See docs/fair.md."""

from .proof import add_proof, verify
from .scheme import CHAIN, Contribution, Shuffle, commit_to, key_before

__all__ = ["CHAIN", "Contribution", "Shuffle", "add_proof", "commit_to", "key_before", "verify"]
