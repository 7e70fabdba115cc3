#include "signalbox/core/text.h"
#include "signalbox/definitions/checked_definitions.h"

#include <cstring>
#include <fstream>
#include <set>
#include <utility>

namespace signalbox {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> yamlFilesIn(const fs::path& folder) {
    std::set<fs::path> found;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink), end;
         entry != end; ++entry) {
        const std::string extension = lowerCase(entry->path().extension().string());
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if ((extension == ".yaml" || extension == ".yml") && !entry->is_directory())
            found.insert(entry->path());
    }
    if (found.empty())
        throw InvalidInput("the folder " + folder.string() + " holds no .yaml or .yml file");
    return found;
}

} // namespace

DefinitionsFile DefinitionsFile::read(const fs::path& path) {
    std::string bytes(maxDefinitionsBytes + 1, '\0');
    std::ifstream stream(path, std::ios::binary);
    stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (!stream.is_open() || stream.bad())
        throw InvalidInput("cannot read " + path.string() + ": " + std::strerror(errno));
    if (std::cmp_greater(stream.gcount(), maxDefinitionsBytes))
        throw TooLarge(path.string() + " is too large for a definitions file: the limit is 1 MiB");
    return {path.string(), bytes.substr(0, stream.gcount())};
}

static bool isScenarioFile(const fs::path& path) {
    return lowerCase(path.stem().extension().string()) == ".scenario";
}

std::vector<fs::path> scenarioFilesIn(const std::vector<std::string>& paths) {
    std::vector<fs::path> found;
    for (const std::string& given : paths)
        std::ranges::copy_if(fs::is_directory(given) ? yamlFilesIn(given) : std::set<fs::path>{given},
                             std::back_inserter(found), isScenarioFile);
    return found;
}

DefinitionsFiles readDefinitionsFiles(const std::vector<std::string>& paths) try {
    DefinitionsFiles files;
    std::set<fs::path> seen;
    std::size_t bytes = 0;
    for (const std::string& given : paths) {
        for (const fs::path& path : fs::is_directory(given) ? yamlFilesIn(given) : std::set<fs::path>{given}) {
            if (isScenarioFile(path) || (fs::is_regular_file(path) && !seen.insert(fs::canonical(path)).second))
                continue;
            bytes += files.emplace_back(DefinitionsFile::read(path == "-" ? "/dev/stdin" : path)).bytes.size();
            if (bytes > maxDefinitionsBytes)
                throw TooLarge("with " + path.string() + " the files are too large: the limit is 1 MiB for all");
        }
    }
    if (files.empty())
        throw InvalidInput("there are only scenarios in " + joined(paths) + ", and no definitions");
    return files;
} catch (const fs::filesystem_error& error) {
    throw InvalidInput("cannot read " + error.path1().string() + ": " + error.code().message());
}

} // namespace signalbox
