#include "signalbox/core/reflection.h"

namespace signalbox {

std::string snakeCase(std::string_view name) {
    std::string spaced;
    for (const char letter : name) {
        if (letter >= 'A' && letter <= 'Z' && !spaced.empty())
            spaced += '_';
        spaced += letter;
    }
    return lowerCase(spaced);
}

} // namespace signalbox
