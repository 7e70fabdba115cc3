#pragma once

#include "signalbox/core/json.h"

#include <QWidget>

class QBoxLayout;
class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace signalbox::console {

/// A payload and its metadata as a tree that folds and can be searched, with what can be done with a field.
class PayloadTree : public QWidget {
    Q_OBJECT
public:
    PayloadTree();

    /// Changes nothing if they are the same.
    void setPayload(Json payload, Json metadata);
    /// Empty if none is chosen.
    std::string currentField() const;

Q_SIGNALS:
    void conditionWanted(const std::string& condition);
    void columnWanted(const std::string& field);
    void copied(const QString& what);

private:
    void rebuild();
    void addBelow(QTreeWidgetItem& parent, const Json& value, const std::string& field);
    void addMatches(const QString& text);
    void addItem(QTreeWidgetItem& parent, const std::string& label, const Json& value, const std::string& field);
    void offer(const QString& text, const std::function<void(const std::string& field, const Json& value)>& run);

    Json m_payload;
    Json m_metadata;
    /// By the number in each item: its field, and its value within the two above.
    std::vector<std::pair<std::string, const Json*>> m_fields;
    QLineEdit* m_search;
    QTreeWidget* m_tree;
    QBoxLayout* m_buttons;
};

} // namespace signalbox::console
