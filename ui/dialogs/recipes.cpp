#include "ui/dialogs/recipes.h"

#include "models/common/wording.h"
#include "signalbox/yaml/yaml_node.h"

#include <QDir>
#include <QFile>

namespace signalbox::console {

std::vector<Recipe> recipesFor(std::string_view section) {
    std::vector<Recipe> recipes;
    for (const QFileInfo& found : QDir(":/recipes").entryInfoList(QDir::Files, QDir::Name)) {
        QFile file(found.filePath());
        file.open(QIODevice::ReadOnly);
        const QString text = QString::fromUtf8(file.readAll());
        const Json document = readYaml(text.toStdString()).toJson();
        // A recipe begins with a comment: its title, and then its advice.
        QStringList comment = text.section("\n\n", 0, 0).split('\n');
        for (QString& line : comment)
            line = line.mid(2);
        const QString title = comment.takeFirst();
        for (const auto& [name, entry] : document[section].members())
            recipes.push_back({title, comment.join(' '), toQString(name), entry});
    }
    return recipes;
}

} // namespace signalbox::console
