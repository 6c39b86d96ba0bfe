"""An item: a span of a message, with the six properties that decide its class."""

from enum import StrEnum


class RetentionClass(StrEnum):
    PIN = "pin"
    COMPRESSIBLE = "compressible"
    EXTERNALIZABLE = "externalizable"
    REFETCHABLE = "refetchable"
    DISCARDABLE = "discardable"
