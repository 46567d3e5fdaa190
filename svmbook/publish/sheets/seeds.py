"""Seeds that no student can find by trying. Whoever has a set's seed can make its keys."""

import hmac
import secrets

from platformdirs import user_config_path

from svmbook.publish.errors import CommandError
from svmbook.publish.ledger import write_whole

DIGITS = 30
# A full seed is a multiple of this, so that a wrong digit, or two swapped, can be told.
CHECK = 97
# A number of up to this many digits is someone's own choice, and not a full seed copied wrongly.
MOST_OWN_DIGITS = 20
SECRET_BYTES = 32


def _full(entropy: bytes) -> int:
    least = 10 ** (DIGITS - 1) // CHECK + 1
    return CHECK * (least + int.from_bytes(entropy) % (10**DIGITS // CHECK - least))


def _secret() -> bytes:
    """Read this user's secret, which is made when it is first needed."""
    file = user_config_path("svmbook") / "secret"
    if not file.exists():
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(file, secrets.token_bytes(SECRET_BYTES))
    if len(secret := file.read_bytes()) != SECRET_BYTES:
        raise CommandError(f"{file} is damaged. Restore it, or delete it to have a new one made.")
    return secret


def is_own(typed: int) -> bool:
    """Say whether a seed is a person's choice. Refuse what is neither that nor a full one."""
    digits = len(str(typed))
    if digits > MOST_OWN_DIGITS and (digits != DIGITS or typed % CHECK):
        raise CommandError(
            f"{typed} is not a seed that this command printed. Check its {DIGITS} digits. "
            f"One of your own can have up to {MOST_OWN_DIGITS}."
        )
    return digits <= MOST_OWN_DIGITS


def full(typed: int | None) -> int:
    """Draw a full seed, or give the one that a typed seed stands for on this user's account."""
    if typed is None:
        return _full(secrets.token_bytes(SECRET_BYTES))
    return _full(hmac.digest(_secret(), b"%d" % typed, "sha256")) if is_own(typed) else typed
