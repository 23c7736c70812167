/* Headers that other standard headers used to bring with them. */
#include <limits.h>
#include <stdint.h>
#ifdef __cplusplus
#include <limits>
#if __cplusplus >= 201103L
#include <cstdint>
#endif
#endif
