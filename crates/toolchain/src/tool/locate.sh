#!/bin/sh
# Asks the program $1 where it really is, since what PATH gives may be a version manager's script.
# $2 is the text of locate.py.
# Prints lines of "path P", "version V", "read P", "env NAME=VALUE", "flag F", "argument A" and "lacks MODULE";
# the last path wins.
set -e
tool=$1

links_statically() {
    case $("$1" -print-file-name="$2" 2>/dev/null) in /*) return 0 ;; *) return 1 ;; esac
}

case ${tool##*/} in
python | python[0-9]* | pypy*)
    cd /
    "$tool" -E -c "$2"
    ;;
java | javac)
    # The runtime beside the compiler is the one that can load its classes.
    case $tool in java | /usr/bin/* | /bin/*) compiler=$(command -v javac || true) ;; *) compiler=${tool%/*}/javac ;; esac
    home=$(readlink -f "$compiler" || true)
    home=${home%/bin/javac}
    if [ ! -x "$home/bin/java" ]; then
        home=$("${tool%/*}/java" -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')
    fi
    echo "path $home/bin/${tool##*/}"
    echo "version $("$home/bin/java" -version 2>&1 | grep version)"
    echo "read $home"
    # Distributions move parts of it to /etc and /usr/share, and leave links.
    find "$home/conf" "$home/lib/" -type l -printf 'read %p\n' 2>/dev/null || true
    echo "read $home/conf/"
    echo "read /etc/crypto-policies"
    echo "read /usr/share/crypto-policies"
    # Java would look these up among the machine's accounts.
    if [ "${tool##*/}" = java ]; then printf 'argument %s\n' -Duser.name=bot -Duser.home=.; fi
    ;;
node | nodejs)
    real=$("$tool" -p 'process.execPath + "\nversion Node.js " + process.version')
    echo "path $real"
    echo "read ${real%/bin/*}/lib"
    echo "read /usr/share/nodejs"
    echo "read /usr/share/icu"
    echo "env OPENSSL_CONF=/dev/null"
    echo "env UV_USE_IO_URING=0"
    ;;
rustc)
    root=$("$tool" --print sysroot)
    echo "path $root/bin/rustc"
    echo "version $("$root/bin/rustc" --version)"
    echo "read $root/lib"
    if links_statically cc rcrt1.o; then echo "flag -Ctarget-feature=+crt-static"; fi
    ;;
cargo)
    root=$(rustc --print sysroot)
    if [ -x "$root/bin/cargo" ]; then tool=$root/bin/cargo; fi
    echo "path $tool"
    echo "version $("$root/bin/rustc" --version)"
    echo "read $root/lib"
    echo "read $root/bin/rustc"
    echo "env RUSTC=$root/bin/rustc"
    # With a target named, the flags do not apply to build scripts and macros, which cannot be static.
    echo "env CARGO_BUILD_TARGET=$("$root/bin/rustc" -vV | sed -n 's/^host: //p')"
    if links_statically cc rcrt1.o; then echo "env RUSTFLAGS=-Ctarget-feature=+crt-static"; fi
    ;;
mcs | mono)
    real=$(readlink -f "$(command -v "${tool%/*}/mono" || command -v mono)")
    echo "version $("$real" --version | sed -n '1s/ JIT compiler version\( [^ ]*\).*/\1/p')"
    echo "read $real"
    echo "read ${real%/bin/*}/lib"
    echo "read ${real%/bin/*}/etc/mono"
    echo "read /etc/mono"
    ;;
go)
    root=$("$tool" env GOROOT)
    echo "path $root/bin/go"
    echo "version $("$root/bin/go" version)"
    echo "env GOROOT=$root"
    echo "read $root"
    find "$root/" -maxdepth 2 -type l -printf 'read %p\n'
    ;;
fpc)
    echo "version Free Pascal $("$tool" -iV)"
    echo "read /etc/fpc.cfg"
    echo "read $(dirname "$(readlink -f "$("$tool" -PB)")")"
    ;;
gcc | g++ | cc | c++ | gcc-* | g++-* | clang*)
    echo "version $("$tool" --version | head -n 1)"
    echo "env CCACHE_DISABLE=1"
    real=$(readlink -f "$tool")
    for part in lib lib64 libexec include; do echo "read ${real%/bin/*}/$part"; done
    # A toolchain such as conda-forge's brings its own C library, assembler and linker.
    sysroot=$("$tool" -print-sysroot 2>/dev/null || true)
    if [ -n "$sysroot" ] && [ "$sysroot" != / ]; then
        printf 'read %s\n' "$sysroot" "${real%/*}" "${real%/bin/*}/$("$tool" -dumpmachine)"
    fi
    case ${tool##*/} in *++*) library=libstdc++.a ;; *) library=libm.a ;; esac
    if links_statically "$tool" libc.a && links_statically "$tool" $library; then
        # Before glibc 2.34, a static program has working threads only with the whole library.
        printf 'flag %s\n' -static -Wl,--whole-archive,-lpthread,--no-whole-archive
    fi
    ;;
esac
