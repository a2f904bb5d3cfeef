# shellcheck shell=bash
# Sourced at the repository's root: makes `cargo` able to build for $target.

target=wasm32-unknown-unknown
if [ ! -d "$(rustc --print target-libdir --target $target)" ] && ! rustup target add $target; then
    # Without rustup's downloads, conda-forge has a compiler with this target.
    toolchain=$PWD/target/wasm-toolchain
    [ -d "$toolchain" ] || micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge \
        rust=1.96.0 rust-std-$target=1.96.0
    PATH=$toolchain/bin:$PATH
fi

export RUSTFLAGS=-Ctarget-feature=+simd128
