// Go's runtime takes its random bytes from ProcessPrng, in a library that Wine 8
// lacks. This one passes the call to RtlGenRandom, exported as SystemFunction036.
#include <windows.h>

BOOLEAN WINAPI SystemFunction036(PVOID buffer, ULONG size);

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T size) {
	return SystemFunction036(buffer, (ULONG)size);
}
