#pragma once

#include "models/common/wording.h"

#include <QComboBox>

namespace signalbox::console {

/// Chooses among channels or tasks, each with a dot for how it stands.
class WorstFirstBox : public QComboBox {
public:
    struct Entry {
        std::string name;
        /// Empty while all is well with it.
        QString remark;
        Tone tone = Tone::Good;
    };

    WorstFirstBox(const QString& name, std::function<void(const std::string&)> chosen);
    /// The order is kept while the user is choosing, as the worst may change.
    void take(const std::vector<Entry>& entries, const std::string& shown);
};

} // namespace signalbox::console
