/* Keywords of C23, for a compiler that knows only a draft of that standard. */
#if __STDC_VERSION__ < 202311L
#include <stdbool.h>
#define nullptr ((void *)0)
#define static_assert _Static_assert
#define thread_local _Thread_local
#define alignas _Alignas
#define alignof _Alignof
#endif
