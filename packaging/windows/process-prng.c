/* Wine 8 lacks the ProcessPrng that Rust's standard library calls. packaging/check-windows gives it this one. */

#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return RtlGenRandom(data, (ULONG)size);
}
