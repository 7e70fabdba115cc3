#include "ui/widgets/payload_tree.h"

#include "signalbox/oversight/queries/fields.h"
#include "signalbox/oversight/queries/where.h"
#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QTreeWidget>

namespace signalbox::console {
namespace {

constexpr std::size_t mostChildren = 500;
/// It is unfolded for as long as it has fewer rows.
constexpr std::size_t unfoldedRows = 60;

bool isScalar(const Json& value) {
    return !value.isObject() && !value.isArray();
}

QString summaryOf(const Json& value) {
    return value.isObject()  ? countOf(std::ssize(value.members()), "field")
           : value.isArray() ? countOf(std::ssize(value.items()), "item")
                             : shortened(toQString(value.dump()), 240);
}

} // namespace

PayloadTree::PayloadTree()
    : m_search(makeLineEdit("Find in the payload", "Find a field or a value")), m_tree(new QTreeWidget),
      m_buttons(makeRow(nullptr, 0, 0)) {
    m_tree->setAccessibleName("Fields");
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(theme::margin);
    m_tree->setFont(theme::codeFont());
    m_tree->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    m_tree->header()->setMaximumSectionSize(240);
    QBoxLayout* column = makeColumn(this, theme::gap);
    column->addWidget(m_search);
    column->addWidget(m_tree, 1);
    column->addLayout(m_buttons);

    offer("Filter by it", [this](const std::string& field, const Json& value) {
        Q_EMIT conditionWanted(field + (isScalar(value) ? " = " + where::written(value) : " exists"));
    });
    offer("Add column", [this](const std::string& field, const Json&) { Q_EMIT columnWanted(field); });
    offer("Copy path", [this](const std::string& field, const Json&) {
        QApplication::clipboard()->setText(toQString(field));
        Q_EMIT copied(toQString(field));
    });
    offer("Copy value", [this](const std::string& field, const Json& value) {
        QApplication::clipboard()->setText(toQString(value.isString() ? value.text() : value.dump(2)));
        Q_EMIT copied("the value of " + toQString(field));
    });
    connect(m_search, &QLineEdit::textChanged, this, &PayloadTree::rebuild);
    connect(m_tree, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) {
        const auto [field, value] = m_fields.at(item->data(0, Qt::UserRole).toULongLong());
        if (item->childCount() == 0)
            addBelow(*item, *value, field);
    });
}

void PayloadTree::offer(const QString& text, const std::function<void(const std::string&, const Json&)>& run) {
    auto* action = new QAction(text, m_tree);
    QPushButton* button = makeButton(text, "flat");
    m_tree->addAction(action);
    m_buttons->addWidget(button);
    button->setEnabled(false);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    connect(m_tree, &QTreeWidget::currentItemChanged, button,
            [this, button] { button->setEnabled(!currentField().empty()); });
    connect(action, &QAction::triggered, this, [this, run] {
        if (const std::string field = currentField(); !field.empty())
            run(field, Json(*m_fields.at(m_tree->currentItem()->data(0, Qt::UserRole).toULongLong()).second));
    });
}

std::string PayloadTree::currentField() const {
    const QVariant number = m_tree->currentItem() ? m_tree->currentItem()->data(0, Qt::UserRole) : QVariant();
    return number.isValid() ? m_fields.at(number.toULongLong()).first : "";
}

void PayloadTree::setPayload(Json payload, Json metadata) {
    if (payload == m_payload && metadata == m_metadata)
        return;
    m_payload = std::move(payload);
    m_metadata = std::move(metadata);
    rebuild();
}

void PayloadTree::rebuild() {
    m_tree->setCurrentItem(nullptr);
    m_tree->clear();
    m_fields.clear();
    if (!m_search->text().isEmpty())
        return addMatches(m_search->text());
    if (m_payload.isObject())
        addBelow(*m_tree->invisibleRootItem(), m_payload, {});
    else if (!m_payload.isNull())
        addItem(*m_tree->invisibleRootItem(), "payload", m_payload, {});
    if (m_metadata.isObject())
        addItem(*m_tree->invisibleRootItem(), "metadata", m_metadata, "metadata");
    for (QTreeWidgetItemIterator item(m_tree); *item && m_fields.size() < unfoldedRows; ++item)
        (*item)->setExpanded((*item)->childIndicatorPolicy() == QTreeWidgetItem::ShowIndicator);
}

void PayloadTree::addMatches(const QString& text) {
    const auto visit = [&](const std::string& field, const Json& value) {
        if (isScalar(value) && m_fields.size() < mostChildren &&
            toQString(field + ' ' + value.text()).contains(text, Qt::CaseInsensitive))
            addItem(*m_tree->invisibleRootItem(), field, value, field);
    };
    forEachField(m_payload, {}, visit);
    forEachField(m_metadata, "metadata", visit);
}

void PayloadTree::addBelow(QTreeWidgetItem& parent, const Json& value, const std::string& field) {
    const std::size_t size = value.members().size() + value.items().size();
    for (std::size_t index = 0; index < std::min(size, mostChildren); ++index) {
        if (value.isArray())
            addItem(parent, std::to_string(index), value.items()[index], field.empty() ? "" : field + "[]");
        else
            addItem(parent, value.members()[index].key, value.members()[index].value,
                    fieldBelow(field, value.members()[index].key));
    }
    if (size > mostChildren)
        new QTreeWidgetItem(&parent,
                            {"…", formatCount(static_cast<qint64>(size - mostChildren)) + " more: search for them"});
}

void PayloadTree::addItem(QTreeWidgetItem& parent, const std::string& label, const Json& value,
                          const std::string& field) {
    auto* item = new QTreeWidgetItem(&parent, {shortened(toQString(label), 120), summaryOf(value)});
    item->setData(0, Qt::UserRole, static_cast<qulonglong>(m_fields.size()));
    item->setForeground(1, !isScalar(value)   ? theme::colours().muted
                           : value.isString() ? theme::colours().good
                                              : theme::colours().violet);
    if (!value.members().empty() || !value.items().empty())
        item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    m_fields.emplace_back(field, &value);
}

} // namespace signalbox::console
