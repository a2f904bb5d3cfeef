//! The native module of the Python package. It converts values and errors, and holds no logic.
//! `sokoban_klotski/_native.pyi` has its types.

mod arrays;
mod calls;
mod convert;
mod generate;
mod interrupt;
mod layout;
mod level;
mod oracle;
mod pictures;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::calls::{Verdict, run_klotski, run_sokoban};
    #[pymodule_export]
    use crate::convert::text_of;
    #[pymodule_export]
    use crate::generate::Series;
    #[pymodule_export]
    use crate::layout::Layout;
    #[pymodule_export]
    use crate::level::Level;
    #[pymodule_export]
    use crate::oracle::{KlotskiOracle, SokobanOracle};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
