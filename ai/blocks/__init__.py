"""The levels of block cutting."""

from ai.blocks.engine import BlocksEngine

ENGINE = BlocksEngine()
