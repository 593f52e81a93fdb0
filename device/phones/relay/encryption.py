"""Encrypts one connection with NaCl's box. `page/connection.js` is the other end."""

from itertools import count

from nacl.public import Box, PrivateKey, PublicKey

TO_BOX, TO_PHONE = 0, 1
BLOCK = 512  # Messages are padded to a multiple of this, with spaces, which JSON ignores.


def nonce(direction: int, number: int) -> bytes:
    return bytes([direction]) + number.to_bytes(Box.NONCE_SIZE - 1)


class Cipher:
    """Nonces are counted and never sent, so a message opens only once, and only in its turn.

    A bad key or message raises `nacl.exceptions.CryptoError`.
    """

    def __init__(self, phones_key: bytes) -> None:
        secret = PrivateKey.generate()
        self.public_key = bytes(secret.public_key)
        self._box = Box(secret, PublicKey(phones_key))
        self._sent, self._received = count(), count()

    def encrypt(self, message: bytes) -> bytes:
        padded = message + b" " * (-len(message) % BLOCK)
        return self._box.encrypt(padded, nonce(TO_PHONE, next(self._sent))).ciphertext

    def decrypt(self, message: bytes) -> bytes:
        return self._box.decrypt(message, nonce(TO_BOX, next(self._received)))
