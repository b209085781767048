"""Locks that are made when they are needed, one for each key."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class KeyedLock:
    def __init__(self) -> None:
        self._locks: dict[str, asyncio.Lock] = {}
        self._users: Counter[str] = Counter()

    def users(self, key: str) -> int:
        """How many hold this key's lock, or wait for it."""
        return self._users[key]

    @asynccontextmanager
    async def held(self, key: str) -> AsyncIterator[None]:
        """Wait for those who asked earlier for this key, and hold back later ones while the block runs."""
        lock = self._locks.setdefault(key, asyncio.Lock())
        self._users[key] += 1
        try:
            async with lock:
                yield
        finally:
            self._users[key] -= 1
            if not self._users[key]:
                del self._users[key], self._locks[key]
