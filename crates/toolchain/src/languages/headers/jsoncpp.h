/* Botzone's "jsoncpp/json.h". Its Json::Value takes an index of any whole type, such as size_t, and holds a
   long long; the system's finds those ambiguous. A class cannot be given members from outside, so they
   come in through a macro in place of the name of a member that it declares once. */
#ifndef REFEREE_JSONCPP_H
#define REFEREE_JSONCPP_H

#define REFEREE_INDEX(Type)                                            \
    Value &operator[](Type index) { return (*this)[ArrayIndex(index)]; } \
    const Value &operator[](Type index) const { return (*this)[ArrayIndex(index)]; }

#define isValidIndex                                          \
    refereeUnused() const;                                    \
    REFEREE_INDEX(long)                                       \
    REFEREE_INDEX(unsigned long)                              \
    REFEREE_INDEX(long long)                                  \
    REFEREE_INDEX(unsigned long long)                         \
    Value(long long number) : Value(Int64(number)) {}         \
    Value(unsigned long long number) : Value(UInt64(number)) {} \
    bool isValidIndex
#include <json/json.h>
#undef isValidIndex
#undef REFEREE_INDEX

#endif
