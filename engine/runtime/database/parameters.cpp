#include "signalbox/database/parameters.h"

namespace signalbox {

void appendArrayElement(std::string& literal, const Parameter& element) {
    if (!element) {
        literal += "NULL,";
        return;
    }
    literal += '"';
    for (const char letter : *element) {
        if (letter == '"' || letter == '\\')
            literal += '\\';
        literal += letter;
    }
    literal += "\",";
}

} // namespace signalbox
