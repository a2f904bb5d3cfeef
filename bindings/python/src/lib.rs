//! The native module of the Python package. It converts values and errors, and holds no logic.
