# shellcheck shell=bash
# Sets Wine up to run Rust's programs. Source tools.sh first.

command -v wine > /dev/null || fail "this needs Wine; Debian has it as wine and wine64"
export WINEPREFIX=${cache:?}/wine WINEDEBUG=-all LC_ALL=C.UTF-8

# Rust asks this library for random numbers, and Wine has it only from version 8.14.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -d "$WINEPREFIX" ] || wine wineboot --init
[ -f "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -x none -ladvapi32 << 'C'
#include <stddef.h>
unsigned char SystemFunction036(void *bytes, unsigned long length);
__declspec(dllexport) int ProcessPrng(void *bytes, size_t length) { return SystemFunction036(bytes, length); }
C
