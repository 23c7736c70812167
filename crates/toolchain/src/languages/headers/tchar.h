/* A stand-in for what the project template of Visual Studio takes from tchar.h. */
#ifndef REFEREE_TCHAR_H
#define REFEREE_TCHAR_H

typedef char _TCHAR;
typedef char TCHAR;
#define _tmain main
#define _T(text) text

#endif
