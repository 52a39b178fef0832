//! Reads a subset of Python into the Cubically golfer's structured statements.
