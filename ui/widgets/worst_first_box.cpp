#include "ui/widgets/worst_first_box.h"

#include "ui/theme/theme.h"

#include <QAbstractItemView>

namespace signalbox::console {

WorstFirstBox::WorstFirstBox(const QString& name, std::function<void(const std::string&)> chosen) {
    setAccessibleName(name);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(22);
    setMaxVisibleItems(16);
    connect(this, &QComboBox::activated, this,
            [this, chosen = std::move(chosen)] { chosen(currentData().toString().toStdString()); });
}

void WorstFirstBox::take(const std::vector<Entry>& entries, const std::string& shown) {
    if (view()->isVisible())
        return;
    while (count() > std::ssize(entries))
        removeItem(count() - 1);
    for (int at = 0; at < std::ssize(entries); ++at) {
        const QString name = toQString(entries[at].name);
        const QString text = name + (entries[at].remark.isEmpty() ? "" : "  ·  " + entries[at].remark);
        if (itemText(at) == text)
            continue;
        removeItem(at);
        insertItem(at, theme::icon("dot", entries[at].tone), text, name);
    }
    setCurrentIndex(findData(toQString(shown)));
}

} // namespace signalbox::console
